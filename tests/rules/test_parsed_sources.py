"""Parsed nodes, and responses, as the source of a call."""

import httpx
import lxml.html
import pytest
import requests
from bs4 import BeautifulSoup
from parsel import Selector
from scrapy.http import HtmlResponse

import streamx
from support import soup

PAGE = """<base href=/b/><h1>Tea</h1><ul class=sale>
<li id=1><b>a<i>ad</i></b><a href=x></a><ul><li>inner</ul><li id=2><b>b</b></ul>"""
RULES = [
    {"fields": {"all": {"css": "p, b", "many": True}, "first": "div::attr(id)"}},
    {"drop": "i", "each": "p, li", "context": {"h": "b"}, "fields": {"v": "::outer-html"}},
    {"each": "p", "until": "div", "fields": {"v": ":scope"}},
    {"each": "div > :last-child", "fields": {"v": {"xpath": "count(.//*)"}}},
]


@pytest.mark.parametrize("rules", RULES)
def test_a_document_gives_what_its_markup_does_and_is_not_changed(rules):
    for seed, page in soup.pages(0, 150 if streamx.COMPILED else 25):
        document = streamx.parse(page, encoding="utf-8")
        before = document.html
        expected = list(streamx.extract_all(page, rules, encoding="utf-8"))
        assert list(streamx.extract_all(document, rules)) == expected, seed
        assert document.html == before


def test_an_element_is_read_as_a_record():
    document = streamx.parse(PAGE, base_url="https://a.example/")
    fields = {"id": "::attr(id)", "name": "ul.sale b", "item": "li", "title": "h1"}
    fields["url"] = {"css": "a::attr(href)", "format": "url"}
    record = {"id": "1", "name": "a", "item": "inner", "title": None}
    record["url"] = "https://a.example/b/x"
    streamed = next(streamx.select(PAGE, "li", base_url="https://a.example/"))
    for item in (document.find("li"), streamed):
        assert streamx.extract(item, {"drop": "i", "fields": fields}) == record
        assert item.find("i")


def test_each_finds_records_in_an_element_with_its_edits_and_its_base():
    items = streamx.parse(PAGE, base_url="https://a.example/").find("ul")
    items.select("li")[-1].append(streamx.Element("a", {"href": "y"}))
    rules = {"each": "li[id]", "fields": {"url": {"css": "a::attr(href)", "format": "url"}}}
    urls = [record["url"] for record in streamx.extract_all(items, rules)]
    assert urls == ["https://a.example/b/x", "https://a.example/b/y"]


def test_xml_keeps_its_names():
    feed = streamx.parse("<f xmlns:m='u'><g><Item><m:t>a</m:t></Item></g></f>", parser="xml")
    for source in (feed, feed.find("g")):
        assert streamx.extract(source, {"each": "Item", "fields": {"t": "m|t"}}) == {"t": "a"}


def test_an_invalid_element_goes_to_on_invalid():
    errors = []
    rules = {"fields": {"n": {"css": "b", "format": "int"}}}
    item = streamx.parse(PAGE).select("li")[-1]
    assert list(streamx.extract_all(item, rules, on_invalid=errors.append)) == []
    assert [(error.field, error.text, error.line) for error in errors] == [("n", "b", 2)]


def test_content_reads_a_node_and_leaves_it_whole():
    page = "<nav><a href=/>Home</a></nav><main><h1>Tea</h1><script>x</script><p>Steam the leaves."
    document = streamx.parse(page)
    assert streamx.content.read(document) == streamx.content.read(page)
    assert streamx.content.read(document.find("main")).text == "Steam the leaves."
    assert document.find("script")


def test_what_cannot_be_read_is_refused():
    document = streamx.parse(PAGE)
    for option in ({"encoding": "utf-8"}, {"strict": True}, {"parser": "xml"}):
        with pytest.raises(TypeError, match=f"{next(iter(option))}= is for markup"):
            streamx.extract(document, RULES[0], **option)
    with pytest.raises(TypeError, match="a Document or an Element"):
        streamx.extract(document.find("b").children[0], RULES[0])
    with pytest.raises(streamx.NotKeptError):
        streamx.extract(next(streamx.select(PAGE, "li")).parent, RULES[0])


@pytest.mark.parametrize(
    "response",
    [httpx.Response(200), requests.Response(), HtmlResponse("https://a.example/")],
    ids=["httpx", "requests", "scrapy"],
)
@pytest.mark.parametrize(
    "call", [streamx.parse, streamx.content.read, lambda page: streamx.extract_all(page, RULES[0])]
)
def test_a_response_is_refused_with_what_to_pass(response, call):
    with pytest.raises(TypeError, match=r"response\.(content|text), .*base_url="):
        call(response)


def test_a_response_among_many_pages_is_refused_with_what_to_pass():
    with pytest.raises(TypeError, match=r"response\.content"):
        list(streamx.extract_many([httpx.Response(200)], RULES[0], jobs=1))


def test_a_node_of_another_parser_is_refused_with_what_to_pass():
    element = lxml.html.fromstring("<p>Tea")
    for node in (element, element.getroottree(), BeautifulSoup("<p>", "lxml"), Selector("<p>")):
        with pytest.raises(TypeError, match="Pass its markup"):
            streamx.parse(node)


def test_a_list_of_nodes_is_refused_with_advice():
    with pytest.raises(TypeError, match="one call for each"):
        streamx.extract(streamx.parse("<p>").select("p"), {"fields": {"text": "p"}})
