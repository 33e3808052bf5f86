import gc
import pickle
import tracemalloc

import pytest

import streamx
from streamx import LimitError, Limits, ParseError
from support import chunks, sized, steps

XHTML = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "xhtml1-strict.dtd">'
FEED = """<?xml version="1.0"?>
<?style href="a.css"?>
<!DOCTYPE feed PUBLIC "-//Us//Feed" "feed.dtd" [
  <!-- of the DTD --><!ENTITY who "<b>Zoë</b> &amp; co"><!ENTITY v "1&#38;#38;2">
  <!ATTLIST Entry kind CDATA "post">
]>
<feed xmlns="urn:feed" xmlns:m="urn:media">
<Entry m:id='say "&v;"' id="&#10;">by &who;\r\n流<![CDATA[<p>
&who;]]><![CDATA[]]></Entry><m:clip xmlns=""><plain/></m:clip><!-- end -->
</feed>"""


def parse(source, handlers=None, **options):
    return streamx.parse(source, handlers, parser="xml", **options)


def outline(node):
    if isinstance(node, streamx.Document):
        return [outline(child) for child in node.children]
    if isinstance(node, streamx.Element):
        return [node.name, node.namespace, dict(node.attrs), *map(outline, node.children)]
    if isinstance(node, streamx.Doctype):
        return node.name, node.public_id, node.system_id
    if isinstance(node, streamx.ProcessingInstruction):
        return node.target, node.data
    return node.data if isinstance(node, streamx.Text) else (node.name, node.data)


def cuts(data):
    return [[data], chunks.bytewise(data), *chunks.in_two(data)]


def refusal(kind, data, **options):
    """Return the error, which must be the same however the input is cut."""
    messages = set()
    for pieces in cuts(data) if len(data) < 150 else [[data], chunks.of_size(data, 61)]:
        with pytest.raises(kind) as caught:
            parse(pieces, **options)
        messages.add(str(caught.value) if kind is ParseError else "")
    assert len(messages) == 1
    return caught.value


def test_every_kind_of_node_is_the_same_wherever_the_input_is_cut():
    entry = [
        *("Entry", "urn:feed", {"m:id": 'say "1&2"', "id": "\n", "kind": "post"}),
        *("by ", ["b", "urn:feed", {}, "Zoë"], " & co\n流"),
        *(("#cdata-section", "<p>\n&who;"), ("#cdata-section", "")),
    ]
    clip = ["m:clip", "urn:media", {"xmlns": ""}, ["plain", "", {}]]
    declarations = {"xmlns": "urn:feed", "xmlns:m": "urn:media"}
    expected = [
        ("style", 'href="a.css"'),
        ("feed", "-//Us//Feed", "feed.dtd"),
        ["feed", "urn:feed", declarations, "\n", entry, clip, ("#comment", " end "), "\n"],
    ]
    assert outline(parse(FEED)) == expected
    for pieces in cuts(FEED.encode()):
        assert outline(parse(pieces)) == expected


def test_nodes_know_the_line_that_they_start_on():
    document = parse("\n\n<?xml version='1.0'?><a\n>x\n&#10;\n<b/><!--\n--><![CDATA[\n]]></a>")
    assert [node.line for node in document.descendants] == [3, 4, 6, 6, 7]


@pytest.mark.parametrize(
    "filler", ["", f"<!--{'>' * 3000}-->", f"<?p {'>' * 3000}?>", f"""<x y='{'">' * 1500}'/>"""]
)
def test_a_handler_runs_in_the_feed_that_completes_its_element(filler):
    data = f"<r>{filler}<a>one</a><a k='{'v' * 2000}'/></r>".encode()
    fired = []
    parser = streamx.Parser({"a": lambda node: fired.append(fed)}, keep_tree=False, parser="xml")
    for fed in range(1, len(data) + 1):
        parser.feed(data[fed - 1 : fed])
    assert fired == [data.index(b"</a>") + 4, data.index(b"</r>")]


def test_a_text_longer_than_any_batch_arrives_whole():
    texts = []
    source = chunks.of_size("<a>" + "é &amp;\n" * 9000 + "</a>", 5000)
    streamx.scan(source, {".text": lambda node: texts.append(node.data)}, parser="xml")
    assert texts == ["é &\n" * 9000]


def test_a_stream_is_read_in_flat_memory():
    def rows(count):
        yield b"<r xmlns='urn:r'>"
        for _ in range(count):
            yield b"<row n='1'><a>%s</a><![CDATA[c]]></row>\n" % (b"x" * 2000) * 25
        yield b"</r>"

    tracemalloc.start()
    streamx.scan(rows(sized(400, 100)), {"row": lambda row: row.text}, parser="xml")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize("parser", ["xml", "lxml"])
def test_a_finished_parse_leaves_no_garbage_that_holds_the_document(parser):
    def stores():
        return sum(type(item).__name__ == "RecordWriter" for item in gc.get_objects())

    gc.collect()
    before = stores()
    streamx.parse("<!DOCTYPE a><a>x</a>", parser=parser)
    assert stores() == before


@pytest.mark.parametrize(
    ("markup", "code", "line", "column"),
    [
        (b"<a>\n <b></a>", "mismatched-tag", 2, 7),
        (b"\n  <!--                --><a>x& y</a>", "invalid-token", 2, 30),
        (b"<a><b>cut", "no-element-found", 1, 10),
        (b"", "no-element-found", 1, 1),
        (b"<a/><b/>", "junk-after-document-element", 1, 5),
        (b"<a><p:b/></a>", "unbound-prefix", 1, 4),
        (b"\n <a><b xmlns:p='u'/>\xc3\xa9<b p:c=''/></a>", "unbound-prefix", 2, 22),
        (b"<a xmlns:p='u' xmlns:q='u'>\r\n<b p:c='' q:c=''/></a>", "duplicate-attribute", 2, 1),
        (b"<a xmlns:p=''/>", "must-not-undeclare-prefix", 1, 1),
        (b"<a xmlns:xml='u'/>", "reserved-prefix", 1, 1),
        (b"<a xmlns:xmlns='u'/>", "reserved-prefix", 1, 1),
        (b"<a xmlns='http://www.w3.org/XML/1998/namespace'/>", "reserved-prefix", 1, 1),
        (b"<a xmlns:p='u'><p:b:c/></a>", "invalid-token", 1, 16),
        (b"<a xmlns:p='u' p:1=''/>", "invalid-token", 1, 1),
        (b"<:a/>", "invalid-token", 1, 1),
        (b"<?p:q?><a/>", "invalid-token", 1, 1),
        (b"<a><?p:q?></a>", "invalid-token", 1, 4),
        (b"<a/>\r\n\r\n<b/>", "junk-after-document-element", 3, 1),
        ("<a><!----流--></a>".encode(), "invalid-token", 1, 10),
        (b"<a b='1' b='2'/>", "duplicate-attribute", 1, 10),
        (b"<a>xy\0</a>", "invalid-token", 1, 6),
        (b"<a>\ncaf\xe9 noir</a>", "undecodable-byte", 2, 4),
        (b"<?xml version='1.0' encoding='gbk'?>\n<a>\xc1\xf7\xff</a>", "undecodable-byte", 2, 5),
        (b"<?xml version='1.0' encoding='sjis'?>\n<a/>\x82", "undecodable-byte", 2, 5),
        (b"\xef\xbb\xbf<\0a\0/\0>\0", "undecodable-byte", 1, 1),
        (b"<?xml version='1.0' encoding='klingon'?><a/>", "unknown-encoding", 1, 1),
    ],
)
def test_malformed_xml_is_refused_with_its_place(markup, code, line, column):
    error = refusal(ParseError, markup, strict=True)
    assert (error.code, error.line, error.column) == (code, line, column)


def test_handlers_get_what_precedes_an_error_and_then_on_error_gets_it():
    for pieces in cuts(b"<r><a/><a/></b><a/></r>"):
        calls = []
        with pytest.raises(ParseError) as caught:
            handlers = {"a": lambda node, calls=calls: calls.append(node.name)}
            streamx.scan(pieces, handlers, parser="xml", on_error=calls.append)
        assert calls == ["a", "a", caught.value]


@pytest.mark.parametrize("fault", ["<p:/>", "&gone;", "<b c='&gone;'/>", "&file;", "&open;", "<b"])
def test_handlers_get_nothing_that_follows_an_error(fault):
    doctype = "<!DOCTYPE r SYSTEM 'r.dtd' [<!ENTITY file SYSTEM 'f'><!ENTITY open '<b>'>]>"
    data = f"{doctype}<r><a n='1'/>{fault}<a n='2'/></r>".encode()
    for pieces in cuts(data):
        found = []
        with pytest.raises(ParseError):
            streamx.scan(pieces, {"a, b": found.append}, parser="xml")
        assert [dict(element.attrs) for element in found] == [{"n": "1"}]


def test_an_error_after_stop_is_not_raised():
    assert parse("<r><a/></b>", {"a": lambda node: streamx.STOP}).root.children[0].name == "a"


@pytest.mark.parametrize(
    ("label", "codec", "name", "text"),
    [
        ("GB2312", "gbk", "gbk", "喆流"),
        ("Shift_JIS", "cp932", "shift_jis", "①表"),
        ("ISO-2022-JP", "iso2022_jp", "iso-2022-jp", "日本"),
        ("ISO-8859-1", "cp1252", "windows-1252", "café €"),
        ("UTF-16", "utf-16-be", "utf-16be", "😀"),
        ("UTF-16", "utf-16", "utf-16le", "😀"),
        ("UTF-16", "utf-8", "utf-8", "é"),
        ("gbk", "utf-8-sig", "utf-8", "é"),
    ],
)
@pytest.mark.parametrize("padding", ["", "\r\n  "])
def test_the_encoding_is_found(label, codec, name, text, padding):
    padding = "" if codec == "utf-16-be" else padding
    data = f'{padding}<?xml version="1.0" encoding="{label}"?><a>{text}</a>'.encode(codec)
    for pieces in cuts(data):
        document = parse(pieces)
        assert (document.root.text, document.encoding) == (text, name)


def test_the_transport_and_a_str_beat_the_declaration():
    markup = '<?xml version="1.0" encoding="gbk"?><a>Привет</a>'
    assert parse(markup.encode("koi8-r"), encoding="koi8-r").root.text == "Привет"
    assert parse(markup).root.text == "Привет"


@pytest.mark.parametrize("doctype", ["", "<!DOCTYPE a SYSTEM 'a.dtd'>", "<!DOCTYPE a [%p;]>"])
@pytest.mark.parametrize("root", ["<a>&firm;</a>", "<a b='>' c='1&firm;2'/>"])
def test_an_undefined_entity_is_never_left_out(doctype, root):
    error = refusal(ParseError, (doctype + root).encode())
    assert error.code == "undefined-entity"
    assert "&firm;" in error.detail


@pytest.mark.parametrize(
    ("subset", "root"),
    [
        ("<!ENTITY e '&gone;'>", "<a b='&e;'/>"),
        ("""<!ENTITY e "<b c='&gone;'/>">""", "<a>&e;</a>"),
        ("<!ATTLIST a b CDATA '&gone;'>", "<a/>"),
        ("", "<a xmlns='&gone;'/>"),
    ],
)
def test_an_undefined_entity_is_found_wherever_it_hides(subset, root):
    error = refusal(ParseError, f"<!DOCTYPE a SYSTEM 'a.dtd' [{subset}]>{root}".encode())
    assert "&gone;" in error.detail


def test_what_only_looks_like_an_entity_is_kept():
    root = parse("<!DOCTYPE a SYSTEM 'a.dtd'><a b='&lt;'><!--&x;--><![CDATA[&y;]]></a>").root
    assert [node.data for node in root.children] == ["&x;", "&y;"]


def test_xhtml_has_the_entities_of_html():
    for pieces in cuts(f"{XHTML}<p title='a&nbsp;b'>&eacute;&LT;&amp;</p>".encode()):
        root = parse(pieces).root
        assert (root["title"], root.text) == ("a\xa0b", "é<&")


def test_an_internal_parameter_entity_is_expanded():
    markup = """<!DOCTYPE a [<!ENTITY % p "<!ENTITY e 'v'>">%p;]><a b="&e;">&e;</a>"""
    assert outline(parse(markup).root) == ["a", "", {"b": "v"}, "v"]


def test_files_that_the_document_names_are_not_read(tmp_path):
    (tmp_path / "e.txt").write_text("private")
    (tmp_path / "a.dtd").write_text("<!ENTITY e 'private'>")
    text, dtd = (tmp_path / "e.txt").as_uri(), (tmp_path / "a.dtd").as_uri()
    for doctype, code in [
        (f"[<!ENTITY e SYSTEM '{text}'>]", "external-entity"),
        (f"SYSTEM '{dtd}'", "undefined-entity"),
        (f"[<!ENTITY % p SYSTEM '{dtd}'>%p;]", "undefined-entity"),
    ]:
        with pytest.raises(ParseError, match=f"{code}.*validate=True"):
            parse(f"<!DOCTYPE a {doctype}><a>&e;</a>")
    include = f"<include xmlns='http://www.w3.org/2001/XInclude' parse='text' href='{text}'/>"
    assert parse(f"<a>{include}</a>").root.children[0].name == "include"


def laughs(levels, order=1):
    entities = [f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(levels)]
    return "".join(["<!ENTITY e0 'laugh'>", *entities][::order])


@pytest.mark.parametrize(
    "markup",
    [
        f"<!DOCTYPE a [{laughs(9)}]><a>&e9;</a>",
        f"<!DOCTYPE a [{laughs(9, -1)}]><a>&e9;</a>",
        f"<!DOCTYPE a [{laughs(9, -1)}]><a b='&e9;'/>",
        f"<!DOCTYPE a [{laughs(9, -1)}<!ATTLIST a b CDATA '&e9;'>]><a/>",
        f"<!DOCTYPE a [<!ENTITY e '{'x' * 20_000}'>]><a b='{'&e;' * 3000}'/>",
        f"<!DOCTYPE a [<!ENTITY % p '{' ' * 20_000}'>{'%p;' * 3000}]><a/>",
        f"<!DOCTYPE a [<!ATTLIST b c CDATA '{'x' * 20_000}'>]><a>{'<b/>' * 3000}</a>",
        f"<a xmlns='{'x' * 20_000}'>{'<b/>' * 3000}</a>",
    ],
    ids=["text", "forward", "attribute", "default", "wide", "parameter", "defaults", "namespace"],
)
def test_expansion_is_limited(markup):
    assert "expansion=100" in str(refusal(LimitError, markup.encode()))


def test_the_limit_on_expansion_can_be_set():
    markup = f"<!DOCTYPE a [{laughs(4)}]><a b='&e4;'/>"
    assert len(parse(markup).root["b"]) == 50_000
    assert "expansion=2" in str(refusal(LimitError, markup, limits=Limits(expansion=2)))


@pytest.mark.parametrize(
    ("subset", "code"),
    [
        ("<!ENTITY e0 '&e1;'><!ENTITY e1 '&e0;'>", "recursive-entity-reference"),
        ("".join(f"<!ENTITY e{n} '&e{n + 1};'>" for n in range(99)), "recursive-entity-reference"),
        ("<!ENTITY % p '&#37;q;'>", "nested-parameter-entity"),
        (f"<!ENTITY {'e' * 300} ''>", "entity-name-too-long"),
    ],
    ids=["circle", "chain", "parameters", "name"],
)
def test_entities_that_cannot_be_measured_are_refused(subset, code):
    assert refusal(ParseError, f"<!DOCTYPE a [{subset}]><a>&e0;</a>").code == code


@pytest.mark.parametrize(
    "shape", ["<a>{}</a>", "<a b='{}'/>", "<a><!--{}--></a>", "<a><![CDATA[{}]]></a>", "<{}/>"]
)
@pytest.mark.parametrize("size", [50, 5000])
def test_tokens_are_limited(shape, size):
    markup = shape.format("x" * size)
    assert parse(markup, limits=Limits(token=size + 10)).root is not None
    assert "token=" in str(refusal(LimitError, markup, limits=Limits(token=size - 1)))


def test_a_token_that_never_ends_is_refused_without_waiting_for_the_end():
    parser = streamx.Parser({}, keep_tree=False, parser="xml", limits=Limits(token=10_000))
    parser.feed("<a><!--")
    with pytest.raises(LimitError, match="token="):
        for _ in range(11):
            parser.feed("x" * 1000)


def test_depth_and_buffer_are_limited():
    assert parse("<a><a/></a>", limits=Limits(depth=2)).root.children
    assert "depth=2" in str(refusal(LimitError, "<a><a><a/></a></a>", limits=Limits(depth=2)))
    with pytest.raises(LimitError, match=r"'r'.*buffer="):
        markup = f"<r>{'<a/>' * 10_000}</r>"
        streamx.scan(markup, {"r": repr}, parser="xml", limits=Limits(buffer=10_000))


def numbered(unit, count):
    return "".join(unit.replace("@", str(number)) for number in range(count))


def test_an_element_has_a_limited_number_of_declared_attributes():
    def declaring(count):
        return f"<!DOCTYPE a [{numbered('<!ATTLIST a b@ CDATA #IMPLIED>', count)}]><a/>"

    assert parse(declaring(256)).root.name == "a"
    assert refusal(ParseError, declaring(257)).code == "too-many-attribute-declarations"


def test_a_long_namespace_is_not_copied_into_the_attributes_that_use_it():
    markup = f"""<a xmlns:p='{"u" * 50_000}' {numbered("p:b@='' ", 1000)}/>"""
    tracemalloc.start()
    root = parse(markup).root
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(root.attrs) == 1001
    assert peak < 5_000_000


@steps.counted
@pytest.mark.parametrize(
    ("frame", "unit", "closing"),
    [
        ("{}", "<a xmlns:p@='u'>", "</a>"),
        ("<a xmlns:p='u' {}/>", "p:b@='&lt;' xmlns:q@='u' ", ""),
        ("<a>{}</a>", "x\r\n&#65;<![CDATA[]]]]><!-- - --><?p ??>", ""),
        ("<!DOCTYPE a [{}]><a/>", "<!ENTITY e@ 'v'><!ATTLIST b@ c CDATA '&e@;'>", ""),
    ],
    ids=["deep", "attributes", "leaves", "declarations"],
)
def test_work_grows_with_the_input(frame, unit, closing):
    steps.assert_linear(lambda size: parse(frame.format(numbered(unit, size) + closing * size)))


def test_every_call_works_on_xml():
    assert [entry["m:id"] for entry in streamx.select(FEED, "feed > Entry", parser="xml")] == [
        'say "1&2"'
    ]
    assert outline(parse(streamx.rewrite(FEED, {}, parser="xml")).root) == outline(parse(FEED).root)
    sections = []
    streamx.sax(FEED, {".cdata": sections.append}, parser="xml")
    assert sections == ["<p>\n&who;", ""]


@pytest.mark.parametrize("quote", ['"', "'"])
@pytest.mark.parametrize("markup", ["<b>&#99999999999999999999;", "<b/>", "<!--c-->", "<b>&#;"])
def test_nothing_is_read_from_junk_after_the_root(quote, markup):
    found = []
    with pytest.raises(streamx.ParseError):
        streamx.scan(
            f"<i/> {quote}{markup}\x1b", lambda node: found.append(node.name), parser="xml"
        )
    assert found == ["i"]


@pytest.mark.skipif(not streamx.COMPILED, reason="only a record in C has a limited width")
def test_lines_are_counted_past_2_to_the_32():
    # By the HTML parser, which shares the records and the counting of lines.
    pieces = [b"<hr>" + b"\n" * 2**20] * 2**12
    (last,) = streamx.select([*pieces, b"<br>"], "br")
    assert last.line == pickle.loads(pickle.dumps(last)).line == 2**32 + 1


@pytest.mark.parametrize("unit", ["<n@/>", "<n k@=''/>", "<n xmlns:p@='u'/>", "<p@:n/>"])
def test_ever_new_names_take_no_memory(unit):
    def pieces():
        yield "<r>"
        for start in range(sized(100, 20)):
            yield numbered(unit.replace("@", f"{'x' * 200}{start}_@"), 500)
        yield "</r>"

    tracemalloc.start()
    streamx.scan(pieces(), {"r": streamx.on_open(lambda node: None)}, parser="xml")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_names_follow_the_fifth_edition_in_the_dtd_too():
    markup = "<!DOCTYPE 𝀲 [<!ENTITY ſ '𝀲ſ'><!ATTLIST 𝀲 ሐ CDATA '&ſ;'>]><𝀲>&ſ;</𝀲>"  # noqa: RUF001
    text = "\U0001d032\u017f"
    assert outline(parse(markup, strict=True)) == [
        (text[0], "", ""),
        [text[0], "", {"ሐ": text}, text],
    ]


def test_lines_and_columns_are_right_after_the_input_has_been_released():
    rows = "<a>é</a>" * 40_000
    errors, lines = [], []
    handlers = {"b": lambda node: lines.append(node.line)}
    data = f"<r xmlns:p='u'>\r\n{rows}&\r\n{rows}<p:b/>\r{rows}<b/>&</r>".encode()
    streamx.scan(chunks.of_size(data, 4099), handlers, parser="xml", on_error=errors.append)
    assert lines == [3, 4]
    assert [(e.line, e.column) for e in errors] == [(2, len(rows) + 1), (4, len(rows) + 5)]


def test_references_mean_what_they_do_in_xml_and_not_in_html():
    root = parse("<a b='&#128;&#x9f;'>&#128;&apos;&#13;</a>").root
    assert (root["b"], root.text) == ("\x80\x9f", "\x80'\r")


@pytest.mark.parametrize("count", [3, 70])
def test_a_repeated_attribute_is_found_among_any_number(count):
    markup = f"""<a {numbered("k@='' ", count)} k{count - 1}=''/>"""
    assert refusal(ParseError, markup).code == "duplicate-attribute"
