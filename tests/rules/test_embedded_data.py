"""Data in scripts and comments, and values carried from the record before."""

import json
import random
from dataclasses import dataclass
from typing import Annotated

import json5
import pytest

import streamx
from streamx import Css


def read(script, format="js"):
    rules = {"fields": {"v": {"css": "script", "format": format}}}
    return streamx.extract(f"<script>{script}</script>", rules)["v"]


@pytest.mark.parametrize(
    ("script", "value"),
    [
        (
            "var a = {b: 'x  y', 'c': [1, .5, -0x1f, 1e3,],};",
            {"b": "x  y", "c": [1, 0.5, -31, 1e3]},
        ),
        ('window["state"] = {"a": 1}; b = {}', {"a": 1}),
        ("(function () { if (a[0]) { go({a: `t`}) } })()", {"a": "t"}),
        ("// x = {no: 1}\n/* [1] */ s = '{'; r = /['{]/; a = [1 /* , 2 */]", [1]),
        ("x = {a: undefined, b: f(1, {c: 2}), d() { e }, ...g, h: 1 + 2}", dict.fromkeys("abh")),
        ("x = {a: !0, b: p ? 1 : 2, c: [1].map(f), 7: NaN}", {"a": True, **dict.fromkeys("bc7")}),
        ("x = {f: function () { return /}/ }, g: () => ({}), t: `${a}`}", dict.fromkeys("fgt")),
        (r"x = ['it\'s \x41\u{1F375}\ud83c\udf75 \"']", ["it's A🍵🍵 \""]),
        (r"""x = JSON.parse('{"a": "\\"b"}')""", {"a": '"b'}),
        ("x = [, 1]", [None, 1]),
        ("<![CDATA[ x = {a: 1} ]]>", {"a": 1}),
        ("function f({a}, [b]) {} x = {a: 1}", {"a": 1}),
        ("page.function = {a: 1}", {"a": 1}),
        ("switch (n) { case 1: { x = {a: 1} } }", {"a": 1}),
        ("queue = queue || []; queue.push({a: 1})", {"a": 1}),
        ("queue = queue || []", []),
        ("cart = []; other = [1]", []),
        (r"x = [010, 089, '\101\0']", [8, 89, "A\0"]),
    ],
)
def test_js_reads_the_first_literal_and_runs_nothing(script, value):
    assert read(script) == value


@pytest.mark.parametrize("seed", range(10))
def test_js_reads_what_json5_writes(seed):
    pick = random.Random(seed)

    def value(depth):
        text = "".join(pick.choices("a '\"\\/{}[]:,\né🍵`", k=pick.randrange(6)))
        if depth and pick.random() < 0.7:
            return pick.choice([{text: value(depth - 1), "k": value(0)}, [value(depth - 1), 1]])
        return pick.choice([text, None, False, -pick.random() / 1e7, pick.randrange(99)])

    data = {"data": [value(4) for _ in range(5)]}
    assert read(f"var x = {json5.dumps(data, indent=1)};") == data


@pytest.mark.parametrize("script", ["go(1)", "x = {a: [1", "x = {a: 'b}", "x = " + "[" * 5000])
def test_js_refuses_a_script_without_a_whole_literal(script):
    with pytest.raises(streamx.ExtractError, match="'v'"):
        read(script)


@pytest.mark.parametrize("pattern", ["shop = (.*)", "(?s)shop = (.*)"])
def test_a_script_that_is_cut_for_js_keeps_its_comments_and_strings(pattern):
    script = "first = [1]\nshop = { // Teas.\n name: 'a  b'}"
    assert read(script, [{"regexp": pattern}, "js"]) == {"name": "a  b"}


def test_js_says_what_is_wrong_with_a_literal():
    with pytest.raises(streamx.ExtractError, match="nested more than 200 deep"):
        read("x = " + "[" * 5000)
    with pytest.raises(streamx.ExtractError, match="cannot be read"):
        read(r"x = ['\u{FFFFFFFFFF}']")


def test_jmespath_says_how_to_write_a_name_of_json_ld():
    with pytest.raises(streamx.RuleError, match='"@type" in double quotes'):
        read("{}", {"jmespath": "@type"})


def test_jmespath_queries_parsed_data_or_json_text():
    data = json.dumps({"items": [{"n": "a  b", "p": 0}, {"n": "c", "p": 5}]})
    assert read(data, ["json", {"jmespath": "items[?p > `1`].n"}]) == ["c"]
    assert read(data, {"jmespath": "items[0]"}) == {"n": "a  b", "p": 0}
    assert read(f"x = {data}", ["js", {"jmespath": "items[0].p"}]) == 0
    assert read(data, {"jmespath": "absent"}) is None


@pytest.mark.parametrize(
    ("field", "markup"),
    [
        ({"css": "div"}, "<div>&lt;tr>&lt;td>a&lt;a href=x></div>"),
        ({"css": "div"}, "<div><h2>Stats</h2><!-- note --><p><!-- <tr><td>a<a href=x> --></div>"),
        ({"css": "script"}, "<script type=text/template><td>a<a href=x></script>"),
        ({"css": "p::attr(title)"}, "<p title='<td>a<a href=x>'>"),
        ({"xpath": ".//comment()"}, "<p><!--<td>a<a href=x>-->"),
        ({"css": "script", "format": {"js": "h"}}, "<script>x = {h: '<td>a<a href=x>'}</script>"),
    ],
)
def test_parse_reads_nested_fields_from_markup_in_a_value(field, markup):
    inner = {"cell": "td", "url": {"css": "a::attr(href)", "format": "url"}}
    fields = {"v": field | {"parse": "html", "fields": inner}}
    record = {"v": {"cell": "a", "url": "https://a.example/x"}}
    for rules in ({"fields": fields}, {"each": "main", "fields": fields}):
        assert streamx.extract(f"<main>{markup}", rules, base_url="https://a.example/") == record
        assert streamx.extract("<main>", rules) == {"v": None}


def test_an_error_in_parsed_markup_names_the_page_s_line():
    field = {"css": "p", "parse": "html", "fields": {"n": {"css": "b", "format": "int"}}}
    with pytest.raises(streamx.ExtractError, match=r"'v\.n' \(b\) at line 3"):
        streamx.extract("<br>\n\n<p>&lt;b>x", {"fields": {"v": field}})


def test_carry_fills_missing_and_empty_values_within_one_page():
    who = {"css": "b", "carry": True, "default": "?"}
    rules = streamx.compile_rules({"each": "p", "fields": {"who": who}})
    for _ in range(2):
        found = streamx.extract_all("<p><p><b>Ann</b><p><p><b></b><p><b>Bo</b><p>", rules)
        assert [record["who"] for record in found] == ["?", "Ann", "Ann", "Ann", "Bo", "Bo"]


def test_carry_does_not_reach_past_a_bad_value():
    rules = {"each": "p", "fields": {"n": {"css": "b", "format": "int", "carry": True}}}
    found = streamx.extract_all("<p><b>1</b><p><b>x</b><p>", rules, on_invalid=lambda error: None)
    assert list(found) == [{"n": 1}, {"n": None}]


@dataclass
class Body:
    text: Annotated[str, Css(":scope")]


@dataclass
class Message:
    who: Annotated[str | None, Css("b", carry=True)]
    parts: Annotated[list[Body], Css("i", parse="html")]


@dataclass
class Thread:
    __css__ = "div"
    messages: Annotated[list[Message], Css("p")]


def test_a_class_carries_within_each_nested_list_and_parses():
    page = "<div><p><b>Ann</b><p><i>&lt;u>Hi</i></div><div><p></div>"
    assert list(streamx.extract_all(page, Thread)) == [
        Thread([Message("Ann", []), Message("Ann", [Body("Hi")])]),
        Thread([Message(None, [])]),
    ]


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ({"css": "p", "carry": True}, "no record before"),
        ({"css": "p", "parse": "html"}, "nested `fields`"),
        ({"css": "p", "parse": "xml", "fields": {"a": "b"}}, "expected 'html'"),
        ({"css": "p", "format": "jmespath"}, "needs its expression"),
        ({"css": "p", "format": {"jmespath": "a["}}, "not a JMESPath expression"),
    ],
)
def test_a_bad_rule_is_refused(field, message):
    with pytest.raises(streamx.RuleError, match=message):
        streamx.compile_rules({"fields": {"v": field}})
