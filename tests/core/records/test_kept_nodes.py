"""A node that the user keeps stays valid for ever; a streamed one has no page around it."""

import contextlib
import gc
import weakref

import pytest

import streamx
from streamx import DROP, STOP, NotKeptError, watch
from support import chunks, trees

PAGE = "<div id=top><ul class=list><li>a<li id=it>b<b>c</b><li>d</ul></div>"
OUT_OF_REACH = [
    lambda node: node.next_sibling,
    lambda node: node.previous_sibling,
    lambda node: list(node.next_siblings),
    lambda node: node.parent.children,
    lambda node: node.parent.text,
    lambda node: node.parent.html,
    lambda node: node.parent.inner_html,
    lambda node: node.parent.next_sibling,
    lambda node: list(node.parents)[-1].root,
]


def streamed(**others):
    items = []
    streamx.scan(PAGE, {"li": items.append, **others})
    gc.collect(0)
    return items[1]


def test_a_streamed_node_keeps_its_subtree_and_its_ancestors_tags():
    item = streamed()
    assert item.html == '<li id="it">b<b>c</b></li>'
    assert item.children[0].next_sibling.parent is item
    assert [(node.name, node.attrs) for node in list(item.parents)[:-1]] == [
        ("ul", {"class": "list"}),
        ("div", {"id": "top"}),
        ("body", {}),
        ("html", {}),
    ]


@pytest.mark.parametrize("ask", OUT_OF_REACH)
def test_siblings_and_ancestors_content_are_not_kept(ask):
    with pytest.raises(NotKeptError, match="not kept"):
        ask(streamed())


@pytest.mark.parametrize("ask", OUT_OF_REACH)
@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
def test_a_handler_cannot_reach_them_whatever_is_buffered(call, ask):
    with pytest.raises(NotKeptError, match="not kept"):
        call(PAGE, {"li": watch(ask), "div": watch(str)})


def test_a_streamed_node_can_be_edited_but_its_ancestors_cannot():
    item = streamed()
    item.children[1].remove()
    assert item.text == "b"
    with pytest.raises(streamx.HandlerError, match="read-only"):
        item.parent["id"] = "x"


def test_a_streamed_node_can_be_put_in_a_new_tree():
    listing = streamx.Element("ol", children=[streamed(), "x"])
    assert listing.html == '<ol><li id="it">b<b>c</b></li>x</ol>'
    assert listing.children[0].next_sibling.data == "x"


def test_a_node_from_parse_keeps_its_document():
    items = []
    streamx.parse(PAGE, {"li": watch(items.append), "b": DROP})
    gc.collect()
    assert items[1].next_sibling is items[2]
    assert list(items[1].parents)[-1].root.text == "abd"


def test_a_node_that_a_handler_dropped_stays_valid():
    items = []
    document = streamx.parse(PAGE, {"li": items.append})
    assert document.root.text == ""
    assert [item.text for item in items] == ["a", "bc", "d"]


def test_a_descendant_outlives_the_node_it_was_reached_from():
    bolds = []
    streamx.scan(PAGE, {"li": lambda item: bolds.extend(trees.elements(item, "b"))})
    assert [(bold.html, bold.parent["id"]) for bold in bolds] == [("<b>c</b>", "it")]


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
@pytest.mark.parametrize("ending", ["end", "stop", "exception"])
def test_kept_nodes_outlive_the_input_however_the_call_ends(call, ending):
    filler = "x" * 1000
    page = "".join(f"<p id={n}>{n}&amp;<i>{filler}</i>\n" for n in range(600)).encode()
    kept = []

    def keep_some(node):
        if int(node["id"]) % 100 == 0:
            kept.append(node)
        if node["id"] == "550" and ending == "exception":
            raise InterruptedError
        return STOP if node["id"] == "550" and ending == "stop" else None

    with contextlib.suppress(InterruptedError):
        call(chunks.of_size(page, 5000), {"p": keep_some})
    streamx.parse(page.upper())  # Takes over any memory that was freed.
    assert [(p["id"], p.text, p.line, p.parent.name) for p in kept] == [
        (str(n), f"{n}&{filler}\n", n + 1, "body") for n in range(0, 600, 100)
    ]


def test_nodes_outlive_a_parser_that_was_never_closed():
    items = []
    parser = streamx.Parser({"li": items.append, "ul": str}, keep_tree=False)
    parser.feed("<ul><li>a<li>b<li>c")
    del parser
    gc.collect()
    assert [(item.text, item.parent.name) for item in items] == [("a", "ul"), ("b", "ul")]


@pytest.mark.parametrize("make", [streamed, lambda: streamx.parse(PAGE), lambda: streamx.Text("a")])
def test_a_node_in_a_reference_cycle_is_collected(make):
    cycle = [make()]
    cycle.append(cycle)
    reference = weakref.ref(cycle[0])
    del cycle
    gc.collect()
    assert reference() is None
