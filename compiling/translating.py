"""Python to C, by Cython."""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension

from compiling.signatures import embed_class_signatures

GENERATED = Path("build", "cython")
LIBRARY = "streamx._native"

# Their `.pxd` holds an inline C twin of each function, so the `.py` stays uncompiled.
_TWINS = {
    "streamx/core/base/memory.pxd",
    "streamx/core/base/layout.pxd",
    "streamx/core/base/long_searches.pxd",
    "streamx/core/base/numerals.pxd",
    "streamx/core/layout/searches.pxd",
}

# Their classes are in no reference cycle, so the garbage collector is spared them. It must be:
# it would clear a node's arena before the node's `__dealloc__` is done with it.
_ACYCLIC = (
    "streamx/core/base/buffer",
    "streamx/core/base/recent_strings",
    "streamx/core/dispatch/lossless/patches",
    "streamx/core/records/",
    "streamx/core/layout/",
    "streamx/core/nodes/",
    "streamx/core/selectors/",
    "streamx/core/syntax/attributes",
    "streamx/core/syntax/text",
    "streamx/tables/compact_row",
)

# A module whose docstring starts like this holds integers that the C compiler should see too.
_CONSTANTS_MARK = '"""Constants: '

_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freelist": 8,
}


def translate() -> list[Path]:
    """Return a C file for each compiled module, and one for the library's list of them."""
    for module in Path("streamx").rglob("*.py"):
        if module.read_text(encoding="utf-8").startswith(_CONSTANTS_MARK):
            _declare_constants(module)
    _drop_stale_c()
    declared = sorted(Path("streamx").rglob("*.pxd"))
    modules = {
        ".".join(path.with_suffix("").parts): path.with_suffix(".py")
        for path in declared
        if path.as_posix() not in _TWINS
    }
    if len({path.stem for path in modules.values()}) < len(modules):
        sys.exit(
            "Two compiled modules have one file name, and a library can hold only one of them."
        )
    contents = GENERATED / "_native.py"
    update(contents, f"MODULES = frozenset({list(modules)!r})\n")
    acyclic = {name: path for name, path in modules.items() if path.as_posix().startswith(_ACYCLIC)}
    others = {name: path for name, path in modules.items() if name not in acyclic}
    return _cythonize(acyclic, no_gc=True) + _cythonize(others | {LIBRARY: contents}, no_gc=False)


def update(path: Path, text: str) -> None:
    """Write a file only if that changes it, so that what was built from it stays fresh."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def _declare_constants(module: Path) -> None:
    values = runpy.run_path(str(module)).items()
    members = [f"    {name} = {value}\n" for name, value in values if type(value) is int]
    update(GENERATED / module.with_suffix(".pxd"), "cdef enum:\n" + "".join(members))


def _drop_stale_c() -> None:
    """Cython does not notice a changed `.pxd` behind `from package cimport module`."""
    declarations = [*Path("streamx").rglob("*.pxd"), *GENERATED.rglob("*.pxd")]
    newest = max(path.stat().st_mtime for path in declarations)
    for generated in GENERATED.rglob("*.c"):
        if generated.stat().st_mtime < newest:
            generated.unlink()


def _cythonize(modules: dict[str, Path], no_gc: bool) -> list[Path]:
    # A `.pxd` cannot set these for a class, so they are set for whole modules.
    get_directive_defaults().update(no_gc=False, freelist=0)
    embed_class_signatures()
    Errors.LEVEL = 2  # It would warn, for each subclass, that its base has the free list.
    extensions = cythonize(
        [Extension(name, [path.as_posix()]) for name, path in modules.items()],
        build_dir=str(GENERATED),
        include_path=[".", str(GENERATED)],
        compiler_directives=_DIRECTIVES | {"no_gc": no_gc},
        nthreads=os.cpu_count() if sys.platform == "linux" and sys.version_info < (3, 14) else 0,
    )
    return [Path(extension.sources[0]) for extension in extensions]
