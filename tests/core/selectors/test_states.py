"""The pseudo-classes that HTML defines by attributes. Each `id=y` matches, and nothing else."""

import pytest

import streamx

CASES = [
    (":checked", "<select><option disabled><optgroup><option id=y><option></optgroup><option>"),
    (":checked", "<select><optgroup disabled><div><option></div></optgroup><option id=y>"),
    (":checked", "<select><option><option selected><optgroup><option id=y selected><option>"),
    (":checked", "<select multiple><option><option id=y selected><option id=y selected>"),
    (":checked", "<select size=4><option></select><select size=1><option id=y></select><option>"),
    (":checked", "<input type=radio checked id=y><svg><input type=radio checked>"),
    (
        ":disabled",
        "<select disabled id=y><optgroup id=y><option id=y></select><svg><input disabled>",
    ),
    (":disabled", "<select><optgroup disabled id=y><div><option id=y></div></optgroup><option>"),
    (":disabled", "<fieldset disabled id=y><select id=y><option id=y></select><svg><input>"),
    (":checked", "<datalist><select><option id=y><option>"),
    (":enabled", "<input id=y><math><option>"),
    (":required", "<input required id=y><input type=hidden required><svg><select required>"),
    (":optional", "<input id=y><input required><math><textarea>"),
    (":link", "<a href id=y></a><a xlink:href=u></a><svg><a xlink:href=u id=y></a><area href>"),
    (":lang(en)", "<p xml:lang=en></p><math lang=en></math><p lang=en xml:lang=fr id=y>"),
    (":lang(en)", "<svg lang=fr xml:lang=en id=y><g id=y /><g lang=en xml:lang=fr>"),
]


@pytest.mark.parametrize(("selector", "page"), CASES)
def test_a_state_is_the_browsers(selector, page):
    document = streamx.parse(page)
    expected = [element.html for element in document.select("#y")]
    assert [element.html for element in document.select(selector)] == expected
    assert [element.html for element in streamx.select(page, selector)] == expected


def test_xml_lang_counts_in_xhtml():
    page = '<p xmlns="http://www.w3.org/1999/xhtml" xml:lang="en"><b/></p>'
    assert [found.name for found in streamx.select(page, ":lang(en)", parser="xml")] == ["p", "b"]


@pytest.mark.parametrize(
    ("start", "unit", "count"),
    [
        ("<select multiple>", "<option>a", 0),
        ("<select multiple><option selected>", "<option>a", 1),
        ("<select multiple>", "<optgroup><option selected>a<option>b", 2000),
        ("<select size=4>", "<optgroup><option>a", 0),
        ("<select>", "<option selected>a", 1),
        ("<select>", "<optgroup><option selected>a<option>b", 1),
    ],
)
def test_checked_holds_no_options_that_cannot_change_the_answer(start, unit, count):
    limits = streamx.Limits(buffer=50_000)
    found = streamx.select([start, *[unit] * 2000], "option:checked", window=100, limits=limits)
    assert len(list(found)) == count
