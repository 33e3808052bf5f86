"""What was learned about a site, and the file that keeps it."""

import json
import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Self, Unpack, cast

import streamx
from streamx import DROP, HandlerSet, SelectorError, StreamxError
from streamx.content.extraction import Extraction
from streamx.content.overruling import is_in_doubt, overrule
from streamx.content.page import ParsedPage
from streamx.content.result import Content
from streamx.content.sharing import Shared
from streamx.core.base.options import Keywords
from streamx.core.source import chunks
from streamx.core.source.atomic import AtomicFile

_FORMAT = "streamx-template"
_VERSION = 1
_LISTS = ("drop", "around", "titles")
_TABLES = ("texts", "lines")
_KEYS = _LISTS + _TABLES
_ADVICE = "Make one with `streamx content --save-template` or `Template.save`."


class TemplateError(StreamxError):
    """A file cannot be read as a template.

    >>> from streamx import content
    >>> try:
    ...     content.Template.load("no-such-template.json")
    ... except content.TemplateError:
    ...     print("Learn it first.")
    Learn it first.
    """


class Template:
    """The boilerplate of one site. It can be pickled, and shared between threads.

    `content.learn` and `Template.load` make one. `drop` is a list of your own selectors, for
    elements that are never content. The other arguments hold what `learn` found.

    >>> from streamx import content
    >>> content.Template(drop=[".legal"]).read("<p>Steam the leaves.<p class=legal>No tax.").text
    'Steam the leaves.'
    """

    def __init__(
        self,
        *,
        drop: Iterable[str] = (),
        around: Iterable[str] = (),
        titles: Iterable[str] = (),
        texts: Shared | None = None,
        lines: Shared | None = None,
    ) -> None:
        self.drop = tuple(drop)  # The user's own selectors.
        self.around = tuple(around)  # Selectors for what the samples have around their content.
        self.titles = frozenset(titles)  # The parts of titles that name the site.
        self.texts = texts or {}  # The texts that the pages share anywhere.
        self.lines = lines or {}  # The lines that they share within the content.

    def handlers(self) -> HandlerSet:
        """Return a handler set that drops the site's boilerplate from a page as it streams.

        >>> from streamx import content
        >>> handlers = content.Template(drop=["nav"]).handlers()
        >>> streamx.parse("<nav>Home</nav><p>Tea", handlers).text
        'Tea'
        """
        selector = ", ".join(self.drop + self.around)
        # Inside `:is()`, `.comment` can only be a class, as it is for `read`.
        return HandlerSet({f":is({selector})": DROP} if selector else {})

    def read(self, source: chunks.Source, **options: Unpack[Keywords]) -> Content:
        """Return the `Content` of another page of the site.

        `source` and `options` are as for `streamx.parse`. The selectors in `around` are not used,
        because this page may have its text in a place where the sample pages had none.

        >>> from streamx import content
        >>> content.Template(titles=["The Kettle"]).read("<title>Tea | The Kettle").title
        'Tea'
        """
        document = streamx.parse(source, **options)
        for element in document.select(", ".join(self.drop)) if self.drop else ():
            element.remove()
        page = ParsedPage(document)
        title = page.titles.choose(self.titles) if self.titles else page.titles.alone
        ranking = page.rank()
        if self.texts and is_in_doubt(page, ranking, self.texts):
            ranking = overrule(page, ranking, title, self.texts)
        return Extraction(page, ranking, title).content(self.lines)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the template to `path` as JSON. An old file is replaced only once that succeeds.

        >>> import tempfile
        >>> from streamx import content
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     content.Template(drop=["nav"]).save(f"{folder}/site.json")
        """
        saved: dict[str, object] = {"format": _FORMAT, "version": _VERSION}
        saved |= {key: sorted(getattr(self, key)) for key in _LISTS}
        for key in _TABLES:
            table = sorted(getattr(self, key).items())
            saved[key] = {text: dict(sorted(places.items())) for text, places in table}
        file = AtomicFile(os.fspath(path))
        try:
            file.write(json.dumps(saved, ensure_ascii=False, indent=2) + "\n")
            file.commit()
        finally:
            file.discard()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read the template that `save` wrote to `path`, or raise `TemplateError`.

        >>> import tempfile
        >>> from streamx import content
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     content.Template(drop=["nav"]).save(f"{folder}/site.json")
        ...     content.Template.load(f"{folder}/site.json").drop
        ('nav',)
        """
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
        return cls(**{key: saved[key] for key in _KEYS if key in saved})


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
    if unknown := saved.keys() - {"format", "version", *_KEYS}:
        return f"has the unknown key {min(unknown)!r}. Use {', '.join(_KEYS)}."
    for key in _LISTS:
        items = saved.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            return f"needs a list of strings for {key!r}."
    for key in _TABLES:
        if not _is_table(saved.get(key, {})):
            return f'needs an object such as {{"a text": {{"its place": 2}}}} for {key!r}.'
    element = streamx.Element("p")
    for selector in [*saved.get("drop", ()), *saved.get("around", ())]:
        try:
            element.matches(selector)
        except SelectorError as error:
            return f"has the bad selector {selector!r}: {error.problem}"
    return None


def _is_table(table: object) -> bool:
    return isinstance(table, dict) and all(
        isinstance(places, dict) and all(type(pages) is int for pages in places.values())
        for places in table.values()
    )
