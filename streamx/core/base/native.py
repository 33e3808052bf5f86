"""Imports the compiled modules, which share one library, in place of their source files."""

import sys
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder

_LIBRARY = "streamx._native"


class _Finder:
    def __init__(self, path: str, modules: frozenset[str]) -> None:
        self._path = path
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        spec = ModuleSpec(name, ExtensionFileLoader(name, self._path), origin=self._path)
        spec.has_location = True
        return spec


def _use_library() -> bool:
    if PathFinder.find_spec(_LIBRARY, sys.modules["streamx"].__path__) is None:
        return False
    library = import_module(_LIBRARY)
    sys.meta_path.insert(0, _Finder(str(library.__file__), library.MODULES))
    return True


COMPILED = _use_library()
