"""The folder of outside data: `$STREAMX_SHARED`, or `shared` beside the checkout."""

import functools
import os
import tarfile
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("STREAMX_SHARED") or Path(__file__).resolve().parents[3] / "shared")


def _absent(name):
    return f"{FOLDER / name} is absent; set STREAMX_SHARED to the folder of outside data"


def path(name):
    """Return a file or folder in it, or skip the test."""
    if not (FOLDER / name).exists():
        pytest.skip(_absent(name))
    return FOLDER / name


def files(pattern):
    """Return a test parameter for each matching file, or one that skips."""
    found = [pytest.param(file, id=file.stem) for file in sorted(FOLDER.glob(pattern))]
    return found or [pytest.param(None, id="absent", marks=pytest.mark.skip(_absent(pattern)))]


@functools.cache
def pages(archive):
    """Return the name and bytes of each page in `served`, `rendered` or `sites`."""
    with tarfile.open(path(f"pages/{archive}.tar.xz")) as tar:
        return sorted(
            (member.name, tar.extractfile(member).read())
            for member in tar
            if member.name.endswith(".html")
        )
