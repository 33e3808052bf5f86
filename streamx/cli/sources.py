"""The inputs named on the command line."""

from __future__ import annotations

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from streamx.batch.inputs import finding, packed
from streamx.batch.inputs.page import Page
from streamx.cli.applicability import check_reading
from streamx.cli.arguments import parser_options
from streamx.cli.messages import UsageError
from streamx.core.base.errors import SourceError
from streamx.core.base.limits import DEFAULT_LIMITS
from streamx.core.source import chunks, containers
from streamx.core.source.http import fetch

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
        self._first: tuple[Page, str | None] | None = None
        self.skips_archives = False  # Whether to skip archives found inside folders.
        self.skipped_count = 0  # Files of folders and archives that are not pages.
        self.first_skipped = ""
        self._output: str | None = getattr(arguments, "output", None)

    def are_several(self) -> bool:
        """Whether the inputs could hold several pages. A folder counts, even with one page."""
        return len(self.names) > 1 or self._is_folder(0) or self._recognised(0)[1] is not None

    def pages(self) -> Iterator[Page]:
        for index, name in enumerate(self.names):
            if self._is_folder(index):
                yield from finding.pages_at(name, self._limits, self._skip, self.skips_archives)
            else:
                page, format = self._recognised(index)
                yield from finding.pages_of(page, format, self._limits, self._skip)

    def main_page(self) -> Iterator[Page] | None:
        """If the only input is an MHTML file, return its main page alone."""
        if len(self.names) > 1 or self._is_folder(0):
            return None
        page, format = self._recognised(0)
        return finding.main_page_of(page, self._limits) if format == containers.MHTML else None

    def files(self) -> Iterator[Page]:
        return chain.from_iterable(map(finding.files_at, self.paths))

    def total_size(self) -> int | None:
        """Return the bytes to be read, or None if there is a pipe, URL or archive among them."""
        if self.paths != self.names:
            return None
        total = 0
        for page in self.files():
            if containers.format_named(page.file_name):
                return None
            total += page.size
        return total

    def refuse_to_overwrite(self, output: str | None, others: Iterable[str] = ()) -> None:
        """Raise if `output` (None for standard output) is an input, or one of `others`."""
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

    def _is_own_output(self, path: str) -> bool:
        """Whether the file is the job's output, or a log that SQLite keeps beside it."""
        if self._output is None:
            return False
        output = os.path.abspath(self._output)
        return os.path.abspath(path) in (output + end for end in ("", "-wal", "-shm", "-journal"))

    def _skip(self, name: str) -> None:
        if self._is_own_output(name):
            return
        self.skipped_count += 1
        self.first_skipped = self.first_skipped or Page(name).name

    def _is_folder(self, index: int) -> bool:
        name = self.names[index]
        return name != STANDARD_INPUT and os.path.isdir(name)

    def _recognised(self, index: int) -> tuple[Page, str | None]:
        """Return an input and its archive format. The first is cached, as it may be a pipe."""
        if index == 0 and self._first is not None:
            return self._first
        name = self.names[index]
        if name == STANDARD_INPUT:
            page = Page(name, chunks.stored_in(sys.stdin.buffer))
        else:
            page = self._page_at(name) if is_url(name) else finding.file_at(name)
        recognised = page, packed.format_of(page, self._limits)
        if index == 0:
            self._first = recognised
        return recognised


def _header(text: str) -> tuple[str, str]:
    from streamx.core.source import headers

    name, colon, value = map(str.strip, text.partition(":"))
    with suppress(ValueError):
        headers.check({name: value})
        if colon:
            return name, value
    raise UsageError("A header is written in ASCII as -H 'Name: value'.")
