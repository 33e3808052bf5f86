"""The inputs that a call names."""

from __future__ import annotations

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, tee

from streamx.base.errors import SourceError, StreamxError
from streamx.base.limits import DEFAULT_LIMITS
from streamx.cli.applicability import check_reading
from streamx.cli.arguments import parser_options
from streamx.cli.messages import UsageError
from streamx.inputs import finding
from streamx.inputs.page import OnRead, Page
from streamx.source import chunks, kinds
from streamx.source.http import fetch

STANDARD_INPUT = "-"


def is_url(name: str) -> bool:
    return name[:8].lower().startswith(("http://", "https://"))


class Sources:
    def __init__(self, arguments: Namespace) -> None:
        self.names: list[str] = arguments.inputs or [STANDARD_INPUT]
        is_closed = sys.stdin is None and STANDARD_INPUT in self.names
        if is_closed or (not arguments.inputs and os.isatty(0)):
            raise UsageError("There is no input. Name a file, folder or URL, or pipe a page in.")
        if self.names.count(STANDARD_INPUT) > 1:
            raise UsageError("Standard input can be read only once. Pass one '-'.")
        self.paths = [name for name in self.names if name != STANDARD_INPUT and not is_url(name)]
        self._headers = dict(map(_header, arguments.header or ()))
        check_reading(arguments, any(map(is_url, self.names)))
        self._timeout: float | None = arguments.timeout
        self._limits = parser_options(arguments).get("limits", DEFAULT_LIMITS)
        self._piped: tuple[Page, bool] | None = None

    def are_several(self) -> bool:
        """It goes by the call, not by the count, so a folder of one page is several too."""
        name = self.names[0]
        if len(self.names) > 1:
            return True
        if name == STANDARD_INPUT:
            return self._standard_input()[1]
        if is_url(name):
            return kinds.has_archive_name(name.partition("?")[0])
        return os.path.isdir(name) or kinds.has_archive_name(name)

    def pages(self, on_read: OnRead) -> Iterator[Page]:
        for name in self.names:
            if name == STANDARD_INPUT:
                page, is_archive = self._standard_input()
                if is_archive:
                    yield from finding.pages_in_archive(page, on_read, self._limits)
                else:
                    yield page
            elif is_url(name):
                yield from finding.unfolded(self._page_at(name), on_read, self._limits)
            else:
                yield from finding.pages_at(name, on_read, self._limits)

    def files(self) -> Iterator[Page]:
        return chain.from_iterable(map(finding.files_at, self.paths))

    def total_size(self) -> int | None:
        return sum(page.size for page in self.files()) if self.paths == self.names else None

    def refuse_to_overwrite(self, output: str | None, others: Iterable[str] = ()) -> None:
        """`output` is a path, or None for standard output. `others` are also read."""
        try:
            written = os.stat(1 if output is None else output)
        except OSError:
            return
        if not stat.S_ISREG(written.st_mode):
            return
        read: Iterable[str | int] = chain(
            others,
            [0] if STANDARD_INPUT in self.names else [],
            (page.path for page in self.files() if page.path),
        )
        for file in read:
            with suppress(OSError):
                if os.path.samestat(written, os.stat(file)):
                    name = "standard input" if file == 0 else repr(file)
                    raise UsageError(f"The output is also an input ({name}). Write elsewhere.")

    def _page_at(self, url: str) -> Page:
        try:
            return finding.page_at(fetch(url, headers=self._headers, timeout=self._timeout))
        except SourceError:
            fault = SourceError("This is not a valid URL. Check its host and port.")
            return Page(chunks.without_password(url), fault)

    def _standard_input(self) -> tuple[Page, bool]:
        """Return it, and whether it is an archive, which only its first bytes can tell."""
        if self._piped is None:
            stored, copy = tee(chunks.stored_in(sys.stdin.buffer))
            try:
                start = next(chunks.unpacked_if_bytes(copy, STANDARD_INPUT, self._limits), b"")
                page = Page(STANDARD_INPUT, stored)
            except StreamxError as error:
                start, page = b"", Page(STANDARD_INPUT, error)
            self._piped = page, start[: len(kinds.ARCHIVE_START)] == kinds.ARCHIVE_START
        return self._piped


def _header(text: str) -> tuple[str, str]:
    from streamx.source import headers

    name, colon, value = map(str.strip, text.partition(":"))
    with suppress(ValueError):
        headers.check({name: value})
        if colon:
            return name, value
    raise UsageError("A header is written in ASCII as -H 'Name: value'.")
