"""Everything works on a tree that is far deeper than any stack."""

import copy
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import streamx
from streamx import Element, on_open
from support import sized

DEPTH = sized(500_000, 2000)
PAGE = "<div>" * DEPTH + "x" + "</div>" * DEPTH


def on_a_small_stack(function):
    """Compiled recursion ends in a crash, not an error, and a large stack could hide it."""
    previous = threading.stack_size(1 << 19)
    try:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(function).result()
    finally:
        threading.stack_size(previous)


def innermost(node):
    while isinstance(node, Element) and node.children:
        node = node.children[0]
    return node


def plain_depth(plain):
    depth = 0
    while "children" in plain:
        plain, depth = plain["children"][0], depth + 1
    return depth


def move_into_new_element(root):
    return Element("p", children=root).inner_html


# Each with its right answer.
USES = {
    "text": (lambda root: root.text + root.get_text(), "xx"),
    "parents": (lambda root: sum(1 for _ in innermost(root).parents), DEPTH + 1),
    "select": (lambda root: len(root.select("div div:has(div)")), DEPTH - 2),
    "contains": (lambda root: root.select_one("div:not(:contains(x))"), None),
    "closest": (lambda root: innermost(root).parent.closest("p div"), None),
    "find_all": (lambda root: len(root.find_all("div", string="x")), DEPTH - 1),
    "html": (lambda root: root.html == PAGE, True),
    "to_dict": (lambda root: plain_depth(root.to_dict()), DEPTH),
    "copy": (lambda root: copy.deepcopy(root).html == PAGE, True),
    "pickle": (lambda root: pickle.loads(pickle.dumps(root)).html == PAGE, True),
    "move": (lambda root: move_into_new_element(root) == PAGE, True),
}


@pytest.mark.parametrize("use", USES)
def test_a_deep_tree_is_read_used_and_freed(use):
    function, expected = USES[use]
    assert on_a_small_stack(lambda: function(streamx.parse(PAGE, fragment="body").root)) == expected


def test_deep_xml_is_read_written_and_converted():
    def convert():
        document = streamx.parse(PAGE, parser="xml")
        return document.xml == PAGE, document.to_lxml().tag

    assert on_a_small_stack(convert) == (True, "div")


def test_a_streamed_node_keeps_and_frees_all_its_ancestors():
    def count_ancestors():
        texts, tags = [], []
        handlers = {".text": texts.append, "div": on_open(tags.append)}
        streamx.scan(PAGE, handlers, fragment="body")
        del tags[:]
        return sum(1 for _ in texts[0].parents)

    assert on_a_small_stack(count_ancestors) == DEPTH + 1


def test_a_deep_tree_is_built_from_the_inside_out():
    def build():
        node = "x"
        for _ in range(DEPTH // 5):
            node = Element("div", children=[node])
        return len(node.html)

    assert on_a_small_stack(build) == len("<div></div>") * (DEPTH // 5) + 1
