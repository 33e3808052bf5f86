"""One page, and opening it with the options that suit it."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeAlias

from streamx.batch.inputs import partials
from streamx.batch.inputs.large_member import LargeMember
from streamx.core.base.limits import DEFAULT_LIMITS, Limits
from streamx.core.base.options import Keywords, read_options
from streamx.core.frontends.sniffing import choose_parser
from streamx.core.source import chunks, rereading, whole
from streamx.core.source.chunks import Source
from streamx.core.source.compression import CHUNK_SIZE
from streamx.core.source.http import Fetch

OnRead: TypeAlias = Callable[[int], object]  # Gets the size of each piece that is read.


class Page:
    """A document that has not been read yet. With a path, markup or a URL, it can be pickled."""

    def __init__(
        self,
        name: str,
        content: Source | Exception | None = None,
        *,
        path: str | None = None,
        url: str | None = None,
        place: str | None = None,
        encoding: str | None = None,
        media_type: str | None = None,
        size: int = 0,
    ) -> None:
        self.name = os.fsencode(name).decode("utf-8", "backslashreplace")
        self.content = content  # None to read `path`. An exception is raised when it is opened.
        self.path = path
        self.url = url
        self.place = place  # Its path relative to the input folder or archive.
        self.encoding = encoding
        self.media_type = media_type  # From its Content-Type, in lower case and with no parameters.
        self.size = size  # Of the file, as it is stored.
        self.member: str | None = None  # Its name in a zip, tar or MHTML archive.
        self.archive_address: str | None = None
        self.destination: str | None = None  # For a task that writes a file for each page.
        self.may_be_partial = False  # If it starts with a part of a table, read it as a fragment.
        self.expects_xml = False  # Even a stream is held back to be tried as XML, as a file is.

    def bound_for(self, destination: str | None) -> Page:
        self.destination = destination
        return self

    @property
    def file_name(self) -> str:
        """The name whose suffix tells the format: its path, or its URL without the query."""
        return self.path or self.member or (self.url or "").partition("?")[0]

    @property
    def address(self) -> str | None:
        """The page's absolute path or URL, or None for a stream."""
        if self.archive_address is not None:
            return Page(f"{self.archive_address}/{self.member}").name
        if self.path is None:
            # Unrelated MHTML files may share a made-up URL, so it cannot identify a member.
            return self.url if self.member is None else None
        path = os.path.abspath(self.path)
        return Page(path).name if rereading.is_regular_file(path) else None


def ignore_size(size: int) -> None:
    pass


@contextmanager
def open_page(
    page: Page, options: Keywords, on_read: OnRead = ignore_size
) -> Iterator[tuple[Source, Keywords]]:
    """Yield the page's markup or chunks, and `options` with its parser, encoding and URL."""
    markup = whole.markup_at(page.path or "") if page.content is None else None
    if markup is not None:
        on_read(len(markup))
        yield markup, _completed(page, iter([markup]), _known_of(page) | options)[1]
        return
    limits = options.get("limits", DEFAULT_LIMITS)
    duplicate = _duplicator(page)
    with open_content(page, on_read, limits) as (pieces, known):
        pieces, options = _completed(page, pieces, known | options)
        if duplicate is not None:
            pieces = rereading.Rereadable(pieces, partial(_read_again, page, duplicate, limits))
        elif isinstance(page.content, Fetch):
            pieces = rereading.held_if_small(pieces)
        yield pieces, options


def _completed(
    page: Page, pieces: Iterator[Any], options: Keywords
) -> tuple[Iterator[Any], Keywords]:
    """Choose the parser, and whether the page is a fragment. Return all of the pieces again."""
    if options.get("parser") is None:
        name = page.file_name or (page.name if page.expects_xml else "")
        settings = read_options(options).replace(source_name=name)
        options["parser"], pieces = choose_parser(pieces, settings)
    if page.may_be_partial and options["parser"] == "html" and not options.get("fragment"):
        is_partial, pieces = partials.starts_with_table_part(pieces, options.get("encoding"))
        if is_partial:
            options["fragment"] = "template"
    return pieces, options


def _known_of(page: Page) -> Keywords:
    return {"encoding": page.encoding, "content_type": page.media_type, "base_url": page.url}


def _duplicator(page: Page) -> Callable[[], Source] | None:
    if page.content is None:
        return rereading.file_duplicator(page.path or "")
    if isinstance(page.content, LargeMember):
        return page.content.reopen
    return rereading.duplicator(page.content)


def _read_again(page: Page, duplicate: Callable[[], Source], limits: Limits) -> Iterator[Any]:
    with open_content(Page(page.name, duplicate()), ignore_size, limits) as (pieces, _):
        yield from pieces


@contextmanager
def open_content(
    page: Page, on_read: OnRead, limits: Limits = DEFAULT_LIMITS
) -> Iterator[tuple[Iterator[Any], Keywords]]:
    """Yield the decompressed chunks, and the encoding, type and base URL that came with them."""
    content = page.content
    if isinstance(content, Fetch):
        with content.open(limits) as response:
            known = Keywords(
                encoding=response.encoding, content_type=response.media_type, base_url=response.url
            )
            yield counted(response.body, on_read), known
        return
    with closing(stored_chunks(page)) as read:
        pieces = chunks.unpacked_if_bytes(counted(read, on_read), page.name, limits)
        with closing(pieces):
            yield pieces, _known_of(page)


def stored_chunks(page: Page) -> Generator[chunks.Chunk, None, None]:
    """Return the content as it is stored, compressed or not."""
    if isinstance(page.content, Exception):
        raise page.content
    return chunks.read_path(page.path or "") if page.content is None else _read(page.content)


def _read(content: Source) -> Generator[chunks.Chunk, None, None]:
    with closing(chunks.stored_in(content)) as pieces:
        for piece in pieces:  # A worker notices only between chunks that it should stop.
            for start in range(0, len(piece), CHUNK_SIZE):
                part = piece[start : start + CHUNK_SIZE]
                yield part if isinstance(part, str) else bytes(part)


def counted(pieces: Iterable[Any], on_read: OnRead) -> Iterator[Any]:
    for piece in pieces:
        on_read(len(piece))
        yield piece
