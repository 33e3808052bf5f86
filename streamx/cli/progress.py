"""The progress bar. It shows on a terminal, once a job has run long enough to need one."""

import os
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

_DELAY = 0.3


class Progress:
    def __init__(self, is_wanted: bool, count_total: Callable[[], int | None]) -> None:
        self._is_shown = is_wanted and sys.stderr.isatty()
        self._count_total = count_total
        self._due = time.monotonic() + _DELAY
        self._size = 0
        self._bar: Any = None

    def advance(self, size: int) -> None:
        if self._bar is not None:
            self._bar.update(size)
        elif self._is_shown:
            self._size += size
            if time.monotonic() >= self._due:
                self._show()

    def _show(self) -> None:
        tqdm = import_module("tqdm").tqdm
        tqdm.monitor_interval = 0  # No thread, as worker processes may be forked later.
        columns, lines = os.get_terminal_size(sys.stderr.fileno())
        self._bar = tqdm(
            total=self._count_total(),
            initial=self._size,
            unit="B",
            unit_scale=True,
            leave=False,
            miniters=1,
            ncols=(columns or 80) - 1,  # Some terminals report 0, and tqdm would show nothing.
            nrows=lines or 24,
        )

    def make_way(self) -> None:
        """Clear the line for other text. The bar returns when it next moves."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
