"""Markdown tables, and putting them between their markers in the docs."""

import re
from collections.abc import Iterable
from math import floor
from pathlib import Path

from tabulate import tabulate

_ROOT = Path(__file__).resolve().parents[1]
_PAGES = (_ROOT / "README.md", _ROOT / "docs" / "performance.md", _ROOT / "docs" / "huge-files.md")
CHART = _ROOT / "docs" / "performance.svg"
TOO_SLOW = "too slow"  # A report with a section of this name fails the run.
_SECTION = re.compile(r"(<!-- measured: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    return tabulate(rows, list(headings), "github", disable_numparse=True)


def speed(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def times(ratio: float, digits: int = 2) -> str:
    """Rounded down, so that no ratio seems to reach a figure that it misses."""
    return f"{floor(ratio * 10**digits) / 10**digits:.{digits}f}\N{MULTIPLICATION SIGN}"


def publish(sections: dict[str, str]) -> None:
    def rewritten(found: re.Match[str]) -> str:
        start, name, end = found.groups()
        return f"{start}\n{sections[name]}\n\n{end}" if name in sections else found[0]

    for page in _PAGES:
        page.write_text(_SECTION.sub(rewritten, page.read_text("utf-8")), "utf-8")
