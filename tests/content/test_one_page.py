"""The evidence within a page."""

import random

import pytest

from streamx import content
from support.articles import chinese, english

_RNG = random.Random(1)
A, B, C, D = (english(_RNG, 30) for _ in range(4))
LONG = english(_RNG, 200)


def lines_of(page, **options):
    return content.read(page, **options).text.split("\n")


def within_text(markup):
    """Return what is left of `markup` between two paragraphs."""
    first, *middle, last = lines_of(f"<h1>Tea</h1><div><p>{A}<p>{B}</p>{markup}<p>{C}<p>{D}</div>")
    assert [first, middle.pop(0), middle.pop(), last] == [A, B, C, D]
    return middle


@pytest.mark.parametrize(
    "rival",
    [
        f"<footer><p>{LONG}</footer>",
        f"<div class=site-sidebar><p>{LONG}</div>",
        f"<div id=userComments><p>{LONG}<p>{LONG}</div>",
        f"<div role=dialog><p>{LONG}</div>",
        f"<div style='display: none'><p>{LONG}</div>",
        f"<div><a href=/x><div><p><b>{LONG}</b></div></a></div>",
        f"<script>{LONG}</script><textarea>{LONG}</textarea>",
    ],
    ids=lambda rival: rival[:24],
)
def test_a_longer_text_loses_if_its_markup_gives_it_away(rival):
    assert lines_of(f"{rival}<h1>Tea</h1><div><p>{A}<p>{B}</div>{rival}") == [A, B]


@pytest.mark.parametrize(
    "wrapper",
    ["form", "div class=with-sidebar", "div class=page-and-sidebar", "div hidden", "noscript"],
)
def test_a_wrapper_of_the_whole_page_hides_nothing(wrapper):
    assert lines_of(f"<body><{wrapper}><h1>Tea</h1><div><p>{A}<p>{B}</div>") == [A, B]


@pytest.mark.parametrize(
    "clutter",
    [
        "<figure><img src=a.png><figcaption>A cup of tea on a table.</figcaption></figure>",
        "<div class=ad-slot>Buy our kettle.</div>",
        "<div class=shareBar><p>Tell your friends.</div>",
        "<aside><blockquote>Tea is good.</blockquote></aside>",
        "<p>Read more: <a href=/x>Why is the price of tea rising?</a></p>",
        "<p>相关阅读\uff1a<a href=/x>今年春茶价格为何上涨</a></p>",
        "<p><a href=/x>The ten best kettles of the year</a></p>",
        "<p hidden>Thank you.</p><button>Load the rest</button>",
    ],
)
def test_clutter_within_the_text_is_left_out(clutter):
    assert within_text(clutter) == []


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("<h2>Brewing</h2><ul><li>Boil<li>Pour</ul>", ["Brewing", "Boil", "Pour"]),
        ("<p>One<br>Two", ["One", "Two"]),
        ("<p>&nbsp;</p><pre>\n\n i\n j </pre>", [" i", " j"]),
        ("<p><b>Gr</b>een <i>tea</i> <i>leaf</i>,\n  dried", ["Green tea leaf, dried"]),
        ("<p><ruby>茶<rp>(<rt>chá<rp>)</ruby>叶", ["茶叶"]),
        ("<pre>if x:\n  <span class=comment># why</span></pre>", ["if x:", "  # why"]),
        ("<table><tr><td class=author>Lu<br>Yu<td><td>760</table>", ["Lu Yu\t\t760"]),
        ("<p><span class=author>Lu Yu</span> wrote it.", ["Lu Yu wrote it."]),
        ("<div class=social-embed><blockquote><p>Tea!</blockquote></div>", ["Tea!"]),
        ("<p><a href=/x>https://example.com/tea/list</a>", ["https://example.com/tea/list"]),
        ("<div><h2 id=cookies><a href=#cookies>Cookies</a></h2></div>", ["Cookies"]),
        ("<section><section id=comments><p>Use a hash.</section></section>", ["Use a hash."]),
    ],
)
def test_the_parts_of_a_text_stay(markup, lines):
    assert within_text(markup) == lines


def test_a_page_of_nothing_but_comments_gives_them():
    posts = "".join(f"<div class=comment><p>{text}</div>" for text in (A, B, C, D))
    assert lines_of(f"<h1>Which tea?</h1><div>{posts}</div>") == [A, B, C, D]


def test_an_opening_beside_the_rest_of_the_text_stays():
    assert lines_of(f"<div><p>{A}<div><p>{LONG}</div></div>") == [A, LONG]
    assert lines_of(f"<div>{A}<div>{B}<div>{LONG}<div>The end.") == [A, B, LONG, "The end."]


def test_sections_at_several_depths_are_one_text():
    page = f"<main><p>{A}<section><h2>Two</h2><p>{B}<section><p>{C}<p>{D}</main><p>Imprint"
    assert lines_of(page) == [A, "Two", B, C, D]


def test_the_next_article_on_the_page_is_another_text():
    page = f"<title>Tea</title><article><h1>Tea</h1><p>{A}<p>{B}</article><article><p>{C}</article>"
    assert lines_of(page) == [A, B]


def test_teasers_and_further_reading_after_the_text_are_left_out():
    teaser = f"<section><h3><a href=/x>The ten best kettles of the year</a></h3><p>{D}</section>"
    links = "<h3>More</h3><ul>" + "<li>Read about <a href=/x>the best kettles</a> today."
    for after in (3 * teaser, links):
        assert lines_of(f"<div><p>{A}<p>{B}<p>{C}<p>{LONG}</p>{after}</div>") == [A, B, C, LONG]


@pytest.mark.parametrize("verses", [["The kettle sings", "of rain", "on tin"], ["床前", "明月光"]])
def test_a_page_of_short_lines_is_read(verses):
    page = f"<nav><a href=/>Home</a></nav><h1>Poem</h1><div>{'<br>'.join(verses)}</div>"
    assert lines_of(page) == verses


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_prose_outweighs_as_many_letters_of_english(encoding):
    text = chinese(random.Random(2), 40)
    page = f"<meta charset={encoding}><article>\u3000\u3000{text}</article><div>{A[:90]}</div>"
    assert lines_of(page.encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Green tea in spring | Daily</title>", "Green tea in spring"),
        ("<title>Tea - a history of it - Daily</title>", "Tea - a history of it"),
        ("<title>Tea - The Daily Kettle</title><h1>Tea</h1>", "Tea"),
        ("<title>Daily: Green tea</title><h1>Daily</h1><h2>Green tea</h2>", "Green tea"),
        ("<title>春茶价格上涨_财经_新闻网</title>", "春茶价格上涨"),
        ("<title>Well-known teas</title>", "Well-known teas"),
        ("<title>x</title><meta property=og:title content='Green  tea'>", "Green tea"),
        ("<h1>Green<br>tea</h1>", "Green tea"),
        ("<svg><title>Logo</title></svg>", ""),
    ],
)
def test_the_title_is_without_the_name_of_the_site(head, title):
    assert content.read(f"{head}<div><p>{A}</div>") == content.Content(title, A)


@pytest.mark.parametrize("page", ["", "<p>", "<!-- x -->", "<frameset><frame>", "<h1> </h1>"])
def test_a_page_without_text_has_empty_content(page):
    assert content.read(page) == content.Content("", "")


def test_the_options_of_parse_are_passed_on():
    assert lines_of(f"{A}<p>{B}", fragment="div") == [A, B]
    assert lines_of(f"<doc><?x y?><p><![CDATA[{A}]]></p></doc>", parser="xml") == [A]


def test_depth_is_no_limit():
    assert lines_of(f"<p>{A}</p>" + "<div>" * 3000 + B) == [A, B]
