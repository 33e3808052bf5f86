"""The progress bar. It shows on a terminal, once a job has run long enough to need one."""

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
                tqdm = import_module("tqdm").tqdm
                tqdm.monitor_interval = 0  # No thread, as worker processes may be forked later.
                total = self._count_total()
                self._bar = tqdm(
                    total=total, initial=self._size, unit="B", unit_scale=True, leave=False
                )

    def make_way(self) -> None:
        """Clear the line for other text. The bar returns when it next moves."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
