"""A sample of `make browser`, and proof that each excuse is needed and none covers too much."""

import pytest

import streamx
from browser import chromium, comparison, editing, pages
from browser.departures import BY_CHROMIUM, BY_STREAMX
from support import sized

pytestmark = pytest.mark.skipif(chromium.PROGRAM is None, reason=chromium.ABSENT)


@pytest.fixture(scope="module")
def browser():
    with chromium.started() as browser:
        yield browser


def test_malformed_pages_read_as_in_chromium(browser):
    kinds, unexplained = comparison.compare(browser, pages.generated(sized(2000, 800)), 500)
    assert unexplained == []
    assert kinds[comparison.SAME] > kinds.total() * 0.97


def test_edited_pages_read_as_their_serialisation(browser):
    count, differing = editing.differences(browser, 300)
    assert count > 200
    assert differing == []


def test_real_pages_read_as_in_chromium(browser):
    sample = list(pages.real("served", sized(20, 130)))
    kinds, unexplained = comparison.compare(browser, sample, 5)
    assert [(page.name, parts) for page, parts in unexplained] == []
    assert kinds[comparison.SAME] > 0


@pytest.mark.parametrize("departure", [*BY_CHROMIUM, *BY_STREAMX], ids=lambda kind: kind.name)
def test_each_kind_of_difference_explains_its_example(browser, departure):
    page = pages.Page("example", departure.example.encode(), selectors=(departure.selector or "*",))
    kinds, _ = comparison.compare(browser, [page], 1)
    assert set(kinds) <= {departure.name, comparison.SAME}
    if comparison.SAME in kinds:
        pytest.skip(f"Chromium {browser.version} agrees on this example")


@pytest.mark.parametrize("markup", [b"<p>one", b"<li><search><li>one"])
def test_a_planted_fault_is_unexplained_also_beside_a_known_difference(
    browser, monkeypatch, markup
):
    parse = streamx.parse
    monkeypatch.setattr(streamx, "parse", lambda data, **options: parse(data + b"!", **options))
    kinds, _ = comparison.compare(browser, [pages.Page("planted", markup)], 1)
    assert kinds == {comparison.UNEXPLAINED: 1}
