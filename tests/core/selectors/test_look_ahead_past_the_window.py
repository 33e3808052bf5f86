"""A repair in what a selector has not reached does not make it start again."""

import pytest

import streamx
from support import steps


@steps.counted
def test_misnested_blocks_inside_an_element_that_a_selector_waits_for():
    def run(count):
        page = "<div>" + "<b><p>x</b></p>" * count + "<u>"
        assert len(list(streamx.select(page, "div:has(u)", window=50))) == 1

    steps.assert_linear(run, 30)


@pytest.mark.parametrize("repair", ["<body k{}=v>", "<a>{}</a>"])
def test_repairs_that_do_make_it_start_again_count_towards_expansion(repair):
    page = "<div><a>" + "<div>" * 300 + "<br>" * 3000 + "".join(map(repair.format, range(30)))
    with pytest.raises(streamx.LimitError, match="expansion="):
        limits = streamx.Limits(expansion=1)
        list(streamx.select(iter([page]), "div:has(u)", window=50, limits=limits))
