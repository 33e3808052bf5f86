"""How long a call keeps another thread waiting, and how much time unpacking adds to a parse."""

import bz2
import gzip
import io
import lzma
import threading
import time
from collections import deque
from itertools import pairwise

import pytest

import streamx
from generated import huge_shape, huge_xml
from pages import page_sets
from publishing import TOO_SLOW, table
from streamx import handlers
from streamx.core.source import zstandard

LONGEST_WAIT = 0.020
TICK = 0.0005
WALL = pytest.mark.benchmark(timer=time.perf_counter)
RULES = {"each": "tr", "fields": {"cells": {"css": "td", "many": True}}}
# Each gets the input. What it returns is freed only after the waits have been measured.
CALLS = {
    "parse": streamx.parse,
    "parse with DROP": lambda page: streamx.parse(page, {"a": streamx.DROP}),
    "scan, no match": lambda page: streamx.scan(page, {"nav": print}),
    "select": lambda page: deque(streamx.select(page, "tr"), 0),
    "values": lambda page: deque(streamx.values(page, "a::attr(href)"), 0),
    "extract_all": lambda page: deque(streamx.extract_all(page, RULES), 0),
    "records": lambda page: deque(streamx.records(page, "tr, order"), 0),
    "sax": lambda page: streamx.sax(page, {".text": len}),
    "rewrite": lambda page: streamx.rewrite(page, {"a": streamx.UNWRAP}, io.BytesIO()),
    "handlers.markdown": lambda page: streamx.scan(page, handlers.markdown(len)),
}
TREE_CALLS = {
    "html": lambda tree: tree.html,
    "text": lambda tree: tree.text,
    "to_markdown": lambda tree: tree.to_markdown(),
    "Node.select": lambda tree: tree.select("tr > td nav"),
    "Node.xpath": lambda tree: tree.xpath("count(//td[a])"),
}
INPUTS = {
    "table": lambda size: b"".join(huge_shape("table", size)),
    "table as a str": lambda size: b"".join(huge_shape("table", size)).decode() + "é",
    "XML": lambda size: b"".join(huge_xml(size)),
}
PACKERS = {
    "none": bytes,
    "gzip": lambda data: gzip.compress(data, 6),
    "bzip2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=2),
    "Zstandard": zstandard.library().compress,
}


def size_of(config):
    return int((config.option.megabytes or 16) * 1e6)


def longest_wait(call, argument):
    """Run the call beside a thread that wakes as often as it can, and return its longest delay."""
    ticks = []
    done = threading.Event()

    def tick():
        while not done.wait(TICK):
            ticks.append(time.perf_counter())

    ticker = threading.Thread(target=tick)
    ticker.start()
    start = time.perf_counter()
    result = call(argument)
    end = time.perf_counter()
    done.set()
    ticker.join()
    del result
    moments = [start, *(each for each in ticks if start < each < end), end]
    return max(later - earlier for earlier, later in pairwise(moments))


@pytest.fixture(scope="module", params=INPUTS)
def page(request):
    return INPUTS[request.param](size_of(request.config))


@WALL
@pytest.mark.parametrize("name", [*CALLS, *TREE_CALLS])
def test_waits(benchmark, name, page, settings):
    call, argument = (
        (CALLS[name], page) if name in CALLS else (TREE_CALLS[name], streamx.parse(page))
    )
    waits = []
    benchmark.group = "beside another thread"
    benchmark.pedantic(
        lambda: waits.append(longest_wait(call, argument)), rounds=settings.rounds or 3
    )
    benchmark.extra_info["wait"] = min(waits)  # The other rounds add the machine's own delays.


@pytest.fixture(scope="module")
def pages_as_one(pytestconfig):
    """Real pages compress as real input does. Serialising them closes what each leaves open."""
    pages = page_sets(pytestconfig.option.pages)[0].pages.values()
    trees = (streamx.parse(data, encoding="utf-8").root for data in pages)
    return "".join(tree.inner_html for tree in trees).encode()[: size_of(pytestconfig)]


@WALL
@pytest.mark.parametrize("packer", PACKERS)
def test_unpacking(benchmark, packer, pages_as_one, settings):
    def links(source):
        return list(streamx.values(source, "a::attr(href)", encoding="utf-8", parser="html"))

    path = settings.scratch / packer
    path.write_bytes(PACKERS[packer](pages_as_one))
    benchmark.group = "unpacking"
    found = benchmark.pedantic(links, (path,), rounds=settings.rounds or 5)
    assert found == links(pages_as_one)
    benchmark.extra_info["bytes"] = len(pages_as_one)


def summarise(benchmarks, config):
    waits, speeds = [], []
    for each in benchmarks:
        params, info = each["params"], each["extra_info"]
        if "wait" in info:
            waits.append((params["name"], params["page"], info["wait"]))
        else:
            speeds.append((params["packer"], f"{info['bytes'] / 1e6 / each['min']:.0f}"))

    def listed(rows):
        cells = [(name, page, f"{wait * 1e3:.1f}") for name, page, wait in rows]
        return table(("Call", "Input", "Another thread's longest wait, ms"), cells) if rows else ""

    return {
        "waits": listed(waits),
        "unpacking": table(("Compression", "MB/s by the clock"), speeds) if speeds else "",
        TOO_SLOW: listed([row for row in waits if row[2] > LONGEST_WAIT]),
    }
