"""The folder of outside data: `$STREAMX_SHARED`, or `shared` beside the checkout."""

import functools
import os
import tarfile
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("STREAMX_SHARED") or Path(__file__).resolve().parents[3] / "shared")
# In CI, a skip would let most of the conformance tests go unrun without anyone noticing.
IS_REQUIRED = os.environ.get("CI", "").lower() in ("true", "1")


def _absent(name):
    """Return the reason to skip, or fail if the data is required."""
    reason = f"{FOLDER / name} is absent; set STREAMX_SHARED to the folder of outside data"
    if IS_REQUIRED:
        pytest.fail(f"{reason}, which CI requires", pytrace=False)
    return reason


def path(name):
    """Return a file or folder in it, or skip the test. In CI, fail it."""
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
