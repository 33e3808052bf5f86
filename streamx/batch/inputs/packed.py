"""Opening an input that may be an archive, and finding out whether it is one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import tee
from typing import Any

from streamx.batch.inputs.page import OnRead, Page, counted, ignore_size, stored_chunks
from streamx.core.base.errors import StreamxError
from streamx.core.base.limits import Limits
from streamx.core.source import chunks, containers, kinds, whole
from streamx.core.source.http import Fetch


def is_file(page: Page) -> bool:
    """A pipe such as /dev/fd/63 has a path too, but can be read only once."""
    return page.content is None and os.path.isfile(page.path or "")


def from_any_folder(page: Page) -> Page:
    """Return the page with an absolute path, for a process with another working folder."""
    if page.path is None:
        return page
    import copy

    page = copy.copy(page)
    page.path = os.path.join(os.getcwd(), page.path or "")
    return page


@contextmanager
def open_packed(
    page: Page, limits: Limits, on_read: OnRead = ignore_size
) -> Iterator[Iterator[Any]]:
    """Yield the chunks without their compression, whatever they hold."""
    content = page.content
    if isinstance(content, Fetch):
        with content.open(limits, may_be_archive=True) as response:
            yield counted(response.body, on_read)
        return
    with closing(stored_chunks(page)) as stored:
        yield chunks.unpacked_if_bytes(counted(stored, on_read), page.name, limits, True)


def format_of(page: Page, limits: Limits) -> str | None:
    """Return the kind of archive that it is. A stream's first chunks are put back in `page`."""
    named = containers.format_named(page.file_name)
    if isinstance(page.content, Exception | str):
        return None
    if isinstance(page.content, Fetch):  # Looking at the content would take a second request.
        return named
    if not named and kinds.has_page_name(page.file_name) and _is_plainly_a_page(page):
        return None
    is_stream = not (is_file(page) or isinstance(page.content, bytes))
    try:
        probe = page
        if is_stream:
            page.content, ahead = tee(stored_chunks(page))
            probe = Page(page.name, ahead)
        with open_packed(probe, limits) as pieces:
            found, start, _ = containers.recognise(pieces)
    except Exception as error:  # A caller's iterable may raise anything.
        if is_stream or not isinstance(error, StreamxError):
            page.content = error
        return named
    return chosen_format(found, named, start)


def chosen_format(found: str | None, named: str | None, start: bytes) -> str | None:
    """Prefer the content's format. Fall back on the suffix, so that damage is reported as such."""
    return found or (None if kinds.looks_like_markup(start) else named)


def has_other_name(name: str) -> bool:
    """Whether the suffix is that of a file that can start like a page without being one."""
    return kinds.suffix_of(name) in (".svg", ".js", ".css", ".md")


def starts_like_pages(found: str | None, start: bytes) -> bool:
    """Judge a file with an unknown suffix. Zip files such as `report.docx` do not count."""
    return found in (containers.MHTML, containers.WARC) if found else kinds.looks_like_markup(start)


def _is_plainly_a_page(page: Page) -> bool:
    """A cheap test, since the main process runs it on every file while the workers wait."""
    if kinds.split_compression(page.file_name)[1]:
        return True
    if is_file(page):
        with suppress(OSError), open(page.path or "", "rb", buffering=0) as file:
            return whole.starts_with_tag(file.read(64))
    return False
