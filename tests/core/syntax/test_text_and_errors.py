"""What the tokenizer makes of text, and the parse errors that `on_error` gets."""

import pytest

import streamx
from support import chunks, trees
from support.trees import fragment


def errors_in(source, **options):
    found = []
    streamx.parse(source, on_error=found.append, **options)
    return [(error.code, error.line, error.column) for error in found]


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        (b"a\r\nb\rc\r\r\nd\n\r", "a\nb\nc\n\nd\n\n"),
        (b"a\0b", "ab"),
        (b"<svg>a\0b</svg>", "<svg>a\ufffdb</svg>"),
        (b"<title>a\0\r\n&lt;</title>", "<title>a\ufffd\n&lt;</title>"),
        (b"<i\0 t\0='\0\r\n'>", '<i\ufffd t\ufffd="\ufffd\n"></i\ufffd>'),
        (b"<!--\0\r\n-->", "<!--\ufffd\n-->"),
        (b"<pre>\r\n\r\na</pre>", "<pre>\na</pre>"),
        (b"&CounterClockwiseContourIntegral;&notit;&notin;", "∳¬it;∉"),
        (b"&#65;&#x42&#X43;&#x99;&#0;&#xDFFF;&#99999999999;", "ABC™\ufffd\ufffd\ufffd"),
        (b"&#" + b"0" * 100 + b"65;", "A"),
        (b"&am\0p;&#;&#x;&", "&amp;amp;&amp;#;&amp;#x;&amp;"),
        (b"<a b='&copy=&copy;&copy &copyx'>", '<a b="&amp;copy=©© &amp;copyx"></a>'),
        ("é流😀".encode(), "é流😀"),
        (b"\xe6\xb5a\xf0\x9f\x98\xff\xed\xa0\x80", "\ufffda" + "\ufffd" * 5),
        (b"\xc3</x>\xa9", "\ufffd\ufffd"),
        (b"\xc3\0\xa9", "\ufffd\ufffd"),
        (b"&am</x>p;\r</x>\n", "&amp;amp;\n\n"),
        (b"<script>a</scrip></script\r>b", "<script>a</scrip></script>b"),
        (b"<?t  a\r\nb?><?u>", "<?t a\nb?><?u ?>"),
        (b"a<?unfinished b", "a"),
        (b"a</", "a&lt;/"),
    ],
)
def test_text_is_the_same_wherever_the_input_is_cut(markup, html):
    for pieces in (*chunks.in_two(markup), chunks.bytewise(markup)):
        assert fragment(pieces, encoding="utf-8").html == html, pieces


@pytest.mark.parametrize(
    ("markup", "code", "column"),
    [
        ("<p a=1 a=2>", "duplicate-attribute", 9),
        ("<p a='1'b>", "missing-whitespace-between-attributes", 9),
        ("<p a=>", "missing-attribute-value", 6),
        ("<p a=b'>", "unexpected-character-in-unquoted-attribute-value", 7),
        ("<p / a>", "unexpected-solidus-in-tag", 5),
        ("<p></p a>", "end-tag-with-attributes", 9),
        ("<p a", "eof-in-tag", 5),
        ("a<1", "invalid-first-character-of-tag-name", 3),
        ("</>", "missing-end-tag-name", 3),
        ("&copy ", "missing-semicolon-after-character-reference", 6),
        ("&zzz;", "unknown-named-character-reference", 5),
        ("&#xD800;", "surrogate-character-reference", 9),
        ("😀é\x01", "control-character-in-input-stream", 4),
        ("<!-->", "abrupt-closing-of-empty-comment", 5),
        ("<!--a", "eof-in-comment", 6),
        ("<!a>", "incorrectly-opened-comment", 3),
        ("<![CDATA[a]]>", "cdata-in-html-content", 9),
        ("<svg><![CDATA[a]]></svg>&#0;", "null-character-reference", 29),
        ("<?xml a?>", "disallowed-processing-instruction-target", 6),
        ("<p/>", "non-void-html-element-start-tag-with-trailing-solidus", 1),
        ("ab</div>", "unexpected-end-tag", 3),
        ("ab<td>", "unexpected-start-tag", 3),
        ("<!doctype html>", "unexpected-doctype", 1),
    ],
)
def test_an_error_has_its_code_line_and_column(markup, code, column):
    page = f"<!doctype html>\r\n<body>\r{markup}".encode()
    for pieces in (chunks.whole(page), chunks.bytewise(page)):
        assert errors_in(pieces, encoding="utf-8") == [(code, 3, column)]


def test_a_sound_page_has_no_errors():
    page = "<!DOCTYPE html><title>t</title><ul><li>a<li><br/>&amp;</ul><table><tr><td>b</table><p>c"
    assert errors_in(page) == []


def test_an_error_says_what_and_where():
    found = []
    streamx.parse("<!doctype html>\n<p></span>", on_error=found.append)
    (error,) = found
    assert isinstance(error, streamx.ParseError)
    assert str(error) == "unexpected-end-tag (</span>) at line 2, column 4"


def test_raising_from_on_error_aborts_the_parse_at_that_place():
    def refuse(error):
        raise error

    seen = []
    with pytest.raises(streamx.ParseError, match="duplicate-attribute"):
        streamx.scan("<!doctype html><p>1</p><p a a>2</p>", {"p": seen.append}, on_error=refuse)
    assert [p.text for p in seen] == ["1"]


def test_lines_are_counted_long_after_their_input_is_gone():
    count = 3000
    page = b"<!doctype html>" + (b"<p>" + b"x" * 200 + b"\r\n") * count + b"<hr a a>"
    rules, errors = [], []
    streamx.scan(chunks.of_size(page, 4099), {"hr": rules.append}, on_error=errors.append)
    assert [node.line for node in (*rules, *errors)] == [count + 1, count + 1]


def test_attributes_keep_their_order_and_the_first_of_two_wins():
    link = trees.first(fragment("<a Z=1 b=2 z=3 É=4 c>"), "a")
    assert list(link.attrs.items()) == [("z", "1"), ("b", "2"), ("É", "4"), ("c", "")]
    assert link["z"] == "1"
