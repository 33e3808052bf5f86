"""The command's start, its speed and memory on a huge page, and what a second core adds."""

import filecmp
import json
import subprocess
import sys
import time
from contextlib import chdir
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from generated import article, huge_table
from pages import page_sets
from process import STREAMX, run
from publishing import table

CLOCKS = [pytest.param("wall", marks=pytest.mark.benchmark(timer=time.perf_counter)), "cpu"]
ONE_LINER = (
    "import lxml.html; "
    "[print(a.get('href')) for a in lxml.html.parse('page.html').getroot().cssselect('a')]"
)
ROW_RULES = {
    "each": "tr",
    "fields": {"id": "td", "link": "a::attr(href)", "total": {"css": ".total", "format": "num"}},
}
PAGE_RULES = {
    "fields": {
        "title": "title",
        "description": "meta[name=description]::attr(content)",
        "headings": {"css": "h1, h2", "many": True},
        "links": {"css": "a::attr(href)", "many": True},
    }
}
# The library makes the same values, and throws them away unwritten.
LIBRARY = "import streamx; from pathlib import Path; page = Path('page.html')\n"
JOBS = {
    "select a --attr href": "for a in streamx.select(page, 'a'): a.get('href')",
    "table": "from streamx.handlers import tables; streamx.scan(page, tables(id))",
    "extract rules.json": "for _ in streamx.extract_all(page, Path('rules.json')): pass",
    "rewrite --unwrap a": "streamx.rewrite(page, {'a': streamx.UNWRAP}, open('/dev/null', 'wb'))",
}
STARTS = {
    "streamx select": (STREAMX, "select", "a", "--attr", "href", "page.html"),
    "lxml one-liner": (sys.executable, "-c", ONE_LINER),
}
_EXTRACT = (STREAMX, "extract", "rules.json", "pages", "--encoding=utf-8", "--parser=html", "-qj")
CORES = {f"-j {count}": (*_EXTRACT, count) for count in "12"}


@pytest.fixture(scope="class", autouse=True)
def in_empty_folder():
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def save_output(name, words):
    with open(name, "wb") as file:
        subprocess.run(words, stdout=file, check=True)


def check_same_output(programs):
    for name, words in programs.items():
        save_output(name, words)
    assert all(Path(name).stat().st_size for name in programs)
    assert filecmp.cmp(*programs, shallow=False)


@pytest.fixture(scope="class")
def small_page():
    page = article(0)
    Path("page.html").write_bytes(page[: page.index(b"\n", 10_000)])
    check_same_output(STARTS)
    return "Median on a 10 KB page"


@pytest.fixture(scope="class")
def huge_page(pytestconfig):
    Path("rules.json").write_text(json.dumps(ROW_RULES))
    with open("page.html", "wb") as file:
        file.writelines(huge_table("table", int((pytestconfig.option.megabytes or 1000) * 1e6)))
        return file.tell() / 1e6


@pytest.fixture(scope="class")
def many_pages(pytestconfig):
    page_set = page_sets(pytestconfig.option.pages)[0]
    Path("pages").mkdir()
    size = 0
    for number, page in enumerate(cycle(page_set.pages.values())):
        size += Path(f"pages/{number:07}.html").write_bytes(page)
        if size >= (pytestconfig.option.megabytes or 2000) * 1e6:
            break
    Path("rules.json").write_text(json.dumps(PAGE_RULES))
    check_same_output(CORES)
    return f"{size / 1e6:,.0f} MB of {page_set.name} pages"


class TestStart:
    @pytest.mark.parametrize("name", STARTS)
    @pytest.mark.parametrize("way", CLOCKS)
    def test_start(self, benchmark, name, way, small_page, settings):
        benchmark.group = f"start, {way}"
        benchmark.pedantic(save_output, (name, STARTS[name]), rounds=settings.rounds or 40)
        benchmark.extra_info["title"] = small_page


class TestHuge:
    @pytest.mark.parametrize("way", ["command", "library"])
    @pytest.mark.parametrize("name", JOBS)
    def test_huge(self, benchmark, name, way, huge_page, settings):
        words = {
            "command": (STREAMX, *name.split(), "page.html", "--quiet"),
            "library": (sys.executable, "-c", LIBRARY + JOBS[name]),
        }[way]
        peaks = []
        benchmark.group = name
        benchmark.pedantic(
            lambda: peaks.append(run(*words).peak_megabytes), rounds=settings.rounds or 2
        )
        title = f"Command, on {huge_page:,.0f} MB"
        benchmark.extra_info.update(title=title, megabytes=huge_page, peak=max(peaks))


class TestJobs:
    @pytest.mark.parametrize("name", CORES)
    @pytest.mark.parametrize("way", CLOCKS)
    def test_jobs(self, benchmark, name, way, many_pages, settings):
        benchmark.group = f"cores, {way}"
        benchmark.pedantic(save_output, (name, CORES[name]), rounds=settings.rounds or 2)
        benchmark.extra_info["title"] = many_pages


def summarise(benchmarks, config):
    found = {(each["params"]["name"], each["params"]["way"]): each for each in benchmarks}

    def section(names, ways, headings, cells):
        """A table with a row for each name, or nothing unless all of them ran in both ways."""
        pairs = {name: [found.get((name, way)) for way in ways] for name in names}
        if not all(map(all, pairs.values())):
            return ""
        title = next(iter(pairs.values()))[0]["extra_info"]["title"]
        return table((title, *headings), [cells(name, *pair) for name, pair in pairs.items()])

    def start(name, *clocks):
        return name, *(f"{each['median'] * 1e3:.1f}" for each in clocks)

    def huge(name, command, library):
        info = command["extra_info"]
        speeds = (f"{info['megabytes'] / each['min']:.0f}" for each in (command, library))
        return f"`{name}`", *speeds, f"{info['peak']:.1f}"

    def jobs(name, wall, cpu):
        figures = wall["min"], cpu["min"], found["-j 1", "wall"]["min"] / wall["min"]
        return f"`{name}`", *(f"{figure:.2f}" for figure in figures)

    clocks, callers = ("wall", "cpu"), ("command", "library")
    return {
        "command start": section(STARTS, clocks, ("ms", "CPU ms"), start),
        "command huge": section(JOBS, callers, ("MB/s", "Library MB/s", "Peak MB"), huge),
        "command jobs": section(CORES, clocks, ("s", "CPU s", "Speed-up"), jobs),
    }
