"""The chart: each line of the manual's table, over the fastest peer of each kind."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from manual import Line

_KINDS = (
    ("over the fastest browser-tree peer", "o", "#0072b2"),
    ("over the fastest other peer", "D", "#e69f00"),
)
_TICKS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
# Text stays text, and the same figures give the same file.
_SVG = {"svg.fonttype": "none", "svg.hashsalt": "streamx", "font.size": 9}


@matplotlib.rc_context(_SVG)
def draw(lines: list[Line], path: Path) -> None:
    figure = Figure(figsize=(9.5, 1 + 0.24 * len(lines)), layout="constrained")
    axes = figure.subplots()
    for side, (name, marker, colour) in enumerate(_KINDS):
        shown = {at: line.ratios[side].value for at, line in enumerate(lines) if line.ratios[side]}
        axes.plot(list(shown.values()), list(shown), marker, color=colour, ms=5, label=name)
    axes.axvline(1, color="black", linewidth=0.8, label="as fast as the peer")
    axes.set_xscale("log")
    limits = axes.get_xlim()
    axes.set_xticks(_TICKS, [f"{tick:g}\N{MULTIPLICATION SIGN}" for tick in _TICKS])
    axes.xaxis.set_minor_locator(NullLocator())
    names = [f"{line.entry.job}: {line.call} ({line.input})".replace("`", "") for line in lines]
    axes.set_yticks(range(len(lines)), names)
    axes.set(xlim=limits, ylim=(len(lines) - 0.5, -0.5), title="The speed of streamx")
    axes.grid(color="#e6e6e6")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, metadata={"Date": None})
