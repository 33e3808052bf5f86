"""Gives the benchmarks their pages and settings, and reports what they found."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import chart
import report
from pages import HALVES, page_sets
from publishing import CHART, publish
from rows import Settings, all_rows

FINDINGS = pytest.StashKey[report.Findings]()


def pytest_addoption(parser):
    parser.addoption("--pages", type=Path, help="a folder of HTML pages, or of .tar.xz archives")
    parser.addoption("--half", choices=HALVES, help="reporting, or both with --pages, by default")
    parser.addoption("--megabytes", type=float, default=100, help="the size of the huge inputs")
    parser.addoption("--rounds", type=int, help="how often to time each call")
    parser.addoption("--update", action="store_true", help="rewrite the docs' tables and chart")


def pytest_configure(config):
    option = config.option
    if option.update and (option.keyword or option.pages or option.half):
        raise pytest.UsageError("--update needs every row: leave out -k, --pages and --half.")
    half = option.half or ("both" if option.pages else "reporting")
    config.stash[FINDINGS] = report.Findings(half, option.rounds)


@cache
def chosen_pages(folder, half):
    sets = [each.part(HALVES[half]) for each in page_sets(folder and folder.expanduser())]
    if not (sets and all(each.pages for each in sets)):
        pytest.fail(f"There are too few HTML pages in {folder}.", pytrace=False)
    return sets


def pytest_generate_tests(metafunc):
    sets = chosen_pages(metafunc.config.option.pages, metafunc.config.stash[FINDINGS].half)
    if "row" in metafunc.fixturenames:
        metafunc.parametrize("row", list(all_rows(sets)), ids=lambda row: row.name)
    else:
        metafunc.parametrize("page_set", sets, ids=lambda page_set: page_set.name)


@pytest.fixture(scope="session")
def settings(pytestconfig):
    option = pytestconfig.option
    with TemporaryDirectory() as scratch:
        yield Settings(int(option.megabytes * 1e6), option.rounds, Path(scratch))


@pytest.fixture
def findings(pytestconfig):
    return pytestconfig.stash[FINDINGS]


def pytest_terminal_summary(terminalreporter, exitstatus, config):
    findings = config.stash[FINDINGS]
    sections = report.sections(findings)
    for name, text in sections.items():
        terminalreporter.write_line(f"\n## {name}\n\n{text}")
    if config.option.update and exitstatus == pytest.ExitCode.OK:
        publish(sections)
        chart.draw(findings.results, CHART)
