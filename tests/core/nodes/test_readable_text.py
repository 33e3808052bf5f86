"""Rule fields, `--text` and table cells read text as a reader sees it, and read it alike."""

import random

import pytest

import streamx
from streamx import Element, Text
from streamx.handlers import tables
from support.command import output

XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
CASES = [
    ("12 Mill Lane<br/>Leeds", "12 Mill Lane Leeds"),
    ("<p>First</p><p>Sec<b>ond</b></p>", "First Second"),
    ("a<div><span><b>b</b></span></div>c<hr/>d", "a b c d"),
    ("a<ul><li>b</li><li></li><li>c</li></ul>", "a b c"),
    ("<br/>a <br/> <br/>b<br/>", "a b"),
    ("a<script>x</script><style>x</style><template><p>x</p></template><!--x-->b", "ab"),
    ("1,250<sup>3</sup>", "1,250 3"),
    ("1,250<sup><a>3</a></sup><sup>4</sup>5", "1,250 3 4 5"),
    ("<s>9</s>5 <del>9</del><ins>5</ins> <strike>9</strike>5", "9 5 9 5 9 5"),
    ("101<sub>2</sub>", "101 2"),
    ("\uff11<sup>\uff12</sup> \u0661<sup>\u0662</sup>", "\uff11 \uff12 \u0661 \u0662"),
    ("H<sub>2</sub>O, 1<sup>st</sup>, é<sup>2</sup>, $19<sup>.99</sup>", "H2O, 1st, é2, $19.99"),
    ("<b>1</b>2<span>3</span>", "123"),
    ("&#49;<sup>&#50;</sup>", "1 2"),
]


def field(page, rule, **options):
    return streamx.extract(page, {"fields": {"value": rule}}, **options)["value"]


def page_of(content):
    rows = f"<tr><td>plain</td></tr><tr><td>plain</td></tr><tr><td id='it'>{content}</td></tr>"
    return f"<html {XHTML}><body><table>{rows}</table></body></html>"


@pytest.mark.parametrize("parser", ["html", "xhtml", "xml"])
@pytest.mark.parametrize(("content", "text"), CASES)
def test_fields_and_cells_keep_words_and_numbers_apart(content, text, parser):
    page = page_of(content)
    rows = []
    streamx.scan(page, tables(rows.append), parser=parser)
    assert rows[-1].cells == [text]
    assert field(page, "#it", parser=parser) == field(page, "#it ::text", parser=parser) == text


def test_the_command_prints_the_same_text():
    page = "<meta charset=utf-8>" + "".join(f"<main>{content}</main>" for content, _ in CASES)
    assert output("select", "main", "-t", stdin=page).splitlines() == [text for _, text in CASES]


def test_cells_rows_and_the_title_are_separate_words():
    page = "<title>a</title>b<table><tr><th>1<td>2<tr><td>3</table>"
    assert field(page, "html") == "a b 1 2 3"


def test_an_element_s_own_text_is_separated_by_what_stands_in_it():
    assert field("<div>a<br>b<p>x</p>c<i>x</i>d 1<sup>x</sup>2", "div::text") == "a b cd 1 2"


def test_raw_text_gets_a_line_break_where_it_has_none():
    page = "<div> a<br>b<br>\n c <p>d</p></div>"
    assert field(page, {"css": "div", "raw": True}) == " a\nb\n c \nd"
    assert field(page, {"css": "div", "format": {"split": "\n"}}) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    "content",
    ["9<b>500</b>", "<s>9</s> 500", "<s>9</s>&nbsp;500", "9<br>\n500", "9 <sup>500</sup>"],
)
def test_separate_numbers_are_not_read_as_one_with_a_space_in_it(content):
    with pytest.raises(streamx.ExtractError, match=r"9 \| 500"):
        field(f"<p>{content}", {"css": "p", "format": "int"})


def test_a_number_may_have_its_groups_in_plain_elements():
    assert field("<p><b>9</b> <b>500</b>", {"css": "p", "format": "int"}) == 9500


@pytest.mark.parametrize("namespace", ["", 'xmlns="urn:beer"'])
def test_other_xml_vocabularies_do_not_get_html_s_meanings(namespace):
    page = f"<r {namespace}><p>a</p><style>b</style><br/><s>1</s>2<template>c</template></r>"
    assert field(page, "r", parser="xml") == "ab12c"


def test_xhtml_is_known_by_its_namespace_under_any_prefix():
    page = '<r xmlns:h="http://www.w3.org/1999/xhtml">a<h:br/>b<br/>c<h:script>x</h:script></r>'
    assert field(page, "r", parser="xml") == "a bc"


def test_a_table_in_any_vocabulary_is_read_as_html_s():
    rows = []
    page = "<article><table><tr><td><p>a</p><p>1<sup>2</sup></p></td></tr></table></article>"
    streamx.scan(page, tables(rows.append), parser="xml")
    assert rows[0].cells == ["a 1 2"]


def test_only_html_s_template_is_left_out():
    page = "<p>a<template>x</template><svg><template>b</template><style>x</style></svg>"
    paragraph = streamx.parse(page).select_one("p")
    assert paragraph.get_text() == paragraph.readable_text() == field(page, "p") == "ab"


def test_the_texts_of_other_models_stay_as_they_are():
    page = "<p>a<br>b 1<sup>2</sup>"
    paragraph = streamx.parse(page).select_one("p")
    assert paragraph.text == paragraph.get_text() == "ab 12"


def test_readable_text_can_leave_elements_out():
    div = streamx.parse("<div>a<p hidden>b</p>c<nav>d</nav>e</div>").select_one("div")
    assert div.readable_text() == "a\nb\nc\nd\ne"
    assert div.readable_text(include_hidden=False, without=["nav"]) == "ac\ne"
    assert div.readable_text(recursive=False) == "a\nc\ne"
    assert [child.is_hidden for child in div.select("*")] == [True, False]
    with pytest.raises(TypeError, match=r"\['nav'\]"):
        div.readable_text(without="nav")


def plain_reading(node):
    """A mark stands for the edge of a `sup` or `s`."""
    if isinstance(node, Text):
        return node.data
    edge = {"div": " ", "br": " ", "sup": "^", "s": "^"}.get(node.name, "")
    return edge + "".join(map(plain_reading, node.children)) + edge


def random_element(chance, depth):
    children = [
        random_element(chance, depth - 1)
        if depth and chance.random() < 0.5
        else chance.choice(["1", "a", " ", "2 ", " 茶", "3", "\n"])
        for _ in range(chance.randint(0, 4))
    ]
    return Element(chance.choice(["div", "b", "b", "sup", "s"]), {}, children)


def test_random_trees_read_as_a_plain_recursion_reads_them():
    for seed in range(500):
        element = random_element(random.Random(seed), 4)
        expected = ""
        for piece in plain_reading(element).split("^"):
            expected += " " * (expected[-1:].isdigit() and piece[:1].isdigit()) + piece
        assert element.readable_text().split() == expected.split(), seed
        assert element.readable_text(collapse=True) == " ".join(expected.split()), seed


def test_the_parts_of_a_raised_price_can_be_joined():
    rule = {"css": "p", "format": [{"split": {"join": "."}}, "price"]}
    assert field("<p>$19<sup>99</sup>", rule) == 19.99


def test_white_space_is_collapsed_as_python_splits_it():
    chance = random.Random(1)
    for letters in ("ab  \t\n\x0b\x1f\x01!", "aé  \n\xa0\u3000"):
        for _ in range(500):
            text = "".join(chance.choices(letters, k=chance.randint(0, 8)))
            assert Text(text).readable_text(collapse=True) == " ".join(text.split()), text
