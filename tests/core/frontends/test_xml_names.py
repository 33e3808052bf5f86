"""Expat remembers every name, so the distinct ones come under a limit."""

import pytest

import streamx

SMALL = streamx.Limits(buffer=100_000)


@pytest.mark.parametrize("unit", ["<n{}/>", "<n k{}=''/>", "<n xmlns:p{}='u'/>"])
def test_names_cannot_fill_the_memory(unit):
    page = f"<r>{''.join(map(unit.format, range(1000)))}</r>"
    with pytest.raises(streamx.LimitError, match=r"distinct names.*buffer=100,000"):
        streamx.scan(page, {"r": streamx.on_open(id)}, parser="xml", limits=SMALL)


def test_a_name_counts_once():
    page = "<r>" + "<n k=''/>" * 1000 + "</r>"
    assert len(list(streamx.select(page, "n", parser="xml", limits=SMALL))) == 1000
