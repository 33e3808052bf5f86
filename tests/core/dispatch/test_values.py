import pytest

import streamx
from support import chunks, soup

PAGE = """<a href=/1 title='a &amp; b'>one <b>bold</b>
more</a><a>no</a><template><a href=/t>t</a></template><ul><li>x<ul><li>y</ul></ul><a href>z</a>"""
SELECTORS = [
    "a::attr(href)",
    "*::attr(class)",
    "div ::attr(id)",
    "b, i",
    "p::text",
    "div ::text",
    "td::html",
    "b::outer-html",
    "p:last-child",
]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("a::attr(href)", ["/1", ""]),
        ("a::attr(TITLE)", ["a & b"]),
        ("a", ["one bold more", "no", "z"]),
        ("a::text", ["one", "more", "no", "z"]),
        ("a[title] ::text", ["one", "bold", "more"]),
        ("li", ["x y", "y"]),
        ("li li::outer-html, b::outer-html", ["<b>bold</b>", "<li>y</li>"]),
        ("ul ul::html", ["<li>y</li>"]),
    ],
)
def test_each_ending_gives_its_strings(selector, expected):
    assert list(streamx.values(PAGE, selector)) == expected
    assert streamx.parse(PAGE).values(selector) == expected


@pytest.mark.parametrize("window", [16, 1 << 20])
def test_a_stream_a_tree_and_a_rule_agree_on_malformed_pages(window):
    for seed, page in soup.pages(0, 150 if streamx.COMPILED else 15):
        document = streamx.parse(page, encoding="utf-8")
        for selector in SELECTORS:
            expected = document.values(selector)
            rules = {"fields": {"v": {"css": selector, "many": True}}}
            assert streamx.extract(page, rules, encoding="utf-8")["v"] == expected, seed
            source = page if window == 16 else chunks.at_random(page, seed, 20)
            found = streamx.values(source, selector, encoding="utf-8", window=window)
            assert list(found) == expected, (seed, selector)


def test_an_ending_alone_reads_the_node_itself():
    link = streamx.parse(PAGE).find("a")
    assert (link.values("::attr(href)"), link.values("a::attr(href)")) == (["/1"], [])
    assert link.values("> b") == ["bold"]


def test_values_come_as_the_input_does_and_an_attribute_holds_nothing():
    def endless():
        yield b"<div id=top>"
        while True:
            yield b"<p id=x>" + b"word " * 200

    options = {"encoding": "utf-8", "window": 1000, "limits": streamx.Limits(buffer=50_000)}
    with streamx.values(endless(), "::attr(id), *::attr(id)", **options) as found:
        assert [next(found) for _ in range(300)] == ["top"] + ["x"] * 299


def test_xml_is_recognised():
    feed = "<?xml version='1.0'?><feed><link Href='a'/><t><![CDATA[<b>]]></t></feed>"
    assert [*streamx.values(feed, "link::attr(Href)"), *streamx.values(feed, "t")] == ["a", "<b>"]


@pytest.mark.parametrize("selector", ["a::exists", "a::txt", "a::text, b", "a[", "//a/@href"])
def test_a_bad_selector_is_refused_at_once(selector):
    with pytest.raises(streamx.SelectorError):
        streamx.values("", selector)


def test_a_batch_that_was_taken_outlasts_the_parse():
    with streamx.values("<p>a<p>b", "p::text") as values:
        batch = next(values.batches())
    assert batch == ["a", "b"]
