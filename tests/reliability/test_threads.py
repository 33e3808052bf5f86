"""Threads share handler sets, rules and documents."""

import queue
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import streamx
from support import chunks, sized

ITEMS = sized(400, 40)


@pytest.fixture(autouse=True)
def frequent_switches():
    previous = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(previous)


def page(number):
    return "<ul>" + "".join(f"<li class=k{at % 3}><b>{number}.{at}</b>\n" for at in range(ITEMS))


def in_threads(function, count=4):
    barrier = threading.Barrier(count)

    def work(number):
        barrier.wait()
        return function(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def test_one_handler_set_serves_many_parses_at_once():
    def handlers():
        return {"li + li > b": lambda b: b.text, ".k1": streamx.DROP, "li:has(b)": lambda li: li}

    shared = streamx.HandlerSet(handlers())
    found = in_threads(lambda number: streamx.rewrite(chunks.of_size(page(number), 50), shared))
    assert found == [streamx.rewrite(page(number), handlers()) for number in range(4)]


def test_one_set_of_rules_serves_many_pages_at_once():
    rules = streamx.compile_rules({"each": "li", "fields": {"name": "b"}})
    found = in_threads(lambda number: list(streamx.extract_all(page(number), rules)))
    assert found == [[{"name": f"{number}.{at}"} for at in range(ITEMS)] for number in range(4)]


def test_one_document_is_read_by_many_at_once():
    def read(document):
        items = document.select("li:nth-last-child(odd)")
        return [(li.line, li.html, li.parent.name) for li in items], document.xml, items

    *expected, _ = read(streamx.parse(page(0)))
    for _ in range(5):
        document = streamx.parse(page(0))
        readings = in_threads(lambda _, document=document: read(document))
        assert all(reading[:2] == tuple(expected) for reading in readings)
        assert all(reading[2] == readings[0][2] for reading in readings)


def test_a_parser_refuses_a_second_thread_while_it_runs():
    def feed_from_another_thread(_):
        with pytest.raises(streamx.HandlerError, match="another thread"):
            in_threads(lambda _: parser.feed("<p>intruder"), 1)

    parser = streamx.Parser({"b": streamx.watch(feed_from_another_thread)}, keep_tree=True)
    parser.feed("<p><b>one</b> two")
    assert parser.close().text == "one two"


@pytest.mark.skipif(not streamx.COMPILED, reason="uncompiled, a node can move in mid-read")
def test_a_worker_reads_the_nodes_that_a_running_parse_passes_it():
    nodes = queue.SimpleQueue()

    def work():
        found = enumerate(iter(nodes.get, None))
        return [(li.select_one(f"b, n-{at}").text, li.parent.name, li.line) for at, li in found]

    with ThreadPoolExecutor(1) as pool:
        texts = pool.submit(work)
        try:
            streamx.scan(chunks.of_size(page(0), 50), {"li": nodes.put})
        finally:
            nodes.put(None)
    assert texts.result() == [(f"0.{at}", "ul", at + 1) for at in range(ITEMS)]
