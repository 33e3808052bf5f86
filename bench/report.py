"""The table of speeds and ratios."""

from collections.abc import Iterator
from typing import Any

_ROW = "  {:<12}{:>8}{:>12}   {}"


def table(benchmarks: list[Any]) -> Iterator[str]:
    """Yield lines for pytest-benchmark's results, each parser at its best round."""
    for group in sorted({benchmark.group for benchmark in benchmarks}):
        members = [benchmark for benchmark in benchmarks if benchmark.group == group]
        speeds = {member.extra_info["parser"]: _speed(member) for member in members}
        yield ""
        yield f"{group} ({max(member.extra_info['bytes'] for member in members) / 1e6:.1f} MB)"
        yield _ROW.format("parser", "MB/s", "streamx is", "answer differs on")
        for member in sorted(members, key=_speed, reverse=True):
            info = member.extra_info
            parser = info["parser"]
            ratio = differs = ""
            if parser != "streamx":
                differs = f"{len(info['differing'])} of {info['pages']} pages"
                if "streamx" in speeds:
                    ratio = f"{speeds['streamx'] / speeds[parser]:.2f}x"
            yield _ROW.format(parser, f"{speeds[parser]:.1f}", ratio, differs).rstrip()


def _speed(benchmark: Any) -> float:
    return benchmark.extra_info["bytes"] / 1e6 / benchmark.stats.min
