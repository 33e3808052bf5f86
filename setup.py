"""Compile each module that has a `.pxd` beside it. Without a C compiler, install plain Python."""

import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

GENERATED = Path("build", "cython")

# Their `.pxd` holds an inline C twin of each function, so the `.py` stays uncompiled.
TWINS = {"streamx/base/memory.pxd", "streamx/base/layout.pxd"}

# Their classes are in no reference cycle, so the garbage collector is spared them. It must be:
# it would clear a node's store before the node's `__dealloc__` is done with it.
ACYCLIC = (
    "streamx/base/",
    "streamx/store/",
    "streamx/nodes/",
    "streamx/selectors/",
    "streamx/syntax/attributes",
    "streamx/syntax/text",
)

# A module whose docstring starts like this holds integers that the C compiler should see too.
CONSTANTS_MARK = '"""Constants: '

DIRECTIVES = {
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
}


def declare_constants(module: Path) -> None:
    """Write the `.pxd` that turns a module's integers into C constants."""
    values = runpy.run_path(str(module)).items()
    members = [f"    {name} = {value}\n" for name, value in values if type(value) is int]
    text = "cdef enum:\n" + "".join(members)
    declarations = GENERATED / module.with_suffix(".pxd")
    declarations.parent.mkdir(parents=True, exist_ok=True)
    if not declarations.exists() or declarations.read_text() != text:
        declarations.write_text(text)


def drop_stale_c() -> None:
    """Cython does not notice a changed `.pxd` behind `from package cimport module`."""
    declarations = [*Path("streamx").rglob("*.pxd"), *GENERATED.rglob("*.pxd")]
    newest = max(path.stat().st_mtime for path in declarations)
    for generated in GENERATED.rglob("*.c"):
        if generated.stat().st_mtime < newest:
            generated.unlink()


def extensions() -> list[Extension]:
    if os.environ.get("STREAMX_PURE"):
        return []
    for module in Path("streamx").rglob("*.py"):
        if module.read_text(encoding="utf-8").startswith(CONSTANTS_MARK):
            declare_constants(module)
    drop_stale_c()
    declared = sorted(Path("streamx").rglob("*.pxd"))
    modules = [path.with_suffix(".py") for path in declared if path.as_posix() not in TWINS]
    acyclic = [module for module in modules if module.as_posix().startswith(ACYCLIC)]
    others = [module for module in modules if module not in acyclic]
    return translate(acyclic, no_gc=True) + translate(others, no_gc=False)


def translate(modules: list[Path], no_gc: bool) -> list[Extension]:
    get_directive_defaults()["no_gc"] = False  # A `.pxd` cannot set it, so it is set by module.
    flags = [] if sys.platform == "win32" else ["-O3", "-g0", "-fvisibility=hidden", "-fno-plt"]
    return cythonize(
        [
            Extension(
                ".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=flags
            )
            for path in modules
        ],
        build_dir=str(GENERATED),
        include_path=[".", str(GENERATED)],
        compiler_directives=DIRECTIVES | {"no_gc": no_gc},
        nthreads=os.cpu_count() if sys.platform == "linux" and sys.version_info < (3, 14) else 0,
    )


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other through C, so a partial build would not import."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        is_developer_build = self.inplace and not self.editable_mode
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if is_developer_build:
                raise
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            self.warn(str(error))
            self.tell_user(
                "streamx could not be compiled. It is installed as plain Python, "
                "which gives the same results far more slowly. Install a C compiler and Python's "
                "headers, then reinstall with pip's --force-reinstall and --no-cache-dir."
            )

    def tell_user(self, message: str) -> None:
        self.warn(message)
        if not sys.stderr.isatty():  # Without -v, pip hides the output of a build that succeeds.
            with suppress(OSError), open("/dev/tty", "w") as terminal:
                print(f"\nWARNING: {message}", file=terminal)


setup(
    packages=[*find_packages(include=["streamx", "streamx.*"]), "streamx.handlers"],
    package_dir={"streamx": "streamx", "streamx.handlers": "handlers"},
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
)
