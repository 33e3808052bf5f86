"""Running a program to its end, and what it cost."""

import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass

_PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
STREAMX = shutil.which("streamx", path=_PATH)

# On Linux a child's peak starts from that of its parent, so the parent is a new, small process.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
os.write(int(sys.argv[1]), b"%f %d" % (usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_megabytes: float


def run(*words: object, stdout: object = subprocess.DEVNULL) -> Cost:
    reader, writer = os.pipe()
    with open(reader, "rb") as figures:
        with open(writer, "wb"):
            launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(writer), *map(str, words)]
            # Otherwise `python -c` would import the uncompiled streamx in the working folder.
            environment = os.environ | {"PYTHONSAFEPATH": "1"}
            subprocess.run(launcher, stdout=stdout, pass_fds=[writer], env=environment, check=True)
        cpu_seconds, peak = map(float, figures.read().split())
    return Cost(cpu_seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
