"""Selectors and keys either do what they seem to say, or are refused."""

import pytest

import streamx
from streamx import DROP, UNWRAP, HandlerError, RuleError, SelectorError
from streamx.content import Template
from streamx.handlers import prune
from support.command import refusal

WORD = """<p id=a>Boil<o:p id=b></o:p><O:P id=c class=x></O:P><st1:place id=d></st1:place></p>
<ix:nonFraction id=e>1</ix:nonFraction><svg:rect id=f></svg:rect><svg id=g><rect id=h /></svg>"""


@pytest.mark.parametrize("parser", ["html", "lxml", "html5lib"])
@pytest.mark.parametrize(
    ("selector", "ids"),
    [
        ("o|p", "bc"),
        ("O|P.x", "c"),
        ("o|*", "bc"),
        ("p", "a"),
        ("st|*, x|p, o|place", ""),
        ("ix|nonFraction", "e"),
        ("p > :not(o|p)", "d"),
        ("p:has(> st1|place)", "a"),
        ("o|p + o|p", "c"),
        ("o|p:last-of-type", "c"),
        ("svg|rect#f", "f"),
    ],
)
def test_a_prefix_in_html_is_the_one_that_is_written(selector, ids, parser):
    streamed = streamx.select(WORD, selector, parser=parser)
    found = streamx.parse(WORD, parser=parser).select(selector)
    assert "".join(e["id"] for e in streamed) == "".join(e["id"] for e in found) == ids


def test_a_known_prefix_also_stands_for_its_namespace():
    assert [e["id"] for e in streamx.select(WORD, "svg|rect")] == ["f", "h"]


def test_a_prefixed_key_fires_in_html():
    assert streamx.rewrite("<p>a<o:p>b</o:p>", {"o|p": UNWRAP}, fragment="div") == "<p>ab"


def test_in_xml_a_prefixed_type_is_counted_apart_from_its_local_name():
    feed = '<r xmlns:dc="urn:dc"><title>a</title><dc:title>b</dc:title></r>'
    assert [e.text for e in streamx.select(feed, "dc|title:first-of-type", parser="xml")] == ["b"]


@pytest.mark.parametrize(
    "key", ["script, .comment", ".comment,script", "a,\n.comment , b", " .comment", ".comment "]
)
def test_a_general_key_in_a_list_is_refused_with_both_spellings(key):
    with pytest.raises(HandlerError, match=r"make '\.comment' a key of its own.*'\*\.comment'"):
        prune(key)


def test_the_command_refuses_a_general_key_in_a_list():
    assert "'*.text'" in refusal("rewrite", "--drop", ".text, script")


@pytest.mark.parametrize(
    "key",
    ["b, *.comment", "b, p.comment", ":is(b, .comment, i)", "[a='x, .text, y'], body .comment"],
)
def test_a_class_that_can_only_be_a_class_is_taken(key):
    assert "<p" not in streamx.rewrite("<p class=comment>a</p>", {key: DROP})


def test_in_rules_and_templates_a_list_s_members_are_classes():
    page = "<p class=comment>a</p><p>b<!--c-->"
    assert streamx.extract(page, {"drop": "i, .comment", "fields": {"v": "p"}}) == {"v": "b"}
    assert streamx.extract(page, {"each": "i, .comment", "fields": {"v": ":scope"}}) == {"v": "a"}
    for drop in (["i", ".comment"], [".comment"]):
        left = streamx.rewrite(page, Template(drop=drop).handlers(), fragment="div")
        assert left == "<p>b<!--c-->"


@pytest.mark.parametrize(
    ("selector", "problem"),
    [
        (':contains("a" i)', "takes one text"),
        ("p:not(:contains('a', 'b'))", "takes one text"),
        (":scope + dd", "outside :scope"),
        ("b, dt:scope.x~dd i", "outside :scope"),
        (":lang()", "expected a language"),
        (':lang("*-CH")', "expected a language"),
    ],
)
def test_what_could_never_match_as_meant_is_refused(selector, problem):
    with pytest.raises(SelectorError, match=problem):
        streamx.parse("<dt>a<dd>b").select_one("dt").select(selector)


def test_siblings_inside_the_scope_and_unquoted_words_still_match():
    terms = streamx.parse("<dl><dt>a i<dd>b</dl>").select_one("dl")
    for selector in (":scope > dt + dd", ":scope dt ~ dd", ":scope>dt+dd", ":contains(a i) + dd"):
        assert [e.text for e in terms.select(selector)] == ["b"]


@pytest.mark.parametrize("name", ["*", "'*'", "data-*", "href,title", "a b", "href=x", ""])
def test_attr_takes_one_name(name):
    with pytest.raises(RuleError, match="one attribute"):
        streamx.compile_rules({"fields": {"v": f"p::attr({name})"}})
    assert "one attribute" in refusal("select", "p", "--attr", name)


@pytest.mark.parametrize("name", ["xlink|href", "xlink:href", "*ngIf", "@click"])
def test_attr_takes_the_odd_names_that_pages_have(name):
    page = "<p xlink:href=1 *ngIf=1 @click=1>"
    assert streamx.extract(page, {"fields": {"v": f"p::attr({name})"}}) == {"v": "1"}
