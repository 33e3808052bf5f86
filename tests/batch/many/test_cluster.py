"""A real Dask cluster of worker processes, on loopback."""

import json
import os
import signal
from pathlib import Path

import pytest

import streamx
from support import command, manual

RULES = {"each": "li", "fields": {"n": {"css": "b", "format": "num"}}}
PAGES = 120


@pytest.fixture
def client():
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            **loopback,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_killed_worker_loses_and_doubles_no_record(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The workers are elsewhere, and cannot open these relative paths.
    os.mkdir("site")
    for n in range(PAGES):
        (tmp_path / f"site/{n:03}.html").write_text(f"<li><b>{2 * n}</b><li><b>{2 * n + 1}</b>")
    expected = [{"n": n} for n in range(2 * PAGES)]

    records = streamx.extract_many(Path("site"), RULES, executor=client)
    found = [next(records) for _ in range(40)]
    command.wait_until(lambda: any(client.has_what().values()))
    holder = max(client.has_what().items(), key=lambda worker: len(worker[1]))[0]
    os.kill(client.run(os.getpid, workers=[holder])[holder], signal.SIGKILL)
    assert found + list(records) == expected
    assert holder not in client.nthreads()

    (tmp_path / "rules.json").write_text(json.dumps(RULES))
    words = "extract", "rules.json", "site", "--no-source", "--scheduler", client.scheduler.address
    assert command.records(*words) == expected

    os.rename("site", "crawl")
    prices = manual.definitions("many-pages.md")["prices_on_cluster"](client.scheduler.address)
    assert [record["price"] for record in prices] == list(range(2 * PAGES))


def test_included_files_are_read_here_and_a_cluster_that_ends_is_an_error(client, tmp_path):
    (tmp_path / "part.xml").write_text("<li><b>1</b></li>")
    book = tmp_path / "book.xml"
    book.write_text("<a><include xmlns='http://www.w3.org/2001/XInclude' href='part.xml'/></a>")
    included = streamx.extract_many(book, RULES, executor=client, parser="xml", xinclude=True)
    assert list(included) == [{"n": 1}]

    records = streamx.extract_many(["<li><b>1</b>"] * 500, RULES, executor=client)
    next(records)
    client.shutdown()
    with pytest.raises(streamx.StreamxError, match=r"The workers failed at 'sources\[\d+\]'"):
        list(records)
