"""Well-nested markup bypasses the tree rules. No answer may show it."""

import random

import pytest

import streamx
from streamx import DROP, UNWRAP, on_open
from streamx.core.syntax.names import NAMES
from support import edits, nested

PAGES = 600 if streamx.COMPILED else 40
OPTIONS = {"encoding": "utf-8", "parser": "html"}
BY_THE_RULES = {"on_error": lambda error: None}  # Only the tree rules report errors.
SEES_ALL = {"blink + blink": DROP}  # To count siblings, every element needs a record.


def place_of(element):
    names = []
    while isinstance(element, streamx.Element):
        names.append((element.namespace, element.name))
        element = element.parent
    return names


def outline(document):
    return document.html, [(type(node), node.line) for node in document.descendants]


def assert_same_matches(page, selector, **options):
    def described(element):
        return element.html, element.line, place_of(element)

    document = streamx.parse(page, **OPTIONS, **options, **BY_THE_RULES)
    assert outline(streamx.parse(page, **OPTIONS, **options)) == outline(document), page
    wanted = [described(each) for each in document.select(selector)]
    found = [described(each) for each in streamx.select(page, selector, **OPTIONS, **options)]
    assert found == wanted, (page, selector)


def check_matches(seed):
    page = nested.page(seed)
    chance = random.Random(seed)
    options = chance.choice([{}, {}, {"fragment": "div"}, {"scripting": True}])
    assert_same_matches(page, chance.choice(["var", "b var", ".ad", "[title], td", "a"]), **options)
    links = streamx.parse(page, **OPTIONS, **options).values("a::attr(href)")
    assert list(streamx.values(page, "a::attr(href)", **OPTIONS, **options)) == links, page


def html_of(markup):
    return streamx.parse(markup.encode(), **OPTIONS).html


def rename_to(name):
    def rename(element):
        element.name = name

    return on_open(rename)


EDITS = [
    *[DROP, DROP, UNWRAP, UNWRAP, streamx.edit_attrs(set={"rel": "x"})],
    *[rename_to("p"), rename_to("textarea"), on_open(lambda element: "<new"), lambda node: node],
]
ATTRIBUTE_EDITS = [
    streamx.edit_attrs(set={"rel": "x"}),
    streamx.edit_attrs(["href"], set={"id": "é"}),
]


def check_rewrite(seed):
    page = nested.page(seed)
    chance = random.Random(seed)
    keys = ["var", "script", "a", "b", "div", "p", "li", "td", "tr", "svg", "g", ".ad", "[title]"]
    choices = chance.choice([EDITS, EDITS, ATTRIBUTE_EDITS])
    handlers = {key: chance.choice(choices) for key in chance.sample(keys, chance.randint(1, 3))}

    def rewritten(source, handlers, **options):
        try:
            return streamx.rewrite(source, handlers, **OPTIONS, **options)
        except (streamx.MarkupError, streamx.LateRepairError):
            return "refused"

    written = rewritten(page, handlers)
    assert written == rewritten(page, [handlers, SEES_ALL]), (seed, page, handlers)
    by_the_rules = rewritten(page, handlers, **BY_THE_RULES)
    assert written == by_the_rules or html_of(written) == html_of(by_the_rules), seed
    size = chance.randint(5, 200)
    chunks = [page[at : at + size] for at in range(0, len(page), size)]
    assert rewritten(iter(chunks), handlers) == rewritten(iter(chunks), [handlers, SEES_ALL]), seed


def check_edited_tree(seed):
    edits.check_rewrite(nested.page(seed), seed)


@pytest.mark.parametrize("check", [check_matches, check_rewrite, check_edited_tree])
def test_generated_pages(check):
    for seed in range(PAGES):
        check(seed)


@pytest.mark.parametrize("around", ["", "<p><b>", "<li><span>", "<table><tr><td>", "<svg>"])
def test_each_element_inside_each_other(around):
    pairs = [(outer, inner) for outer in NAMES[1:] for inner in NAMES[1:]]
    for outer, inner in random.Random(around).sample(pairs, 4 * PAGES):
        page = f"<body>{around}<i></i><{outer}><{inner}>x</{inner}><var></var></{outer}>y<var>"
        assert_same_matches(page, "var")


def test_reporting_errors_does_not_change_what_is_written():
    written = streamx.rewrite("<p>a<u><h2 />b", {"p": DROP}, **BY_THE_RULES)
    assert streamx.parse(written).select_one("h2").html == "<h2><u>b</u></h2>"


def test_source_is_kept_for_a_table_whose_stray_element_is_unwrapped():
    page = f"<table id=kept><a>{'<i>stray</i>' * 30}</a><tr><td>{'<br>' * 30}</table>"
    written = streamx.rewrite(iter(page), {"a": UNWRAP})
    assert written == streamx.rewrite(page, {"a": UNWRAP})
    assert "<table id=kept>" in written


def test_an_item_closes_only_one_of_two_nested_items():
    assert_same_matches("<li><form><li><pre></form></pre><li><var>", "var")


@pytest.mark.parametrize("page", ["<svg>\0a</svg>", "<body><p><svg>a\0</svg>"])
def test_a_nul_that_leaves_svg_stays_a_replacement_character(page):
    assert "\ufffd" in streamx.parse(streamx.rewrite(page, {"svg": UNWRAP})).text


def test_a_nul_inside_a_text_is_copied_wherever_a_chunk_ends():
    page = "<b>tea\0cake</b>"
    assert streamx.rewrite(iter(page), {"b": rename_to("i")}) == "<i>tea\0cake</i>"


def test_white_space_in_a_stray_element_reopens_formatting():
    assert_same_matches("<li><a></li><table><li> </li>", "a")


@pytest.mark.parametrize(
    ("page", "limits"),
    [
        ("<body><br>" + "<div>" * 9 + "</div>" * 9, streamx.Limits(depth=10)),
        (f"<body><br><p title={'x' * 200}></p>", streamx.Limits(token=100)),
        (f"<body><br><!--{'x' * 200}--><br>", streamx.Limits(token=100)),
    ],
)
def test_limits_hold_in_what_is_skipped(page, limits):
    with pytest.raises(streamx.LimitError):
        streamx.scan(page, {"var": DROP}, limits=limits)
