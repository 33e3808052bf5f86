"""What was learned about a site, and the file that keeps it."""

import json
import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Self, Unpack, cast

import streamx
from streamx import DROP, HandlerSet, SelectorError, StreamxError
from streamx.base.options import Keywords
from streamx.content.page import ParsedPage, parse, with_ancestors
from streamx.content.reading import Content, Reading, rank
from streamx.source import chunks
from streamx.source.atomic import AtomicFile

_FORMAT = "streamx-template"
_VERSION = 1
_LISTS = ("drop", "titles", "texts", "lines")
_ADVICE = "Make one with `streamx content --save-template` or `Template.save`."


class TemplateError(StreamxError):
    """A file cannot be read as a template."""


class Template:
    """What the pages of one site share. It can be pickled, and shared between threads."""

    def __init__(
        self,
        content: str | None = None,
        drop: Iterable[str] = (),
        titles: Iterable[str] = (),
        texts: Iterable[str] = (),
        lines: Iterable[str] = (),
    ) -> None:
        self.content = content  # A selector for the elements that hold the paragraphs.
        self.drop = tuple(drop)  # Selectors for what is around them.
        self.titles = frozenset(titles)  # The parts of titles that name the site.
        self.texts = frozenset(texts)  # Shared anywhere on the pages.
        self.lines = frozenset(lines)  # Shared within the content's element.

    def handlers(self) -> HandlerSet:
        """Return the set that drops the site's boilerplate from a page as it streams."""
        return HandlerSet({", ".join(self.drop): DROP} if self.drop else {}, use_dot_names=True)

    def read(self, source: chunks.Source, **options: Unpack[Keywords]) -> Content:
        """Return the content of a further page. One with another layout is not pruned."""
        document = parse(source, options)
        homes = set(document.select(self.content)) if self.content else set()
        if homes and self.drop:
            spared = with_ancestors(homes)
            for element in document.select(", ".join(self.drop)):
                if element not in spared:
                    element.remove()
        ranking = rank(ParsedPage(document), self.titles, self.texts)
        candidate = ranking.choose(lambda each: each.first.element in homes)
        return Reading(ranking, candidate).content(self.lines)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as JSON. An old file is replaced only once the new one is whole."""
        saved = {"format": _FORMAT, "version": _VERSION, "content": self.content}
        lists = {name: sorted(getattr(self, name)) for name in _LISTS}
        file = AtomicFile(os.fspath(path))
        try:
            file.write(json.dumps(saved | lists, ensure_ascii=False, indent=2) + "\n")
            file.commit()
        finally:
            file.discard()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        name = repr(os.fspath(path))
        try:
            with closing(chunks.chunks_of(Path(path))) as pieces:
                saved = json.loads(b"".join(cast("Iterable[bytes]", pieces)))
        except streamx.SourceError as error:
            raise TemplateError(str(error)) from None
        except (ValueError, RecursionError) as error:
            raise TemplateError(
                f"{name} is not a template: bad JSON ({error}). {_ADVICE}"
            ) from None
        if problem := _fault_in(saved):
            raise TemplateError(f"{name} {problem}")
        return cls(saved.get("content"), *(saved.get(key, ()) for key in _LISTS))


def _fault_in(saved: Any) -> str | None:
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        return f"is not a template. {_ADVICE}"
    version = saved.get("version")
    if type(version) is not int or version < 1:
        return f"has no valid format version. {_ADVICE}"
    if version > _VERSION:
        return (
            f"has format version {version}, and this streamx reads up to {_VERSION}. "
            "Upgrade streamx, or learn the template again."
        )
    if unknown := saved.keys() - {"format", "version", "content", *_LISTS}:
        return f"has the unknown key {min(unknown)!r}. Use content, {', '.join(_LISTS)}."
    for key in _LISTS:
        items = saved.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            return f"needs a list of strings for {key!r}."
    content = saved.get("content")
    if not isinstance(content, str | None):
        return "needs a selector or null for 'content'."
    element = streamx.Element("p")
    for selector in [*saved.get("drop", ()), *([] if content is None else [content])]:
        try:
            element.matches(selector)
        except SelectorError as error:
            return f"has the bad selector {selector!r}: {error.problem}"
    return None
