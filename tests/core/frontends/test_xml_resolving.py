import socket

import pytest

import streamx
from streamx import LimitError, Limits, ParseError, SourceError

XI = "xmlns:xi='http://www.w3.org/2001/XInclude'"
FILES = {
    "list.dtd": """<!ELEMENT list (n*)><!ELEMENT n (#PCDATA)>
        <!ATTLIST n unit CDATA "kg"><!ENTITY uuml "&#252;">""",
    "list.xsd": """<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="list">
        <complexType><sequence><element name="n" type="integer" maxOccurs="unbounded"/></sequence>
        </complexType></element></schema>""",
    "part.xml": "<n>2</n>",
    "part.txt": "a < b",
    "undefined.xml": "<!DOCTYPE n SYSTEM 'list.dtd'><n>&gone;</n>",
}


@pytest.fixture
def parse(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def parse_file(markup, validate=False, **options):
        path = tmp_path / "main.xml"
        path.write_bytes(markup if isinstance(markup, bytes) else markup.encode())
        validate = tmp_path / validate if isinstance(validate, str) else validate
        return streamx.parse(path, parser="xml", validate=validate, **options)

    return parse_file


def test_xinclude_reads_files_beside_the_document(parse):
    includes = "<xi:include href='part.xml'/><xi:include href='part.txt' parse='text'/>"
    root = parse(f"<list {XI}>{includes}<![CDATA[<c>]]></list>", xinclude=True).root
    found = [(node.name, node.text) for node in root.children]
    assert found == [("n", "2"), ("#text", "a < b"), ("#cdata-section", "<c>")]


def test_markup_finds_its_files_by_base_url(parse, tmp_path):
    markup = f"<list {XI}><xi:include href='part.xml'/></list>"
    base_url = (tmp_path / "main.xml").as_uri()
    assert streamx.parse(markup, parser="xml", xinclude=True, base_url=base_url).root.text == "2"


def test_a_missing_include_is_an_error_unless_it_has_a_fallback(parse):
    with pytest.raises(ParseError, match=r"absent\.xml.*line 2"):
        parse(f"<list {XI}>\n<xi:include href='absent.xml'/></list>", xinclude=True)
    fallback = "<xi:include href='absent.xml'><xi:fallback>none</xi:fallback></xi:include>"
    assert parse(f"<list {XI}>{fallback}</list>", xinclude=True).root.text == "none"


def test_an_undefined_entity_in_an_included_file_is_an_error(parse):
    with pytest.raises(ParseError, match="gone"):
        parse(f"<list {XI}><xi:include href='undefined.xml'/></list>", xinclude=True)


def test_the_documents_dtd_gives_entities_and_defaults(parse):
    subset = "[\n<!ENTITY text SYSTEM 'part.xml'>]"
    markup = f"<!DOCTYPE list SYSTEM 'list.dtd' {subset}>\n\n<list>\n<n>&uuml;</n>&text;</list>"
    doctype, root = parse(markup, validate=True).children
    _, first, second = root.children
    assert (doctype.system_id, root.line, first.line) == ("list.dtd", 4, 5)
    assert (first.text, first["unit"], second.text) == ("ü", "kg", "2")


@pytest.mark.parametrize("validate", [True, "list.dtd", "list.xsd"])
def test_an_invalid_document_is_refused_with_its_line(parse, validate):
    doctype = "<!DOCTYPE list SYSTEM 'list.dtd'>"
    assert parse(f"{doctype}<list><n>1</n></list>", validate).root.text == "1"
    errors = []
    with pytest.raises(ParseError) as caught:
        parse(f"{doctype}<list>\n<n><b/></n></list>", validate, on_error=errors.append)
    assert (caught.value.line, errors) == (2, [caught.value])


def test_what_is_included_is_validated(parse):
    markup = f"<list {XI}><xi:include href='part.xml'/></list>"
    assert parse(markup, "list.xsd", xinclude=True).root.text == "2"


@pytest.mark.parametrize("doctype", ["", "<!DOCTYPE list SYSTEM 'absent.dtd'>"])
def test_validating_needs_a_dtd(parse, doctype):
    with pytest.raises(ParseError, match=r"DTD|absent\.dtd"):
        parse(f"{doctype}<list/>", validate=True)


@pytest.mark.parametrize("options", [{"xinclude": True}, {"validate": "list.dtd"}])
@pytest.mark.parametrize(
    "markup",
    [
        "<!DOCTYPE list [<!ENTITY e SYSTEM 'part.xml'>]><list>&e;</list>",
        "<!DOCTYPE list SYSTEM 'list.dtd'><list><n unit='&uuml;'/></list>",
    ],
)
def test_only_validate_true_reads_external_entities(parse, markup, options):
    with pytest.raises(ParseError, match=r"undefined-entity.*validate=True"):
        parse(markup, **options)


@pytest.mark.parametrize("name", ["absent.xsd", "absent.dtd", "part.txt"])
def test_a_schema_that_cannot_be_used_is_refused(parse, name):
    with pytest.raises(SourceError, match=name):
        parse("<list/>", validate=name)


def test_encodings_and_errors_are_as_in_a_stream(parse):
    head = b"\n<?xml version='1.0' encoding='gb2312'?>"
    document = parse(head + "<a>喆</a>".encode("gbk"), xinclude=True)
    assert (document.root.text, document.root.line, document.encoding) == ("喆", 2, "gbk")
    with pytest.raises(ParseError, match=r"undecodable-byte.*line 2"):
        parse(head + b"<a>\xff</a>", xinclude=True)
    with pytest.raises(ParseError, match="line 1"):
        parse("", xinclude=True)


def test_limits_hold(parse):
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
    with pytest.raises(LimitError, match="expansion"):
        parse(f"<!DOCTYPE a [<!ENTITY e0 'x'>{entities}]><a>&e9;</a>", xinclude=True)
    with pytest.raises(LimitError, match="expansion=1"):
        markup = f"<!DOCTYPE a [<!ENTITY e '{'x' * 999}'>]><a>{'&e;' * 99}</a>"
        parse(markup, xinclude=True, limits=Limits(expansion=1))
    with pytest.raises(LimitError, match="depth"):
        parse("<a>" * 3000 + "</a>" * 3000, xinclude=True)
    with pytest.raises(LimitError, match="buffer="):
        markup = f"<r>{'<a/>' * 999}</r>"
        streamx.scan(markup, {}, parser="xml", xinclude=True, limits=Limits(buffer=999))


def test_the_root_may_be_an_include(parse):
    assert parse(f"<xi:include {XI} href='part.xml'/>", xinclude=True).root.xml == "<n>2</n>"


def test_lines_are_right_past_the_last_that_libxml2_stores(parse):
    markup = "<a>" + "\n" * 70_000 + "<b/>\n\n<c>x\n\n</c><d><e/></d></a>"
    lines = [element.line for element in parse(markup, xinclude=True).select("*")]
    assert lines == [1, 70_001, 70_003, 70_005, 70_005]


def test_nothing_is_fetched_from_a_server(parse):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        with pytest.raises(ParseError, match="Only local files"):
            parse(f"<a {XI}><xi:include href='{url}'/></a>", xinclude=True)
        with pytest.raises(ParseError, match="Only local files"):
            parse(f"<!DOCTYPE a SYSTEM '{url}'><a/>", validate=True)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
