"""Fail unless all that streamx needs has a wheel for every supported Python and platform.

A dependency with no wheel is built from source by the user's pip, which may take a Rust compiler.
uv resolves for another platform, environment markers included, which pip cannot do.
"""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = ("manylinux_2_28", "unknown-linux-musl", "apple-darwin", "pc-windows-msvc")
PLATFORMS = [f"{machine}-{system}" for system in SYSTEMS for machine in ("x86_64", "aarch64")]
UNSUPPORTED = {("3.11", "aarch64-pc-windows-msvc")}  # PyYAML has no wheel for it.

settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
requirements = settings["build-system"]["requires"] + settings["project"]["dependencies"]
resolve = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--only-binary=:all:"]
targets = sorted(set(product(PYTHONS, PLATFORMS)) - UNSUPPORTED)
failed = [
    f"Python {python} on {platform}"
    for python, platform in targets
    if subprocess.run(
        [*resolve, f"--python-version={python}", f"--python-platform={platform}"],
        input="\n".join(requirements).encode(),
        stdout=subprocess.DEVNULL,
    ).returncode
]
if failed:
    sys.exit(f"A dependency has no wheel for {', '.join(failed)}.")
print(f"Every dependency has a wheel for all {len(targets)} pairs of Python and platform.")
