"""The benchmarks' options, and the report that follows pytest-benchmark's own tables.

Each test module defines `summarise(benchmarks, config)`. It gets pytest-benchmark's data for that
module, and returns the sections of the report by name. An empty section is left out.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import worker
from pages import HALVES
from publishing import TOO_SLOW, publish
from rows import Settings
from shared import SHARED

_BENCHMARKS = pytest.StashKey[list[dict]]()
_SECTIONS = pytest.StashKey[dict[str, str]]()


def pytest_addoption(parser):
    add = parser.getgroup("streamx").addoption
    add("--pages", type=_path, help="a folder of HTML pages, or of .tar.xz archives")
    add("--half", choices=HALVES, help="reporting, or both with --pages, by default")
    add("--megabytes", type=float, help="the size of the huge inputs")
    add("--rounds", type=int, help="how often to time each call")
    add("--no-peers", action="store_true", help="time only streamx's calls")
    add("--records", type=int, help="the size of the store, for searching and the server")
    add("--seconds", type=int, default=30, help="the cap on an awkward case's CPU time")
    add("--sites", type=_path, default=SHARED / "pages" / "sites.tar.xz", help="labelled articles")
    add("--labelled", type=_path, default=SHARED / "pages" / "labelled.tar.xz", help="mixed pages")
    add("--update", action="store_true", help="rewrite the docs' tables and chart")


def _path(name):
    return Path(name).expanduser().resolve()


def pytest_configure(config):
    option = config.option
    if option.update and (option.keyword or option.pages or option.half or option.no_peers):
        raise pytest.UsageError(
            "--update chooses its own rows and pages: leave out -k, --pages, --half and --no-peers."
        )


@pytest.fixture(scope="session")
def settings(pytestconfig):
    option = pytestconfig.option
    with TemporaryDirectory() as scratch:
        yield Settings(int((option.megabytes or 100) * 1e6), option.rounds, Path(scratch))


@pytest.fixture(autouse=True)
def _stop_worker():
    yield
    worker.stop()


def pytest_benchmark_group_stats(config, benchmarks):
    """Note this run's data. Returning nothing leaves the grouping to pytest-benchmark."""
    # One with a path is from a saved run. A test fills in `extra_info` last, unless it fails.
    config.stash[_BENCHMARKS] = [
        each for each in benchmarks if each["path"] is None and each["extra_info"]
    ]


def pytest_sessionfinish(session):
    config = session.config
    option = config.option
    option.update = option.update and session.exitstatus == pytest.ExitCode.OK
    timed = {each["fullname"]: each for each in config.stash.get(_BENCHMARKS, [])}
    by_module = {}
    for item in getattr(session, "items", []):
        benchmarks = by_module.setdefault(item.module, [])
        if item.nodeid in timed:
            benchmarks.append(timed[item.nodeid])
    sections = config.stash[_SECTIONS] = {}
    for module, benchmarks in by_module.items():
        for name, text in module.summarise(benchmarks, config).items():
            if text:
                sections[name] = f"{sections.get(name, '')}\n{text}".lstrip()
    if TOO_SLOW in sections:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
    if option.update:
        publish(sections)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    for name, text in config.stash[_SECTIONS].items():
        terminalreporter.write_line(f"\n## {name}\n\n{text}")
