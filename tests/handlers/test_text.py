import pytest

import streamx
from streamx.handlers import prune, text
from support import chunks, soup


def text_of(source, **options):
    pieces = []
    streamx.scan(source, text(pieces.append), **options)
    return "".join(pieces)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p> a \n <b>b </b> <i>c</i>d&nbsp;e ", "a b cd\xa0e"),
        ("<h1>a</h1><p>b<p>c</p>d", "a\n\nb\n\nc\n\nd"),
        ("a<div><div>b</div></div>c<div></div>d<hr>e", "a\nb\nc\nd\n\ne"),
        ("<br>a<br> b<br><br><br>c<br>", "a\nb\n\nc"),
        ("<div>a<br></div><div>b</div>", "a\nb"),
        ("a<ul><li>b<li>c<br>d</ul>e", "a\n\n- b\n- c\n  d\n\ne"),
        ("<ol start=9><li>a<li><li>b<li value=2>c<li>d", "9. a\n11. b\n2. c\n3. d"),
        ("<ol><li>a<ul><li>b<li>c</ul><li>d", "1. a\n   - b\n   - c\n2. d"),
        ("<ul><li><ol><li>a<li>b", "- 1. a\n  2. b"),
        ("a<pre>\n b\t<i>c</i>\n\n\n d\n</pre>e", "a\n\n b\tc\n\n\n d\n\ne"),
        ("<ul><li>a<pre>b\n c</pre>", "- a\n\n  b\n   c"),
        ("a<table><tr><th>b <th> c<tr><td><td>d<td></table>e", "a\n\nb\tc\n\td\n\ne"),
        ("<table><caption>a<tr><td><p>b</p><td><div>c</div><tr><td>d", "a\nb\tc\nd"),
        ("<table><tr><td><p>a<p>b</table>", "a\n\nb"),
        ("<table><tr><td>a<td></table><p>b", "a\n\nb"),
        ("<title>x</title>a<script>x</script><style>x</style><template><p>x</template>b", "ab"),
        ("a<div hidden><p>x</div><i style='display:none'>x</i><svg><title>x</svg>b", "ab"),
        ("a<video>x</video><audio>x</audio><canvas>x</canvas>b", "ab"),
        ("10<sup>3</sup> m<sup>2</sup> <s>19</s>9 <sub>४</sub>२", "10 3 m2 19 9 ४ २"),
    ],
)
def test_layout(page, expected):
    assert text_of(page) == expected + "\n"


def test_a_page_without_text_gives_nothing():
    assert text_of("<p> <br><table><td>") == ""


def test_deep_lists_do_not_indent_without_end():
    assert max(map(len, text_of("<ul><li>a" * 200).splitlines())) < 50


def test_text_is_written_before_its_block_ends():
    pieces = []
    streamx.Parser(text(pieces.append)).feed("<div><p>a</p><p>b<i>")
    assert "".join(pieces) == "a\n\nb"


def test_every_word_of_a_malformed_page_comes_in_order():
    for seed, page in soup.pages(0, 100, themes=("blocks", "tables", "formatting")):
        written = text_of(chunks.at_random(page, seed), encoding="utf-8")
        expected = streamx.parse(page, encoding="utf-8").get_text()
        assert "".join(written.replace("- ", "").split()) == "".join(expected.split()), seed


def test_an_empty_table_in_a_cell_does_not_join_its_row_to_the_last():
    assert text_of("<table><tr><td>a<tr><td><table><tr></table><td>b").startswith("a\n")


@pytest.mark.parametrize("dropped", ["<i hidden>x</i>", "<script>x</script>", "<pre>x</pre>"])
def test_an_element_that_a_later_set_drops_does_not_lay_out_what_follows(dropped):
    pieces = []
    streamx.scan(f"<p>{dropped}<b>a  b</b>", [text(pieces.append), prune("i, script, pre")])
    assert "".join(pieces) == "a b\n"
