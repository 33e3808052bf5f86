"""The chart: each call's speed over that of the fastest peer of each kind."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from floors import BROWSER_FLOOR, OTHER_FLOOR, ratios
from forms import BYTES, FOLDER
from rows import Result

_PANELS = {"browser-tree peer": BROWSER_FLOOR, "other peer": OTHER_FLOOR}
_STYLES = (("o", "#0072b2"), ("D", "#e69f00"), ("s", "#009e73"))
_TICKS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
# Text stays text, and the same figures give the same file.
_SVG = {"svg.fonttype": "none", "svg.hashsalt": "streamx", "font.size": 9}


@matplotlib.rc_context(_SVG)
def draw(results: list[Result], path: Path) -> None:
    series: dict[str, dict[str, tuple]] = {}
    lines: dict[str, int] = {}
    for result in results:
        row = result.row
        if row.form in (BYTES, FOLDER, None):
            points = series.setdefault(
                f"{row.page_set.name} pages" if row.form else "one large file", {}
            )
            for label in row.ours:
                line = f"{row.job.name}: {label}"
                lines.setdefault(line, len(lines))
                points[line] = ratios(result, label)

    figure = Figure(figsize=(9.5, 1.2 + 0.24 * len(lines)), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for side, (axes, (kind, floor)) in enumerate(zip(panels, _PANELS.items(), strict=True)):
        for (name, points), (marker, colour) in zip(series.items(), _STYLES, strict=False):
            shown = {lines[line]: pair[side].value for line, pair in points.items() if pair[side]}
            axes.plot(list(shown.values()), list(shown), marker, color=colour, ms=5, label=name)
        axes.axvline(1, color="black", linewidth=0.8, label="as fast as the peer")
        axes.axvline(floor, color="grey", linewidth=0.8, linestyle="--", label="the floor for HTML")
        axes.set_xscale("log")
        limits = axes.get_xlim()
        axes.set_xticks(_TICKS, [f"{tick:g}\N{MULTIPLICATION SIGN}" for tick in _TICKS])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set(xlim=limits, title=f"Speed over the fastest {kind}")
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(list(lines.values()), list(lines))
    panels[0].set_ylim(len(lines) - 0.5, -0.5)
    handles, names = panels[0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=len(names), frameon=False)
    figure.savefig(path, metadata={"Date": None})
