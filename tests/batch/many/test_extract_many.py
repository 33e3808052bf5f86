import gzip
import io
import itertools
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import streamx
from support import command
from support.site import PATIENCE
from support.warc import archive, response

RULES = {"each": "li", "fields": {"n": {"css": "b", "format": "num", "required": True}}}


def page(*numbers):
    return "".join(f"<li><b>{number}</b>" for number in numbers)


def numbers(sources, **keywords):
    return [record["n"] for record in streamx.extract_many(sources, RULES, **keywords)]


@pytest.fixture(params=["one process", "two processes", "threads"])
def way(request):
    with ThreadPoolExecutor(2) as threads:
        ways = {"one process": {"jobs": 1}, "two processes": {"jobs": 2}}
        yield ways.get(request.param, {"executor": threads})


def test_records_come_in_the_order_of_the_sources(way):
    sizes = [300, *[1, 0, 3] * 40]
    counter = itertools.count()
    pages = [page(*itertools.islice(counter, size)) for size in sizes]
    assert numbers(pages, **way) == list(range(sum(sizes)))


def test_every_kind_of_source_is_read_and_named(way, tmp_path):
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(page(1).encode()))
    (tmp_path / "b.warc").write_bytes(archive(response("http://a.example/", page(2).encode())))
    sources = [tmp_path, page(3).encode(), io.StringIO(page(4)), iter(["<li><b>", "5"])]
    found = streamx.extract_many(sources, RULES, with_source=True, **way)
    assert [(name, record["n"]) for name, record in found] == [
        (str(tmp_path / "a.html.gz"), 1),
        ("http://a.example/", 2),
        ("sources[1]", 3),
        ("sources[2]", 4),
        ("sources[3]", 5),
    ]


def test_the_first_fault_is_raised_in_its_place_and_names_its_source(way):
    records = streamx.extract_many([page(1), page(2, "x"), page(3)], RULES, **way)
    assert [next(records), next(records)] == [{"n": 1}, {"n": 2}]
    with pytest.raises(streamx.ExtractError, match=r"sources\[1\]") as raised:
        next(records)
    assert raised.value.text == "x"


def test_on_failure_gets_bad_pages_and_records_and_the_rest_go_on(way):
    failures = []
    sources = [Path("missing.html"), page("x", 1), "page.html", page(2)]
    assert numbers(sources, on_failure=lambda *fault: failures.append(fault), **way) == [1, 2]
    assert [(name, type(error)) for name, error in failures] == [
        ("missing.html", streamx.SourceError),
        ("sources[1]", streamx.ExtractError),
        ("sources[2]", streamx.SourceError),
    ]


def test_sources_are_taken_only_a_little_ahead_and_closing_ends_the_workers():
    before = set(multiprocessing.active_children())
    taken = itertools.count()
    records = streamx.extract_many(map(page, taken), RULES, jobs=2)
    assert next(itertools.islice(records, 50, None)) == {"n": 50}
    assert len(set(multiprocessing.active_children()) - before) in (1, 2)
    records.close()
    assert next(taken) < 150
    assert set(multiprocessing.active_children()) <= before


def test_the_records_of_large_pages_pass_through_a_file_that_is_removed(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    filler = f"</li><!--{'x' * 3_000_000}-->"
    large = filler.join(map(page, range(5)))
    records = streamx.extract_many([large, large], RULES, jobs=2)
    assert next(records) == {"n": 0}
    assert list(tmp_path.glob("*/*"))
    assert [record["n"] for record in records] == [1, 2, 3, 4, *range(5)]
    assert os.listdir(tmp_path) == []


def test_a_worker_process_that_dies_is_an_error_not_a_short_result():
    before = set(multiprocessing.active_children())
    records = streamx.extract_many(map(page, range(2000)), RULES, jobs=2)
    next(records)
    (set(multiprocessing.active_children()) - before).pop().kill()
    with pytest.raises(streamx.StreamxError, match="workers failed"):
        list(records)


def test_wrong_arguments_say_what_to_pass():
    with pytest.raises(TypeError, match="list of sources"):
        streamx.extract_many(page(1), RULES)
    with pytest.raises(ValueError, match="jobs must be 1 or more"):
        streamx.extract_many([], RULES, jobs=0)
    with pytest.raises(TypeError, match="pass jobs=1"):
        numbers([page(1), page(2)], jobs=2, on_error=lambda error: None)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_commands_workers_end_with_it(number, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "a.html").write_text(f"<p>{'word ' * 20_000}")
    with command.start("select", "p", "-j", "2", *[tmp_path / "a.html"] * 20) as process:
        command.read_until(process.stdout.fileno(), b"word")
        process.send_signal(number)
        # The workers hold these pipes too, so they close only when all have ended.
        assert process.communicate(timeout=PATIENCE)[1] == b""
    assert (process.returncode, os.listdir(tmp_path)) == (-number, ["a.html"])


def test_records_keep_their_order_through_batches_of_every_size(tmp_path):
    for number in range(3000):
        (tmp_path / f"{number:04}.html").write_text(f"<p>{number}")
    found = streamx.extract_many(tmp_path, {"fields": {"n": "p"}}, jobs=2)
    assert [record["n"] for record in found] == list(map(str, range(3000)))


def test_a_relative_path_is_the_callers_whatever_the_workers_folder(tmp_path, monkeypatch):
    for folder, number in ("caller", 1), ("worker", 2):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.html").write_text(page(number))
    monkeypatch.chdir(tmp_path / "caller")
    with ProcessPoolExecutor(1, initializer=os.chdir, initargs=[tmp_path / "worker"]) as executor:
        found = streamx.extract_many(Path("a.html"), RULES, executor=executor, with_source=True)
        assert list(found) == [("a.html", {"n": 1})]
