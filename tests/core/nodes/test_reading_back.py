"""What a user puts in a node reads back the same, or writing it raises."""

import random

import pytest
from lxml import etree

import streamx
from streamx import CData, Comment, Element, MarkupError, ProcessingInstruction
from support import soup

SVG = "http://www.w3.org/2000/svg"
PIECES = [
    *"ab<>&\"'-!?]=/: \t\n\r\f\0\x01\xa0é\uffff😀",
    *("-->", "--!>", "<!--", "]]>", "?>", "&amp;", "&#13;", "<b>", "<script>", "xmlns", "xml"),
    *(f"</{name}>" for name in ("script", "style", "title", "textarea", "xmp")),
]
HOLDERS = ["p", "pre", "listing", "textarea", "title", "script", "style", "xmp"]


def strings(count):
    chance = random.Random(7)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 4))) for _ in range(count)]


def written(make, form):
    """Yield each node that can be made and written, with its markup."""
    kept = 0
    for string in strings(700):
        try:
            node = make(string)
            markup = getattr(node, form)
        except MarkupError:
            continue
        kept += 1
        yield node, markup
    assert kept > 10


def shape(node):
    if isinstance(node, Element):
        return node.name, dict(node.attrs), [shape(child) for child in node.children]
    return node.name, getattr(node, "target", None), node.data


def holding(name, *outer):
    def make(string):
        element = Element(name, children=[string])
        return Element("svg", children=[element], namespace=SVG) if outer else element

    return make


def within(make, namespace=None):
    return lambda string: Element("div", children=[make(string)], namespace=namespace)


LEAVES = [Comment, lambda s: ProcessingInstruction("t", s), lambda s: ProcessingInstruction(s, "d")]


@pytest.mark.parametrize(
    "make",
    [
        *(holding(name) for name in HOLDERS),
        *(holding(name, "in svg") for name in ("style", "script", "title")),
        *(within(leaf) for leaf in LEAVES),
        within(lambda s: Element("style", children=[s], namespace=SVG)),
        within(lambda s: Element("script", children=[s], namespace="urn:x")),
        lambda s: Element("p", {"a": s}),
        lambda s: Element("p", {s: "v"}),
        lambda s: Element("x" + s),
    ],
)
def test_html_reads_back(make):
    for node, html in written(make, "html"):
        read = streamx.parse(html, fragment="body").children
        assert [shape(child) for child in read] == [shape(node)], html


@pytest.mark.parametrize(
    "make",
    [
        lambda s: Element("a", children=[s], namespace=""),
        lambda s: Element("a", {"b": s}, namespace=""),
        lambda s: Element("a", {s: "v"}, namespace=""),
        lambda s: Element(s, namespace=""),
        *(within(leaf, "") for leaf in LEAVES),
    ],
)
def test_xml_reads_back(make):
    for node, xml in written(make, "xml"):
        assert shape(streamx.parse(xml, parser="xml").root) == shape(node), xml


def test_cdata_reads_back():
    for node, xml in written(within(CData, ""), "xml"):
        assert etree.fromstring(xml).text == node.text


@pytest.mark.parametrize(
    "element",
    [
        Element("script", children=[Element("b")]),
        Element("title", children=[Comment("a")]),
        Element("script", children=["</scr", "ipt>"]),
        Element("p", {"a": "1", "A": "2"}),
        Element("plaintext", children="a"),
        Element("div", children=[Element("title", None, Comment("</title>"), namespace=SVG)]),
    ],
)
def test_what_would_read_back_as_something_else_raises(element):
    with pytest.raises(MarkupError):
        _ = element.html


def test_svg_text_can_be_edited_where_it_belongs():
    document = streamx.parse("<svg><style>x</style><foreignObject><style>x</style>")
    for style in document.find_all("style"):
        style.text = "a>b&c"
    assert [style.html for style in document.find_all("style")] == [
        "<style>a&gt;b&amp;c</style>",
        "<style>a>b&c</style>",
    ]
    assert [style.text for style in streamx.parse(document.html)("style")] == ["a>b&c"] * 2


def test_a_first_newline_survives_an_empty_text_before_it():
    assert Element("pre", children=["", "\na"]).html == "<pre>\n\na</pre>"


def test_streaming_edited_pages_writes_what_the_whole_tree_does():
    def mark(element):
        element["é" if element.name == "p" else "Seen"] = '<"\xa0>'
        return element

    def outcome(write):
        try:
            return write()
        except MarkupError:
            return MarkupError

    handlers = {".text": lambda text: f"\n{text.data}&", "p, b, circle": mark, "i": streamx.UNWRAP}
    for seed, page in soup.pages(74, 300):
        page = page.decode(errors="replace")
        whole = outcome(lambda page=page: streamx.parse(page, handlers).html)
        assert (
            outcome(lambda page=page: streamx.rewrite(page, handlers, normalize=True)) == whole
        ), seed


def test_bytes_are_utf8_and_say_so():
    page = "<meta charset=gbk><meta http-equiv=Content-Type content='text/html; Charset=gbk'>流"
    document = streamx.parse(page.encode("gbk"))
    assert b"gbk" not in bytes(document)
    assert b'content="text/html; Charset=utf-8"' in bytes(document)
    assert streamx.parse(bytes(document)).text == "流"
    assert document.html.count("gbk") == 2


def test_bytes_mend_what_was_invalid_in_the_input():
    document = streamx.parse(
        b"a\xc2<b></b>\xa0", {"b": streamx.DROP}, fragment="p", encoding="utf-8"
    )
    assert bytes(document).decode() == "a\ufffd\ufffd"
