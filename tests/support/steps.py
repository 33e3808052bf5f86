"""Counting the work of the uncompiled package, so that growth is tested with no clock."""

import itertools
import sys

import pytest

import streamx

counted = pytest.mark.skipif(streamx.COMPILED, reason="counts the lines that Python runs")


def count(run, *arguments):
    counter = itertools.count()

    def trace(frame, event, argument):
        next(counter)
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        run(*arguments)
    finally:
        sys.settrace(previous)
    return next(counter)


def assert_linear(run, size=100):
    """Doubling the size again must add twice the steps. A square would add four times as many."""
    run(size)  # Fills the caches.
    small, middle, large = (count(run, size * factor) for factor in (1, 2, 4))
    assert (large - middle) / (middle - small) < 2.2
