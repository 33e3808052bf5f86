"""Any selector gives one answer: on the stream, on the tree, and in an independent engine."""

import random

import pytest
import turbohtml
from selectolax.lexbor import LexborHTMLParser

import streamx
from streamx import LateRepairError, on_open, watch
from support import chunks, css, sized, soup, trees

COUNT = sized(700, 40)
THEMES = ("blocks", "tables", "formatting", "document", "templates", "selects")
each_batch = pytest.mark.parametrize("batch", range(2))


def cases(batch, count=COUNT, themes=THEMES):
    for seed, page in soup.pages(batch, count, themes=themes):
        yield seed, page if seed % 3 else css.nested(seed)


def selectors_for(seed):
    chosen = [css.selector(seed * 4 + number) for number in range(3)]
    return [*chosen, random.Random(seed).choice(["p", "*", "td", "b"]) + ":contains(aword) > *"]


def shown(nodes):
    return [(node.html, [above.name for above in node.parents]) for node in nodes]


def gains_attributes(page):
    """Only selectors that name `html` or `body` wait for a repeated tag's attributes."""
    return b"<body class" in page or b"<html lang" in page


def peers_matches(text, selector):
    """Return, for each of two engines, the places of the matches among all elements."""
    turbo, lexbor = turbohtml.parse(text), LexborHTMLParser(text)
    everything = [node.mem_id for node in lexbor.css("*")]
    return [
        list(map(turbo.select("*").index, turbo.select(selector))),
        sorted({everything.index(node.mem_id) for node in lexbor.css(selector)}),
    ]


@each_batch
def test_selecting_in_a_tree_equals_an_independent_engine(batch):
    found = 0
    for seed, page in cases(400 + batch, sized(400, 30), THEMES[:3]):
        document = streamx.parse(page, encoding="utf-8")
        everything = document.select("*")
        for selector in selectors_for(seed)[:-1]:
            matches = document.select(selector)
            places = list(map(everything.index, matches))
            assert places in peers_matches(page.decode(), selector), (selector, page)
            assert [node for node in everything if node.matches(selector)] == matches
            found += bool(matches)
    assert found > sized(200, 10)


def test_contains_looks_at_the_whole_text():
    for _, page in cases(405):
        document = streamx.parse(page, encoding="utf-8")
        for word in ("a", "aword", "d t"):
            outside_templates = [node for node in document.select("*") if node.name != "template"]
            expected = [node for node in outside_templates if word in node.text]
            assert document.select(f":contains('{word}')") == expected, page


@each_batch
def test_selecting_in_a_stream_equals_selecting_in_the_tree(batch):
    for seed, page in cases(410 + batch):
        document = streamx.parse(page, encoding="utf-8")
        for selector in selectors_for(seed) if not gains_attributes(page) else ():
            found = streamx.select(chunks.at_random(page, seed), selector, encoding="utf-8")
            assert shown(found) == shown(document.select(selector)), (selector, page)


@each_batch
def test_many_keys_each_match_as_they_do_alone(batch):
    for seed, page in cases(420 + batch, COUNT // 4, THEMES[:3]):
        document = streamx.parse(page, encoding="utf-8")
        found = {css.selector(seed * 40 + number): [] for number in range(40)}
        keys = {key: on_open(watch(nodes.append)) for key, nodes in found.items()}
        streamed = streamx.parse(chunks.at_random(page, seed), keys, encoding="utf-8")
        for selector, nodes in found.items():
            assert nodes == streamed.select(selector), (selector, page)
        assert streamed.html == document.html


@each_batch
def test_keys_see_the_page_as_parsed_whatever_handlers_do_to_it(batch):
    def rename(node):
        node.name = "renamed"
        node.attrs = {}
        return node

    for seed, page in cases(430 + batch, themes=THEMES[:3]):
        selector = css.selector(seed)
        expected = [node.line for node in lines_apart(page).select(selector)]
        lines = []
        noting = {selector: on_open(lambda node, lines=lines: lines.append(node.line))}
        editing = {"b, li": on_open(rename), "i, td": streamx.UNWRAP, "p, .k": lambda _: None}
        lines_apart(page, [noting, editing])
        assert lines == expected, (selector, page)


def lines_apart(page, handlers=None):
    return streamx.parse(page.replace(b">", b"\n>"), handlers, encoding="utf-8")


@pytest.mark.parametrize("window", [0, 12, 60])
def test_with_a_tiny_window_the_matches_are_right_or_it_says_that_it_cannot(window):
    tried = refused = 0
    for seed, page in soup.pages(440 + window, COUNT, themes=THEMES):
        document = streamx.parse(page, encoding="utf-8")
        for selector in selectors_for(seed) if not gains_attributes(page) else ():
            outcomes = [
                outcome(source, selector, window) for source in (page, chunks.at_random(page, seed))
            ]
            assert outcomes[0] == outcomes[1], (selector, page)
            tried += 1
            refused += outcomes[0] is None
            if outcomes[0] is not None:
                # What moves out of a table comes late, so the order may differ.
                assert sorted(outcomes[0]) == sorted(shown(document.select(selector))), (
                    selector,
                    page,
                )
    assert refused < tried * 0.15


def outcome(source, selector, window):
    try:
        return shown(list(streamx.select(source, selector, encoding="utf-8", window=window)))
    except LateRepairError:
        return None


def test_a_repeated_body_tag_counts_for_selectors_that_name_the_body():
    for seed, page in soup.pages(450, COUNT, themes=("document", "blocks")):
        document = streamx.parse(page, encoding="utf-8")
        for selector in ("body.late p", "body:not(.late) > *", "html[lang] li", "body.late"):
            found = streamx.select(chunks.at_random(page, seed), selector, encoding="utf-8")
            assert list(map(trees.dump, found)) == list(map(trees.dump, document.select(selector)))
