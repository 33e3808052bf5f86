"""Whether the server answers 50 clients at once, all rightly, while its store is being written."""

import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing
from http.client import HTTPConnection, HTTPException
from statistics import quantiles
from urllib.parse import urlencode

import pytest

from process import STREAMX, run
from publishing import table
from stores import make_store

CLIENTS = 50
REQUESTS_EACH = 100
WECHAT_TOKEN = "bench"


def search(number: int) -> tuple[str, bytes | None, str]:
    """Each of these returns a path, a body, and what the answer must hold."""
    return "/search?" + urlencode({"q": f"A-{number}"}), None, f'"A-{number}"'


def common_search(number: int) -> tuple[str, bytes | None, str]:
    return "/search?" + urlencode({"q": "茶"}), None, "茶"


def act(number: int) -> tuple[str, bytes | None, str]:
    rule = {"key": "code", "selector": ["u"], "methodInfo": {"text": []}}
    html = "<p>Some <b>words</b>" * 2500 + f"<u>A-{number}</u>"
    pages = [{"key": "page", "fields": {"none": {"data": [rule]}}}]
    body = json.dumps({"pages": pages, "queueItem": {"responseBody": html}})
    return "/act", body.encode(), f'"A-{number}"'


def wechat(number: int) -> tuple[str, bytes | None, str]:
    query = {"timestamp": str(int(time.time())), "nonce": str(number)}
    signed = "".join(sorted([WECHAT_TOKEN, *query.values()]))
    query["signature"] = hashlib.sha1(signed.encode()).hexdigest()
    body = (
        "<xml><ToUserName>a</ToUserName><FromUserName>b</FromUserName><MsgType>text</MsgType>"
        f"<MsgId>{number}</MsgId><Content>A-{number}</Content></xml>"
    )
    return "/wechat?" + urlencode(query), body.encode(), f"code: A-{number}]"


def be_client(port: int, records: int, seed: int) -> list[tuple[str, float, bool]]:
    chance = random.Random(seed)
    outcomes = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for _ in range(REQUESTS_EACH):
            kind = chance.choice([search, common_search, act, wechat])
            path, body, expected = kind(chance.randrange(records))
            # pytest-benchmark times the whole load. It cannot time requests that overlap.
            started = time.perf_counter()
            try:
                connection.request("POST" if body else "GET", path, body)
                response = connection.getresponse()
                is_right = expected in response.read().decode() and response.status == 200
            except (OSError, HTTPException):
                is_right = False
                connection.close()
            outcomes.append((kind.__name__, time.perf_counter() - started, is_right))
    return outcomes


def load(port: int, records: int) -> list[tuple[str, float, bool]]:
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(be_client, port, records, seed) for seed in range(CLIENTS)]
        while not all(client.done() for client in clients):
            run(STREAMX, "extract", "rules.yaml", "pages/00000000.html", "-qo", "site.sqlite")
    return [outcome for client in clients for outcome in client.result()]


@pytest.fixture
def records(pytestconfig):
    return pytestconfig.option.records or 100_000


@pytest.fixture
def port(records):
    environment = {name: v for name, v in os.environ.items() if not name.startswith("STREAMX_")}
    environment["STREAMX_WECHAT_TOKEN"] = WECHAT_TOKEN
    words = [STREAMX, "serve", "--db", "site.sqlite", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_store(records)
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, env=environment) as server:
            try:
                yield int(server.stderr.readline().rpartition(":")[2])
            finally:
                server.terminate()
                print(server.stderr.read(), end="", file=sys.stderr)


@pytest.mark.benchmark(group="server", timer=time.perf_counter)
def test_load(benchmark, port, records):
    outcomes = benchmark.pedantic(load, (port, records))
    assert not Counter(kind for kind, _, is_right in outcomes if not is_right)
    times = defaultdict(list)
    for kind, seconds, _ in outcomes:
        times[kind].append(seconds * 1e3)
    for kind, taken in sorted(times.items()):
        marks = quantiles(taken, n=100)
        benchmark.extra_info[kind] = len(taken), round(marks[49]), round(marks[98])


def summarise(benchmarks, config):
    if not benchmarks:
        return {}
    (timed,) = benchmarks
    rate = CLIENTS * REQUESTS_EACH / timed["min"]
    rows = [(kind, *figures) for kind, figures in timed["extra_info"].items()]
    routes = table(("Route", "Requests", "Median ms", "99% ms"), rows)
    return {"server": f"{CLIENTS} clients, {rate:.0f} requests a second\n\n{routes}"}
