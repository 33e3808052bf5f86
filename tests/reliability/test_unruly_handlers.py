"""Handlers that do anything at all to any node get a result or a clear error."""

import contextlib
import copy
import gc
import pickle
import random

import pytest

import streamx
from streamx import DROP, STOP, UNWRAP, Comment, Element, Markup, on_close, on_open
from support import chunks, sized, soup

CLEAR_ERRORS = (streamx.StreamxError, TypeError, ValueError)


class Unruly:
    """Keeps every node that it meets, and reads, edits, moves and returns them at random."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.nodes = [Element("i"), streamx.Text("t"), streamx.parse("<p>other")]

    def any_node(self):
        return self.chance.choice(self.nodes[-self.chance.choice([1, 2, 4, 100]) :])

    def any_item(self):
        new = ["text", Markup("<b>m"), Comment("c"), Element("u")]
        return self.any_node() if self.chance.random() < 0.7 else self.chance.choice(new)

    def misbehave(self):
        node, item = self.any_node(), self.any_item()
        acts = [
            lambda: self.nodes.append(node.parent or node),
            lambda: self.nodes.append(node.next_sibling or node),
            lambda: self.nodes.extend(node.children[:2]),
            lambda: self.nodes.append(copy.copy(node)),
            lambda: self.nodes.append(Element("s", children=[item])),
            lambda: self.nodes.pop(self.chance.randrange(len(self.nodes))) if self.nodes[3:] else 0,
            lambda: node.replace_with(item),
            lambda: node.replace_with(item, self.any_item()),
            lambda: node.insert_before(item),
            lambda: node.insert_after(item, node),
            lambda: node.closest("p > *, :has(b)"),
            node.remove,
        ]
        if isinstance(node, Element | streamx.Document):
            acts += [
                lambda: node.append(item),
                lambda: node.append(item, self.any_item()),
                lambda: setattr(node, "children", [item]),
                lambda: setattr(node, "text", "new"),
                lambda: node.find_all(lambda inner: inner.remove()),
            ]
        if isinstance(node, Element):
            acts.append(lambda: node.attrs.update(k="v"))
            acts.append(lambda: setattr(node, "name", self.chance.choice(["table", "b", "td"])))
        with contextlib.suppress(*CLEAR_ERRORS):
            self.chance.choice(acts)()

    def __call__(self, node):
        self.nodes.append(node)
        for _ in range(self.chance.randrange(4)):
            self.misbehave()
        results = [node, DROP, UNWRAP, self.any_item(), [self.any_item(), self.any_item()], STOP]
        return self.chance.choices(results, [40, 5, 5 * isinstance(node, Element), 3, 2, 0.3])[0]


def check_links(node):
    """The node's subtree is a tree, whichever way it is walked, and survives a round trip."""
    assert len(list(zip(node.parents, range(10_000), strict=False))) < 10_000
    try:
        plain = node.to_dict()
    except streamx.NotKeptError:
        return
    assert pickle.loads(pickle.dumps(node)).to_dict() == plain
    children = node.children
    assert all(child.parent is node for child in children)
    if children:
        assert list(children[-1].previous_siblings) == children[-2::-1]


def run(call, seed, page):
    unruly = Unruly(seed)
    chance = unruly.chance
    wrap = chance.choice([on_open, on_close, *[lambda handler: handler] * 4])
    keys = chance.sample(["p, td", "b, a, i", "div, li, table", "body *", "option", ".text"], 2)
    handlers = [{key: unruly if key == ".text" else wrap(unruly)} for key in keys]
    handlers.append({chance.choice(keys): unruly})
    options = {"parent_first": chance.random() < 0.3, "window": chance.choice([0, 30, 10_000])}

    def pieces():
        for piece in chunks.at_random(page, seed, 60):
            unruly.misbehave()
            yield piece

    with contextlib.suppress(*CLEAR_ERRORS):
        result = call(pieces(), handlers, **options)
        unruly.nodes += [result] if call is streamx.parse else []
    for _ in range(20):
        unruly.misbehave()
    for node in unruly.nodes:
        check_links(node)


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan, streamx.rewrite])
def test_whatever_handlers_do_every_node_stays_a_sound_tree(call):
    for seed, page in soup.pages(7, sized(500, 40)):
        run(call, seed, page)
    gc.collect()
