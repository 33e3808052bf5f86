"""However a parse ends, it leaves nothing behind."""

import contextlib
import gc
import itertools
import signal
import sys
import tracemalloc
import weakref

import pytest

import streamx
from streamx import Limits, on_open
from support import sized

PAGE = b"<table><tr><td><b><p class=k>one</b><n-1>two</table><select><option>x</select><ul><li>y"
RULES = {"each": "td", "fields": {"text": "p"}}


def fail(*_):
    raise ZeroDivisionError


def broken_source():
    yield PAGE
    fail()


def keep_in_a_cycle():
    cycle = []
    cycle.append(cycle)
    streamx.scan(PAGE, {"p, td": cycle.append, "table": on_open(cycle.append)})


def abandon_parser_in_a_cycle():
    kept = []
    parser = streamx.Parser({"p": lambda p: kept.append((parser, p))}, on_error=lambda _: parser)
    parser.feed(PAGE)


ENDINGS = {
    "parse": lambda: streamx.parse(PAGE).select("td:has(p)")[0].html,
    "scan": lambda: streamx.scan(PAGE, {"table p, :last-of-type": lambda node: node.parent}),
    "sax": lambda: streamx.sax(PAGE, {".text": len}),
    "rewrite": lambda: streamx.rewrite(PAGE, {"p": lambda p: streamx.Markup("<i>")}),
    "extract": lambda: streamx.extract(PAGE, RULES),
    "xml": lambda: streamx.parse("<r xmlns='u'>t</r>", parser="xml").xml,
    "lxml": lambda: streamx.parse("<p>x</p>", parser="lxml"),
    "stop": lambda: streamx.parse(PAGE, {"p": lambda p: streamx.STOP}),
    "handler raises": lambda: streamx.parse(PAGE, {"p": fail, "td": id}),
    "source raises": lambda: streamx.scan(broken_source(), {"li": id}),
    "on_error raises": lambda: streamx.parse(PAGE, on_error=fail),
    "limit": lambda: streamx.scan(PAGE, {"p": id}, limits=Limits(depth=4)),
    "bad xml": lambda: streamx.scan("<r><a></r>", {"a": id}, parser="xml"),
    "abandoned select": lambda: next(streamx.select([PAGE] * 3, "td")),
    "abandoned records": lambda: next(streamx.extract_all([PAGE] * 3, RULES)),
    "abandoned parser": lambda: streamx.Parser({"li": id}).feed(PAGE),
    "abandoned xml parser": lambda: streamx.Parser({"a": id}, parser="xml").feed("<r><a>"),
    "parser in a cycle": abandon_parser_in_a_cycle,
    "nodes in a cycle": keep_in_a_cycle,
}


def repeat(run, times):
    for _ in range(times):
        with contextlib.suppress(ZeroDivisionError, streamx.LimitError, streamx.ParseError):
            run()
    # The type cache holds a few thousand names, and takes many rounds to fill.
    (sys._clear_internal_caches if sys.version_info >= (3, 13) else sys._clear_type_cache)()
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


@pytest.fixture
def traced():
    gc.freeze()  # So that collecting is quick.
    tracemalloc.start()
    yield
    tracemalloc.stop()
    gc.unfreeze()


@pytest.mark.parametrize("ending", ENDINGS)
def test_repeated_parses_leak_nothing(ending, traced):
    times = sized(200, 8)
    levels = [repeat(ENDINGS[ending], times) for _ in range(4)]
    # A leak adds to every round. A cache that fills does not.
    assert min(later - earlier for earlier, later in itertools.pairwise(levels)) < 16 * times


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan, streamx.rewrite])
def test_a_kept_node_does_not_keep_the_handlers(call):
    kept = []

    def handler(node):
        kept.append(node)
        return node

    reference = weakref.ref(handler)
    call(PAGE, {"p": handler})
    del handler
    gc.collect()
    assert reference() is None
    assert kept[0].text == "onetwo"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of CPU time")
@pytest.mark.parametrize(
    "call",
    [
        streamx.parse,
        lambda page: streamx.scan(page, {"i": streamx.DROP}),
        lambda page: streamx.rewrite(page, {"i": streamx.UNWRAP}),
        lambda page: list(streamx.select(page, "u")),
    ],
)
def test_ctrl_c_ends_a_parse_that_calls_no_python(call):
    """One chunk, which ends in a fault: only a parse that ignores the signal gets that far."""
    page = b"<p><i>x</i>" * sized(3_000_000, 50_000) + b"<div>" * 1_000_001
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.005)
            call(page)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert raised.value.__context__ is None
