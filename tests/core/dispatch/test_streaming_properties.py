"""`rewrite` and `sax` describe the tree that `parse` gives, on seeded malformed pages."""

import io
import random

import pytest

import streamx
from streamx import (
    DROP,
    STOP,
    UNWRAP,
    Element,
    LateRepairError,
    Markup,
    MarkupError,
    on_open,
    watch,
)
from support import chunks, css, sized, soup, trees

COUNT = sized(1200, 80)
NAMES = [*css.NAMES, "script", "pre", "svg", "template", "html", "head", "textarea", "br"]


def mark(node):
    node["data-x"] = "<1>"
    return node


def rename(node):
    node.name = "section"
    return node


ACTIONS = [
    *(DROP, UNWRAP, mark, rename, on_open(mark), on_open(rename), watch(str)),
    *(lambda _: DROP, lambda _: UNWRAP, lambda node: node.text, lambda _: Markup("<hr>m")),
    lambda node: Element("new", None, node.children),
    on_open(lambda _: "gone"),
]


def choose(seed, count=3):
    chance = random.Random(seed)
    keys = [*chance.sample(NAMES, count), css.selector(seed)]
    handlers = {key: chance.choice(ACTIONS) for key in keys}
    if chance.random() < 0.1:
        handlers[chance.choice(NAMES)] = chance.choice([lambda _: STOP, on_open(lambda _: STOP)])
    if chance.random() < 0.2:
        handlers[".text"] = lambda node: node.data.upper()
    options = {name: chance.random() < 0.15 for name in ("trim", "ignore_blanks", "parent_first")}
    return handlers, {"encoding": "utf-8", **options}


def attempt(call, *arguments, **options):
    try:
        return str(call(*arguments, **options))
    except MarkupError:
        return MarkupError


@pytest.mark.parametrize("batch", range(2))
def test_rewrite_gives_the_html_of_parse(batch):
    for seed, page in soup.pages(500 + batch, COUNT):
        handlers, options = choose(seed)
        expected = attempt(streamx.parse, page, handlers, **options)
        found = attempt(
            streamx.rewrite, chunks.at_random(page, seed), handlers, normalize=True, **options
        )
        assert found == expected, (seed, page)


def reparsed(html):
    return trees.dump(streamx.parse(html, parser="html"))


def test_what_is_written_to_a_file_object_parses_as_the_whole_text_does():
    for seed, page in soup.pages(510, COUNT, themes=("document", "blocks", "tables")):
        out = io.StringIO()
        streamx.rewrite(
            iter(chunks.at_random(page, seed)), {}, out, encoding="utf-8", normalize=True
        )
        expected = streamx.parse(page, encoding="utf-8").html
        if "<pre>\n" not in expected:  # The standard's serialisation loses such a newline.
            assert reparsed(out.getvalue()) == reparsed(expected), page


@pytest.mark.parametrize("window", [0, 12, 60])
def test_with_a_tiny_window_the_output_parses_to_the_right_tree_or_it_says_that_it_cannot(window):
    refused = tried = 0
    for seed, page in soup.pages(520 + window, COUNT):
        chance = random.Random(seed)
        handlers = {name: chance.choice(ACTIONS) for name in chance.sample(NAMES, seed % 3)}
        try:
            document = streamx.parse(page, handlers, encoding="utf-8")
            expected = document.html
            found = streamx.rewrite(
                iter([page]), handlers, encoding="utf-8", window=window, normalize=True
            )
        except (LateRepairError, MarkupError):
            refused += 1
            continue
        # Some trees, such as a link inside a link, have no markup that reads back as them.
        if found != expected and streamx.parse(expected, parser="html").html == expected:
            tried += 1
            assert streamx.parse(found, parser="html").html == expected, (seed, page)
    assert refused < COUNT * 0.15
    assert tried > 0


class Rebuilder:
    """Makes a tree from events."""

    def __init__(self):
        self.open = [streamx.Document()]
        self.handlers = {
            ".startElement": self.start,
            ".endElement": self.end,
            ".text": lambda data: self.add(streamx.Text(data)),
            ".cdata": lambda data: self.add(streamx.Text(data)),
            ".comment": lambda data: self.add(streamx.Comment(data)),
            ".processingInstruction": lambda *both: self.add(streamx.ProcessingInstruction(*both)),
            ".doctype": lambda *parts: self.add(streamx.Doctype(*parts)),
        }

    def add(self, node):
        self.open[-1].append(node)

    def start(self, name, attrs):
        self.open.append(Element(name, attrs))

    def end(self, name):
        element = self.open.pop()
        assert element.name == name
        self.add(element)


def outline(node):
    """Namespaces are not in the events."""
    if not isinstance(node, Element | streamx.Document):
        return trees.leaf_line(node)
    attrs = dict(node.attrs) if node.name != "#document" else {}
    return [node.name, attrs, *map(outline, node.children)]


@pytest.mark.parametrize("batch", range(2))
def test_events_rebuild_the_tree(batch):
    for seed, page in soup.pages(600 + batch, COUNT):
        rebuilt = Rebuilder()
        branches = {css.selector(seed): rebuilt.add} if seed % 2 else None
        streamx.sax(chunks.at_random(page, seed), rebuilt.handlers, branches, encoding="utf-8")
        (document,) = rebuilt.open
        assert outline(document) == outline(streamx.parse(page, encoding="utf-8")), (seed, page)


def placed(document):
    """Each element and each character with the names above it, in no order."""
    found = []
    for node in document.descendants:
        above = [parent.name for parent in node.parents]
        parts = node.data if isinstance(node, streamx.Text) else [f"<{node.name}>"]
        found += [(part, above) for part in parts]
    return sorted(found)


@pytest.mark.parametrize("window", [0, 12, 60])
def test_with_a_tiny_window_events_put_everything_in_its_parent_or_it_says_that_it_cannot(window):
    refused = 0
    for _, page in soup.pages(610 + window, COUNT):
        rebuilt = Rebuilder()
        try:
            streamx.sax(iter([page]), rebuilt.handlers, encoding="utf-8", window=window)
        except LateRepairError:
            refused += 1
            continue
        assert placed(rebuilt.open[0]) == placed(streamx.parse(page, encoding="utf-8")), page
    assert refused < COUNT * 0.3
