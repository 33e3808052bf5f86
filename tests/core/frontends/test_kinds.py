"""With no `parser=`, each kind of file is read by its own rules."""

import gzip
import io
import pickle
import random

import pytest

import streamx
from streamx import content, handlers

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
ROOT = '<html xmlns="http://www.w3.org/1999/xhtml">'
HEAD = '<head><title>One</title><script src="r.js"/></head>'
BODY = '<body><h1><a id="p8"/>One</h1><p>The kettle was on,<br/>and nobody&nbsp;came.</p></body>'
CHAPTER = f"{DECLARATION}<!DOCTYPE html>{ROOT}{HEAD}{BODY}</html>"
PLAIN = f"{ROOT}<head><title>One</title></head><body><p>a<br/>b</p></body></html>"
PAPER = (
    '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96)//EN" "JATS.dtd">\n'
    "<article><source>J Tea</source></article>"
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>Cup</title></svg>'
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1"

XML = [
    CHAPTER,
    CHAPTER.removeprefix(DECLARATION),
    CHAPTER.replace(ROOT, "<html>"),
    DECLARATION + PLAIN,
    f'<!DOCTYPE html [<!ENTITY me "Ada">]>{ROOT}<body>&me;</body></html>',
    f"{ROOT}<body><p><![CDATA[1 < 2]]></p></body></html>",
    PAPER,
    SVG,
    '<article xmlns:xlink="http://www.w3.org/1999/xlink"><source>J Tea</source></article>',
    '<article article-type="review"><title/><source>J Tea</source></article>',
    f'<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "x.dtd"><html>{HEAD}{BODY}</html>',
    f'{ROOT}<body><br/><a title="a>br b"/><p>x</p></body></html>',
    f"{ROOT}<head><script>//<![CDATA[\n//]]></script></head><body><![CDATA[a]]></body></html>",
    '<gpx version="1.1"><trk><name>Walk</name></trk></gpx>',
    '<opml version="2.0"><head><title>Feeds</title></head><body><outline/></body></opml>',
    '<project xmlns="http://maven.apache.org/POM/4.0.0"><name>x</name></project>',
    '<s:Envelope xmlns:s="urn:soap"><s:Body/></s:Envelope>',
    f"\n\n{DECLARATION}<!-- <html> --><table><row/></table>",
    f"<!-- {'licence ' * 2000} --><rss><link>u</link></rss>",
    f'{DECLARATION}<!DOCTYPE r [<!ENTITY e "<html>">]><r/>',
]
HTML = [
    "",
    "text",
    "Note: café <b>now</b>",
    "Note: one\nAlso: <b>two</b>",
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "x.dtd"><html><p>a<br/></p></html>',
    "<n>two</n>",
    "<article><source>a</article>",
    "<svg><title>Cup</title></svg>",
    SVG + "<p>and a page",
    '<div xmlns="http://www.w3.org/1999/xhtml"><p>a</p></div>',
    '<div xmlns:v="http://rdf.data-vocabulary.org/#"><p>a</p></div>',
    '<?xml encoding="utf-8"?><ul><li>PHP</li></ul>',
    '<?xml:namespace prefix="o"?><o:p>Word</o:p>',
    PLAIN,
    PLAIN.replace("<p>", "<svg><title/><path/></svg><script>$('<div/>')</script><p>"),
    '<!DOCTYPE html><html><head><script src="r.js"/></head></html>',
    f"{DECLARATION}<html><p>a</p></html>",
    f"{DECLARATION}<div><p>R&D<br>lab",
    f"{DECLARATION}{ROOT}<body><p>R&D<br>lab<p>two",
    f"{DECLARATION}{ROOT}<body><o:p>no such prefix</o:p></body></html>",
    f'{DECLARATION}{ROOT}<body><a href="?a&b;">no such entity</a></body></html>',
    f"{DECLARATION}{ROOT}<head><script/><script>a()</script></head><body>R&D",
    f"{DECLARATION}{PLAIN}<script>added by the host</script>",
    f"{DECLARATION}{ROOT}<body>{'<p>sound</p>' * 2000}<br></body></html>",
]


def is_xml(document):
    return "XML" in repr(document)


def cut(data, chance):
    at = 0
    while at < len(data):
        size = chance.choice([1, 1, 2, 7, 300])
        yield data[at : at + size]
        at += size


@pytest.mark.parametrize("markup", XML + HTML, ids=lambda markup: markup[-40:])
def test_the_kind_is_the_same_in_any_form_and_however_it_is_cut(markup):
    expected = streamx.parse(markup)
    assert is_xml(expected) == (markup in XML)
    if markup in HTML:
        assert expected.html == streamx.parse(markup, parser="html").html
    chance = random.Random(markup)
    for data in (markup, *map(markup.encode, ["utf-8", "utf-8-sig", "utf-16"])):
        lent = data if isinstance(data, str) else memoryview(data)
        for source in (data, cut(data, chance), cut(lent, chance)):
            assert streamx.parse(source).html == expected.html


def test_a_buffer_may_be_used_again_while_the_kind_is_open():
    parser = streamx.Parser(keep_tree=True)
    buffer = bytearray(1)
    for buffer[0] in CHAPTER.encode():
        parser.feed(buffer)
    assert parser.close().html == streamx.parse(CHAPTER).html


@pytest.mark.parametrize(
    "start", ["<!DOCTYPE html><html lang=en><b>a</b>", "text <b>a</b>", f"{DECLARATION}<r><b>a</b>"]
)
def test_handlers_do_not_wait_once_the_first_tag_has_decided(start):
    seen = []
    handlers = {".startDocument": lambda: seen.append("start"), "b": lambda b: seen.append(b.text)}
    streamx.Parser(handlers).feed(start.encode())
    assert seen == ["start", "a"]


@pytest.mark.parametrize(
    ("name", "content_type", "markup", "expected"),
    [
        ("a.XML.gz", None, "<list/>", True),
        ("a.svg", None, "<svg/>", True),
        ("a.xhtml", None, PLAIN, True),
        ("a.html", None, CHAPTER, True),
        ("a.html", None, SVG, False),
        ("a.xhtml", None, f"{DECLARATION}{ROOT}<p>R&D<br>", False),
        ("a.xml", None, "<!doctype html><title>Not found</title>", False),
        ("a.xml", "text/html", "<title>U</title><p>a<br>b", False),
        ("a.xml", "text/plain", "<list/>", True),
        ("a.html", "application/xml", "<list/>", True),
        ("a.html", "Application/XHTML+XML; charset=utf-8", PLAIN, True),
        ("a.xhtml", "text/html", CHAPTER, False),
        ("feed.php", "text/html", f"{DECLARATION}<rss><link>u</link></rss>", True),
    ],
)
def test_the_type_comes_before_the_suffix(tmp_path, name, content_type, markup, expected):
    path = tmp_path / name
    path.write_bytes(gzip.compress(markup.encode()) if name.endswith(".gz") else markup.encode())
    assert is_xml(streamx.parse(path, content_type=content_type)) == expected
    with path.open("rb") as file:
        assert is_xml(streamx.parse(file, content_type=content_type)) == expected


@pytest.mark.parametrize("name", ["ch.xhtml", "ch.html"])
def test_malformed_xml_is_an_error_where_html_would_lose_content(tmp_path, name):
    with pytest.raises(streamx.ParseError, match="mismatched-tag"):
        streamx.parse(PAPER.replace("J Tea", "<br>"))
    path = tmp_path / name
    path.write_text(broken := CHAPTER.replace("kettle", "<br>"))
    with pytest.raises(streamx.ParseError, match="parser='html'"):
        streamx.rewrite(path, {"script": streamx.DROP}, path)
    assert path.read_text() == broken


def test_past_the_trial_a_page_is_xhtml_only_if_html_would_lose_content():
    limits = streamx.Limits(buffer=1 << 18)
    rows = f"<p>{'a' * 1000}</p>" * 300
    soup = f"{DECLARATION}{ROOT}<body><a id='1'/>{rows}<p>R&D<br></body></html>"
    sound = f"{DECLARATION}{ROOT}{HEAD}<body>{rows}<p/></body></html>"
    for page in (soup, sound):
        for source in (page, io.BytesIO(page.encode())):
            assert sum(1 for _ in streamx.select(source, "p", limits=limits)) == 301


@pytest.mark.parametrize(
    "doctype", ["", "<!DOCTYPE html>", '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "x.dtd">']
)
def test_xhtml_has_the_entities_of_html(doctype):
    page = f'{DECLARATION}{doctype}{ROOT}<p title="&eacute;">&nbsp;&LT;</p></html>'
    document = streamx.parse(page)
    assert is_xml(document)
    assert (document.find("p")["title"], document.text) == ("é", "\xa0<")


def test_in_xhtml_the_elements_of_html_behave_as_such():
    page = f"""{DECLARATION}{ROOT}<head><title>Teas</title><base href="https://a.example/t/"/>
        <script/><style>p > a {{}}</style></head><body><template><p>inert</p></template>
        <p>Green tea is steamed,<br/>and <a href="b">black</a> is not.<script>x()</script><svg
        xmlns="http://www.w3.org/2000/svg"><style>g {{}}</style></svg></p>
        <table><tr><th>Tea</th><th>Price</th></tr><tr><td>Sencha</td><td/></tr></table></body></html>"""
    document = streamx.parse(page)
    assert is_xml(document)
    for tree in (document, pickle.loads(pickle.dumps(document))):
        assert [p.get_text()[-8:] for p in tree.select("p")] == [" is not."]
    rows = []
    streamx.scan(page, handlers.tables(rows.append))
    assert [row.cells for row in rows] == [["Tea", "Price"], ["Sencha", ""]]
    as_html = page.replace("<script/>", "").replace("<td/>", "<td>")
    assert content.read(page) == content.read(as_html, parser="html")
    rules = {"fields": {"p": "p", "link": {"css": "a::attr(href)", "format": "url"}}}
    record = streamx.extract(page, rules)
    assert record == streamx.extract(as_html, rules, parser="html")
    assert record["link"] == "https://a.example/t/b"


@pytest.mark.parametrize(
    ("name", "markup", "expected"),
    [
        ("memory.tmx", "<tmx><title/><link>u</link></tmx>", True),
        ("export", "<items><item><![CDATA[a]]></item></items>", True),
        ("export", "<items><item>R&D</items>", False),
        ("export.html", "<items><item/></items>", False),
        ("part.txt", "<div><p>a</p></div>", False),
    ],
)
def test_a_well_formed_file_whose_root_is_not_of_html_is_xml(tmp_path, name, markup, expected):
    (tmp_path / name).write_text(markup)
    assert is_xml(streamx.parse(tmp_path / name)) == expected


def test_a_pdf_with_no_line_break_after_its_version_is_refused():
    with pytest.raises(streamx.SourceError, match="a PDF file"):
        streamx.parse(b"%PDF-1.7%\xe2\xe3\xcf\xd3\r1 0 obj<</A 1>>")


def test_a_soft_line_break_in_mhtml_may_be_padded():
    head = b"MIME-Version: 1.0\nContent-Type: text/html\n"
    data = head + b"Content-Transfer-Encoding: quoted-printable\n\n<p>o= \t\r\nn=\ne =3D 1= \n</p>"
    for at in range(1, len(data)):
        chunks = iter([data[:at], data[at:]])
        records = streamx.extract_many([chunks], {"fields": {"p": "p"}}, jobs=1)
        assert list(records) == [{"p": "one = 1"}], at


def test_xhtml_is_written_back_so_that_xml_and_html_read_it_alike():
    epub = ROOT.replace(">", ' xmlns:epub="http://www.idpf.org/2007/ops">')
    body = '<body><style>p > a {}</style><a epub:type="pagebreak"/><br/>&nbsp;<b>a</b></body>'
    page = f"{DECLARATION}{epub}{body}</html>"
    edits = {
        "b": lambda b: streamx.Element("p", None, [streamx.Element("br"), streamx.Element("i")])
    }
    written = streamx.rewrite(page, edits, normalize=True)
    assert written == (
        f'{DECLARATION}{epub}<body><style>p > a {{}}</style><a epub:type="pagebreak"></a><br/>\xa0'
        "<p><br/><i></i></p></body></html>"
    )
    assert (
        streamx.rewrite(written, None, normalize=True) == written == streamx.parse(page, edits).html
    )
    assert streamx.parse(page).to_lxml().tag == "{http://www.w3.org/1999/xhtml}html"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (PNG, "PNG"),
        (b"\xff\xd8\xff\xe1\0\x10<?xpacket?>", "JPEG"),
        (b"%PDF-1.7\n1 0 obj <</Type /Catalog>>", "PDF"),
        (gzip.compress(b"<p>a"), "gzip"),
        (b"\x7fELF\2\1\1" + bytes(9) + b"\3\0>\0\1", "binary"),
        (b"SQLite format 3" + bytes(2000), "binary"),
        (random.Random(1).randbytes(5000), "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_binary_file_is_refused(data, name):
    for source in (data, cut(data, random.Random(1))):
        with pytest.raises(streamx.SourceError, match=f"{name}.*parser='html'"):
            streamx.parse(source)
    assert streamx.parse(data, parser="html").root.name == "html"


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (b"<p>tea</p>" + bytes(range(32)) * 9, None),
        (b"a\0b <p>tea</p>", None),
        (bytes(100) + b"<p>tea</p>", None),
        (b"GIF89a is a format <p>tea</p>", None),
        ("Чай и кофе <p>tea</p>".encode("utf-16"), None),
        ("Чай и кофе <p>tea</p>".encode("utf-16be"), "utf-16be"),
    ],
)
def test_stray_bytes_and_utf_16_are_not_binary(data, encoding):
    assert streamx.parse(data, encoding=encoding).find("p").text == "tea"
