"""Uncompiled, an interrupt can come at any line."""

import itertools
import sys

import pytest

import streamx

PAGE = b"<table><tr><td><b><p class=k>one</b><n-1>two</table><ul><li>y"


@pytest.mark.skipif(streamx.COMPILED, reason="compiled code is interrupted only between batches")
def test_ctrl_c_at_any_line_reaches_the_caller():
    def run(interrupt_at):
        steps = itertools.count()

        def trace(frame, event, argument):
            if next(steps) == interrupt_at:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            streamx.scan(PAGE, {"p, td": [].append, "b": streamx.UNWRAP})
        finally:
            sys.settrace(None)
        return next(steps)

    run(-1)
    for step in range(0, run(-1), 53):
        with pytest.raises(KeyboardInterrupt):
            run(step)
