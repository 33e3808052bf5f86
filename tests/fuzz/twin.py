"""The installed streamx, uncompiled, in a process of its own.

Nothing here imports streamx: the fuzzer's build loads only under the sanitizer.
"""

import contextlib
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path


@contextlib.contextmanager
def started():
    """Give the pipes to and from the twin."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(find_spec("streamx").origin).parent
        binaries = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(package, Path(folder, "streamx"), ignore=binaries)
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "fuzz.checked"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{Path(__file__).parents[1]}"},
        ) as process:
            try:
                yield process.stdin, process.stdout
            finally:
                process.kill()  # It may be in the endless loop that the fuzzer found.


def send(value, pipe):
    pickle.dump(value, pipe)
    pipe.flush()


def observe(pipes, data):
    """Return what the twin sees on the case's chunked input."""
    requests, answers = pipes
    send(data, requests)
    return pickle.load(answers)
