"""Promises that hold for any page and any handlers, tried on seeded malformed pages."""

import random

import pytest

import streamx
from streamx import DROP, STOP, UNWRAP, Element, LateRepairError, on_open, watch
from support import chunks, sized, soup, trees

COUNT = sized(800, 100)
NAMES = ["a", "b", "i", "p", "div", "table", "tr", "td", "svg", "template", "option", "body", "x-y"]
NAMES += ["select", "form", "head", "selectedcontent", "script"]

each_batch = pytest.mark.parametrize("batch", range(2))


def mark(node):
    node["size"] = str(len(node.children))
    return node


ON_ELEMENTS = [
    DROP,
    UNWRAP,
    mark,
    lambda node: node,
    lambda node: None,
    lambda node: UNWRAP,
    lambda node: node.text,
    lambda node: Element("new", {"was": node.name}, node.children),
    lambda node: Element("wrapper", children=[node]),
    lambda node: ["(", node, ")"],
    lambda node: node.children[::-1],
]
ON_LEAVES = [DROP, lambda node: node, lambda node: None, lambda node: node.data.upper()]


def choose_handlers(seed, leaf_keys=(".text", ".comment", ".cdata")):
    chance = random.Random(seed)
    handlers = {name: chance.choice(ON_ELEMENTS) for name in chance.sample(NAMES, 4)}
    if chance.random() < 0.2:
        handlers[".startElement"] = mark
    return handlers | {key: chance.choice(ON_LEAVES) for key in leaf_keys if chance.random() < 0.3}


def logged(handlers, log):
    def wrap(key, function):
        def handler(node):
            log.append((key, trees.dump(node)))
            return function(node)

        return handler

    return {key: wrap(key, value) if callable(value) else value for key, value in handlers.items()}


def key_for(node, parent, handlers):
    if isinstance(node, Element):
        return node.name if node.name in handlers else ".startElement"
    if isinstance(node, streamx.Text):
        return ".cdata" if parent.name in ("script", "style") else ".text"
    return ".comment" if isinstance(node, streamx.Comment) else None


def apply_naively(parent, handlers, transforms=True):
    """The handler model as a plain walk over a finished tree."""
    results = []
    for node in parent.children:
        handler = handlers.get(key_for(node, parent, handlers), lambda node: node)
        if isinstance(node, Element) and handler is not DROP:
            apply_naively(node, handlers, transforms)
        result = handler(node) if callable(handler) else handler
        if result is UNWRAP:
            results += node.children
        elif result is DROP:
            pass
        elif not transforms:
            results.append(node)
        elif result is not None:
            results += result if isinstance(result, list) else [result]
    parent.children = results


@each_batch
def test_parse_equals_applying_the_handlers_to_the_finished_tree(batch):
    for seed, page in soup.pages(10 + batch, COUNT):
        handlers = choose_handlers(seed)
        calls, expected_calls = [], []
        found = streamx.parse(page, logged(handlers, calls), encoding="utf-8")
        expected = streamx.parse(page, encoding="utf-8")
        apply_naively(expected, logged(handlers, expected_calls))
        assert (trees.dump(found), calls) == (trees.dump(expected), expected_calls), (seed, page)


@each_batch
def test_scan_offers_what_a_walk_over_the_finished_tree_offers(batch):
    def look(node):
        return None

    for seed, page in soup.pages(20 + batch, COUNT):
        handlers = {
            key: value if value in (DROP, UNWRAP, mark) else look
            for key, value in choose_handlers(seed).items()
        }
        calls, expected = [], []
        streamx.scan(chunks.at_random(page, seed), logged(handlers, calls), encoding="utf-8")
        apply_naively(streamx.parse(page, encoding="utf-8"), logged(handlers, expected), False)
        assert calls == expected, (seed, page)


@each_batch
def test_a_scan_that_holds_nothing_sees_the_whole_tree(batch):
    for seed, page in soup.pages(30 + batch, COUNT):
        expected = trees.dump(streamx.parse(page, encoding="utf-8"), root_attributes=False)
        found = trees.dump_from_start_tags(chunks.at_random(page, seed), encoding="utf-8")
        assert found == expected, page


def everything_observable(source, seed, window):
    """Return the calls and parse errors in the order they came, and then the outcome."""
    chance = random.Random(-seed)
    log = []
    handlers = choose_handlers(seed)
    if chance.random() < 0.2:
        handlers[chance.choice(NAMES)] = lambda _: STOP
    opened = on_open(lambda node: log.append((node.name, dict(node.attrs), node.line)))
    call = chance.choice([streamx.parse, streamx.scan])
    options = {name: chance.random() < 0.2 for name in ("trim", "ignore_blanks", "parent_first")}
    if chance.random() < 0.5:
        options["on_error"] = lambda error: log.append(str(error))
    try:
        result = call(
            source,
            [{chance.choice(NAMES): opened}, logged(handlers, log)],
            encoding=chance.choice(["utf-8", None]),
            window=window,
            **options,
        )
    except LateRepairError as error:
        return [*log, str(error)]
    return [*log, trees.dump(result) if call is streamx.parse else None]


@pytest.mark.parametrize("window", [0, 12, 60, 1 << 22])
def test_nothing_depends_on_how_the_input_is_cut(window):
    for seed, page in soup.pages(40 + window % 7, COUNT):
        kind = [list, iter][seed % 2]  # Only a list can be read again.
        expected = everything_observable(kind([page]), seed, window)
        for source in (chunks.bytewise(page), chunks.at_random(page, seed)):
            assert everything_observable(kind(source), seed, window) == expected, (seed, page)


@pytest.mark.parametrize("window", [0, 12, 60])
def test_a_tiny_window_gives_the_right_tree_or_says_that_it_cannot(window):
    refused = 0
    for seed, page in soup.pages(50 + window, COUNT * 2):
        # No `.text` handler: from a pipe, a table's late stray text would be refused.
        handlers = choose_handlers(seed, [".comment"])
        expected = trees.dump(streamx.parse(page, handlers, encoding="utf-8"))
        try:
            pipe = iter([page])
            found = trees.dump(streamx.parse(pipe, handlers, encoding="utf-8", window=window))
        except LateRepairError:
            refused += 1
        else:
            assert found == expected, (seed, page)
    assert refused < COUNT * 2 * 0.2


def offered(page, **options):
    """Return each start tag with its ancestors, and all characters of text, in no order."""
    tags, characters = [], []
    handlers = {
        ".startElement": on_open(lambda node: tags.append([n.name for n in (node, *node.parents)])),
        ".text": lambda node: characters.extend(node.data),
    }
    streamx.scan(page, handlers, encoding="utf-8", **options)
    return sorted(tags), sorted(characters)


@pytest.mark.parametrize("window", [0, 12, 60])
def test_after_a_tiny_window_nothing_is_lost_offered_twice_or_misplaced(window):
    refused = 0
    for _, page in soup.pages(150 + window, COUNT):
        try:
            assert offered(page, window=window) == offered(page), page
        except LateRepairError:
            refused += 1
    assert refused < COUNT * 0.3


@each_batch
def test_kept_nodes_read_the_same_after_the_call_however_it_ends(batch):
    for seed, page in soup.pages(300 + batch, COUNT):
        kept, seen = kept_and_seen(page, seed)
        assert [(trees.dump(node), node.line) for node in kept] == seen, (seed, page)


def kept_and_seen(page, seed):
    chance = random.Random(seed)
    kept, seen = [], []
    last = chance.randint(1, 12)
    fails = chance.random() < 0.5

    def keep(node):
        kept.append(node)
        seen.append((trees.dump(node), node.line))

    def end(node):
        if len(kept) >= last and fails:
            raise InterruptedError
        return STOP if len(kept) >= last else node

    keys = [*chance.sample(NAMES, 6), ".text"]
    handlers = [dict.fromkeys(keys, watch(keep)), dict.fromkeys(keys, end)]
    call = chance.choice([streamx.parse, streamx.scan])
    try:
        call(chunks.at_random(page, seed), handlers, encoding="utf-8")
    except InterruptedError:
        assert fails
    return kept, seen
