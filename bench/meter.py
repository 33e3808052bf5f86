"""Measuring a parse of a generated table: its speed, and the process's peak memory."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Reading:
    size: int = 0
    rows: int = 0  # Counted in the input, to check the parser's answer against.
    seconds: float = 0

    @property
    def megabytes_per_second(self) -> float:
        return self.size / 1e6 / self.seconds


def measure(
    consume: Callable[[Iterator[bytes]], object], chunks: Iterable[bytes], row: bytes = b"<tr"
) -> Reading:
    """Time `consume` in CPU seconds, leaving out those that it takes to make the chunks."""
    reading = Reading()
    resumed = 0.0

    def metered() -> Iterator[bytes]:
        nonlocal resumed
        for chunk in chunks:
            reading.size += len(chunk)
            reading.rows += chunk.count(row)
            resumed = time.process_time()
            yield chunk
            reading.seconds += time.process_time() - resumed
        resumed = time.process_time()

    consume(metered())
    reading.seconds += time.process_time() - resumed
    return reading


def peak_megabytes() -> float:
    # On Linux ru_maxrss starts from the peak of the process that started this one. VmHWM does not.
    with suppress(FileNotFoundError):
        for line in Path("/proc/self/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) * 1024 / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
