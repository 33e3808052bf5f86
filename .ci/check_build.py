"""Fail unless the installed streamx works and is the build named: `compiled` or `pure`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import streamx
from streamx.handlers import prune

expected = sys.argv[1]
found = "compiled" if streamx.COMPILED else "pure"
package = Path(streamx.__file__).resolve().parent

if not package.is_relative_to(Path(sys.prefix).resolve()):
    sys.exit(f"streamx was imported from {package}, not from the environment {sys.prefix}.")
if found != expected:
    sys.exit(
        f"This streamx is {found}, and should be {expected}. Compiling takes a C compiler and "
        "Python's headers; `make dev` shows the compiler's errors."
    )
if find_spec("handlers"):
    sys.exit("handlers/ is importable at the top level. It should only be streamx.handlers.")
if not (package / "py.typed").exists():
    sys.exit("py.typed was not installed.")
html = streamx.parse("<p>a<script>b</script>", prune("script"), fragment="div").html
if html != "<p>a</p>":
    sys.exit(f"Pruning gave {html!r}.")
print(f"streamx {streamx.__version__}, {found}, on Python {sys.version.split()[0]}")
