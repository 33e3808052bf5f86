"""Each call of each row is a benchmark, and each row is a group. A test fails if answers differ."""

import gc
from functools import cache

import pytest

import chart
import manual
import report
from forms import FILES
from kept_trees import bytes_per_byte
from pages import HALVES, page_sets
from publishing import CHART
from rows import FROM_BYTES, Result, all_rows, compare, inputs, pages_in

_KEPT_TREES = {}


@cache
def half_of(config):
    return config.option.half or ("both" if config.option.pages else "reporting")


@cache
def sets_of(config):
    folder = config.option.pages
    sets = {each.name: each.part(HALVES[half_of(config)]) for each in page_sets(folder)}
    if not (sets and all(each.pages for each in sets.values())):
        pytest.fail(f"There are too few HTML pages in {folder}.", pytrace=False)
    if config.option.update and "served" not in sets:
        pytest.fail("The manual's figures need the served and rendered pages.", pytrace=False)
    return sets


@cache
def rows_of(config):
    rows = all_rows(list(sets_of(config).values()), with_peers=not config.option.no_peers)
    return {row.name: row for row in rows if manual.shows(row) or not config.option.update}


def pytest_generate_tests(metafunc):
    # The parameters are names, because pytest-benchmark saves them with the times.
    if "label" in metafunc.fixturenames:
        rows = rows_of(metafunc.config).items()
        calls = [(name, label) for name, row in rows for label in row.timed]
        metafunc.parametrize(("row_name", "label"), calls)
    else:
        metafunc.parametrize("set_name", list(sets_of(metafunc.config)))


def test_speed(benchmark, row_name, label, settings, pytestconfig):
    row = rows_of(pytestconfig)[row_name]
    pages = inputs(row, settings)
    if not pages:
        pytest.skip("These pages hold no such input.")
    differing = compare(row, settings)
    call = row.timed[label]
    pages = pages[:: call.every]
    if label.endswith(FROM_BYTES):
        pages = [page.as_bytes() for page in pages]

    def fresh_pages():
        renewed = [page.renewed() for page in pages]
        gc.collect()
        return (call.run, renewed), {}

    def run_all(run, pages):
        for page in pages:
            run(page)

    gc.collect()
    gc.freeze()  # No call pays for walking the benchmark's own objects.
    benchmark.group = row_name
    benchmark.pedantic(run_all, setup=fresh_pages, rounds=settings.rounds or row.rounds_of(call))
    benchmark.extra_info.update(
        pages=len(pages), bytes=sum(page.size for page in pages), differing=differing.get(label, 0)
    )


def test_kept_trees(set_name, settings, pytestconfig):
    if pytestconfig.option.no_peers:
        pytest.skip("This is a comparison with the peers.")
    files = pages_in(FILES, sets_of(pytestconfig)[set_name], settings)
    _KEPT_TREES[set_name] = bytes_per_byte(files)


def summarise(benchmarks, config):
    option = config.option
    if option.no_peers:
        return {}
    results = {}
    for benchmark in benchmarks:
        name, label = benchmark["params"]["row_name"], benchmark["params"]["label"]
        info = benchmark["extra_info"]
        result = results.setdefault(name, Result(rows_of(config)[name]))
        result.speeds[label] = info["bytes"] / 1e6 / benchmark["min"]
        result.differing[label] = info["differing"]
        if label in result.row.ours:
            result.pages, result.size = info["pages"], info["bytes"]
    # A ratio needs every call of its row, and -k can leave some out.
    whole = [each for each in results.values() if each.speeds.keys() == each.row.timed.keys()]
    sections = report.sections(whole, _KEPT_TREES)
    if option.update and whole:
        chart.draw(manual.lines(whole), CHART)
        sections |= manual.sections(whole, _KEPT_TREES)
    return sections
