"""What the manual shows of a run: the table and chart of docs/performance.md, and the README's."""

import os
import platform
from importlib.metadata import version
from typing import NamedTuple

from floors import Ratio, ratios
from forms import BYTES
from jobs.trees import TREE
from publishing import speed, table, times
from rows import Result, Row

_LIBRARIES = (
    "turbohtml", "selectolax", "html5lib", "frostwork", "scah", "python-lolhtml", "xml2arrow",
    "lxml", "beautifulsoup4", "parsel", "pandas",
)  # fmt: skip
_FAMILIAR = ("BeautifulSoup", "lxml", "parsel", "pandas")
_SERVED, _RENDERED, _SNIPPETS = "served-bytes", "rendered-bytes", "served-snippets"
_INPUTS = {
    _SERVED: "served pages",
    _RENDERED: "rendered pages",
    _SNIPPETS: "snippets",
    "served-str": "served, `str`",
    "served-chunks": "served, chunks",
    "served-GBK": "served, GBK",
    "served-folder": "a folder",
}


class Entry(NamedTuple):
    job: str
    input: str  # The rest of the row's name.
    label: str
    call: str = ""  # How the manual names the call, if not by its label.
    headline: str = ""  # Its wording in the README, if it is there.

    @property
    def row_name(self) -> str:
        return f"{self.job}-{self.input}"


# At most 30. Each kind of job is here, and so are those in which a peer is closest or wins.
ENTRIES = (
    Entry("every link", _SERVED, "values"),
    Entry("every link", _SERVED, "scan", headline="Every link, by a handler"),
    Entry("every link", _RENDERED, "scan"),
    Entry("every link", "served-str", "scan"),
    Entry("every link", "served-chunks", "scan"),
    Entry("every link", "served-GBK", "scan"),
    Entry("every link", _SNIPPETS, "values"),
    Entry("every link, by a program", "served-folder", "the command", "streamx select"),
    Entry("absolute links with their text", _SERVED, "handlers.links"),
    Entry("ten fields", _SERVED, "extract, rules", "extract", "Ten fields, by rules"),
    Entry("ten lists", _SERVED, "extract, rules", "extract"),
    Entry("ten fields", _SNIPPETS, "extract, rules", "extract"),
    Entry("prune, bytes to bytes", _SERVED, "rewrite"),
    Entry("set an attribute", _SERVED, "edit_attrs", "rewrite", "Set an attribute on every link"),
    Entry("the page with absolute URLs", _SERVED, "handlers.absolute_urls"),
    Entry("plain text", _SERVED, "handlers.text"),
    Entry("Markdown", _SERVED, "handlers.markdown", headline="Markdown"),
    Entry("full tree", _SERVED, "parse"),
    Entry("tree, then five selectors", _SERVED, "Node.select"),
    Entry("tree, then a walk", _SERVED, "children"),
    Entry("XPath: position", _SERVED, "Node.xpath"),
    Entry("every event", _SERVED, "sax"),
    Entry("table rows", "huge", "extract_all"),
    Entry("table rows in a list", "huge", "extract_all"),
    Entry("table to CSV", "huge", "the command", "streamx table"),
    Entry("table to DataFrame", "huge", "read_html", headline="A table to a DataFrame"),
    Entry("XML records", "huge", "extract_all"),
    Entry("XML records of 3 KB", "huge", "extract_all"),
    Entry("XML to Parquet", "huge", "streamx records", headline="XML to Parquet"),
)


class Line(NamedTuple):
    entry: Entry
    result: Result

    @property
    def input(self) -> str:
        return _INPUTS.get(self.entry.input, self.result.input)

    @property
    def call(self) -> str:
        return self.entry.call or self.entry.label

    @property
    def speed(self) -> float:
        return self.result.speeds[self.entry.label]

    @property
    def ratios(self) -> tuple[Ratio | None, Ratio | None]:
        return ratios(self.result, self.entry.label)


def shows(row: Row) -> bool:
    return any(entry.row_name == row.name for entry in ENTRIES)


def lines(results: list[Result]) -> list[Line]:
    by_name = {result.row.name: result for result in results}
    return [Line(entry, by_name[entry.row_name]) for entry in ENTRIES]


def sections(results: list[Result], kept_trees: dict[str, dict[str, float]]) -> dict[str, str]:
    shown = lines(results)
    return {
        "speeds": _speeds(shown),
        "headline": _headline([line for line in shown if line.entry.headline]),
        "kept trees": _kept_trees(kept_trees),
        "run": _run(results),
    }


def _rounded(ratio: float) -> str:
    return times(ratio, 0 if ratio >= 10 else 1 if ratio >= 1 else 2)


def _against(ratio: Ratio | None) -> str:
    if ratio is None:
        return "-"
    text = f"{_rounded(ratio.value)} {ratio.peer.split()[0]}"
    return text if ratio.value >= 1 else f"**{text}**"


def _speeds(shown: list[Line]) -> str:
    rows = [
        [
            line.entry.job,
            line.input,
            f"`{line.call}`",
            speed(line.speed),
            *map(_against, line.ratios),
        ]
        for line in shown
    ]
    return table(("Job", "Input", "Call", "MB/s", "Browser-tree peers", "Other peers"), rows)


def _headline(shown: list[Line]) -> str:
    def over(line: Line, library: str) -> str:
        speeds = line.result.speeds
        theirs = [speeds[peer] for peer in line.result.row.peers if peer.startswith(library)]
        return _rounded(line.speed / max(theirs)) if theirs else "-"

    rows = [
        [
            f"{line.entry.headline} (`{line.call}`)",
            speed(line.speed),
            *(over(line, library) for library in _FAMILIAR),
            _against(min(filter(None, line.ratios))),
        ]
        for line in shown
    ]
    return table(("Job", "MB/s", *_FAMILIAR, "Fastest peer"), rows)


def _kept_trees(kept: dict[str, dict[str, float]]) -> str:
    parsers = ["streamx" if label in TREE.ours else label for label in next(iter(kept.values()))]
    rows = [[name, *(f"{size:.1f}" for size in sizes.values())] for name, sizes in kept.items()]
    return table(("Pages", *parsers), rows)


def _run(results: list[Result]) -> str:
    sets = {result.input: result for result in results if result.row.form is BYTES}
    facts = {
        "Pages": ", ".join(
            f"{each.pages} {name} ({each.size / 1e6:.1f} MB)" for name, each in sets.items()
        ),
        "Machine": f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}, "
        f"{platform.python_implementation()} {platform.python_version()}",
        "Peers": ", ".join(f"{name} {version(name)}" for name in _LIBRARIES),
    }
    return "\n".join(f"- {name}: {fact}." for name, fact in facts.items())
