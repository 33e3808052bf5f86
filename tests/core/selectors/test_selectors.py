"""What each kind of selector means, as a key and on nodes, and how a bad one is refused."""

import pickle

import pytest

import streamx
from streamx import LimitError, Limits, NotKeptError, SelectorError, on_open, watch
from support import chunks, shapes, sized

PAGE = """<!doctype html><html lang=en-GB><body>
<ul id=list><li id=1 class="a b">one<li id=2 class=A lang=fr><b id=b>two</b><li id=3></ul>
<form id=f><input id=i type=CHECKBOX checked required><fieldset id=s disabled><legend id=l>
<input id=j></legend><input id=k></fieldset></form>
<a id=x href="/p?a=1&amp;b=2" rel=NoFollow>x</a><a id=y name=Top>y</a>
<svg id=g viewbox="0 0 1 1"><lineargradient id=r /><a id=z xlink:href=u></a></svg>
<template id=t><li id=inside></li></template><o:p id=o><!-- only a comment --></o:p>"""

MEANINGS = {
    "LI": "1 2 3",
    "li.a": "1",
    ".a.b, #b": "1 b",
    "[class='a' i]": "2",
    "[href='/p?a=1&b=2']": "x",
    "[href^='/p'][href$='=2'][href*='&b']": "x",
    "[href^=''], [href*=''], [class~=''], [class~='a b']": "",
    "[lang|=en] > body > ul": "list",
    "[rel=nofollow]": "x",
    "[rel=nofollow s], [name=top]": "",
    "li + li": "2 3",
    "[id='1'] ~ :not(:has(b))": "3",
    "li:nth-child(odd)": "1 3",
    "li:nth-last-child(-n+2)": "2 3",
    "li:nth-child(2 of [class])": "2",
    "body > a:nth-of-type(2)": "y",
    "ul > :last-of-type, b:only-child": "b 3",
    "li:empty, template:empty, o\\:p:empty": "3 t o",
    ":root > body > ul, :scope > body > form": "list f",
    ":is(ul, form):where(:has(> li))": "list",
    "li:has(+ li:empty)": "2",
    "ul:has(li b) > li:first-child": "1",
    ":has(#inside)": "",
    "li:contains(tw), ul:contains('onetwo')": "list 2",
    "li:lang(en), b:lang(fr)": "1 b 3",
    ":any-link": "x z",
    "input:checked:required": "i",
    ":disabled": "s k",
    "input:enabled": "i j",
    "linearGradient, [viewBox]": "g r",
    "svg|a": "z",
    "html|a": "x y",
    "[*|href]": "x z",
    "[xlink|href]": "z",
}


def ids(nodes):
    return " ".join(node["id"] for node in nodes)


@pytest.mark.parametrize(("selector", "expected"), MEANINGS.items())
def test_a_selector_means_the_same_on_a_stream_and_on_a_tree(selector, expected):
    assert ids(streamx.parse(PAGE).select(selector)) == expected
    assert ids(streamx.select(chunks.bytewise(PAGE), selector)) == expected


def test_classes_and_ids_ignore_case_only_in_quirks_mode():
    page = "<p id=One class=Two>"
    assert len(list(streamx.select(page, "#one.two"))) == 1
    assert list(streamx.select("<!doctype html>" + page, "#one, .two")) == []
    assert list(streamx.select(page, "[class=two]")) == []


def test_in_xml_a_bare_name_matches_in_any_namespace_and_case_counts():
    feed = '<r xmlns="urn:r" xmlns:dc="urn:dc"><title id="1"/><dc:title id="2"/><Title id="3"/></r>'
    for selector, expected in [("title", "1 2"), ("dc|title", "2"), ("dc\\:title", "2")]:
        assert ids(streamx.select(feed, selector, parser="xml")) == expected
        assert ids(streamx.parse(feed, parser="xml").select(selector)) == expected


def test_keys_reach_into_templates_and_select_does_not():
    found = []
    document = streamx.parse(PAGE, {"body li": watch(found.append)})
    assert ids(found) == "1 2 3 inside"
    assert ids(document.select_one("template").select("li")) == "inside"


def test_all_matching_keys_fire_in_dict_order_each_on_the_result_before():
    handlers = {
        ".x": lambda node: streamx.Element("i", node.attrs, node.children),
        "i": lambda _: pytest.fail("what a handler returns is not offered again"),
        "p > b": lambda node: [node.name, node],
    }
    page = streamx.parse("<p><b class=x>t</b>", handlers, fragment="body")
    assert page.html == '<p>i<i class="x">t</i></p>'


def test_a_class_with_a_reserved_name_is_written_with_a_star():
    page = "<p class=comment>a</p><!--b-->"
    assert streamx.rewrite(page, {"*.comment": streamx.DROP}, fragment="body") == "<!--b-->"
    assert [p.text for p in streamx.select(page, ".comment")] == ["a"]


def test_scope_is_the_node_that_is_asked():
    outer = streamx.parse("<ul id=a><li id=1><ul><li id=2></ul></ul>").select_one("ul")
    assert ids(outer.select(":scope > li")) == "1"
    assert ids(outer.select("body li li")) == "2"
    assert outer.select_one("ol") is None


def test_a_streamed_node_matches_by_its_ancestors_and_refuses_what_was_not_kept():
    _, row = streamx.select("<table id=t><tr><td>a<tr><td id=b>b<td id=c>c</table>", "tr")
    assert row.matches("#t > tbody > tr")
    assert row.closest("table")["id"] == "t"
    assert row.closest("div") is None
    assert ids(row.select("table td + td, :first-child:not(tr, tbody)")) == "b c"
    for selector in ("tr:first-child", "tr + tr", "table:has(th) tr"):
        with pytest.raises(NotKeptError, match="depends on siblings or an ancestor's content"):
            row.matches(selector)


@pytest.mark.parametrize(
    ("selector", "before", "decisive"),
    [
        ("li:last-child", "<ul><li>a</li>", "</ul>"),
        ("li:not(:last-child)", "<ul><li>a</li> ", "<li>"),
        ("div:has(b) p", "<div><p>a</p>", "<b>"),
        ("div:contains(z) p", "<div><p>a</p><i>", "z</i>"),
        ("h2:has(+ p)", "<h2>a</h2>", "<p>"),
    ],
)
def test_a_selector_that_looks_ahead_fires_as_soon_as_it_is_decided(selector, before, decisive):
    found = []
    parser = streamx.Parser({selector: found.append}, keep_tree=False)
    parser.feed("<body>" + before)
    assert found == []
    parser.feed(decisive)
    assert [node.text for node in found] == ["a"]


def test_looking_ahead_holds_only_what_is_undecided():
    options = {"limits": Limits(buffer=60_000), "window": 1000}
    count = sized(5000, 1000)
    for selector, expected in [
        ("tr:last-child", 1),
        ("tr:has(a)", count),
        ("table:has(a) tr", count),
    ]:
        found = streamx.select(shapes.generate("rows", count), selector, **options)
        assert sum(1 for _ in found) == expected
    with pytest.raises(LimitError, match=r"<table>.*'table:has\(th\) tr' must look past"):
        list(streamx.select(shapes.generate("rows", count), "table:has(th) tr", **options))


@pytest.mark.parametrize(
    ("shape", "selector", "share"),
    [
        ("deep_blocks", "p div div div div", 0),
        ("deep_blocks", "div:has(div p)", 0),
        ("deep_blocks", "div:has(a)", 1),
        ("deep_blocks", "div:contains(absent)", 0),
        ("paragraphs", "h1 ~ p ~ p", 0),
        ("paragraphs", "p:nth-last-child(2n)", 0.5),
        ("paragraphs", "p:nth-of-type(2n)", 0.5),
        ("paragraphs", "p:has(~ h1)", 0),
    ],
)
def test_deep_and_wide_pages_are_answered(shape, selector, share):
    count = sized(100_000, 1000)
    page = b"".join(shapes.generate(shape, count))
    assert len(streamx.parse(page).select(selector)) == count * share
    assert sum(1 for _ in streamx.select(page, selector)) == count * share


def test_a_thousand_keys_each_get_their_own_elements():
    forms = [".c{0}", "#i{0}", "[data-n='{0}']", "#i{0} b", "t-{0}"]
    page = "".join(f"<t-{n} id=i{n} class='x c{n}' data-n={n}><b></b></t-{n}>" for n in range(200))
    log = []
    keys = [form.format(number) for number in range(200) for form in forms]
    streamx.scan(page, {key: on_open(lambda _, key=key: log.append(key)) for key in keys})
    assert sorted(log) == sorted(keys)


@pytest.mark.parametrize(
    ("selector", "column", "problem"),
    [
        ("", 1, "expected a compound selector"),
        ("p >", 4, "expected a compound selector"),
        ("p,, a", 3, "expected a compound selector"),
        ("a[href", 7, "not closed"),
        ("td[width=100]", 10, "put it in quotes"),
        ("li:frist-child", 3, "did you mean ':first-child'"),
        ("p :is(a, b:hover)", 11, "without a browser"),
        (":is(a, >)", 8, "expected a compound selector"),
        ("p::before", 2, "pseudo-element"),
        ("li:nth-child(x)", 14, "such as 2n"),
        ("a|", 3, "expected"),
        ("a " * 150, 301, "more than 100 steps"),
    ],
)
def test_a_bad_selector_is_refused_with_its_place(selector, column, problem):
    for call in (
        lambda: streamx.select("<p>", selector),
        lambda: streamx.HandlerSet({selector: print}),
        lambda: streamx.parse("<p>").select(selector),
    ):
        with pytest.raises(SelectorError, match=problem) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).position == column - 1
