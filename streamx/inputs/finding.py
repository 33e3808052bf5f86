"""The pages that an input stands for. A fault becomes a page that raises it, so the rest go on."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from streamx.base.errors import SourceError, StreamxError
from streamx.base.limits import DEFAULT_LIMITS, Limits
from streamx.inputs.page import OnRead, Page, ignore_size, open_content
from streamx.source import chunks, kinds
from streamx.source.compression import NotAPageError
from streamx.source.http import Fetch


def pages_at(
    path: str, on_read: OnRead = ignore_size, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Page]:
    """Yield a file, the pages of an archive, or those anywhere below a folder."""
    for page in files_at(path):
        yield from unfolded(page, on_read, limits)


def files_at(path: str) -> Iterator[Page]:
    if not os.path.isdir(path):
        yield _file(path, os.path.basename(path))
        return
    is_empty = True
    for page in _files_below(path, ""):
        is_empty = False
        yield page
    if is_empty:
        yield Page(path, SourceError(f"There is no HTML, XML or WARC file in {path!r}."))


def page_at(source: Fetch) -> Page:
    url = str(source.url.copy_with(userinfo=b""))
    return Page(url, source, url=url)


def unfolded(page: Page, on_read: OnRead, limits: Limits) -> Iterator[Page]:
    """Yield the page, or the pages in it if it has an archive's name."""
    if kinds.has_archive_name(page.file_name):
        return pages_in_archive(page, on_read, limits)
    return iter([page])


def pages_in_archive(archive: Page, on_read: OnRead, limits: Limits) -> Iterator[Page]:
    from streamx.inputs import warc

    return warc.pages_in(archive, on_read, limits)


def _file(path: str, place: str) -> Page:
    size = 0
    with suppress(OSError):  # Opening it will say what is wrong.
        size = os.path.getsize(path)
    return Page(path, path=path, place=place, size=size)


def _files_below(folder: str, place: str) -> Iterator[Page]:
    """Hidden files are left out, and links to folders, which may lead in a circle."""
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
            yield from _files_below(entry.path, below)
        elif _is_page(entry):
            yield _file(entry.path, below)


def _is_page(entry: os.DirEntry[Any]) -> bool:
    if kinds.has_page_name(entry.name):
        return entry.is_file() or not os.path.exists(entry)  # A broken link is reported.
    if not entry.is_file() or kinds.suffix_of(entry.name) in (".svg", ".js", ".css", ".md"):
        return False
    # Crawlers save pages as `index.php?id=7`, or with no suffix.
    try:
        with open_content(Page(entry.path, path=entry.path), ignore_size) as (pieces, _):
            return kinds.looks_like_markup(next(pieces, b""))
    except NotAPageError:
        return False
    except StreamxError:
        return True  # It may be a page, so its fault is reported.
