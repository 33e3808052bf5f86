"""The command's start, its speed and memory on a huge page, and what a second core adds."""

import argparse
import filecmp
import json
import sys
import tempfile
from contextlib import chdir
from itertools import cycle
from operator import attrgetter
from pathlib import Path
from statistics import median

from generated import article, huge_table
from pages import page_sets
from process import STREAMX, Cost, run
from publishing import show, table

CLOCKS = attrgetter("seconds", "cpu_seconds")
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


def saving(name: str, *words: object) -> Cost:
    with open(name, "wb") as file:
        return run(*words, stdout=file)


def check_same(*names: str) -> None:
    if not (Path(names[0]).stat().st_size and filecmp.cmp(*names, shallow=False)):
        sys.exit(f"The outputs {' and '.join(names)} are empty, or differ.")


def start(arguments: argparse.Namespace) -> str:
    page = article(0)
    Path("page.html").write_bytes(page[: page.index(b"\n", 10_000)])
    programs = {
        "streamx select": (STREAMX, "select", "a", "--attr", "href", "page.html"),
        "lxml one-liner": (sys.executable, "-c", ONE_LINER),
    }
    costs = {name: [] for name in programs}
    for _ in range(arguments.rounds or 40):
        for name, words in programs.items():
            costs[name].append(saving(name, *words))
    check_same(*programs)
    rows = [
        (name, *(f"{median(times) * 1e3:.1f}" for times in zip(*map(CLOCKS, runs), strict=True)))
        for name, runs in costs.items()
    ]
    return table(("Median on a 10 KB page", "ms", "CPU ms"), rows)


def huge(arguments: argparse.Namespace) -> str:
    with open("page.html", "wb") as file:
        file.writelines(huge_table("table", int((arguments.megabytes or 1000) * 1e6)))
        megabytes = file.tell() / 1e6
    Path("rules.json").write_text(json.dumps(ROW_RULES))
    rows = []
    for words, code in JOBS.items():
        ours, library = [], []
        for _ in range(arguments.rounds or 2):
            ours.append(run(STREAMX, *words.split(), "page.html", "--quiet"))
            library.append(run(sys.executable, "-c", LIBRARY + code))
        speed, most = (megabytes / min(c.cpu_seconds for c in costs) for costs in (ours, library))
        peak = max(cost.peak_megabytes for cost in ours)
        rows.append((f"`{words}`", f"{speed:.0f}", f"{most:.0f}", f"{peak:.1f}"))
    return table((f"Command, on {megabytes:,.0f} MB", "MB/s", "Library MB/s", "Peak MB"), rows)


def jobs(arguments: argparse.Namespace) -> str:
    page_set = page_sets(arguments.pages)[0]
    Path("pages").mkdir()
    size = 0
    for number, page in enumerate(cycle(page_set.pages.values())):
        size += Path(f"pages/{number:07}.html").write_bytes(page)
        if size >= (arguments.megabytes or 2000) * 1e6:
            break
    Path("rules.json").write_text(json.dumps(PAGE_RULES))
    words = (STREAMX, "extract", "rules.json", "pages", "--encoding=utf-8", "--parser=html", "-qj")
    costs = {"1": [], "2": []}
    for _ in range(arguments.rounds or 2):
        for count, runs in costs.items():
            runs.append(saving(count, *words, count))
    check_same(*costs)
    best = [min(runs, key=lambda cost: cost.seconds) for runs in costs.values()]
    rows = [
        (
            f"`-j {count}`",
            *(f"{figure:.2f}" for figure in (*CLOCKS(cost), best[0].seconds / cost.seconds)),
        )
        for count, cost in zip(costs, best, strict=True)
    ]
    return table((f"{size / 1e6:,.0f} MB of {page_set.name} pages", "s", "CPU s", "Speed-up"), rows)


def main() -> None:
    measurements = {function.__name__: function for function in (start, huge, jobs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurement", choices=measurements)
    parser.add_argument("megabytes", type=float, nargs="?")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--pages", type=lambda name: Path(name).resolve())
    parser.add_argument("--update", action="store_true", help="rewrite the docs' table")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        text = measurements[arguments.measurement](arguments)
    show(f"command {arguments.measurement}", text, arguments.update)


if __name__ == "__main__":
    main()
