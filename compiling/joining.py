"""Making the calls between compiled modules direct, so that the linker can inline them.

Cython calls another module's function through a pointer, and its methods through a table, even
those of a final class. In one library each can be called by its name.

This rewrites Cython's C, whose form is not a public interface. If another version of Cython spelt
it differently, the patterns would match nothing and the library would silently be slower. So the
build stops when the C is not as expected.
"""

import re
from pathlib import Path

import Cython
from setuptools.errors import BaseError

from compiling.translating import update

JOINED = Path("build", "joined")

_NAME = r"__pyx_f_7streamx_\w+"
_DECLARATIONS = "/* #### Code section: module_declarations ### */\n"
# Cython declares the methods that nothing can override ahead of the rest, with no `proto` comment.
_FINAL_METHOD = re.compile(rf"^static (?:CYTHON_INLINE )?([\w *]+?({_NAME})\(.*\);)$", re.M)
_POINTER = re.compile(rf"^static ([\w *]+)\(\*({_NAME})\)(\(.*\);) /\*proto\*/$", re.M)
_TABLE_CALL = re.compile(
    r"\(\(struct __pyx_vtabstruct_(\w+) \*\)(?:[\w.>-]|\(\(struct \w+ \*\)\w+\))+__pyx_vtab\)"
    r"->(\w+)\("
)
_STATIC = re.compile(rf"^static (?=[\w *]+?({_NAME})\()", re.M)
# A pointer's place in the list of those that are filled when the module is imported.
_IMPORT = re.compile(r"\(void \(\*\*\)\(void\)\)&(\w+),")
# Cython imports each module whose declarations another can see, which makes thousands of imports.
# While `streamx` itself is being imported, each would take its lock, in Python code.
_QUICK_IMPORT = """
static CYTHON_UNUSED PyObject *import_once(const char *name) {
    PyObject *key = PyUnicode_FromString(name);
    PyObject *module = key ? PyImport_GetModule(key) : NULL;
    Py_XDECREF(key);
    return module || PyErr_Occurred() ? module : PyImport_ImportModule(name);
}
"""


class UnrecognisedOutputError(BaseError):
    def __init__(self, problem: str) -> None:
        super().__init__(
            f"compiling/joining.py does not recognise the C from Cython {Cython.__version__}: "
            f"{problem}. Build with a version of Cython that pyproject.toml allows, or update the "
            "patterns in that file."
        )


def join(files: list[Path]) -> list[Path]:
    """Return copies of Cython's C files that call each other by name."""
    texts = [file.read_text(encoding="utf-8") for file in files]
    methods = {}
    for file, text in zip(files, texts, strict=True):
        _check_module(file, text)
        before_declarations = text.partition(_DECLARATIONS)[0]
        methods |= {name: line for line, name in _FINAL_METHOD.findall(before_declarations)}
    shared: set[str] = set()
    texts = [_import_once(_call_directly(text, methods, shared)) for text in texts]
    _check_library(texts, methods, shared)
    copies = [JOINED / file.name for file in files]
    for copy, text in zip(copies, texts, strict=True):
        update(copy, _STATIC.sub(lambda start: "extern " if start[1] in shared else start[0], text))
    return copies


def _check_module(file: Path, text: str) -> None:
    if text.count(_DECLARATIONS) != 1:
        raise UnrecognisedOutputError(f"{file} has no single section of declarations")
    pointers = {name for _, name, _ in _POINTER.findall(text)}
    if unmatched := pointers ^ set(_IMPORT.findall(text)):
        raise UnrecognisedOutputError(
            f"in {file}, {min(unmatched)} is not both declared as a pointer and imported"
        )


def _check_library(texts: list[str], methods: dict[str, str], shared: set[str]) -> None:
    if not shared & methods.keys():
        raise UnrecognisedOutputError("no call to a method of a final class was found")
    if not shared - methods.keys():
        raise UnrecognisedOutputError("no call to another module's function was found")
    # The linker would let these pass, and the library would then fail to load.
    if missing := shared.difference(*map(_STATIC.findall, texts)):
        raise UnrecognisedOutputError(f"the definition of {min(missing)} was not found")


def _call_directly(text: str, methods: dict[str, str], shared: set[str]) -> str:
    """Add to `shared` the functions of other files that this one now names."""
    called: dict[str, str] = {}

    def name_method(call: re.Match[str]) -> str:
        name = _method_name(call[1], call[2])
        if name not in methods:
            return call[0]
        called[name] = f"extern {methods[name]}\n"
        return f"{name}("

    text = _TABLE_CALL.sub(name_method, text)
    # A pointer stays, under another name: filling it imports the module, which sets up its state.
    for result, name, parameters in _POINTER.findall(text):
        called[name] = f"extern {result}{name}{parameters}\n"
        text = text.replace(f"(*{name})", f"(*{name}_at)").replace(f"&{name},", f"&{name}_at,")
    shared.update(called)
    return text.replace(_DECLARATIONS, "".join(called.values()) + _DECLARATIONS)


def _import_once(text: str) -> str:
    head, mark, body = text.partition(_DECLARATIONS)
    return head + _QUICK_IMPORT + mark + body.replace("= PyImport_ImportModule(", "= import_once(")


def _method_name(owner: str, method: str) -> str:
    """`7streamx_4tree_5stack_Stack` and `push` give `__pyx_f_7streamx_4tree_5stack_5Stack_push`."""
    at = 0
    while length := re.match(r"\d+", owner[at:]):
        at += length.end() + int(length[0]) + 1
    return f"__pyx_f_{owner[:at]}{len(owner) - at}{owner[at:]}_{method}"
