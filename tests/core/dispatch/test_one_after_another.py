"""A parse reuses parts of the last one, and remembers the last attribute. No answer may show it."""

import gc
import random
import sys

import pytest

import streamx
from streamx import DROP, on_open
from support import soup

SELECTORS = ["a[href]", "div > p", "table td, b", "li:first-child", "p:has(b)", "body i", "*"]


def test_selections_in_any_order_match_as_in_the_tree():
    pick = random.Random(0).choice
    for _, page in soup.pages(1, 400 if streamx.COMPILED else 40):
        selector = pick(SELECTORS)
        expected = [each.html for each in streamx.parse(page, parser="html").select(selector)]
        assert [each.html for each in streamx.select(page, selector, parser="html")] == expected


def test_a_handler_can_run_parses_of_its_own():
    found = []

    def read(item):
        found.append([*streamx.values(item["title"], "p > b"), item.text])

    streamx.scan("<ul><li title='<p><b>x'>1<li title='<b>y<p>z'>2</ul><li>3", {"ul > li": read})
    assert found == [["x", "1"], ["2"]]


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan, streamx.rewrite])
def test_a_finished_call_does_not_keep_its_source(call):
    page = b"<ul><li><a href=/a>one</a></ul>" * 3
    before = sys.getrefcount(page)
    call(page, {"ul > li": DROP, "a[href]": on_open(lambda link: None)})
    gc.collect()
    assert sys.getrefcount(page) == before


def test_an_attribute_that_a_selector_tested_is_read_as_it_is_now():
    found = []

    def edit(link):
        found.append((link["href"], link.get("hre"), link.get("type"), link["href"]))
        link["href"] += "!"
        found.append(link["href"])

    streamx.scan("<a type=t HREF=1 href=2></a><a href=3></a>", {"a[href]": on_open(edit)})
    assert found == [("1", None, "t", "1"), "1!", ("3", None, None, "3"), "3!"]
