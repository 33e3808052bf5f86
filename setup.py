"""Compile each module that has a `.pxd` beside it. Without a C compiler, install plain Python."""

import os
import sys

from setuptools import Extension, find_packages, setup

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

from compiling.building import BuildLibrary
from compiling.translating import LIBRARY

setup(
    packages=[*find_packages(include=["streamx", "streamx.*"]), "streamx.handlers"],
    package_dir={"streamx": "streamx", "streamx.handlers": "handlers"},
    ext_modules=[] if os.environ.get("STREAMX_PURE") else [Extension(LIBRARY, [])],
    cmdclass={"build_ext": BuildLibrary},
)
