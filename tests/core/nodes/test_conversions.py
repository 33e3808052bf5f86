"""Text, plain data, lxml's tree, pickles and copies."""

import copy
import json
import pickle

import pytest
from lxml import etree

import streamx
from streamx import Element
from support import soup

PAGE = """<!doctype html><!--top--><title>T</title>
<p class=a> one <script>s()</script><b>two</b><!--c--><template>t</template> </p>
<svg viewbox=1><style>x</style><a xlink:href=u>three</a></svg>"""
FEED = "<f xmlns='urn:f' xmlns:m='urn:m'>\n<e m:id='1'><![CDATA[c]]><m:n/>t<?p d?></e></f>"
DUPLICATES = [copy.copy, copy.deepcopy, lambda node: pickle.loads(pickle.dumps(node))]


def test_get_text_leaves_out_nested_source():
    document = streamx.parse(PAGE)
    assert document.find("p").get_text() == " one two "
    assert document.find("body").get_text("|", strip=True) == "one|two|three"
    assert document.find("script").get_text() == "s()"
    assert document.find(string=" one ").get_text(strip=True) == "one"


def test_to_dict_is_plain_data():
    assert json.loads(json.dumps(streamx.parse(FEED, parser="xml").find("e").to_dict())) == {
        "type": "element",
        "name": "e",
        "namespace": "urn:f",
        "attrs": {"m:id": "1"},
        "children": [
            {"type": "cdata", "data": "c"},
            {"type": "element", "name": "m:n", "namespace": "urn:m", "attrs": {}, "children": []},
            {"type": "text", "data": "t"},
            {"type": "processing-instruction", "target": "p", "data": "d"},
        ],
    }
    assert streamx.parse(PAGE).to_dict()["children"][:2] == [
        {"type": "doctype", "name": "html", "public_id": "", "system_id": ""},
        {"type": "comment", "data": "top"},
    ]


def test_to_lxml_answers_xpath_without_namespaces_for_html():
    root = streamx.parse(PAGE, base_url="https://example.org/").to_lxml()
    assert root.xpath("//p[@class='a']/text()") == [" one ", " "]
    assert root.xpath("//svg/a/text()") == ["three"]
    assert [comment.text for comment in root.xpath("//comment()")] == ["top", "c"]
    assert root.base_url == "https://example.org/"


def test_to_lxml_keeps_xml_namespaces():
    entry = streamx.parse(FEED, parser="xml").find("e").to_lxml()
    assert (entry.tag, entry.get("{urn:m}id"), entry[0].prefix) == ("{urn:f}e", "1", "m")


def test_to_lxml_wraps_a_fragment_in_its_context():
    row = streamx.parse("<td>1<td>2", fragment="tr").to_lxml()
    assert (row.tag, row.xpath("td/text()")) == ("tr", ["1", "2"])
    assert streamx.Document([streamx.Doctype(), "a", Element("b")]).to_lxml().text == "a"
    with pytest.raises(TypeError, match="Convert its parent"):
        streamx.Text("a").to_lxml()


def test_malformed_pages_convert_whole():
    for _, page in soup.pages(73, 150):
        document = streamx.parse(page, encoding="utf-8")
        assert len(document.to_lxml().xpath("//*")) == len(document.find_all())
        assert pickle.loads(pickle.dumps(document)).to_dict() == document.to_dict()


@pytest.mark.parametrize("duplicate", DUPLICATES)
@pytest.mark.parametrize(("source", "parser"), [(PAGE, "html"), (FEED, "xml")])
def test_a_duplicate_is_equal_and_independent(duplicate, source, parser):
    document = streamx.parse(source.encode(), parser=parser, base_url="u", encoding="koi8-r")
    html = document.html
    other = duplicate(document)
    assert (other.html, other.to_dict()) == (html, document.to_dict())
    assert (other.base_url, other.encoding) == ("u", "koi8-r")
    assert [n.line for n in other.descendants] == [n.line for n in document.descendants]
    other.root.append("more")
    assert document.html == html
    for node in document.descendants:
        assert (type(duplicate(node)), duplicate(node).text) == (type(node), node.text)
        assert duplicate(node).parent is None


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_streamed_node_is_duplicated_without_its_ancestors(duplicate):
    (entry,) = streamx.select(FEED, "e", parser="xml")
    assert duplicate(entry).parent is None
    assert duplicate(entry).to_lxml().get("{urn:m}id") == "1"
    with pytest.raises(streamx.NotKeptError):
        duplicate(entry.parent)


def test_a_pickle_is_about_as_large_as_the_markup():
    page = "<p class=row>some words <a href=/link>and a link</a></p>" * 500
    assert len(pickle.dumps(streamx.parse(page))) < 1.5 * len(page)


def test_a_foreign_or_damaged_pickle_is_refused():
    restore, (packed,) = Element("p", children="text").__reduce__()
    with pytest.raises(pickle.UnpicklingError, match="another version"):
        restore((0, *packed[1:]))
    with pytest.raises(pickle.UnpicklingError, match="damaged"):
        restore((packed[0], packed[1][:-1], *packed[2:]))


def test_repr_says_what_a_node_is():
    document = streamx.parse(PAGE)
    assert repr(document.find("p")) == "<Element p class='a'>"
    assert repr(document) == "<Document HTML encoding='utf-8'>"


def test_nothing_recurses_on_depth():
    depth = 500_000 if streamx.COMPILED else 3_000
    document = streamx.parse("<span>" * depth + "x")
    text = document.find(string="x")
    assert len(document.find_all("span", string="x")) == len(text.find_parents("span")) == depth
    assert document.get_text() == "x"
    assert document.xml.count("</span>") == depth
    assert copy.copy(document).html == pickle.loads(pickle.dumps(document)).html == document.html
    assert etree.tostring(document.to_lxml()).count(b"<span>") == depth
    fields = document.find("span").to_dict()
    for _ in range(depth):
        (fields,) = fields["children"]
    assert fields["data"] == "x"
