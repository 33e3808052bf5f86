"""The peak of this process's resident memory."""

import sys
from contextlib import suppress
from pathlib import Path


def peak_megabytes() -> float:
    # On Linux ru_maxrss starts from the peak of the process that started this one. VmHWM does not.
    with suppress(FileNotFoundError):
        for line in Path("/proc/self/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) * 1024 / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
