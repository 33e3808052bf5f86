"""Compiles Cython's C files and links them into one library.

Without a C compiler or Python's headers, the install goes on as plain Python. Any other failure
stops the install, because plain Python is about 50 times slower and a warning is easily missed.
"""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

from compiling.joining import join
from compiling.translating import translate, update

_MUST_TRAIN = bool(os.environ.get("STREAMX_TRAIN"))
_PROBE = "#include <Python.h>\nPyObject *probe(void) { return PyLong_FromLong(1); }\n"
_FOR_DEBUGGING = re.compile(r"-O[01g]\b|-fsanitize")
_FLAGS = ["-g0", "-fwrapv", "-Wno-array-bounds", "-fvisibility=hidden", "-fno-plt"]
_OPTIMISED = ["-O2", "-ftree-vectorize", "-flto=auto", *_FLAGS]
# The same until GCC has counted the branches. The passes after that are wasted on a short run.
_SKIPPED = "schedule-insns schedule-insns2 inline-functions-called-once tree-pre gcse"
_TRAINING = ["-O2", *_FLAGS, "-fprofile-generate", *(f"-fno-{name}" for name in _SKIPPED.split())]
_TRAINED = [
    "-fprofile-use",
    "-Wno-missing-profile",
    "-Wno-error=coverage-mismatch",
    # Cython's functions look large for their error paths, and GCC would leave them as calls.
    "--param=max-inline-insns-auto=200",
    "--param=max-inline-insns-single=400",
    "--param=inline-min-speedup=5",
]


class BuildLibrary(build_ext):
    def run(self) -> None:
        self._is_in_place = bool(self.inplace)  # setuptools clears `inplace` while it builds.
        super().run()

    def build_extensions(self) -> None:
        try:
            self._probe_compiler()
        except (BaseError, CCompilerError) as error:
            if self._is_for_development():
                raise
            self.extensions = []
            self.warn(str(error))
            self._tell_user(
                "streamx could not be compiled. It is installed as plain Python, "
                "which gives the same results far more slowly. Install a C compiler and Python's "
                "headers, then reinstall with pip's --force-reinstall and --no-cache-dir."
            )
            return
        try:
            super().build_extensions()
        except CCompilerError as error:
            raise CompileError(
                f"The C compiler works, but it failed on streamx: {error}\n"
                "Please report this with the compiler's messages above. To install streamx as "
                "plain Python, which is far slower, set STREAMX_PURE=1 and install again."
            ) from error

    def _probe_compiler(self) -> None:
        """Raise unless a minimal extension, with none of our code or flags, compiles and links."""
        source = Path(self.build_temp, "probe.c")
        update(source, _PROBE)
        objects = self.compiler.compile([str(source)], self.build_temp)
        self.compiler.link_shared_object(objects, str(source.with_suffix(".out")))

    def _tell_user(self, message: str) -> None:
        self.warn(message)
        if not sys.stderr.isatty():  # Without -v, pip hides the output of a build that succeeds.
            with suppress(OSError), open("/dev/tty", "w") as terminal:
                print(f"\nWARNING: {message}", file=terminal)

    def build_extension(self, library: Extension) -> None:
        sources = join(translate())
        if self.compiler.compiler_type != "unix":
            self._build(library, sources, [])
        elif _FOR_DEBUGGING.search(os.environ.get("CFLAGS", "")):
            self._build(library, sources, _FLAGS)
        elif not (self._has_gcc() and self._build_whole(library, sources)):
            self._build(library, sources, ["-O3", *_FLAGS])

    def _build_whole(self, library: Extension, sources: list[Path]) -> bool:
        """Optimise across modules. Return False if this toolchain turns out to be unable to."""
        try:
            if self._is_for_development() and not _MUST_TRAIN:
                self._build(library, sources, _OPTIMISED)
            else:
                self._train(library, sources)
                self._build(library, sources, [*_OPTIMISED, *_TRAINED])
        except (CCompilerError, subprocess.CalledProcessError) as error:
            if _MUST_TRAIN or self._is_for_development():
                raise
            self._tell_user(f"streamx is built without its training run, so it is slower: {error}")
            return False
        return True

    def _is_for_development(self) -> bool:
        return self._is_in_place and not self.editable_mode

    def _has_gcc(self) -> bool:
        """Clang would need a linker and a profile tool that often are not installed with it."""
        command = [*self.compiler.compiler_so, "-dM", "-E", "-x", "c", os.devnull]
        with suppress(OSError):
            macros = subprocess.run(command, capture_output=True, text=True).stdout
            major = re.search(r"__GNUC__ (\d+)", macros)
            return "__clang__" not in macros and major is not None and int(major[1]) >= 10
        return False

    def _train(self, library: Extension, sources: list[Path]) -> None:
        """Leave a profile beside each object file."""
        for profile in Path(self.build_temp).rglob("*.gcda"):
            profile.unlink()
        self._build(library, sources, _TRAINING)
        with TemporaryDirectory() as folder:
            package = Path(folder, "streamx")
            shutil.copytree("streamx", package, ignore=shutil.ignore_patterns("*.so"))
            shutil.move(self.get_ext_fullpath(library.name), package)
            script = shutil.copy(Path("compiling", "training.py"), folder)
            paths = os.pathsep.join([folder, *filter(None, [os.environ.get("PYTHONPATH")])])
            environment = os.environ | {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": "1"}
            subprocess.run([sys.executable, script], env=environment, check=True)

    def _build(self, library: Extension, sources: list[Path], flags: list[str]) -> None:
        settings = Path(self.build_temp, "settings")
        update(settings, repr([flags, os.environ.get("CC"), os.environ.get("CFLAGS")]))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = [*pool.map(lambda source: self._compile(source, flags, settings), sources)]
        self.compiler.link_shared_object(
            objects,
            self.get_ext_fullpath(library.name),
            libraries=self.get_libraries(library),
            extra_postargs=flags,
            build_temp=self.build_temp,
        )

    def _compile(self, source: Path, flags: list[str], settings: Path) -> str:
        target = Path(self.compiler.object_filenames([str(source)], output_dir=self.build_temp)[0])
        changed = max(source.stat().st_mtime, settings.stat().st_mtime)
        if not target.exists() or target.stat().st_mtime < changed:
            self.compiler.compile([str(source)], self.build_temp, extra_postargs=flags)
        return str(target)
