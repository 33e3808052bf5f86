"""`UNWRAP` as a function's result, in nested elements."""

import random
from functools import partial

import pytest

import streamx
from streamx import UNWRAP
from support import chunks, sized, steps


@steps.counted
@pytest.mark.parametrize("parser", ["html", "xml"])
def test_the_work_is_linear_in_the_depth(parser):
    def run(depth):
        page = "<r>" + "<div>a" * depth + "</div>b" * depth + "</r>"
        document = streamx.parse(page, {"div": lambda div: UNWRAP}, parser=parser)
        assert document.text == "a" * depth + "b" * depth

    steps.assert_linear(run, 200)


def test_children_that_wait_to_move_are_seen_to_have_moved():
    kept = []

    def unwrap(span):
        kept.extend([span, span.children[0]])
        return UNWRAP

    def look(_):
        assert (kept[0].html, kept[0].parent, kept[1].parent.name) == ("<span></span>", None, "p")
        kept.append(kept[1].parent)

    page = f"<p id=1>a<span>{'<br>' * 100}</span><hr2></hr2>b"
    handlers = {"span": unwrap, "hr2": look, "p": lambda p: p}
    document = streamx.parse(page, handlers, fragment="div")
    assert document.html == f'<p id="1">a{"<br>" * 100}b</p>'
    assert kept[1].parent is kept[2] is document.root


@pytest.mark.parametrize("window", [0, 10**6])
def test_each_handler_gets_what_it_would_if_children_moved_at_once(window):
    pieces = ["<div id=1>", "<div>", "<div>", "</div>", "</div>", "<b>", "</b>", "<span>", "x"]
    pieces += ["<br>" * 70, "<wbr>" * 90, "<table>", "</table>", "<td>"]

    def outcome(call, seed, unwrapped):
        chance = random.Random(seed)
        page = "".join(chance.choices(pieces, k=25))
        seen = []

        def handler(node):
            seen.append((node.html, node.line))
            results = [unwrapped(node), node, streamx.DROP, streamx.STOP]
            return chance.choices(results, [20, 4, 1, 0.3])[0]

        try:
            result = call(chunks.at_random(page, seed, 300), {"div, b": handler}, window=window)
        except streamx.LateRepairError:
            return seen
        return seen, str(result)

    for seed in range(sized(400, 12)):
        for call in (streamx.parse, partial(streamx.rewrite, normalize=True)):
            moved = outcome(call, seed, lambda node: node.children)
            assert outcome(call, seed, lambda node: UNWRAP) == moved, seed
