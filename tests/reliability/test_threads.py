"""Threads share handler sets, rules and documents."""

import copy
import os
import pickle
import queue
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from lxml import etree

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


READS = {
    "xml": lambda node: node.xml,
    "to_lxml": lambda node: etree.tostring(node.to_lxml()),
    "html": lambda node: (node.html, node.inner_html, bytes(node), str(node)),
    "texts": lambda node: (node.text, node.get_text("|"), node.child_texts(), node.readable_text()),
    "to_dict": lambda node: node.to_dict(),
    "copies": lambda node: (copy.copy(node).html, pickle.loads(pickle.dumps(node)).html),
    "walks": lambda node: [(n.name, n.line, n.parent.name) for n in node.descendants],
    "attributes": lambda node: [(dict(p.attrs), p.get("class")) for p in node.children],
    "select": lambda node: [p.html for p in node.select("p:nth-child(odd):lang(en) > b")],
    "find_all": lambda node: [b.text for b in node.find_all(lambda e: e.name == "b")],
    "ancestors": lambda node: (node.closest("body").name, [p.name for p in node.parents]),
}


@pytest.mark.parametrize("read", READS.values(), ids=READS)
@pytest.mark.parametrize("call", ["parse", "scan", "select", "rewrite"])
def test_a_node_reads_right_in_another_thread_while_the_parse_moves_it(read, call):
    def section(number):
        return "<section lang=en>" + f"<p class=a{number} é=1><b>{number}</b> text</p>" * sized(
            60, 4
        )

    source = "".join(f"{section(number)}</section>" for number in range(sized(60, 12)))
    expected = list(map(read, streamx.parse(source).select("section")))
    futures = []
    with ThreadPoolExecutor(2) as pool:

        def submit(node):
            futures.append(pool.submit(read, node))

        if call == "select":
            for node in streamx.select(chunks.of_size(source, 500), "section"):
                submit(node)
        else:
            getattr(streamx, call)(chunks.of_size(source, 500), {"section": streamx.watch(submit)})
    assert [future.result() for future in futures] == expected


def test_callbacks_can_wait_for_another_thread_that_uses_streamx():
    answers = []

    def wait(*_):
        answers.append(pool.submit(lambda: streamx.parse("<p>x").text).result(timeout=30))

    class Out:
        write = wait

    with ThreadPoolExecutor(1) as pool:
        handlers = {".startDocument": wait, "b": streamx.watch(wait), "i": streamx.on_close(wait)}
        streamx.rewrite("<b></b><i></i>", handlers, Out(), on_error=wait)
        streamx.sax("<b>", {"b": wait})
        streamx.parse("<b>", fragment="div").find_all(wait)
    assert set(answers) == {"x"} and len(answers) >= 7


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_while_another_thread_reads_can_parse():
    is_reading, is_forked = threading.Event(), threading.Event()

    class Pattern:
        def search(self, text):
            is_reading.set()
            is_forked.wait()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(streamx.parse("<p>").find, Pattern())
        is_reading.wait()
        child = os.fork()
        if not child:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(30)
            os._exit(streamx.parse("<p>x").text != "x")
        is_forked.set()
    assert os.waitpid(child, 0)[1] == 0


def test_finding_out_that_a_page_is_not_xhtml_leaves_other_threads_free():
    streamx.parse(b'<?xml version="1.0" encoding="UTF-8"?>\n<div><p>R&D<br>lab')
    other = threading.Thread(target=streamx.parse, args=("<p>",), daemon=True)
    other.start()
    other.join(30)
    assert not other.is_alive()


@pytest.mark.parametrize(
    "prepare",
    [
        lambda markup: partial(streamx.parse, markup),
        lambda markup: partial(streamx.scan, markup, {"nav": streamx.DROP}),
        lambda markup: partial(streamx.rewrite, markup, {"b": streamx.UNWRAP}),
        lambda markup: partial(getattr, streamx.parse(markup), "html"),
    ],
    ids=["parse", "scan", "rewrite", "html"],
)
def test_another_thread_gets_turns_during_a_call_that_runs_no_python(prepare):
    call = prepare(page(0) * sized(600, 20))
    turns = 0
    done = threading.Event()

    def take_turns():
        nonlocal turns
        while not done.wait(1e-5):
            turns += 1

    def turns_during_a_call():
        before = turns
        call()
        return turns - before

    thread = threading.Thread(target=take_turns)
    thread.start()
    try:
        # A busy machine may not run the thread at all during one call.
        assert any(turns_during_a_call() >= 5 for _ in range(20))
    finally:
        done.set()
        thread.join()
