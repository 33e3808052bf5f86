"""Loads the objects that a command line names as `module:name` or `file.py:name`."""

import os
import sys
from functools import reduce
from importlib import import_module
from typing import Any

from streamx.cli.messages import UsageError, describe


def is_reference(text: str) -> bool:
    module, _, name = text.rpartition(":")
    return bool(module) and all(map(str.isidentifier, name.split(".")))


def file_of(reference: str) -> str:
    """Return the file that an object was loaded from."""
    return getattr(_module(reference.rpartition(":")[0]), "__file__", None) or ""


def load(reference: str) -> Any:
    if not is_reference(reference):
        raise UsageError(f"{reference!r} names no object. Write module:name or file.py:name.")
    module, _, name = reference.rpartition(":")
    try:
        return reduce(getattr, name.split("."), _module(module))
    except Exception as error:  # The module is the user's own, and may raise anything.
        raise UsageError(f"Cannot load {reference!r}: {describe(error)}") from error


def _module(name: str) -> object:
    """Import a module or file by its name, so that worker processes can unpickle its classes."""
    folder, file = os.getcwd(), None
    if name.endswith(".py"):
        file = os.path.abspath(name)
        os.stat(file)
        folder, name = os.path.split(file.removesuffix(".py"))
    if folder not in sys.path:
        sys.path.append(folder)  # Last, so that a stray `csv.py` there is not run.
    module = import_module(name)
    if file is not None and not os.path.samefile(getattr(module, "__file__", None) or folder, file):
        raise ImportError(f"Python already has a module named {name!r}. Rename the file.")
    return module
