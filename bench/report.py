"""The terminal's report: every call that was timed, against its floors."""

from collections.abc import Callable, Iterator

from floors import TREE_MEMORY_CEILING, Ratio, holds, over_bytes, ratios
from forms import BYTES, FOLDER, SNIPPETS, VARIANTS
from jobs.trees import TREE
from publishing import speed, table, times
from rows import COUNTING, Result


def sections(results: list[Result], kept_trees: dict[str, dict[str, float]]) -> dict[str, str]:
    def those(*forms: object) -> list[Result]:
        return [result for result in results if result.row.form in forms]

    pages, huge = those(BYTES, FOLDER), those(None)
    makers: dict[str, tuple[Callable, object]] = {
        "the peers' speeds": (_peers, pages + huge),
        "other sources, over browser-tree peers / other peers / bytes": (_forms, those(*VARIANTS)),
        "snippets, over browser-tree peers / other peers": (_snippets, those(SNIPPETS)),
        "pages": (_standings, pages),
        "huge files": (_standings, huge),
        "memory of kept trees, per byte of input": (_kept_trees, kept_trees),
        "floors": (_tally, results),
    }
    return {name: make(material) for name, (make, material) in makers.items() if material}


def _calls(results: list[Result]) -> Iterator[tuple[Result, str]]:
    return ((result, label) for result in results for label in result.row.ours)


def _ratio(ratio: Ratio | None) -> str:
    if ratio is None:
        return "-"
    return times(ratio.value) if ratio.holds else f"**{times(ratio.value)}**"


def _verdict(is_held: bool) -> str:
    return "holds" if is_held else "**short**"


def _standings(results: list[Result]) -> str:
    def standing(ratio: Ratio | None) -> str:
        return f"{_ratio(ratio)} {ratio.peer} ({ratio.floor:g})" if ratio else "-"

    def cells(result: Result, label: str) -> list[str]:
        ours, counting = result.speeds[label], result.speeds.get(COUNTING)
        return [
            result.row.job.name,
            result.input,
            label,
            speed(ours),
            *map(standing, ratios(result, label)),
            _verdict(holds(result, label)),
            f"{counting / ours:.1f}" if counting else "-",
        ]

    against = ("Over browser-tree peers (floor)", "Over other peers (floor)")
    headings = ("Job", "Input", "Call", "MB/s", *against, "Floor", "Time over counting `<`")
    return table(headings, [cells(*call) for call in _calls(results)])


def _matrix(results: list[Result], column: Callable, cell: Callable) -> str:
    """A line for each job and call, and a column for each value of `column(result)`."""
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for result, label in _calls(results):
        lines.setdefault((result.row.job.name, label), {})[column(result)] = cell(result, label)
    columns = list(dict.fromkeys(map(column, results)))
    rows = [[*key, *(cells.get(name, "") for name in columns)] for key, cells in lines.items()]
    return table(("Job", "Call", *columns), rows)


def _forms(results: list[Result]) -> str:
    def cell(result: Result, label: str) -> str:
        return " / ".join(map(_ratio, (*ratios(result, label), over_bytes(result, label))))

    def matrix(name: str) -> str:
        members = [result for result in results if result.input == name]
        return f"On the {name} pages:\n\n" + _matrix(members, lambda each: each.row.form.name, cell)

    return "\n\n".join(map(matrix, dict.fromkeys(result.input for result in results)))


def _snippets(results: list[Result]) -> str:
    def cell(result: Result, label: str) -> str:
        pair = " / ".join(map(_ratio, ratios(result, label)))
        return f"{result.size / result.pages / result.speeds[label]:.1f} µs, {pair}"

    return _matrix(results, lambda result: result.input, cell)


def _peers(results: list[Result]) -> str:
    def figure(result: Result, label: str) -> str:
        differing = result.differing.get(label)
        return f"{label} {speed(result.speeds[label])}" + (f" ({differing})" if differing else "")

    def figures(result: Result) -> str:
        labels = sorted(result.speeds.keys() - result.row.ours.keys(), key=result.speeds.get)
        return ", ".join(figure(result, label) for label in reversed(labels))

    rows = [(result.row.job.name, result.input, figures(result)) for result in results]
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


def _tally(results: list[Result]) -> str:
    verdicts = [holds(*call) for call in _calls(results)]
    return f"They hold in {sum(verdicts)} of {len(verdicts)} measurements. A miss is in bold."
