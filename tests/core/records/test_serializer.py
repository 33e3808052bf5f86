"""`html` and `inner_html`: the standard's serialisation, which never lets text break out."""

import pytest

import streamx
from streamx import Comment, Element, MarkupError
from support import trees
from support.trees import fragment


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        ("<P ID=a hidden id=b>x", '<p id="a" hidden="">x</p>'),
        ("&lt;&gt;&amp;&quot;'\xa0©", "&lt;&gt;&amp;\"'&nbsp;©"),
        ("<a b='\"<>&\xa0&#39;'>", '<a b="&quot;&lt;&gt;&amp;&nbsp;\'"></a>'),
        ("<br/><img><input></input><wbr>", "<br><img><input><wbr>"),
        ("<script>a<b&&c</script><style>>&</style>", "<script>a<b&&c</script><style>>&</style>"),
        ("<textarea><&</textarea>", "<textarea>&lt;&amp;</textarea>"),
        ("<noscript>&lt;</noscript>", "<noscript>&lt;</noscript>"),
        ("<svg viewbox=a><link/></svg>", '<svg viewBox="a"><link></link></svg>'),
        ("<svg><style>&lt;</style></svg>", "<svg><style>&lt;</style></svg>"),
        ("<template><td>a</template>", "<template><td>a</td></template>"),
        ("<!a><?b c>", "<!--a--><?b c?>"),
        ("<script><!--<script>", "<script><!--<script></script>"),
    ],
)
def test_html_is_the_standards_serialisation(markup, html):
    assert fragment(markup).html == html


def test_inner_html_leaves_out_the_elements_own_tags():
    paragraph, script = fragment("<p id=a>&lt;<b>x</b></p><script>a<b</script>").children
    assert (paragraph.inner_html, script.inner_html) == ("&lt;<b>x</b>", "a<b")
    assert str(paragraph) == paragraph.html == '<p id="a">&lt;<b>x</b></p>'


def test_a_document_is_written_with_its_doctype():
    html = streamx.parse('<!doctype HTML SYSTEM "x"><title>t</title>').html
    assert html == "<!DOCTYPE html><html><head><title>t</title></head><body></body></html>"


@pytest.mark.parametrize(
    "node",
    [
        Element("script", children=["</script><b>"]),
        Element("script", children=["</SCR", "IPT >"]),
        Element("script", children=["<!--<script>"]),
        Element("style", children=["</style>"]),
        Element("xmp", children=["</xmp/"]),
        Element("br", children=["lost"]),
        Comment("a-->b"),
        Comment("a--!>b"),
        Comment(">"),
        streamx.ProcessingInstruction("t", "a>b"),
    ],
    ids=lambda node: f"{node.name} {node.text}",
)
def test_text_that_would_break_out_or_get_lost_raises(node):
    with pytest.raises(MarkupError):
        str(node)


def test_renaming_an_element_cannot_turn_its_text_into_markup():
    paragraph = fragment("<p>&lt;/script>&lt;img>").root
    paragraph.name = "script"
    with pytest.raises(MarkupError, match="<script>"):
        str(paragraph)


def test_unwrapped_script_source_is_escaped():
    assert fragment("<script><img></script>", {"script": streamx.UNWRAP}).html == "&lt;img&gt;"


@pytest.mark.parametrize("name", ["p", "pre", "textarea", "title"])
@pytest.mark.parametrize("text", ["\na", "a\r\nb", "</textarea></title>&amp;", "\xa0\"'"])
def test_written_text_reads_back_the_same(name, text):
    element = Element(name, {"a": text}, [text])
    assert trees.dump(fragment(element.html)) == trees.dump(element)
