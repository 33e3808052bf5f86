"""A `select` mirrors its chosen option in each `selectedcontent` that is not disabled."""

import pytest

import streamx

MIRROR = "<selectedcontent></selectedcontent>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"{MIRROR}{MIRROR}<option>a", ["a", "a"]),
        (f"{MIRROR}<option>a</option>{MIRROR}<option selected>b</option>{MIRROR}", ["b", "b", "b"]),
        (f"<option>a{MIRROR}</option>{MIRROR}", ["", "a", ""]),
        (f"<option>a</option><selectedcontent>{MIRROR}", ["a", ""]),
        (f"<optgroup disabled><div><option>a</div></optgroup><option>b</option>{MIRROR}", ["b"]),
    ],
)
def test_each_enabled_selectedcontent_has_the_chosen_option(content, expected):
    page = f"<select>{content}"
    assert [found.text for found in streamx.parse(page).select("selectedcontent")] == expected
    assert [found.text for found in streamx.select(page, "selectedcontent")] == expected


@pytest.mark.parametrize(
    "page",
    [
        f"<select>{MIRROR}<option><template>" * 40,
        "<select><option><template>" * 2000,
        f"<select>{MIRROR * 2000}<option>{'<br>' * 2000}",
    ],
    ids=["doubling", "nested", "many"],
)
def test_copies_of_options_count_as_expansion(page):
    with pytest.raises(streamx.LimitError, match="expansion"):
        streamx.parse(page, limits=streamx.Limits(expansion=2))
