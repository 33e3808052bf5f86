"""What `help` and `inspect` show for the public names, compiled or not."""

import doctest
import inspect
import subprocess
import sys
from importlib import import_module
from typing import get_args, get_type_hints

import pytest

import streamx
from streamx.core.base.options import Keywords

SUBMODULES = ["handlers", "content", "client", "learn", "search"]


def public_objects():
    """Return the public classes and functions, and the classes' methods and properties."""
    found = {}
    for module in [streamx, *(import_module(f"streamx.{name}") for name in SUBMODULES)]:
        for name in module.__all__:
            value = getattr(module, name)
            if callable(value) and value.__module__.startswith("streamx"):
                found[f"{module.__name__}.{name}"] = value
                if inspect.isclass(value):
                    found |= public_members(value)
    return found


def public_members(cls):
    return {
        f"{base.__name__}.{name}": getattr(base, name)
        for base in cls.__mro__
        if base.__module__.startswith("streamx")
        for name, member in vars(base).items()
        if not name.startswith("_")
        and (inspect.isroutine(member) or isinstance(member, property) or is_node(base))
    }


def is_node(cls):
    """Compiled, a node's properties are not instances of `property`."""
    return cls.__module__.startswith("streamx.core.nodes") and cls is not streamx.Markup


def is_plain_error(value):
    """Python has no signature for the constructor of its own exceptions."""
    is_error = inspect.isclass(value) and issubclass(value, Exception)
    return is_error and not inspect.isfunction(value.__init__)


PUBLIC = public_objects()
CALLABLE = [name for name, value in PUBLIC.items() if callable(value) and not is_plain_error(value)]
NODE_CLASSES = {
    base.__name__
    for value in PUBLIC.values()
    if inspect.isclass(value) and issubclass(value, streamx.Node)
    for base in value.__mro__
}
NEED_EXAMPLES = [
    name for name in PUBLIC if name.startswith("streamx.") or name.split(".")[0] in NODE_CLASSES
]


def examples_in(name):
    text = PUBLIC[name].__doc__ or ""
    return doctest.DocTestParser().get_doctest(text, {"streamx": streamx}, name, None, None)


@pytest.mark.parametrize("name", PUBLIC)
def test_public_name_has_a_docstring_whose_examples_are_right(name, tmp_path, monkeypatch):
    assert PUBLIC[name].__doc__
    monkeypatch.chdir(tmp_path)
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(examples_in(name), out=report.append).failed, "".join(report)


def test_classes_functions_and_node_methods_have_examples():
    assert [name for name in NEED_EXAMPLES if not examples_in(name).examples] == []


@pytest.mark.parametrize("name", CALLABLE)
def test_public_callable_has_a_signature(name):
    value = PUBLIC[name]
    assert isinstance(inspect.signature(value), inspect.Signature)


def test_signatures_name_arguments_and_defaults():
    def defaults(function):
        return {name: each.default for name, each in inspect.signature(function).parameters.items()}

    assert defaults(streamx.Element) == {
        "name": inspect.Parameter.empty,
        "attrs": None,
        "children": (),
        "namespace": None,
    }
    assert defaults(streamx.Element("p").get_text) == {"separator": "", "strip": False}


def test_help_for_parse_names_every_option():
    assert [name for name in Keywords.__annotations__ if name not in streamx.parse.__doc__] == []


def test_type_of_parser_lists_the_parsers():
    names, _ = get_args(get_type_hints(Keywords)["parser"])
    assert get_args(names) == ("html", "xhtml", "xml", "lxml", "html5lib")


@pytest.mark.parametrize("name", SUBMODULES)
def test_submodule_is_imported_on_first_use(name):
    code = f"""if True:
        import sys, streamx
        assert "streamx.{name}" not in sys.modules and "{name}" in dir(streamx)
        assert streamx.{name} is sys.modules["streamx.{name}"]
    """
    subprocess.run([sys.executable, "-c", code], check=True)
