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
from streamx.core.source import chunks, containers, kinds
from streamx.core.source.http import Fetch


def is_file(page: Page) -> bool:
    """A pipe such as /dev/fd/63 has a path too, but can be read only once."""
    return page.content is None and os.path.isfile(page.path or "")


def from_any_folder(page: Page) -> Page:
    """Return the page as a process with another working folder can read it."""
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
    if isinstance(page.content, Fetch):  # It is not requested twice.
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
    """The content decides. If it shows nothing, the name says what the input fails to be."""
    return found or (None if kinds.looks_like_markup(start) else named)


def has_other_name(name: str) -> bool:
    """Such a file may start like a page, and is none."""
    return kinds.suffix_of(name) in (".svg", ".js", ".css", ".md")


def starts_like_pages(found: str | None, start: bytes) -> bool:
    """For a file with no telling name. A zip file such as `report.docx` is not looked into."""
    return found in (containers.MHTML, containers.WARC) if found else kinds.looks_like_markup(start)


def _is_plainly_a_page(page: Page) -> bool:
    """A quick look, since one process makes it for every file while the workers wait."""
    if kinds.split_compression(page.file_name)[1]:
        return True
    if is_file(page):
        with suppress(OSError), open(page.path or "", "rb", buffering=0) as file:
            return file.read(1) == b"<"
    return False
