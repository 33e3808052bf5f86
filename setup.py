"""Compile each module that has a `.pxd` beside it. Without a C compiler, install plain Python."""

import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

GENERATED = Path("build", "cython")

# Their `.pxd` holds an inline C twin of each function, so the `.py` stays uncompiled.
TWINS = {"streamx/base/memory.pxd", "streamx/base/layout.pxd"}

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
    modules = [
        Extension(
            ".".join(declarations.with_suffix("").parts),
            [declarations.with_suffix(".py").as_posix()],
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-g0"],
        )
        for declarations in sorted(Path("streamx").rglob("*.pxd"))
        if declarations.as_posix() not in TWINS
    ]
    return cythonize(
        modules,
        build_dir=str(GENERATED),
        include_path=[".", str(GENERATED)],
        compiler_directives=DIRECTIVES,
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
