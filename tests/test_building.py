"""What a build does when the compiler lacks a part. The library here is one line of C."""

import shutil
import sys
from pathlib import Path

import pytest
import setuptools


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gcc"), reason="needs GCC")
@pytest.mark.parametrize("missing", ["-flto", "-fprofile-generate"])
def test_a_compiler_that_cannot_tune_still_compiles(missing, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1])
    from compiling import building

    files = {
        "cc": f'#!/bin/sh\ncase "$*" in *{missing}*) exit 1;; esac\nexec gcc "$@"\n',
        "one.c": "int one(void) { return 1; }\n",
        "streamx/__init__.py": "",
        "compiling/training.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "cc").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CC", str(tmp_path / "cc"))
    monkeypatch.delenv("CFLAGS", raising=False)
    monkeypatch.setattr(building, "translate", lambda: [Path("one.c")])
    monkeypatch.setattr(building, "join", list)
    library = setuptools.Extension("streamx._native", [])
    command = building.BuildLibrary(setuptools.Distribution({"ext_modules": [library]}))
    command.ensure_finalized()
    command.run()
    assert Path(command.get_ext_fullpath(library.name)).exists()
