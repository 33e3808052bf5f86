"""A page can make each element match another subset of a set's keys."""

import gc

import streamx


def test_a_handler_set_does_not_remember_every_subset():
    calls = []
    handlers = streamx.HandlerSet({f".k{bit}": lambda _: calls.append(1) for bit in range(12)})
    classes = [[f"k{bit}" for bit in range(12) if subset >> bit & 1] for subset in range(4096)]
    # The block is moved late, after its plan has left the cache.
    page = "<b><div class='k0 k1'>" + "".join(f"<br class='{' '.join(c)}'>" for c in classes)
    streamx.scan(page + "</b>", handlers, window=0)
    assert len(calls) == 12 * 2048 + 2
    assert sum(type(each).__name__ == "Plan" for each in gc.get_objects()) < 3000
