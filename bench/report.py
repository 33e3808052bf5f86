"""What a run found, as the sections of docs/performance.md."""

import os
import platform
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from math import floor

from floors import TREE_MEMORY_CEILING, Ratio, holds, ratios
from forms import BYTES, FOLDER, SNIPPETS, VARIANTS
from jobs.trees import TREE
from publishing import table
from rows import COUNTING, Result

_PEERS = (
    "turbohtml",
    "selectolax",
    "html5lib",
    "frostwork",
    "scah",
    "python-lolhtml",
    "lxml",
    "parsel",
    "pandas",
)
_HEADLINE = {
    "every link": "scan",
    "ten fields": "extract, rules",
    "prune and serialise": "rewrite",
    "full tree": "parse",
}
_AGAINST = ("Against browser-tree peers", "Against other peers")


@dataclass
class Findings:
    half: str
    rounds: int | None
    results: list[Result] = field(default_factory=list)
    kept_trees: dict[str, dict[str, float]] = field(default_factory=dict)


def sections(findings: Findings) -> dict[str, str]:
    def those(*forms: object) -> list[Result]:
        return [result for result in findings.results if result.row.form in forms]

    pages, huge = those(BYTES, FOLDER), those(None)
    makers: dict[str, tuple[Callable, object]] = {
        "peers": (_peers, pages + huge),
        "forms": (_forms, those(*VARIANTS)),
        "snippets": (_snippets, those(SNIPPETS)),
        "pages": (_standings, pages),
        "huge files": (_standings, huge),
        "kept trees": (_kept_trees, findings.kept_trees),
        "headline": (_headline, [each for each in pages if each.row.job.name in _HEADLINE]),
        "run": (_run, findings.results and findings),
    }
    return {name: make(material) for name, (make, material) in makers.items() if material}


def _calls(results: list[Result]) -> Iterator[tuple[Result, str]]:
    return ((result, label) for result in results for label in result.row.ours)


def _input(result: Result) -> str:
    page_set = result.row.page_set
    return page_set.name if page_set else f"{result.size / 1e6:.3g} MB"


def _speed(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def _times(value: float) -> str:
    """Rounded down, so that no ratio seems to reach a floor that it misses."""
    return f"{floor(value * 100) / 100:.2f}\N{MULTIPLICATION SIGN}"


def _ratio(ratio: Ratio | None) -> str:
    if ratio is None:
        return "-"
    return _times(ratio.value) if ratio.holds else f"**{_times(ratio.value)}**"


def _named_ratios(result: Result, label: str) -> list[str]:
    return [f"{_ratio(ratio)} {ratio.peer}" if ratio else "-" for ratio in ratios(result, label)]


def _verdict(is_held: bool) -> str:
    return "holds" if is_held else "**short**"


def _standings(results: list[Result]) -> str:
    def cells(result: Result, label: str) -> list[str]:
        speed, counting = result.speeds[label], result.speeds.get(COUNTING)
        return [
            result.row.job.name,
            _input(result),
            label,
            _speed(speed),
            *_named_ratios(result, label),
            _verdict(holds(result, label)),
            f"{counting / speed:.1f}" if counting else "-",
        ]

    headings = ("Job", "Input", "Call", "MB/s", *_AGAINST, "Floor", "Time over counting `<`")
    return table(headings, [cells(*call) for call in _calls(results)])


def _matrix(results: list[Result], column: Callable, cell: Callable) -> str:
    """A line for each job and call, and a column for each value of `column(result)`."""
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for result, label in _calls(results):
        lines.setdefault((result.row.job.name, label), {})[column(result)] = cell(result, label)
    columns = list(dict.fromkeys(map(column, results)))
    rows = [[*key, *(cells.get(name, "") for name in columns)] for key, cells in lines.items()]
    return table(("Job", "Call", *columns), rows)


def _pair(result: Result, label: str) -> str:
    return " / ".join(map(_ratio, ratios(result, label)))


def _forms(results: list[Result]) -> str:
    def matrix(name: str) -> str:
        members = [result for result in results if _input(result) == name]
        return f"On the {name} pages:\n\n" + _matrix(
            members, lambda each: each.row.form.name, _pair
        )

    return "\n\n".join(map(matrix, dict.fromkeys(map(_input, results))))


def _snippets(results: list[Result]) -> str:
    def cell(result: Result, label: str) -> str:
        return f"{result.size / result.pages / result.speeds[label]:.1f} µs, {_pair(result, label)}"

    return _matrix(results, _input, cell)


def _peers(results: list[Result]) -> str:
    def figure(result: Result, label: str) -> str:
        differing = result.differing.get(label)
        name = label.replace("<", "`<`")
        return f"{name} {_speed(result.speeds[label])}" + (f" ({differing})" if differing else "")

    def figures(result: Result) -> str:
        labels = sorted(result.speeds.keys() - result.row.ours.keys(), key=result.speeds.get)
        return ", ".join(figure(result, label) for label in reversed(labels))

    rows = [(result.row.job.name, _input(result), figures(result)) for result in results]
    return table(("Job", "Input", "MB/s (inputs on which the answer differs)"), rows)


def _kept_trees(kept: dict[str, dict[str, float]]) -> str:
    (ours,) = TREE.ours
    peers = [label for label in next(iter(kept.values())) if label != ours]
    rows = []
    for name, sizes in kept.items():
        share = sizes[ours] / min(sizes[peer] for peer in peers)
        figures = [f"{sizes[label]:.2f}" for label in (ours, *peers)]
        rows.append([name, *figures, f"{share:.0%}", _verdict(share <= TREE_MEMORY_CEILING)])
    return table(("Pages", "streamx", *peers, "Share of the leanest", "At most half"), rows)


def _headline(results: list[Result]) -> str:
    rows = []
    for result in results:
        if result.row.page_set is results[0].row.page_set:
            job = result.row.job.name
            label = _HEADLINE[job]
            call = f"{job}, with `{label.partition(',')[0]}`"
            standing = [text.replace("**", "") for text in _named_ratios(result, label)]
            rows.append([call, _speed(result.speeds[label]), *standing])
    first = results[0]
    return table((f"On {first.pages} {_input(first)} pages, one core", "MB/s", *_AGAINST), rows)


def _run(findings: Findings) -> str:
    results, half = findings.results, findings.half
    verdicts = [holds(*call) for call in _calls(results)]
    sets = {_input(result): result for result in results if result.row.form is BYTES}
    sizes = [f"{each.pages} {name} ({each.size / 1e6:.1f} MB)" for name, each in sets.items()]
    facts = {
        "Floor": f"holds in {sum(verdicts)} of {len(verdicts)} measurements",
        "Pages": ", ".join([*sizes, "both halves" if half == "both" else f"the {half} half"]),
        "Machine": f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}, "
        f"{platform.python_implementation()} {platform.python_version()}",
        "Peers": ", ".join(f"{name} {version(name)}" for name in _PEERS),
    }
    if findings.rounds:
        facts["Rounds"] = f"{findings.rounds} in every row"
    return "\n".join(f"- {name}: {fact}." for name, fact in facts.items())
