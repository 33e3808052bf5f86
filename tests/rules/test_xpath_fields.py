"""Fields with `xpath:` in rules, and `XPath` in record classes."""

from dataclasses import dataclass
from typing import Annotated

import pytest

import streamx
from streamx import ExtractError, RuleError, SelectorError, XPath

PAGE = """<h1>Shop</h1><ul id=teas>
<li><b>Green</b> 4  EUR <a href=' g.html'>see<br>it</a><i>hot</i><i>new</i>
<li> <b>Black</b> 3 EUR</ul>"""


def values(field):
    records = streamx.extract_all(PAGE, {"each": "li", "fields": {"x": field}})
    return [record["x"] for record in records]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ({"xpath": "text()"}, ["4 EUR", "3 EUR"]),
        ({"xpath": "text()", "raw": True}, [" 4  EUR ", " 3 EUR"]),
        ({"xpath": "b/following-sibling::text()", "format": "price"}, [4.0, 3.0]),
        ({"xpath": "a"}, ["see it", None]),
        ({"xpath": "a/@href", "default": "none"}, [" g.html", "none"]),
        ({"xpath": "string(a/@rel)", "default": "none"}, ["none", "none"]),
        ({"xpath": "i", "many": True, "format": {"regexp": "^."}}, [["h", "n"], []]),
        ({"xpath": "//b"}, ["Green", "Black"]),
        ({"xpath": "b/following::i | b/preceding::*", "many": True}, [["hot", "new"], []]),
        ({"xpath": "../@id"}, ["teas", "teas"]),
        ({"xpath": "count(i)"}, [2.0, 0.0]),
        ({"xpath": "count(i)", "format": "int"}, [2, 0]),
        ({"xpath": "number(b)"}, [None, None]),
        ({"xpath": "boolean(a)"}, [True, False]),
        ({"first_of": [{"xpath": "i[2]"}, "b"]}, ["new", "Black"]),
        ({"xpath": "a", "fields": {"b": {"xpath": "../b"}}}, [{"b": "Green"}, None]),
    ],
)
def test_a_field_is_read_inside_its_record(field, expected):
    assert repr(values(field)) == repr(expected)


@pytest.mark.parametrize(
    "path",
    ["//h1/following::b", "//*[preceding-sibling::h1]//b", "//*[../h1]/li/b", "body/ul/li/b"],
)
def test_without_each_the_page_is_the_record(path):
    fields = {"title": {"xpath": "//h1"}, "names": {"xpath": path, "many": True}}
    record = streamx.extract(PAGE, {"fields": fields})
    assert record == {"title": "Shop", "names": ["Green", "Black"]}


def test_only_the_record_is_held():
    rules = streamx.compile_rules({"each": "li", "fields": {"x": {"xpath": "//b"}}})
    assert "one li at a time" in rules.explain()


def test_a_run_of_siblings_is_the_context():
    rules = {"each": "dt", "until": "dt", "fields": {"x": {"xpath": "dt/following-sibling::dd[2]"}}}
    records = streamx.extract_all("<dl><dt>a<dd>1<dt>b<dd>2<dd>3</dl>", rules)
    assert list(records) == [{"x": None}, {"x": "3"}]


def test_xml_names_match_as_they_are_written():
    feed = "<feed xmlns='urn:a' xmlns:d='urn:d'><entry><id>1</id><d:by d:x='2'/></entry></feed>"
    rules = {"each": "entry", "fields": {"x": {"xpath": "id | d:by/@d:x", "many": True}}}
    assert list(streamx.extract_all(feed, rules, parser="xml")) == [{"x": ["1", "2"]}]


@pytest.mark.parametrize("path", ["following-sibling::li", "..", "string(../h1)"])
def test_reading_outside_the_record_is_an_error(path):
    with pytest.raises(ExtractError, match="reads outside its record"):
        values({"xpath": path})


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ({"fields": {"x": {"xpath": "a["}}}, "fields.x: Bad selector at column 3"),
        ({"fields": {"x": {"xpath": "a", "css": "a"}}}, "both `css` and `xpath`"),
        ({"fields": {"x": {"xpath": "@a", "fields": {"y": "b"}}}}, "selects none"),
        ({"fields": {"x": {"xpath": "a", "until": "a", "fields": {"y": "b"}}}}, "not XPath"),
        ({"each": "li", "context": {"c": {"xpath": "//h1"}}, "fields": {"x": "b"}}, "Use `css`"),
        ({"each": "//li", "fields": {"x": "b"}}, "looks like XPath"),
        ({"fields": {"x": "following-sibling::dd"}}, "looks like XPath"),
    ],
)
def test_bad_rules_are_refused(rules, problem):
    with pytest.raises(RuleError, match=problem):
        streamx.compile_rules(rules)


@pytest.mark.parametrize(
    "selector", ["//a", ".//a[@href]", "(//a)[1]", "ul/li", "a[@x='1']", "li[2]", "count(a)"]
)
def test_xpath_given_as_css_points_to_xpath(selector):
    with pytest.raises(SelectorError, match=r"node\.xpath"):
        streamx.parse(PAGE).select(selector)
    with pytest.raises(streamx.StreamxError, match=r"node\.xpath"):
        streamx.select(PAGE, selector)


@pytest.mark.parametrize("selector", ["a[href=/x/y]", "p::text()", "/* a */ >", ".parent::x"])
def test_other_bad_css_is_not_taken_for_xpath(selector):
    with pytest.raises(SelectorError) as caught:
        streamx.parse(PAGE).select(selector)
    assert "XPath" not in str(caught.value)


@dataclass
class Link:
    url: Annotated[str, XPath("@href", format="trim")]


@dataclass
class Tea:
    __css__ = "li"
    name: Annotated[str, XPath("h3", "b")]
    tags: Annotated[int, XPath("count(i)")]
    has_link: Annotated[bool, XPath("boolean(a)")]
    links: Annotated[list[Link], XPath("a")]


def test_a_record_class():
    assert list(streamx.extract_all(PAGE, Tea)) == [
        Tea("Green", 2, True, [Link("g.html")]),
        Tea("Black", 0, False, []),
    ]
