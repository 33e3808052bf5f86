"""Whether the server answers 50 clients at once, all rightly, while its store is being written."""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing
from http.client import HTTPConnection, HTTPException
from statistics import quantiles
from urllib.parse import urlencode

from process import STREAMX, run
from search import make_store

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


def load(port: int, records: int) -> int:
    """Return the number of errors."""
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(be_client, port, records, seed) for seed in range(CLIENTS)]
        while not all(client.done() for client in clients):
            run(STREAMX, "extract", "rules.yaml", "pages/00000000.html", "-qo", "site.sqlite")
    seconds = time.perf_counter() - started
    times, errors = defaultdict(list), defaultdict(int)
    for client in clients:
        for kind, taken, is_right in client.result():
            times[kind].append(taken * 1e3)
            errors[kind] += not is_right
    print(f"{CLIENTS} clients, {CLIENTS * REQUESTS_EACH / seconds:.0f} requests a second\n")
    print(f"{'':<16}{'requests':>9}{'errors':>8}{'median ms':>11}{'99% ms':>8}")
    for kind, taken in sorted(times.items()):
        marks = quantiles(taken, n=100)
        print(f"{kind:<16}{len(taken):>9}{errors[kind]:>8}{marks[49]:>11.0f}{marks[98]:>8.0f}")
    return sum(errors.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=int, nargs="?", default=100_000)
    records = parser.parse_args().records
    environment = {name: v for name, v in os.environ.items() if not name.startswith("STREAMX_")}
    environment["STREAMX_WECHAT_TOKEN"] = WECHAT_TOKEN
    words = [STREAMX, "serve", "--db", "site.sqlite", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_store(records)
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, env=environment) as server:
            try:
                errors = load(int(server.stderr.readline().rpartition(":")[2]), records)
            finally:
                server.terminate()
                print(server.stderr.read(), end="", file=sys.stderr)
    if errors:
        sys.exit(f"{errors} requests failed.")


if __name__ == "__main__":
    main()
