import subprocess
import sys

import pytest
from lxml import etree

import streamx
from streamx import LimitError, Limits
from support import chunks, shared, sized, soup, trees

both = pytest.mark.parametrize("parser", ["lxml", "html5lib"])


def named(document, name):
    return [node for node in document.descendants if node.name == name]


def outline(node):
    if isinstance(node, streamx.Element):
        return [node.name, dict(node.attrs), *map(outline, node.children)]
    return node.data if isinstance(node, streamx.Text) else ("comment", node.data)


def lxml_outline(element):
    if element.tag is etree.Comment:
        return "comment", element.text or ""
    found = [element.tag, dict(element.items()), element.text]
    for child in element:
        found += [lxml_outline(child), child.tail]
    return [part for part in found if part not in (None, "")]


def assert_is_libxml2s_tree(page):
    theirs = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    ours = streamx.parse(page.encode(), parser="lxml", encoding="utf-8").root
    assert outline(ours) == lxml_outline(theirs)


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><td>1<td>2</table><b><p>x</b>y",
        "<title>t</title><input checked=''><input checked><input CHECKED = ''>a\0b<!--c-->",
        "<p>a > b checked=1<input checked><input a=' checked =' checked><a checked checked=1>",
        "<video><source src=1><source src=2></video><svg viewBox=1><a>&nbsp;&bogus;",
        "<p title='a>b' x=\"&quot;&amp;\">\r\n<script>a>b</script>",
    ],
)
def test_lxml_gives_libxml2s_tree(page):
    assert_is_libxml2s_tree(page)


def test_lxml_gives_libxml2s_tree_of_real_pages():
    for _, page in shared.pages("rendered")[:: sized(10, 60)]:
        assert_is_libxml2s_tree(page.decode("utf-8", "replace"))


def test_lxml_loses_nothing_where_libxml2_would():
    deep = streamx.parse("<div>" * 3000 + "<a>end", parser="lxml")
    assert len(list(named(deep, "a")[0].parents)) == 3003
    huge = streamx.parse(f"<p>{'x' * 11_000_000}<a>end", parser="lxml")
    assert len(huge.text) == 11_000_003
    assert streamx.parse("<p>a</html><p>b", parser="lxml").text == "ab"
    name = "n" * 150
    assert named(streamx.parse(f"<{name} {name}=1>", parser="lxml"), name)[0][name] == "1"


@pytest.mark.parametrize("name", ["a" + "é" * 60, "a" * 99 + "😀b"])
def test_lxml_keeps_a_name_that_libxml2_cuts_within_a_character(name):
    (element,) = named(streamx.parse(f"<{name} {name}=1>", parser="lxml"), name)
    assert dict(element.attrs) == {name: "1"}


def test_lxml_keeps_one_doctype_and_counts_lines_as_the_standard_parser_does():
    assert streamx.parse("<!doctype a><!doctype b><p>", parser="lxml").html.count("<!DOC") == 1
    document = streamx.parse("<p>\r<b>\r\n<i\n>\n<u title='\n<a>'>", parser="lxml")
    assert [element.line for element in document.select("p, b, i, u")] == [1, 2, 3, 5]


@pytest.mark.parametrize(
    "page", ["<table><thead><svg><tbody></table>", "<table><svg><html>", "&#" + "1" * 5000], ids=len
)
def test_a_page_on_which_html5lib_hangs_or_fails_is_a_parse_error(page):
    with pytest.raises(streamx.ParseError, match="pass parser='html'"):
        streamx.parse(page, parser="html5lib")


def test_lxml_calls_a_handler_in_the_feed_that_completes_its_element():
    seen = []
    parser = streamx.Parser({"b": seen.append}, keep_tree=False, parser="lxml")
    parser.feed("<b>one</b")
    assert not seen
    parser.feed(">")
    assert [node.text for node in seen] == ["one"]


@pytest.mark.parametrize(
    ("page", "options"),
    [
        ("<!DOCTYPE html PUBLIC 'a' 'b'><!--c--><table>x<b><tr><td>1</table>y", {}),
        ("<a><table><i>kept</i></table><p>1</a>2<b><div><table><u>moved</table></b>", {}),
        ("<svg viewbox=1 xlink:href=u xmlns=v><foreignobject><p></svg><math><mi>x", {}),
        ("<p lang=a xml:lang=b><noscript><b>x</b></noscript>", {"scripting": True}),
        ("<td>1<td>2", {"fragment": "tr"}),
    ],
)
def test_html5lib_agrees_with_the_standard_parser(page, options):
    theirs = streamx.parse(page, parser="html5lib", **options)
    ours = streamx.parse(page, **options)
    assert (trees.dump(theirs), theirs.html) == (trees.dump(ours), ours.html)
    assert theirs.quirks == ours.quirks


@both
def test_the_tree_is_the_same_however_the_input_is_cut(parser):
    for seed, page in soup.pages(0, sized(150, 30), themes=("blocks", "raw", "syntax", "tables")):
        whole = streamx.parse(page, parser=parser)
        cut = streamx.parse(chunks.at_random(page, seed), parser=parser)
        assert trees.dump(cut) == trees.dump(whole), seed


@both
@pytest.mark.parametrize(
    ("page", "text", "encoding"),
    [
        ("<meta charset=gb2312><p>喆 end".encode("gbk"), "喆 end", "gbk"),
        ("<p>①<meta charset=shift_jis> end".encode("cp932"), "① end", "shift_jis"),
        (f"<!--{'x' * 2000}--><meta charset=koi8-r><p>я".encode("koi8-r"), "я", "koi8-r"),
        (b"<meta charset=utf-8><p>a\xffb\xe6", "a\ufffdb\ufffd", "utf-8"),
        ("<p>café".encode(), "café", "utf-8"),
        ("<p>café".encode("utf-16"), "café", "utf-16le"),
        (b"", "", "windows-1252"),
    ],
    ids=["gbk", "late", "far", "broken", "undeclared", "marked", "empty"],
)
def test_the_encoding_is_chosen_as_for_the_standard_parser(parser, page, text, encoding):
    for pieces in (page, chunks.bytewise(page)):
        document = streamx.parse(pieces, parser=parser)
        assert (document.text, document.encoding) == (text, encoding)


@both
def test_handlers_and_lines(parser):
    handlers = {"script": streamx.DROP, "b": streamx.UNWRAP, ".comment": lambda node: None}
    page = "<p>a<script>x</script>\n<b>b</b><!--c-->\n<i>c"
    document = streamx.parse(page, handlers, parser=parser)
    assert named(document, "p")[0].html == "<p>a\nb\n<i>c</i></p>"
    assert named(document, "i")[0].line == 3


@both
def test_on_error_gets_the_librarys_errors(parser):
    errors = []
    streamx.parse("<!doctype html><p>\n</b>", parser=parser, on_error=errors.append)
    assert [error.line for error in errors[-1:]] == [2]


@both
@pytest.mark.parametrize(
    ("page", "name"),
    [("<div>" * 99, "depth"), ("<p>" + "x" * 99, "token"), (f"<p a='{'>' * 99}'>", "token")],
)
def test_limits_hold(parser, page, name):
    with pytest.raises(LimitError, match=f"{name}=50"):
        streamx.parse(page, parser=parser, limits=Limits(**{name: 50}))


def test_html5lib_is_limited_in_what_it_holds_and_copies():
    with pytest.raises(LimitError, match="buffer="):
        streamx.scan("<p>" * 999, {}, parser="html5lib", limits=Limits(buffer=999))
    page = "<p>" + "".join(f"<b id={n}>" for n in range(50)) + "<p>x" * 50
    with pytest.raises(LimitError, match="expansion="):
        streamx.parse(page, parser="html5lib", limits=Limits(expansion=1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parser": "expat"}, "parser must be one of"),
        ({"parser": "xml", "fragment": "div"}, "fragment= means nothing"),
        ({"parser": "lxml", "fragment": "div"}, "fragment= means nothing"),
        ({"parser": "xml", "scripting": True}, "scripting= means nothing"),
        ({"xinclude": True}, "xinclude= means nothing.*parser='xml'"),
        ({"parser": "lxml", "validate": "a.xsd"}, "validate= means nothing"),
        ({"parser": "html5lib", "fragment": "svg path"}, "must name an HTML element"),
    ],
)
def test_an_option_that_the_parser_cannot_honour_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        streamx.Parser(keep_tree=True, **options)


def test_libraries_are_imported_on_first_use():
    check = """if True:
        import sys, streamx
        streamx.parse("<a/>", parser="xml")
        print(*{"lxml", "html5lib", "httpx"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == ""
