"""The repairs that lose nothing, `strict=`, and `dtd=`."""

import pickle
from xml.etree import ElementTree

import pytest

import streamx
from streamx import ParseError
from support import chunks, steps

UNREAD = "<!DOCTYPE a SYSTEM 'a.dtd'>"
OPEN_LIST = "<!DOCTYPE a [\n<!ATTLIST a b CDATA 'x'\n<!ENTITY e 'y'>]>"
STRAY_LINES = "<!DOCTYPE a [<!ELEMENT a (>\n it's CDATA #IMPLIED>\n<!ENTITY e 'y'>]>"
# The markup, the root's text and attributes, and the number of repairs.
REPAIRED = [
    ("<a b='?x=1&copy=2&'>R&D && &#; &#x &;</a>", "R&D && &#; &#x &;", {"b": "?x=1&copy=2&"}, 8),
    ("<a b='&eacute;'>&nbsp;&LT;b&gt;</a>", "\xa0<b>", {"b": "é"}, 3),
    (f"{UNREAD}<a>J&uuml;rgen</a>", "Jürgen", {}, 1),
    ("<!DOCTYPE a [<!ENTITY e '&ndash;'>]><a b='&e;'>&e;</a>", "\u2013", {"b": "\u2013"}, 2),
    ("<a b='\x01&#2;'>\0&#x0E;\uffff<![CDATA[\x1b]]></a>", "\0\x0e\uffff\x1b", {"b": "\1\2"}, 6),
    ("<a><!--\x0c--><?p \x01?></a>\x1a", "", {}, 3),
    ("<a b='&#55357;&#56838;'>&#xD83D;&#xDE06;</a>", "😆", {"b": "😆"}, 2),
    ("<p:a q:b='1'><p:c r:d=''>x</p:c></p:a>", "x", {"q:b": "1"}, 4),
    (f"{OPEN_LIST}<a>&e;</a>", "y", {"b": "x"}, 1),
    (f"{STRAY_LINES}<a>&e;</a>", "y", {}, 2),
]
MARKUP = [case[0] for case in REPAIRED]


def parse(source, **options):
    return streamx.parse(source, parser="xml", **options)


@pytest.mark.parametrize(("markup", "text", "attributes", "count"), REPAIRED)
def test_each_repair_is_reported_once_wherever_the_input_is_cut(markup, text, attributes, count):
    data = markup.encode()
    reports = set()
    for pieces in [chunks.bytewise(data), *chunks.in_two(data)]:
        errors = []
        root = parse(pieces, on_error=errors.append).root
        assert (root.text, dict(root.attrs), len(errors)) == (text, attributes, count)
        reports.add(tuple(map(str, errors)))
    assert len(reports) == 1


@pytest.mark.parametrize("markup", [*MARKUP, "<a/><a/>"])
def test_strict_refuses_the_first_repair(markup):
    repairs, errors = [], []
    parse(markup, on_error=repairs.append)
    with pytest.raises(ParseError) as caught:
        parse(markup, strict=True, on_error=errors.append)
    assert errors == [caught.value]
    assert caught.value.is_fatal and not any(repair.is_fatal for repair in repairs)
    assert str(caught.value) == str(repairs[0])


def test_strict_refuses_the_errors_of_html_too():
    assert streamx.parse("<!doctype html><p>x</p>", strict=True).find("p").text == "x"
    with pytest.raises(ParseError, match="line 2"):
        streamx.parse("<!doctype html>\n</b>", strict=True)


@pytest.mark.parametrize("markup", MARKUP)
def test_what_is_written_from_a_repaired_tree_is_well_formed(markup):
    def edit(element):
        element["new"] = "1"
        return element

    root = parse(markup).root
    written = [root.xml, pickle.loads(pickle.dumps(root)).xml]
    for handlers in ({}, {"*": edit}):
        written.append(streamx.rewrite(markup, handlers, parser="xml", normalize=True))
    assert streamx.rewrite(markup, {}, parser="xml") == markup
    for text in written:
        assert ElementTree.fromstring(text).tag.endswith("a")
        assert parse(text, strict=True).root.attrs.keys() >= root.attrs.keys()


def test_an_undeclared_prefix_can_be_selected():
    (link,) = streamx.select("<rss><atom:link href='/s'/><link/></rss>", "atom|link", parser="xml")
    assert (link.name, link.namespace) == ("atom:link", "urn:undeclared:atom")


def test_a_declaration_with_a_bare_ampersand_is_kept():
    subset = "<!ENTITY e 'R&D &amp; &#233;'><!ATTLIST a to CDATA '?b=1&c=2'"
    errors = []
    root = parse(f"<!DOCTYPE a [{subset}]><a>&e;</a>", on_error=errors.append).root
    assert (root.text, dict(root.attrs), len(errors)) == ("R&D & é", {"to": "?b=1&c=2"}, 2)


def test_each_document_in_a_file_has_its_own_dtd():
    document = "\ufeff<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY e '{}'>]><a>&e;</a>\n"
    data = (document.format(1) + document.format(2) + "<a>&e;</a>").encode()
    for pieces in (chunks.whole(data), chunks.bytewise(data)):
        errors = []
        roots = streamx.select(pieces, "a:root", on_error=errors.append)
        assert [(root.text, root.line) for root in roots] == [("1", 2), ("2", 4), ("2", 5)]
        assert [error.line for error in errors] == [3, 5]


@pytest.mark.parametrize(
    ("markup", "code"),
    [
        ("<a><b></a>", "mismatched-tag"),
        ("<a><b>1</b>", "no-element-found"),
        ("<a/><?xml version='1.0'?>", "no-element-found"),
        ("<a/><a b='", "unclosed-token"),
        ("<a/>text", "junk-after-document-element"),
        ("<a>1 < 2</a>", "invalid-token"),
        ("<a>&firm;</a>", "undefined-entity"),
        ("<!DOCTYPE a [<!ENTITY e 'x' y>]><a>&e;</a>", "undefined-entity"),
        ("<!DOCTYPE a [<!ENTITY e ''>]><a/><?xml version='1.0'?><a>&e;</a>", "undefined-entity"),
        ("<a>&#55357;x</a>", "reference-to-invalid-character-number"),
        ("<a>&#x110000;</a>", "reference-to-invalid-character-number"),
        ("<a xmlns='u&#0;'/>", "invalid-token"),
        (
            "<a/><?xml version='1.0' encoding='gbk'?><a/>",
            "encoding-specified-in-xml-declaration-is-incorrect",
        ),
    ],
)
def test_what_would_need_a_guess_is_refused_without_advising_html(markup, code):
    with pytest.raises(ParseError) as caught:
        parse(markup.encode())
    assert caught.value.code == code
    assert "html" not in str(caught.value)


def test_a_feed_that_needs_repairs_is_xml_even_if_it_is_served_as_html():
    feed = "<rss><link>a?b&c</link></rss>"
    assert streamx.parse(feed, content_type="text/html").find("link").text == "a?b&c"


@steps.counted
@pytest.mark.parametrize(
    ("frame", "unit"),
    [
        ("<a>{}</a>", "x&"),
        ("<a b='{}'/>", "&\x01"),
        ("{}", "<a/>"),
        ("<!DOCTYPE a [{}]><a/>", "<!x>"),
    ],
)
def test_work_grows_with_the_number_of_repairs(frame, unit):
    steps.assert_linear(lambda size: parse(frame.format(unit * size), on_error=id))


@pytest.fixture
def dtd(tmp_path):
    path = tmp_path / "a.dtd"
    text = """<?xml version="1.0" encoding="ISO-8859-1"?>
    <!ENTITY % kinds "x|y"><!ENTITY % all "(%kinds;|z)"><!ENTITY firm 'Café &#38;#38; Co'>
    <![IGNORE[<!ENTITY e 'ignored'>]]><![INCLUDE[<!ENTITY e 'file'>]]>
    <!ATTLIST a kind %all; 'x' by CDATA '&firm;'>"""
    path.write_bytes(text.encode("latin-1"))
    return path


@pytest.mark.parametrize("doctype", ["", UNREAD, "<!DOCTYPE a [<!ENTITY % p SYSTEM 'p'>%p;]>"])
def test_a_dtd_file_supplies_entities_and_defaults(dtd, doctype):
    pieces = chunks.bytewise(f"{doctype}<a>&firm; &e;</a>".encode())
    (root,) = streamx.select(pieces, "a", dtd=dtd, strict=True)
    assert (root.text, dict(root.attrs)) == ("Café & Co file", {"kind": "x", "by": "Café & Co"})


def test_the_documents_own_declarations_come_first(dtd):
    assert parse("<!DOCTYPE a [<!ENTITY e 'own'>]><a>&e;</a>", dtd=dtd).root.text == "own"


def test_a_dtd_file_lets_no_other_file_be_read(dtd):
    (other := dtd.with_name("other.ent")).write_text("<!ENTITY x 'private'>")
    for subset in (f"<!ENTITY % p SYSTEM '{other}'>%p;", f"<!ENTITY x SYSTEM '{other}'>"):
        with pytest.raises(ParseError, match="-entity"):
            parse(f"<!DOCTYPE a [{subset}]><a>&x;</a>", dtd=dtd)


def test_the_limit_on_expansion_holds_in_a_dtd_file(dtd):
    levels = [f"<!ENTITY % p{n + 1} '{f'%p{n};' * 10}'>" for n in range(9)]
    dtd.write_text("<!ENTITY % p0 'laugh'>" + "".join(levels))
    with pytest.raises(streamx.LimitError, match="expansion=100"):
        parse("<a/>", dtd=dtd)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "Cannot read the DTD .*a.dtd"),
        ("\n\n<!ENTITY e>", "a.dtd.*line 3"),
        ("<!ENTITY e 'x'>\n<!ENTITY f 'cut", "a.dtd.*line 2"),
        ("<!ATTLIST a %common;>", "%common; is not declared"),
    ],
)
def test_a_fault_in_the_dtd_file_names_that_file(dtd, text, message):
    dtd.unlink() if text is None else dtd.write_text(text)
    with pytest.raises(streamx.SourceError, match=message):
        parse("<a/>", dtd=dtd)


def test_a_dtd_file_in_another_encoding_must_name_it(dtd):
    declaration = "<!ENTITY e 'é'>".encode("latin-1")
    dtd.write_bytes(declaration)
    with pytest.raises(streamx.SourceError, match=r"not in utf-8.*name its encoding"):
        parse("<a/>", dtd=dtd)
    dtd.write_bytes(b'<?xml encoding="ISO-8859-1"?>' + declaration)
    assert parse("<a>&e;</a>", dtd=dtd).root.text == "é"


def test_a_tag_on_two_lines_keeps_its_column_far_into_a_long_line():
    start = "<r>" + "<a/>" * 70_000
    errors = []
    pieces = chunks.of_size(f"{start}<p:b\nc='&'/></r>", 4096)
    streamx.scan(pieces, {"b": repr}, parser="xml", on_error=errors.append)
    assert [(error.line, error.column) for error in errors] == [(2, 4), (1, len(start) + 1)]


@pytest.mark.parametrize(
    ("markup", "problem"),
    [
        ("<a>\n<b>\n</c></a>", "does not close <b> at line 2"),
        ("<a>\n<long-element-name>\n</long-element-nane>", "<long-element-name> at line 2"),
        ("<a>\n<b>\ntea", "ends inside <b> at line 2"),
    ],
)
def test_an_error_of_structure_names_the_open_element(markup, problem):
    with pytest.raises(streamx.ParseError, match=problem):
        streamx.scan(markup, {"x": print}, parser="xml")
