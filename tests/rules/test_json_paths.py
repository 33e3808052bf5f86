import json

import pytest

import streamx

DATA = {
    "offers": [{"price": 1, "tags": ["a"]}, {"tags": ["b", "c"]}, {"price": 3, "a.b": 4}],
    "brand": {"name": "Tea Co", "@id": "x"},
    "og.title": "whole",
    "og": {"title": "nested"},
    "http://schema.org/name": "url",
    "text": {"*": "star", "other": 1},
    "$ref": "dollar",
    "two words": {"b": 2},
}


def read(format, text):
    return streamx.extract(f"<p>{text}", {"fields": {"v": {"css": "p", "format": format}}})["v"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("brand.name", "Tea Co"),
        ("brand/name", "Tea Co"),
        ("$.brand.@id", "x"),
        (".brand.name", "Tea Co"),
        ("#/brand/name", "Tea Co"),
        ("$", DATA),
        ("offers.0.price", 1),
        ("offers[0].price", 1),
        ("$['offers'][-1][\"a.b\"]", 4),
        ("/offers/-1/a.b", 4),
        ("offers[*].price", [1, 3]),
        ("offers[].price", [1, 3]),
        ("/offers/*/price", [1, 3]),
        ("offers.*.tags[*]", ["a", "b", "c"]),
        ("brand.*", ["Tea Co", "x"]),
        ("two words.b", 2),
        ("og.title", "whole"),
        ("/og/title", "nested"),
        ("http://schema.org/name", "url"),
        ("/text/*", "star"),
        ("$ref", "dollar"),
        ("offers[3].price", None),
        ("offers[*].absent", None),
        ("/brand.name", None),
    ],
)
def test_a_path_leads_to_its_part(path, value):
    assert read({"json": path}, json.dumps(DATA)) == value


@pytest.mark.parametrize(
    "path", ["$..price", "offers[?(@.price)]", "offers[0:2]", "offers[0,1]", "off*", "a.", "a[0"]
)
def test_what_a_path_cannot_do_is_refused_with_the_rules(path):
    with pytest.raises(streamx.RuleError, match="is not a path"):
        streamx.compile_rules({"fields": {"v": {"css": "p", "format": {"json": path}}}})


@pytest.mark.parametrize(
    ("path", "value"), [("f[size]", "L"), ("f.size", "L"), ("t[]", ["a", "b"]), ("utm.id", "7")]
)
def test_a_query_takes_the_same_paths(path, value):
    assert read({"qs": path}, "/?f[size]=L&t[]=a&t[]=b&utm.id=7") == value
