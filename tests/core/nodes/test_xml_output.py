"""`.xml` is well-formed for any tree, and XML documents round-trip."""

from xml.parsers import expat

import pytest
from lxml import etree

import streamx
from streamx import CData, Comment, Element, Markup, MarkupError
from support import shared, soup

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
FEED = """<!DOCTYPE feed PUBLIC "-//X//EN" 'a"b'><?style href="a"?><!-- top -->\
<feed xmlns="urn:feed" xmlns:m="urn:meta" xml:lang="en"><entry m:id="1" t="&#9;&#10;&#13;&quot;">\
a &amp; b&#13;<![CDATA[<raw>]]><m:note/><plain xmlns=""><x/></plain></entry><entry/></feed>"""


def parse_xml(source, handlers=None):
    return streamx.parse(source, handlers, parser="xml")


def assert_well_formed(document):
    xml = document.xml
    expat.ParserCreate(namespace_separator=" ").Parse(xml, True)
    root = etree.fromstring(xml, etree.XMLParser(huge_tree=True))
    found = [etree.QName(element).namespace for element in root.iter(etree.Element)]
    assert found == [element.namespace for element in document.find_all()]


@pytest.mark.parametrize("archive", ["served", "rendered", "sites"])
def test_real_pages_are_well_formed(archive):
    for _, page in shared.pages(archive)[:: 1 if streamx.COMPILED else 40]:
        assert_well_formed(streamx.parse(page))


def test_malformed_pages_are_well_formed():
    for _, page in soup.pages(72, 1500 if streamx.COMPILED else 150):
        assert_well_formed(streamx.parse(page, encoding="utf-8"))


@pytest.mark.parametrize(
    ("html", "xml"),
    [
        ("<p></p><br>", "<p></p><br />"),
        (
            "<o:p @a=1 2=b xml:lang=en>",
            '<oU00003Ap U000040a="1" U000032="b" xml:lang="en"></oU00003Ap>',
        ),
        ("<i é😀=1 xmlns=u xmlns:a=b>", '<i éU01F600="1"></i>'),
        ("<!--a---b- --><!--c--->", "<!--a- - -b- --><!--c- -->"),
        ("a\fb\x01\uffff]]>&#13;", "a b\ufffd\ufffd]]&gt;&#13;"),
        ("<i a='\t\n&#13;\"<'>", '<i a="&#9;&#10;&#13;&quot;&lt;"></i>'),
        ("<script>a<b&&c</script>", "<script>a&lt;b&amp;&amp;c</script>"),
        (
            "<svg><a xlink:href=u /><foreignObject><b>",
            f'<svg xmlns="{SVG}"><a xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="u"/>'
            f'<foreignObject><b xmlns="{XHTML}"></b></foreignObject></svg>',
        ),
    ],
)
def test_what_xml_cannot_hold_is_coerced(html, xml):
    assert streamx.parse(f"<div>{html}").find("div").xml == f'<div xmlns="{XHTML}">{xml}</div>'


@pytest.mark.parametrize(
    ("html", "xml"),
    [
        ("<!doctype>", "<!DOCTYPE html>"),
        ("<!doctype 1 public 'a\"b'>", '<!DOCTYPE U000031 PUBLIC "a b" "">'),
        ("<!doctype html system 'a\"b'>", "<!DOCTYPE html SYSTEM 'a\"b'>"),
    ],
)
def test_doctypes_are_coerced(html, xml):
    assert streamx.parse(html).children[0].xml == xml


def test_a_doctype_must_come_first():
    with pytest.raises(MarkupError, match="in front of the root"):
        _ = Element("p", children=[streamx.Doctype()]).xml


def test_an_xml_document_round_trips():
    document = parse_xml(FEED)
    assert (
        document.xml
        == document.html
        == streamx.rewrite(FEED, {}, parser="xml", normalize=True)
        == FEED
    )


def test_a_subtree_declares_what_it_borrows_from_its_ancestors():
    start = '<entry xmlns="urn:feed" xmlns:m="urn:meta" m:id="1"'
    assert parse_xml(FEED).find("entry").xml.startswith(start)
    assert next(streamx.select(FEED, "entry", parser="xml")).xml.startswith(start)
    assert parse_xml(FEED).find("note").xml == '<m:note xmlns:m="urn:meta"/>'


def test_attributes_keep_their_namespace_outside_the_document():
    removed, moved = (parse_xml(FEED).find("entry") for _ in range(2))
    removed.remove()
    parse_xml("<other xmlns:m='urn:else'/>").root.append(moved)
    for entry in (removed, moved):
        assert etree.fromstring(entry.xml).get("{urn:meta}id") == "1"


def test_a_new_element_takes_the_namespace_in_force():
    document = parse_xml("<m:r xmlns='urn:d' xmlns:m='urn:m'/>")
    item = Element("item", children=[Element("m:tag", children=[Element("br")])])
    document.root.append(item, Element("own", {"xmlns": "urn:o"}), Element("p", namespace=XHTML))
    assert [(e.namespace, e.prefix, e.local_name) for e in document.root.find_all()][:4] == [
        ("urn:d", None, "item"),
        ("urn:m", "m", "tag"),
        ("urn:d", None, "br"),
        ("urn:o", None, "own"),
    ]
    assert document.xml == (
        '<m:r xmlns="urn:d" xmlns:m="urn:m"><item><m:tag><br/></m:tag></item>'
        f'<own xmlns="urn:o"/><p xmlns="{XHTML}"/></m:r>'
    )


@pytest.mark.parametrize("wrap", [lambda handler: handler, streamx.on_open])
def test_a_handlers_element_gets_no_xhtml_declaration(wrap):
    source = "<m:r xmlns='urn:d' xmlns:m='urn:m'><a/></m:r>"
    handlers = {"a": wrap(lambda node: [Element("item", children="x"), Markup("<m:b/><c/>")])}
    expected = '<m:r xmlns="urn:d" xmlns:m="urn:m"><item>x</item><m:b/><c/></m:r>'
    assert parse_xml(source, handlers).xml == expected
    assert streamx.rewrite(source, handlers, parser="xml", normalize=True) == expected


def test_any_namespace_can_be_given():
    element = Element("a:b", children=[Element("c", namespace="")], namespace="urn:x")
    assert element.xml == '<a:b xmlns:a="urn:x"><c/></a:b>'
    assert Element("a", children=[Element("b")], namespace="u").xml == '<a xmlns="u"><b/></a>'
    assert (Element("o:p").prefix, Element("o:p").local_name) == (None, "o:p")


@pytest.mark.parametrize(
    "element",
    [
        Element("a", {"p:b": "1"}, namespace="u"),
        Element("p:a", namespace=""),
        Element("xml:a", namespace="u"),
        Element("a", {"xmlns:xmlns": "u"}, namespace=""),
        Element("a", {"xmlns:p": "u", "xmlns:q": "u", "p:b": "1", "q:b": "2"}, namespace=""),
        Element("a", {"@b": "1"}, namespace=""),
        Element("a", children=[Comment("a--b")]),
    ],
)
def test_what_a_user_wrote_is_not_coerced_quietly(element):
    with pytest.raises(MarkupError):
        _ = element.xml


def test_cdata_is_split_around_what_would_end_it():
    assert CData("a]]>b").xml == "<![CDATA[a]]]]><![CDATA[>b]]>"


def test_markup_in_an_xml_document_is_xml():
    entry = parse_xml(FEED).find("entry")
    entry.inner_html = "t<Br/><m:x m:a='1'><![CDATA[<]]></m:x>"
    assert entry.find("Br").namespace == "urn:feed"
    assert entry.find("x").namespace == "urn:meta"
    assert '>t<Br/><m:x m:a="1"><![CDATA[<]]></m:x></entry>' in entry.parent.xml
    with pytest.raises(streamx.ParseError, match="line 1, column 6"):
        entry.append(Markup("<a></b>"))


def test_a_whole_xml_document_can_be_set():
    document = parse_xml("<a/>")
    document.inner_html = FEED
    assert document.xml == FEED
