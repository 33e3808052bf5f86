"""Finds the pages in an archive, including those in nested archives.

An error is yielded as a page that raises it when opened, so that the job can continue.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice

from streamx.batch.inputs import packed
from streamx.batch.inputs.large_member import LargeMember, Opener, temporary_copy
from streamx.batch.inputs.member import Member
from streamx.batch.inputs.page import OnRead, Page, counted, ignore_size
from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.base.limits import Limits
from streamx.core.source import chunks, compression, containers, kinds
from streamx.core.source.http import Fetch

_LARGEST_HELD = 4 << 20  # A page up to this size is held, so that it can be sent to a worker.
_DEEPEST = 4  # Archives inside each other. A zip file can be made to hold itself.


class ArchiveReader:
    """Reads one input archive. Everything unpacked from it shares one expansion limit."""

    def __init__(
        self, archive: Page, is_named: bool, limits: Limits, on_skip: Callable[[str], object]
    ) -> None:
        self._root = archive
        self._is_named = is_named  # False if it was found in a folder.
        self._limits = limits
        self._on_skip = on_skip
        self._packed = 0
        self._unpacked = 0

    def pages(self, format: str) -> Iterator[Page]:
        try:
            if isinstance(self._root.content, Fetch):
                yield from self._pages_in_download(format)
            else:
                yield from self._pages_in(self._root, format, 1)
        except StreamxError as error:
            yield Page(self._root.name, error)

    def _pages_in_download(self, named: str) -> Iterator[Page]:
        """A URL that ends in `.zip` may be a page about that file."""
        page = self._root
        with packed.open_packed(page, self._limits) as pieces:
            found, start, pieces = containers.recognise(pieces)
            if format := packed.chosen_format(found, named, start):
                self._root = Page(page.name, pieces, url=page.url)
                yield from self._pages_in(self._root, format, 1)
                return
        yield page

    def _pages_in(self, archive: Page, format: str, depth: int) -> Iterator[Page]:
        reported = None
        try:
            if depth > _DEEPEST:
                raise SourceError(f"Archives are read {_DEEPEST} deep. Unpack the outer ones.")
            for page in self._walk(archive, format, depth):
                reported = page.content
                yield page
        except StreamxError as error:
            self._count(0)  # Raises if the limit was passed, to end the outer archives too.
            if error is not reported:
                yield Page(archive.name, error)
        except (OSError, EOFError) as error:
            yield Page(archive.name, chunks.unreadable(archive.name, error))

    def _walk(self, archive: Page, format: str, depth: int) -> Iterator[Page]:
        on_read = self._count_packed if archive is self._root else ignore_size
        if format == containers.WARC:
            from streamx.batch.inputs import warc

            with packed.open_packed(archive, self._limits, on_read) as pieces:
                yield from warc.pages_in(pieces, archive.file_name, self._limits)
            return
        is_file = packed.is_file(archive)
        origin = packed.from_any_folder(archive) if is_file or _can_reopen(archive) else None
        with closing(_members_in(archive, format, self._limits, on_read)) as members:
            for index, member in enumerate(members):
                if _is_macos_metadata(member):
                    continue
                name = f"{archive.name}/{member.name}"
                reopen = partial(_reopened, origin, format, index, self._limits) if origin else None
                try:
                    found = self._content_of(member, name, reopen, is_file)
                except StreamxError as error:
                    self._count(0)
                    yield Page(name, error)
                    continue
                if found is None:
                    self._on_skip(name)
                    continue
                content, inner_format = found
                page = _page(archive, member, content, self._is_named and archive is self._root)
                if inner_format:
                    yield from self._pages_in(page, inner_format, depth + 1)
                    continue
                yield page
                if isinstance(content, LargeMember):
                    content.save_unread()

    def _content_of(
        self, member: Member, name: str, reopen: Opener | None, is_in_file: bool
    ) -> tuple[bytes | LargeMember, str | None] | None:
        """Return a member's content and its archive format, if any. None means "skip it"."""
        named = None if member.media_type else containers.format_named(member.name)
        is_page = bool(member.media_type) or kinds.has_page_name(member.name)
        if member.fault is not None and (is_page or named):
            raise member.fault
        if member.read is None or member.fault is not None:
            return None
        if not member.media_type and (_is_hidden(member) or packed.has_other_name(member.name)):
            return None
        pieces = counted(_unpacked(member, name, self._limits), self._count)
        try:
            found, start, pieces = containers.recognise(pieces)
        except compression.NotAPageError:
            if is_page or named:
                raise
            return None
        if not (is_page or named or packed.starts_like_pages(found, start)):
            return None
        format = packed.chosen_format(found, named, start)
        head = io.BytesIO()
        for piece in pieces:
            head.write(piece)
            if head.tell() > _LARGEST_HELD:
                break
        else:
            return head.getvalue(), format
        if is_in_file and member.packed_size is not None and not format:
            self._count(max(member.size - head.tell(), 0))  # Any process can open it directly.
            return LargeMember(None, reopen), None
        return LargeMember(chain([head.getvalue()], pieces), reopen), format

    def _count_packed(self, size: int) -> None:
        self._packed += size

    def _count(self, size: int) -> None:
        self._unpacked += size
        stored = max(self._packed, self._root.size)
        compression.check_expansion(self._root.name, stored, self._unpacked, self._limits)


def _members_in(
    archive: Page, format: str, limits: Limits, on_read: OnRead = ignore_size
) -> Generator[Member, None, None]:
    name = archive.name
    if format == containers.ZIP and packed.is_file(archive) and not _is_compressed(archive):
        from streamx.batch.inputs import zips

        yield from zips.members_in(archive.path or "", name, limits)
        return
    with packed.open_packed(archive, limits, on_read) as pieces:
        if format == containers.ZIP:
            from streamx.batch.inputs import zips

            with temporary_copy(pieces) as file:  # A zip file's directory is at its end.
                yield from zips.members_in(file, name, limits)
        elif format == containers.TAR:
            from streamx.batch.inputs import tars

            yield from tars.members_in(pieces, name)
        else:
            yield from _saved_pages(pieces, name)


def _is_compressed(archive: Page) -> bool:
    with open(archive.path or "", "rb") as file:
        return compression.is_compressed(file.read(compression.CHUNK_SIZE))


def _saved_pages(pieces: Iterator[bytes], name: str) -> Iterator[Member]:
    """An MHTML file's pictures and styles belong to its pages, so they are not counted."""
    from streamx.core.source import mhtml

    for number, part in enumerate(mhtml.parts_in(pieces, name), 1):
        if part.is_page:
            is_url = "://" in part.location  # It can also be `cid:frame-1@mhtml.blink`.
            location = chunks.without_password(part.location) if is_url else part.location
            yield Member(
                location or f"part-{number}.html",
                partial(iter, part.body),
                media_type=part.media_type,
                encoding=part.encoding,
                url=part.url,
            )


def _unpacked(member: Member, name: str, limits: Limits) -> Iterator[bytes]:
    """A member may be a compressed file, and the two ratios must not multiply."""
    size = 0
    stored = filter(None, member.read() if member.read else ())
    for piece in compression.unpacked(stored, name, limits, may_be_archive=True):
        size += len(piece)
        if member.packed_size is not None:
            compression.check_expansion(name, member.packed_size, size, limits)
        yield piece


def _page(archive: Page, member: Member, content: bytes | LargeMember, is_named: bool) -> Page:
    """The page's `place` includes the archive's, unless that archive is the input itself."""
    folder = None if is_named else archive.place
    page = Page(
        f"{archive.name}/{member.name}",
        content,
        url=member.url,
        place=f"{folder}/{member.name}" if folder else member.name,
        encoding=member.encoding,
        media_type=member.media_type,
        size=len(content) if isinstance(content, bytes) else max(member.size, _LARGEST_HELD),
    )
    page.member = member.name
    page.archive_address = archive.address
    return page


def _can_reopen(archive: Page) -> bool:
    content = archive.content
    return (
        content.reopen is not None
        if isinstance(content, LargeMember)
        else isinstance(content, bytes)
    )


def _reopened(archive: Page, format: str, index: int, limits: Limits) -> Iterator[bytes]:
    try:
        with closing(_members_in(archive, format, limits)) as members:
            member = next(islice(members, index, None), None)
            if member is None:
                raise OSError("it has changed since it was opened")
            yield from _unpacked(member, f"{archive.name}/{member.name}", limits)
    except (OSError, EOFError) as error:
        raise chunks.unreadable(archive.name, error) from error


def _is_macos_metadata(member: Member) -> bool:
    """macOS adds a file of attributes for each file, with the same suffix."""
    parts = member.name.split("/")
    is_attributes = "__MACOSX" in parts or parts[-1].startswith("._") or parts[-1] == ".DS_Store"
    return is_attributes and not member.media_type


def _is_hidden(member: Member) -> bool:
    return any(part.startswith(".") and part != ".." for part in member.name.split("/"))
