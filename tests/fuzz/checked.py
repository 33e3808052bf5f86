"""The twin's process: runs each case that it is sent, with every span bounds-checked."""

import inspect
import pickle
import sys
import traceback

import streamx
from fuzz import jobs, twin
from fuzz.case import Case
from streamx.core.base import memory


def _check_span(data, start, end):
    if not 0 <= start <= end <= len(data):
        raise IndexError(f"the span {start}:{end} is not within {len(data)} bytes")


def checking_spans(primitive):
    """Python clamps a slice that is out of bounds, where the primitive's C twin would overrun."""
    names = list(inspect.signature(primitive).parameters)
    if not {"data", "start", "end"} <= set(names):
        return primitive
    data, start, end = map(names.index, ("data", "start", "end"))

    def checked(*arguments):
        _check_span(arguments[data], arguments[start], arguments[end])
        if names[:2] == ["target", "at"]:
            target, at = arguments[:2]
            _check_span(target, at, at + arguments[end] - arguments[start])
        return primitive(*arguments)

    return checked


def _serve():
    assert not streamx.COMPILED
    for name, primitive in inspect.getmembers(memory, inspect.isfunction):
        setattr(memory, name, checking_spans(primitive))
    while sys.stdin.buffer.peek():
        case = Case(pickle.load(sys.stdin.buffer))
        try:
            observed = jobs.observe(case, case.chunked())
        except Exception:
            observed = [traceback.format_exc(-5)]
        twin.send(observed, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
