"""A node made with `__new__` alone has no record to point at."""

import copy
import inspect
import pickle
import weakref

import pytest

import streamx

KINDS = [
    *(streamx.Element, streamx.Document, streamx.Text, streamx.Comment, streamx.CData),
    *(streamx.ProcessingInstruction, streamx.Doctype),
]
ARGUMENTS = {"insert": (0, "x"), "extend": (["x"],)} | dict.fromkeys(
    (
        "get_text",
        "readable_text",
        "to_dict",
        "to_lxml",
        "to_text",
        "to_markdown",
        "remove",
        "child_texts",
    ),
    (),
)


def use(node, name):
    value = getattr(node, name)
    if inspect.isroutine(value):
        value = value(*ARGUMENTS.get(name, ("p",)))
    return list(value)


@pytest.mark.parametrize("kind", KINDS)
def test_every_member_of_a_node_that_was_never_initialised_raises(kind):
    is_leaf = kind not in (streamx.Element, streamx.Document)
    names = {name for name in dir(kind) if not name.startswith("_")}
    # These need no record: a leaf has no children, and a doctype no text.
    names -= {"children"} if is_leaf else set()
    names -= {"text"} if kind is streamx.Doctype else set()
    for name in names:
        with pytest.raises(TypeError, match="never initialised"):
            use(kind.__new__(kind), name)
    for function in (repr, str, bytes, copy.copy, pickle.dumps, streamx.Element("p").append):
        with pytest.raises(TypeError, match="never initialised"):
            function(kind.__new__(kind))


def test_a_handler_cannot_return_a_node_that_was_never_initialised():
    with pytest.raises(TypeError, match="never initialised"):
        streamx.parse("<p>", {"p": lambda _: streamx.Text.__new__(streamx.Text)})


def test_a_node_cannot_be_initialised_twice():
    document = streamx.parse("<p>one")
    with pytest.raises(TypeError, match="already initialised"):
        document.select_one("p").__init__("b")
    assert document.select_one("p").html == "<p>one</p>"


def test_a_weak_references_callback_gets_a_new_object_for_the_node():
    document = streamx.parse("<p>one")
    found = []
    reference = weakref.ref(document.root, lambda _: found.append(document.root))
    assert reference() is None
    assert found[0].text == "one" and found[0] is document.root
