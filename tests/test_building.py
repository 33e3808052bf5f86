"""What the build does when the compiler or Cython is not as expected, on tiny stand-in sources."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import setuptools
from setuptools.errors import CompileError

ROOT = Path(__file__).parents[1]
SOUND_C = "int one(void) { return 1; }\n"
needs_gcc = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("gcc"), reason="needs GCC"
)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Build a library of one C file, with GCC behind a shell script. Return whether it exists."""
    monkeypatch.syspath_prepend(ROOT)
    building = importlib.import_module("compiling.building")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CC", str(tmp_path / "cc"))
    monkeypatch.delenv("CFLAGS", raising=False)
    monkeypatch.setattr(building, "translate", lambda: [Path("one.c")])
    monkeypatch.setattr(building, "join", list)
    monkeypatch.setattr(building.BuildLibrary, "_tell_user", building.BuildLibrary.warn)

    def run(script='exec gcc "$@"', source=SOUND_C):
        write(tmp_path, {"one.c": source, "streamx/__init__.py": "", "compiling/training.py": ""})
        if script:
            write(tmp_path, {"cc": f"#!/bin/sh\n{script}\n"})
            (tmp_path / "cc").chmod(0o755)
        library = setuptools.Extension("streamx._native", [])
        command = building.BuildLibrary(setuptools.Distribution({"ext_modules": [library]}))
        command.ensure_finalized()
        command.run()
        return Path(command.get_ext_fullpath(library.name)).exists()

    return run


def refusing(flag):
    return f'case "$*" in *{flag}*) exit 1;; esac\nexec gcc "$@"'


@needs_gcc
@pytest.mark.parametrize("missing", ["-flto", "-fprofile-generate"])
def test_a_compiler_that_cannot_tune_still_compiles(missing, build):
    assert build(refusing(missing))


@needs_gcc
@pytest.mark.parametrize(
    "script",
    [None, "exit 1", 'exec gcc -nostdinc "$@"', refusing("-shared")],
    ids=["no compiler", "a broken compiler", "no headers", "no linker"],
)
def test_without_a_working_compiler_the_install_is_plain_python(script, build, caplog):
    assert not build(script)
    assert "installed as plain Python" in caplog.text


@needs_gcc
@pytest.mark.parametrize(
    "failure", [{"source": "this is not C\n"}, {"script": refusing("-fno-plt")}], ids=str
)
def test_a_working_compiler_that_fails_on_our_code_or_flags_fails_the_install(failure, build):
    with pytest.raises(CompileError, match=r"(?s)failed on streamx.*STREAMX_PURE=1"):
        build(**failure)


TWO_MODULES = {
    "streamx/__init__.py": "",
    "streamx/stack.pxd": "cimport cython\ncdef int twice(int n)\n"
    "@cython.final\ncdef class Stack:\n    cdef int push(self, int n)\n",
    "streamx/stack.py": "def twice(n): return 2 * n\n"
    "class Stack:\n    def push(self, n): return n + 1\n",
    "streamx/user.pxd": "from streamx.stack cimport Stack, twice\ncdef int use(Stack stack)\n",
    "streamx/user.py": "def use(stack): return stack.push(twice(1))\n",
}


@pytest.fixture(scope="module")
def cython_output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cython")
    write(folder, TWO_MODULES)
    code = "from compiling.translating import translate; translate()"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, check=True)
    return {file.name: file.read_text() for file in folder.rglob("*.c")}


@pytest.fixture
def join(cython_output, tmp_path, monkeypatch):
    """Join Cython's C files, after a replacement that stands for another version's spelling."""
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.chdir(tmp_path)

    def run(old="", new=""):
        write(tmp_path, {name: text.replace(old, new) for name, text in cython_output.items()})
        joined = importlib.import_module("compiling.joining").join([*map(Path, cython_output)])
        return {file.name: file.read_text() for file in joined}

    return run


def test_a_module_that_is_loaded_is_not_imported_again(join):
    assert '= import_once("streamx.' in join()["user.c"]


def test_calls_between_modules_become_direct(join):
    joined = join()
    for function in ("__pyx_f_7streamx_5stack_twice(", "__pyx_f_7streamx_5stack_5Stack_push("):
        assert f"= {function}" in joined["user.c"]
        assert f"extern int {function}" in joined["user.c"]
        assert f"static int {function}" not in joined["stack.c"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("module_declarations", "declarations"),
        ("/*proto*/", "/* prototype */"),
        ("(void (**)(void))&", "(void **)&"),
        ("__pyx_vtab)", "__pyx_table)"),
        ("__pyx_f_", "__pyx_function_"),
        ("5Stack_push", "Stack_push"),
        ("static int __pyx_f_7streamx_5stack_twice", "LOCAL int __pyx_f_7streamx_5stack_twice"),
    ],
)
def test_c_that_is_spelt_another_way_stops_the_build(old, new, join):
    with pytest.raises(setuptools.errors.BaseError, match="does not recognise the C from Cython"):
        join(old, new)


@pytest.mark.parametrize("use", ["shared.path('pages')", "shared.files('*.dat')"])
@pytest.mark.parametrize(("ci", "passes"), [("", True), ("true", False)])
def test_missing_outside_data_is_skipped_except_in_ci(use, ci, passes, tmp_path):
    write(tmp_path, {"test_it.py": f"from support import shared\ndef test_it(): {use}\n"})
    variables = {"CI": ci, "STREAMX_SHARED": "nowhere", "PYTHONPATH": str(ROOT / "tests")}
    run = subprocess.run(
        [sys.executable, "-m", "pytest"],
        cwd=tmp_path,
        env=os.environ | variables | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert (run.returncode == 0) == passes, run.stdout
    assert ("which CI requires" in run.stdout) != passes
