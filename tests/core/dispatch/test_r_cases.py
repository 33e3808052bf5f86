"""The calls and trees that were recorded from R's XML package."""

import json

import pytest

import streamx
from support import chunks, shared
from support.trees import label

DROPS_IF = {
    "keep": lambda node, _: False,
    "drop": lambda node, _: True,
    "drop_if_name": lambda node, names: node.name in names,
    "drop_if_attr": lambda node, pair: node.get(pair[0]) == pair[1],
}


def act(node, verb, argument):
    if verb in DROPS_IF:
        return None if DROPS_IF[verb](node, argument) else node
    match verb:
        case "rename":
            node.name = argument
        case "set_attr":
            node[argument[0]] = argument[1]
        case "del_attr":
            node.attrs.pop(argument, None)
        case "upper":
            node.data = node.data.upper()
        case "replace_with_text":
            return streamx.Text(argument)
        case "replace_with_element":
            return streamx.Element(argument)
        case _:
            raise NotImplementedError(verb)
    return node


def handler(key, action, calls):
    ((verb, argument),) = action.items() if isinstance(action, dict) else [(action, None)]

    def handle(node):
        calls.append([key, label(node)])
        return act(node, verb, argument)

    return handle


def as_lists(node):
    if isinstance(node, streamx.Element):
        return [node.name, dict(node.attrs), *map(as_lists, node.children)]
    if isinstance(node, streamx.CData):
        return ["#cdata", node.data]
    if isinstance(node, streamx.ProcessingInstruction):
        return ["#pi", node.target, node.data]
    return ["#comment", node.data] if isinstance(node, streamx.Comment) else node.data


@pytest.mark.parametrize(("parser", "count"), [("html", 21), ("lxml", 21), ("xml", 12)])
def test_tree_cases_give_rs_calls_and_trees(parser, count):
    mode = "xml" if parser == "xml" else "html"
    recorded = json.loads(shared.path("cases/r-handlers.json").read_bytes())
    cases = [case for case in recorded if (case["mode"], case["api"]) == (mode, "tree")]
    assert len(cases) == count
    for case in cases:
        for source in (case["input"], chunks.bytewise(case["input"].encode())):
            calls = []
            handlers = {key: handler(key, what, calls) for key, what in case["handlers"].items()}
            document = streamx.parse(
                source, handlers, parser=parser, encoding="utf-8", **case["options"]
            )
            assert (calls, as_lists(document.root)) == (case["calls"], case["tree"]), case["id"]
