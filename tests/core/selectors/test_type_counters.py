"""A stream counts earlier siblings by type, and a page can make up any number of types."""

import pytest

import streamx
from streamx import LimitError, Limits

NAMES = [f"<n-{number}></n-{number}>" for number in range(600)]
SMALL = Limits(buffer=50_000)


def count(page, selector):
    found = []
    streamx.scan(page, {selector: streamx.on_open(found.append)}, limits=SMALL)
    return len(found)


def test_the_counters_come_under_the_buffer_limit():
    page = f"<r>text{''.join(NAMES * 2)}</r>"
    with pytest.raises(LimitError, match=r"-of-type.*buffer=50,000.*Name the element"):
        count(page, ":first-of-type")
    assert count(page, "n-7:nth-of-type(2)") == 1


def test_the_counters_end_with_their_parent():
    assert count("".join(f"<p>x{name}</p>" for name in NAMES), "p > :first-of-type") == 600
