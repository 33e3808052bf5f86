"""Gives the benchmarks their pages, and prints the table."""

from pathlib import Path

import pytest

from jobs import JOBS
from pages import page_sets
from report import table

RESULTS = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--pages", type=Path, help="a folder of HTML pages, or of .tar.xz archives")


def pytest_configure(config):
    config.stash[RESULTS] = []


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("pages")
    sets = page_sets(folder and folder.expanduser())
    if not sets:
        pytest.fail(f"There are no HTML pages in {folder}.", pytrace=False)
    cases = [
        pytest.param(page_set, job, label, id=f"{page_set.name}-{job.name}-{label}")
        for job in JOBS
        for page_set in ([job.inputs()] if job.inputs else sets)
        for label in job.calls
    ]
    metafunc.parametrize(("page_set", "job", "label"), cases)


@pytest.fixture(autouse=True)
def record_result(request, benchmark):
    yield
    if benchmark.stats and not benchmark.has_error:
        request.config.stash[RESULTS].append(benchmark.stats)


def pytest_terminal_summary(terminalreporter, config):
    for line in table(config.stash[RESULTS]):
        terminalreporter.write_line(line)
