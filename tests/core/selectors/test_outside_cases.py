"""Selectors on real pages, and on inputs written after other parsers' bug reports."""

import base64
import json

import pytest
import turbohtml
from selectolax.lexbor import LexborHTMLParser

import streamx
from support import chunks, shared, sized

SELECTORS = [
    *("a[href]", "div > p", "ul li a", "h1, h2, h3", "img[src$='.jpg']", "a[href^='http']"),
    *("[class*=nav] a", "meta[name][content]", "#content p", ".clearfix", "[rel~=nofollow]"),
    *("input[type=TEXT]", "h2 + p", "h3 ~ div", "table > tbody > tr > td", "li:first-child"),
    *("li:last-child", "a:only-child", "tr:nth-child(even)", "li:nth-last-child(2)", "div:empty"),
    *("p:nth-of-type(3n+1)", "span:last-of-type", "div:not([class])", "div:has(> img)"),
    *("li:has(ul a) > a", ":is(h1, h2) :where(a, span)", "div:not(:has(div)) a", "p:has(+ p)"),
    "ul:last-child > li:not(:first-child)",
]
PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("archive", ["served", "rendered"])
def test_thirty_selectors_find_the_elements_that_a_peer_finds(archive, part):
    assert len(SELECTORS) == 30
    pages = shared.pages(archive)
    for name, data in sized(pages, [page for page in pages if len(page[1]) < 30_000][:4])[
        part::PARTS
    ]:
        text = data.decode().removeprefix("\ufeff")
        found = {selector: [] for selector in SELECTORS}
        keys = {key: streamx.on_open(streamx.watch(found[key].append)) for key in found}
        document = streamx.parse(text, keys)
        place = {node: at for at, node in enumerate(document.select("*"))}
        lexbor = LexborHTMLParser(text)
        lexbor_place = {node.mem_id: at for at, node in enumerate(lexbor.css("*"))}
        for selector in SELECTORS:
            ours = [place[node] for node in document.select(selector)]
            assert [place[node] for node in found[selector] if node in place] == ours
            theirs = sorted({lexbor_place[node.mem_id] for node in lexbor.css(selector)})
            assert ours == theirs or ours == turbohtml_places(text, selector), (name, selector)


def turbohtml_places(text, selector):
    document = turbohtml.parse(text, allow_declarative_shadow_roots=False)
    place = {node: at for at, node in enumerate(document.select("*"))}
    return [place[node] for node in document.select(selector)]


def test_reported_faults_are_right_wherever_the_input_is_cut():
    for case in json.loads(shared.path("cases/reported-faults.json").read_bytes()):
        data = base64.b64decode(case["input_b64"])
        attribute = case["take"].partition(":")[2]
        options = {"encoding": case["transport_encoding"]}
        cuts = chunks.in_two(data) if len(data) < 1000 else [chunks.of_size(data, 97)]
        results = [streamx.select(source, case["selector"], **options) for source in cuts]
        for nodes in (*results, streamx.parse(data, **options).select(case["selector"])):
            taken = [node[attribute] if attribute else node.text for node in nodes]
            assert taken == case["expected"], case["id"]
