"""`rewrite` copies the source wherever no handler has changed it."""

import contextlib
import functools
import io
import random
import tarfile

import pytest

import streamx
from streamx import DROP, STOP, UNWRAP, on_open
from support import chunks, dat, edits, shared, soup, xml_documents

HTML = {"parser": "html", "encoding": "utf-8"}
IDLE_HANDLERS = [
    {},
    {"*": lambda element: element},
    {"*": on_open(lambda element: None), ".text": lambda text: text, ".comment": lambda it: it},
]


def mark(element):
    element["zz"] = "1"


def rename_to_pre(element):
    element.name = "pre"
    return element


def drop_a(comment):
    return DROP if comment.data == "a" else comment


def as_pipe(seed, page):
    return iter(chunks.at_random(page, seed))


def rewritten(pieces, handlers, **options):
    out = io.StringIO(newline="")
    streamx.rewrite(pieces, handlers, out, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("page", "handlers", "expected"),
    [
        ("<ul><li class=ad>AD<li>keep</ul>", {".ad": DROP}, "<ul><li>keep</ul>"),
        ("<p>one<div>AD</div>two", {"div": DROP}, "<p>one</p>two"),
        ("<<b>x</b>img src=x>", {"b": DROP}, "&lt;img src=x>"),
        ("&am<b></b>p;", {"b": DROP}, "&am&#112;;"),
        ("a\r<b></b>\nb", {"b": DROP}, "a\r&#10;b"),
        ("<pre><b></b>\nx</pre>", {"b": DROP}, "<pre>\n\nx</pre>"),
        ("<P><B>a &amp b</B><BR/>", {"b": UNWRAP}, "<P>a &amp b<BR/>"),
        ("<A  HREF='/x'\r\n>a", {"a": on_open(mark)}, "<A  HREF='/x' zz=\"1\"\r\n>a"),
        ("<a href=>", {"a": on_open(mark)}, '<a href="" zz="1">'),
        ("<a href=/?q=>", {"a": on_open(mark)}, '<a href=/?q= zz="1">'),
        ("<a href=<?= $u ?>>", {"a": on_open(mark)}, '<a zz="1" href=<?= $u ?>>'),
        ("<P :aB='1>0' {% if %}>a", {"p": rename_to_pre}, "<pre :aB='1>0' {% if %}>a</pre>"),
        ("<a zz=0 href=>", {"a": on_open(mark)}, "<a zz=1 href=>"),
        ('<a b c="1"=>', {"a": streamx.edit_attrs(drop=["c"])}, '<a b="" =>'),
        ("<a zz = '0' b>", {"a": on_open(mark)}, "<a zz = '1' b>"),
        ("<b><p>a</b>c<i>x</i>", {"i": DROP}, "<b><p>a</b>c"),
        ("<table>{% a %}<tr><td><i>x</i></table>", {"i": DROP}, "<table>{% a %}<tr><td></table>"),
        ("<p>a</body><!--b--></html>\n", {".comment": DROP}, "<p>a</body></html>\n"),
        ("<template><tr>y<p>", {".text": DROP}, "<template><tr><p>"),
        ("</html><!--a--><!--b-->", {".comment": drop_a}, "</html><!--b-->"),
        ("<i><b></i><title>a", {".text": lambda text: "new"}, "<i><b></i></b><title>new"),
        ("<DIV><p>a<hr>b</DIV>", {"hr": lambda rule: STOP}, "<DIV><p>a<hr></div>"),
    ],
)
def test_only_what_an_edit_needs_is_changed(page, handlers, expected):
    assert streamx.rewrite(page, handlers) == expected
    assert rewritten(chunks.bytewise(page.encode()), handlers, **HTML) == expected


def new_text(node):
    return "new"


def append_text(element):
    element.append("new")
    return element


def reverse_children(element):
    for child in reversed(list(element.children)):
        element.append(child)
    return element


def drop_the_text_x(text):
    return DROP if text.data == "x" else text


@pytest.mark.parametrize(
    ("page", "handlers"),
    [
        # A cell or the like hides formatting elements that are yet to be reopened.
        ("<p><b></p><table><tr><td class=x></td><td>a</td></table>x", {".x": DROP}),
        ("<p><b></p><table><tr><td><p>a<div></div></td><td>a</td></table>x", {"div": DROP}),
        ("<pre><b></pre><pre><template>", {"pre": append_text}),
        ("<p><b><li></li><template></template> a", {"li": DROP}),
        ("<template><td><col><font><td><tr><br class=x>", {".x": DROP}),
        # An unclosed element leaves its marker in the formatting list.
        ("<table><caption><b><div></div><object><td>", {"div": DROP, "body": append_text}),
        ("<object><a><template><tr><object></template></object><nobr>", {"tr": DROP}),
        ("<table><td><template><tr><tbody><nobr><b><td></template><input>", {"template b": DROP}),
        # A parser remembers only three formatting elements that are alike.
        ("<i><p><b><b><i>x<div><b><b><b></b></div>y", {".text": drop_the_text_x}),
        ("<b id=1><b><span><b><b></p></b></b></b>a", {"p": lambda p: streamx.Element("b")}),
        ("<b><span><b><b><b></span>x", {".text": DROP}),
        ("<b><i><b><b><b id=2></i></b></p>", {"i": UNWRAP}),
        ("<p><b><b><b><b class=x></b></p>a", {".x": DROP}),
        ("<p><b><b><b><b class=x>a</b></p>b", {".x": UNWRAP}),
        ("<p><b id=1><b id=2><b id=3><b id=4></p>a", {"b": streamx.edit_attrs(keep=[])}),
        ("<p><b><b><b><b></p>a", {"p > b": streamx.edit_attrs(set={"id": "1"})}),
        # An ignored tag has an effect all the same.
        ("<body><template><frameset><col>t</template><hr>", {"hr": DROP}),
        ("<i><b><i></b></i><span>", {"b": DROP}),
        ("<svg><html></svg><html lang=en>", {"html": streamx.edit_attrs(set={"id": "1"})}),
        ("<table><html>a", {"html, body, table": on_open(mark)}),
        ("<<frameset>x<input>", {"input": DROP}),
        ("<body a><<body b>x", {"body": streamx.edit_attrs(keep=[])}),
        ("<h1><form><table><td></form></table></h1><form>", {"td": DROP}),
        ("<div><form><table><td></form></table></div>", {"div": append_text}),
        ("<!x>\0 \n y", {".comment": DROP}),
        # A reference is white space, and a lone `<` is no tag.
        ("<font>&#10;x", {"font": UNWRAP}),
        ("<template><td><template><col><template></template><", {"td": DROP}),
        # Content follows the end of the body.
        ("<p></html>x</ c>", {".text": DROP}),
        ("a<!--b--><!--c--><", {"body": reverse_children, ".comment": new_text}),
        ("<body></body><template><tr><p><td>", {"tr": on_open(mark)}),
        ("a<noscript><</body>b<hr>", {"body": reverse_children}),
        ("<frame></body>a<svg>b<!--c-->", {".text": DROP}),
        ("</body><!--c--><template><template><tr></template>", {"tr": DROP}),
        ("</p><frame></html><template><tr><button>", {"template": DROP}),
        ("</body><table><pre><script>", {"table": DROP}),
        ("<table><body class=late><xmp>a</xmp><title>b", {".text": new_text}),
        ("<pre><form><button></pre><li><script>", {"li": append_text}),
        ("<pre>\n\0<script>b</script><b>", {"script": UNWRAP}),
        # An attribute decides where its element goes.
        ("<math><font color=red>", {"font": streamx.edit_attrs(keep=[])}),
        ("<table><input>", {"input": streamx.edit_attrs(set={"type": "hidden"})}),
        ("<input><frameset>", {"input": streamx.edit_attrs(set={"type": "hidden"})}),
        # The input ends in a CDATA section.
        ("<svg><![CDATA[a", {"svg": append_text}),
        # White space is left directly in front of a table's stray text.
        ("<table><colgroup> a", {"colgroup": UNWRAP}),
        # A template's row displaces nodes.
        ("<template><tr><b><div></b><td>", {"div": DROP}),
        ("<template><tr><td></td><input><td>a</tr>", {"tr": reverse_children}),
        ("<template><tr>a<td><hr><tr>", {"hr": DROP}),
        ("</html><template><tr><p><td></template><hr>", {"hr": DROP}),
        ("<table><td><template><tr><input><table><td>", {"tbody": DROP}),
        ("<template><tr>a<!--c--> <td>", {".comment": DROP}),
        ("<template><tr><select><select> ", {"select": DROP}),
        ("<template><tr>a<br> <td>", {"br": DROP}),
        # A dropped element let a tag out of SVG.
        ("<svg><head><x-y><image>", {"x-y": UNWRAP}),
        ("<table><caption><svg><desc><tr>", {"desc": DROP}),
        # Formatting is reopened inside `plaintext`.
        ("<p><b><plaintext><i>", {"plaintext": UNWRAP}),
        # The parser copies an option.
        ("<select><selectedcontent></selectedcontent><option>a", {"option": DROP}),
    ],
)
def test_an_edit_of_tag_soup_gives_the_handlers_tree(page, handlers):
    wanted = streamx.parse(page, handlers, **HTML).html
    for pieces in ([page.encode()], chunks.bytewise(page.encode())):
        assert streamx.parse(rewritten(pieces, handlers, **HTML), **HTML).html == wanted


@pytest.mark.parametrize(
    ("context", "page", "handlers"),
    [
        # A partial's first start tag decides how the rest is read.
        ("template", "<caption><tr>", {"caption": DROP}),
        ("template", "<td><colgroup>a<table>", {"td": DROP}),
        ("template", "<col><!--a--><h6>", {"col": DROP}),
        ("template", "<col>a", {"col": DROP}),
        ("template", "<title></title></p>", {"title": rename_to_pre}),
        ("tbody", "<b><tr><tbody>\n<td>", {"b": rename_to_pre}),
        ("table", "<select><input>", {"input": streamx.edit_attrs(set={"type": "hidden"})}),
        ("table", "<nobr><col>", {"col": lambda column: [column, " "]}),
        ("svg path", "<table><tbody><font color=red>", {"tbody": DROP}),
        ("tbody", "<th><select><col></th><option><td>", {"select": DROP}),
        ("div", "<div><pre>\n\0a<br>", {".text": new_text}),
        ("template", "<body><table><tbody>", {"table": UNWRAP}),
        ("frameset", "< y<frame>", {".text": DROP}),
        ("math mi", "<p><b></p>x", {".text": DROP}),
    ],
)
def test_an_edit_of_a_fragment_gives_the_handlers_tree(context, page, handlers):
    options = {"fragment": context, **HTML}
    output = streamx.rewrite(page, handlers, **options)
    assert streamx.parse([output], **options).html == streamx.parse(page, handlers, **options).html


@pytest.mark.parametrize(
    ("page", "handlers", "expected"),
    [
        ("a<frameset>b<hr>", {"hr": DROP}, "a<frameset>b"),
        ("<p><table><br><1>", {"p": on_open(mark), "br": DROP}, '<p zz="1"><1><table>'),
        ("<i><svg><![CDATA[é<b]]>", {"i": UNWRAP}, "<svg><![CDATA[é<b]]>"),
        ("<table><tr></tr>a\0b \0", {"tr": UNWRAP}, "<table><tbody></tbody>a\0b \0"),
        ("<table>a", {"html": on_open(mark)}, '<html zz="1"><table>a'),
        ("<template><tr>></td><td><b>", {"td": UNWRAP}, "<template><tr><b></b></tr>>"),
        ("<p><template><tr>a</template>", {"template": DROP}, "<p>"),
        ("a</svg><math><tr>b", {"*": UNWRAP}, "a</svg>b"),
        (
            "<table><i><xmp>" + "a" * 200 + "</xmp></i><b>b",
            {"i": UNWRAP, ".text": new_text},
            "<xmp>new</xmp><b>new</b><table>",
        ),
        ("<p>a<div></pre>\0", {"div": DROP}, "<p>a"),
        ("<b><i><p></b><em>a<div></i>", {"em": UNWRAP}, "<b><i><p></b>a</p></i><div><i></i>"),
        ("<p></body>a", {"head": lambda head: streamx.Element("body")}, "<body></body><p></body>a"),
        (
            "<!--a--></html>",
            {".comment": lambda it: streamx.Element("html")},
            "<html></html></html>",
        ),
        ("<table> </> a", {"body": UNWRAP}, "<table>  a</>"),
        ("a<form><pre></form>", {".text": DROP}, "<form><pre></form>"),
        ("a<div></html><td><br>", {"head": UNWRAP}, "a<div></html><td><br>"),
        (
            "<template><tr><div><td><b></b><div>",
            {"b": rename_to_pre},
            "<template><tr><div><td><pre></pre><div>",
        ),
    ],
)
def test_the_output_is_the_same_wherever_the_input_is_cut(page, handlers, expected):
    page = page.encode()
    for pieces in (*chunks.in_two(page), iter(chunks.bytewise(page))):
        assert rewritten(pieces, handlers, **HTML) == expected


LOOP = "<table>\n{%% for %%}\n%s\n{%% end %%}\n</table>"
LOADS = "{%% load x %%}\n<!DOCTYPE html>\n<html%s>\n<head></head>\n<body%s>\n%s\n</body>\n</html>\n"


@pytest.mark.parametrize(
    ("page", "handlers", "expected"),
    [
        (LOOP % "<tr><td><font>a</font></td></tr>", {"font": UNWRAP}, LOOP % "<tr><td>a</td></tr>"),
        (LOOP % "<tr><td>a<td class=x>b</tr>", {".x": DROP}, LOOP % "<tr><td>a</tr>"),
        (LOOP % "<tr class=x></tr><tr><td>a</tr>", {".x": DROP}, LOOP % "<tr><td>a</tr>"),
        ("<hr>\n" + LOOP % "<tr></tr>", {"hr": DROP}, "<body>\n" + LOOP % "<tr></tr>"),
        ("<p>a<hr>" + LOOP % "<tr></tr>", {"hr": DROP}, "<p>a</p>" + LOOP % "<tr></tr>"),
        ("<center>%s</center>" % (LOOP % "<tr></tr>"), {"center": UNWRAP}, LOOP % "<tr></tr>"),
        (
            "<b><table>{% a > 1 %}</table>",
            {"b": rename_to_pre},
            "<pre><table>{% a > 1 %}</table></pre>",
        ),
        ("a<table>{% b %}<tr></table>c", {"table": DROP}, "a{% b %}c"),
        (
            LOADS % (" lang=en", " onload=f() class=b", "a"),
            {"html": on_open(mark), "body": streamx.edit_attrs(drop=["onload"])},
            LOADS % (' lang=en zz="1"', " class=b", "a"),
        ),
        (LOADS % ("", "", "a"), {"body": on_open(mark)}, LOADS % ("", ' zz="1"', "a")),
        (LOADS % ("", "", "<p>a<hr>b"), {"hr": DROP}, LOADS % ("", "", "<p>a</p>b")),
    ],
)
def test_a_templates_tags_stay_where_they_are(page, handlers, expected):
    assert streamx.rewrite(page, handlers) == expected
    assert rewritten(chunks.bytewise(page.encode()), handlers, **HTML) == expected


def clear_attributes(element):
    element.attrs.clear()
    return element


DTD = "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY e 'x<b/>y'><!ATTLIST c d CDATA '1'>]>\n"


@pytest.mark.parametrize(
    ("root", "handlers", "expected"),
    [
        ("<a>&e;<c/><d></d></a>\n", {"c": DROP}, "<a>x<b/>y<d></d></a>\n"),
        ("<a>&e;<d></d><c/></a>\n", {"c": DROP}, "<a>&e;<d></d></a>\n"),
        ("<a>&e;</a>", {"b": DROP}, "<a>xy</a>"),
        ("<a><c  k='&lt;' /></a>", {"c": on_open(mark)}, "<a><c  k='&lt;' zz=\"1\" /></a>"),
        ("<a><d xmlns='u'/></a>", {"d": clear_attributes}, '<a><d xmlns="u"></d></a>'),
        ("<a>]]<d/>></a>", {"d": DROP}, "<a>]]&#62;</a>"),
        ("<a><d xmlns='u'><f k='1'/></d></a>", {"d": UNWRAP}, '<a><f xmlns="u" k="1"></f></a>'),
    ],
)
def test_only_what_an_edit_needs_is_changed_in_xml(root, handlers, expected):
    assert streamx.rewrite(DTD + root, handlers, parser="xml") == DTD + expected


def test_a_renamed_xml_element_keeps_the_source_of_its_attributes():
    output = streamx.rewrite(
        "<a><b  k='&#60;' /><b\nk='1'>t</b ></a>", {"b": rename_to_pre}, parser="xml"
    )
    assert output == "<a><pre  k='&#60;' /><pre\nk='1'>t</pre></a>"


def test_a_new_node_outside_the_xml_root_goes_next_to_its_neighbour():
    handlers = {".comment": lambda comment: [comment, streamx.Comment("new")]}
    for pieces in chunks.in_two(b"<!--a-->\n<b/>"):
        assert rewritten(pieces, handlers, parser="xml") == "<!--a--><!--new-->\n<b/>"


def test_a_new_element_in_front_of_an_xml_doctype_is_refused():
    handlers = {".comment": lambda comment: streamx.Element("new")}
    for pieces in chunks.in_two(b"<!--a--><!DOCTYPE b><b/>"):
        with pytest.raises(streamx.MarkupError, match="doctype"):
            rewritten(pieces, handlers, parser="xml")


def test_without_edits_a_malformed_page_is_copied():
    for seed, page in soup.pages(141, 400):
        pieces = chunks.at_random(page, seed)
        output = rewritten(pieces, IDLE_HANDLERS[seed % 3], **HTML)
        assert output == page.decode(errors="replace"), seed


@pytest.mark.parametrize("name", ["a", "td", "b", "div", "svg", "table", "option", "script"])
def test_adding_an_attribute_adds_only_that(name):
    for seed, page in soup.pages(142, 100):
        output = rewritten(chunks.at_random(page, seed), {name: on_open(mark)}, **HTML)
        assert output.replace(' zz="1"', "") == page.decode(errors="replace"), seed
        assert all("zz" in element.attrs for element in streamx.select(output + " ", name))


@pytest.mark.parametrize("batch", range(4))
def test_the_output_parses_to_the_tree_that_the_handlers_left(batch):
    checked = [
        edits.check_rewrite(page, seed, cut=lambda page, seed=seed: chunks.at_random(page, seed))
        for seed, page in soup.pages(143 + batch, 150)
    ]
    assert checked.count(None) < len(checked) / 3


@pytest.mark.parametrize("context", [None, "template", "tbody", "svg path"])
def test_chunks_change_nothing_in_the_output_of_seeded_edits(context):
    for seed, page in soup.pages(151, 100):
        whole = edits.check_rewrite(page, seed, fragment=context)
        assert whole == edits.check_rewrite(page, seed, cut=chunks.bytewise, fragment=context), seed


def test_generated_xml_is_copied_and_edited():
    checked = 0
    for seed in range(300):
        document = xml_documents.document(random.Random(seed))
        try:
            streamx.parse(document, parser="xml")
        except streamx.ParseError:
            continue
        pieces = chunks.at_random(document, seed)
        assert rewritten(pieces, IDLE_HANDLERS[seed % 3], parser="xml") == document.decode()
        if b"ATTLIST" not in document:  # The DTD would give new elements its defaults.
            names = ["a", "b", "é", "*", "a b", "b a"]
            checked += edits.check_rewrite(document, seed, names, parser="xml") is not None
    assert checked > 50


@pytest.mark.parametrize("stray", ["<b>stray</b>", "stray", "<div><img src=x></div> text"])
def test_a_repair_past_the_window_is_left_to_the_reader(stray):
    rows = "<tr><td><a href=x>a</a><i>b</i>" * 40
    page = f"<font><div>{rows}</font></div><table>{rows}</tr>{stray}{rows}</table>"
    pieces = iter(chunks.of_size(page.encode(), 50))
    output = rewritten(pieces, {"i": DROP}, window=100, **HTML)
    assert output == page.replace("<i>b</i>", "")


def test_stray_text_past_the_window_outlasts_the_rows_around_it():
    pieces = iter(chunks.bytewise(b"<table><td></td>x"))
    assert rewritten(pieces, {"tbody": DROP}, window=0, **HTML) == "<table>x"


@pytest.mark.parametrize(
    ("page", "handlers"),
    [
        (b"<table></b><i><template><col>x", {"col": lambda column: DROP}),
        (b"<table></b><svg><font color=red>", {"font": streamx.edit_attrs(keep=[])}),
    ],
)
def test_an_edit_past_the_window_that_changes_how_the_rest_is_read_is_refused(page, handlers):
    with pytest.raises(streamx.LateRepairError):
        rewritten(iter(chunks.bytewise(page)), handlers, window=0, **HTML)


def test_stray_formatting_past_the_window_is_not_lost_from_an_element_that_is_held():
    page = b"<table><option><i title='longer than the window'><tbody><p id=a><br>"
    with pytest.raises(streamx.LateRepairError):
        rewritten(iter([page]), {"option": rename_to_pre, "p": marked}, window=20, **HTML)


def test_late_stray_text_is_reported_at_its_first_visible_character():
    page = b"<table><tr><td>a</td></tr>\n\nb"
    for pieces in chunks.in_two(page):
        with pytest.raises(streamx.LateRepairError, match="markup at line 3"):
            rewritten(iter(pieces), {".text": new_text}, window=0, **HTML)


def test_text_in_a_row_of_a_nested_template_is_not_lost():
    pieces = iter(chunks.bytewise(b"<template><tr><br><template><tr>x<template>"))
    assert "x" in rewritten(pieces, {"body": append_text}, window=0, **HTML)


def marked(element):
    mark(element)
    return element


@pytest.mark.parametrize(
    ("handlers", "expected"),
    [
        ({"img": on_open(mark)}, '<div><img zz="1">a</div>'),
        ({"div": marked, "img": marked}, '<div zz="1"><img zz="1">a</div>'),
        ({"img": DROP}, "<div></col>a</div>"),
        ({"div": lambda element: DROP}, "</col>"),
    ],
)
def test_stray_content_past_the_window_is_edited_where_it_stands(handlers, expected):
    page = "<table>" + "<tr><td>a</td></tr>" * 40 + "%s<tr><td>b</table>"
    pieces = iter(chunks.of_size((page % "<div><img>a</div>").encode(), 50))
    assert rewritten(pieces, handlers, window=100, **HTML) == page % expected


@pytest.mark.parametrize("handler", [UNWRAP, DROP, append_text, new_text])
def test_another_edit_of_such_content_is_refused(handler):
    page = "<table>" + "<tr><td>a</td></tr>" * 40 + "<p>a<div>b</div>c</table>"
    with pytest.raises(streamx.LateRepairError):
        rewritten(iter(chunks.of_size(page.encode(), 50)), {"div": handler}, window=100, **HTML)


@pytest.mark.parametrize("parser", ["html", "xml"])
def test_a_long_text_that_nobody_reads_streams_through(parser):
    line = "a line of a log, café &amp; more\r\n" * 1000
    page = ["<pre><script>x</script>", *[line] * 20, "</pre>"]
    limits = streamx.Limits(token=200_000)
    output = rewritten(iter(page), {"script": DROP}, parser=parser, limits=limits)
    assert output == "<pre>" + line * 20 + "</pre>"


@pytest.mark.parametrize("parser", ["html", "xml"])
def test_a_long_drop_is_not_held(parser):
    inside = "<span>" + "x" * 100_000 + "</span>"
    page = ["<DIV>&amp;<nav>", *[inside] * 60, "</nav>lt;<P>a</P></DIV>"]
    assert rewritten(iter(page), {"nav": DROP}, parser=parser) == "<DIV>&amp;lt;<P>a</P></DIV>"


def bytes_of(pieces, handlers, **options):
    out = io.BytesIO()
    streamx.rewrite(pieces, handlers, out, **options)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["shift_jis", "euc-jp", "utf-16le"])
def test_xml_in_another_encoding_is_copied_from_short_chunks(encoding):
    document = "<a><b>茶</b><c/>\n</a>".encode(encoding)
    for size in range(1, 9):
        pieces = iter(chunks.of_size(document, size))
        assert bytes_of(pieces, {}, parser="xml", encoding=encoding) == document


def test_invalid_bytes_in_a_trimmed_text_do_not_depend_on_chunks():
    for pieces in chunks.in_two(b"<p> a</b>\r\x98\x80"):
        assert bytes_of(pieces, {}, trim=True, **HTML) == b"<p>a\n\x98\x80"


def test_nothing_follows_a_stop_in_another_encoding():
    handlers = {".comment": lambda comment: STOP}
    for pieces in chunks.in_two(b"<!--a-->\n<b/>"):
        assert bytes_of(pieces, handlers, parser="xml", encoding="iso-2022-jp") == b"<!--a-->"


def test_no_handler_runs_after_an_edit_that_the_encoding_cannot_hold():
    seen = []
    handlers = {".comment": lambda comment: streamx.Comment("茶"), "p": on_open(seen.append)}
    with pytest.raises(streamx.MarkupError):
        bytes_of(b"<br><!--a--><br><p>", handlers, parser="html", encoding="latin1")
    assert seen == []


@pytest.mark.parametrize("path", shared.files("conformance/tree-construction/*.dat"))
def test_the_conformance_inputs_are_copied(path):
    for seed, case in enumerate(dat.read(path)):
        page = case.text.encode()
        pieces = chunks.at_random(page, seed)
        assert rewritten(pieces, IDLE_HANDLERS[seed % 3], **case.options) == case.text, case.name
        marked = rewritten([page], {"div": on_open(mark)}, **case.options)
        assert marked.replace(' zz="1"', "") == case.text, case.name


@pytest.mark.parametrize("archive", ["served", "rendered", "sites"])
def test_real_pages_are_copied(archive):
    step = 1 if streamx.COMPILED else 40
    for seed, (name, page) in enumerate(shared.pages(archive)[::step]):
        assert bytes_of(chunks.at_random(page, seed, 20_000), {}, parser="html") == page, name
        marked = bytes_of(page, {"a": on_open(mark)}, parser="html")
        # After `href=`, the new attribute would be read as its value.
        unmarked = marked.replace(b' zz="1"', b"")
        assert unmarked.replace(b'="">', b"=>") == page.replace(b'="">', b"=>"), name


def test_the_well_formed_xml_suite_is_copied():
    with tarfile.open(shared.path("conformance/xml.tar.xz")) as tar:
        for seed, member in enumerate(tar):
            if (
                member.isfile()
                and "/well-formed/" in f"/{member.name}"
                and "e3e-13" not in member.name
            ):
                document = tar.extractfile(member).read()
                pieces = chunks.at_random(document, seed)
                output = bytes_of(pieces, IDLE_HANDLERS[seed % 3], parser="xml")
                assert output == document, member.name


def test_past_the_window_a_pipe_gives_the_tree_or_an_error():
    checked = 0
    for seed, page in soup.pages(150, 300, themes=("tables", "formatting", "templates")):
        pipe = functools.partial(as_pipe, seed)
        with contextlib.suppress(streamx.LateRepairError):
            checked += edits.check_rewrite(page, seed, cut=pipe, window=5) is not None
    assert checked > 100
