"""Finds the pages in an input: a file, a folder, an archive or a URL.

An error is yielded as a page that raises it when opened, so that the job can continue.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from streamx.batch.inputs import packed
from streamx.batch.inputs.page import Page
from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.base.limits import DEFAULT_LIMITS, Limits
from streamx.core.source import chunks, containers, kinds
from streamx.core.source.compression import NotAPageError
from streamx.core.source.http import Fetch

OnSkip: TypeAlias = Callable[[str], object]  # Gets the name of each file that is not a page.


def ignore_name(name: str) -> None:
    pass


def pages_at(
    path: str, limits: Limits, on_skip: OnSkip = ignore_name, skips_archives: bool = False
) -> Iterator[Page]:
    """Yield a file, the pages of an archive, or those anywhere below a folder."""
    if not os.path.isdir(path):
        return pages_in_input(file_at(path), limits, on_skip)
    return _at_least_one(_pages_below(path, limits, on_skip, skips_archives), path)


def files_at(path: str) -> Iterator[Page]:
    return _files_below(path, "", ignore_name) if os.path.isdir(path) else iter([file_at(path)])


def file_at(path: str) -> Page:
    return _file(path, os.path.basename(path))


def page_at(source: Fetch) -> Page:
    url = str(source.url.copy_with(userinfo=b""))
    return Page(url, source, url=url)


def pages_in_input(page: Page, limits: Limits, on_skip: OnSkip = ignore_name) -> Iterator[Page]:
    """Yield the input itself, or the pages in it if it is an archive."""
    return pages_of(page, packed.format_of(page, limits), limits, on_skip)


def pages_of(page: Page, format: str | None, limits: Limits, on_skip: OnSkip) -> Iterator[Page]:
    if format is None:
        return iter([page])
    pages = _pages_in(page, format, True, limits, on_skip)
    # One file of a crawl may well have only pictures or failed requests.
    return pages if format == containers.WARC else _at_least_one(pages, page.name)


def main_page_of(archive: Page, limits: Limits) -> Iterator[Page]:
    """Yield the page that a browser shows for an MHTML file. Read it before asking for more."""
    from streamx.core.source import mhtml

    try:
        with packed.open_packed(archive, limits) as pieces:
            part = mhtml.main_part(pieces, archive.name)
            yield Page(
                archive.name,
                part.body,
                url=part.url,
                encoding=part.encoding,
                media_type=part.media_type,
            )
    except StreamxError as error:
        yield Page(archive.name, error)


def _pages_below(
    folder: str, limits: Limits, on_skip: OnSkip, skips_archives: bool
) -> Iterator[Page]:
    for file in _files_below(folder, "", on_skip):
        format = packed.format_of(file, limits)
        if format is None:
            yield file
        elif skips_archives:
            on_skip(file.name)
        else:
            yield from _pages_in(file, format, False, limits, on_skip)


def _pages_in(
    archive: Page, format: str, is_named: bool, limits: Limits, on_skip: OnSkip
) -> Iterator[Page]:
    from streamx.batch.inputs.archives import ArchiveReader

    return ArchiveReader(archive, is_named, limits, on_skip).pages(format)


def _at_least_one(pages: Iterator[Page], name: str) -> Iterator[Page]:
    yield next(pages, None) or Page(name, SourceError(f"There is no HTML or XML page in {name!r}."))
    yield from pages


def _file(path: str, place: str) -> Page:
    size = 0
    with suppress(OSError):  # Opening it will say what is wrong.
        size = os.path.getsize(path)
    return Page(path, path=path, place=place, size=size)


def _files_below(folder: str, place: str, on_skip: OnSkip) -> Iterator[Page]:
    """Skip hidden files, and links to folders because they can form a cycle."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield Page(folder, chunks.unreadable(folder, error))
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        below = os.path.join(place, entry.name)
        if entry.is_dir(follow_symlinks=False):
            yield from _files_below(entry.path, below, on_skip)
        elif _is_page(entry):
            yield _file(entry.path, below)
        else:
            on_skip(entry.path)


def _is_page(entry: os.DirEntry[Any]) -> bool:
    if kinds.has_page_name(entry.name) or containers.format_named(entry.name):
        return entry.is_file() or not os.path.exists(entry)  # A broken link is reported.
    if not entry.is_file() or packed.has_other_name(entry.name):
        return False
    # Crawlers save pages as `index.php?id=7`, or with no suffix.
    try:
        with packed.open_packed(Page(entry.path, path=entry.path), DEFAULT_LIMITS) as pieces:
            found, start, _ = containers.recognise(pieces)
            return packed.starts_like_pages(found, start)
    except NotAPageError:
        return False
    except StreamxError:
        return True  # It may be a page, so its fault is reported.
