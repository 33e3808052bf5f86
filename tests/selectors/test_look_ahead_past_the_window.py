"""A repair in what a selector has not reached does not make it start again."""

import streamx
from support import steps


@steps.counted
def test_misnested_blocks_inside_an_element_that_a_selector_waits_for():
    def run(count):
        page = "<div>" + "<b><p>x</b></p>" * count + "<u>"
        assert len(list(streamx.select(page, "div:has(u)", window=50))) == 1

    steps.assert_linear(run, 30)
