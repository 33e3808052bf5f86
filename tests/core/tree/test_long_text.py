"""The window also runs out in the middle of a text, as in a report that is one `<pre>`."""

import pytest

import streamx

LINES = ["word " * 20_000] * 40


def test_unread_text_inside_a_formatting_element_is_not_held():
    page = ["<font><pre>", *LINES, "</pre></font><p>end"]
    found = streamx.select(page, "p", window=1000, limits=streamx.Limits(token=2_000_000))
    assert [p.text for p in found] == ["end"]


@pytest.mark.parametrize("make_source", [list, iter, "".join])
def test_repair_right_after_a_long_text_is_waited_for(make_source):
    page = ["<font><pre><i>start</i>", *LINES, "</font><i>end</i>"]
    found = streamx.select(make_source(page), "pre > font > i", window=1000)
    assert [i.text for i in found] == ["start"]
