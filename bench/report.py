"""The table of speeds and ratios."""

from collections.abc import Iterator
from typing import Any


def table(benchmarks: list[Any]) -> Iterator[str]:
    """Yield lines for pytest-benchmark's results, each call at its best round."""
    for group in sorted({benchmark.group for benchmark in benchmarks}):
        members = [benchmark for benchmark in benchmarks if benchmark.group == group]
        ours = [member for member in members if member.extra_info["is_ours"]]
        yield ""
        yield f"{group} ({max(member.extra_info['bytes'] for member in members) / 1e6:.1f} MB)"
        headings = [f"{our.extra_info['call']} is" for our in ours]
        yield _row("call", "MB/s", headings, "answer differs on")
        for member in sorted(members, key=_speed, reverse=True):
            info = member.extra_info
            ratios = [f"{_speed(our) / _speed(member):.2f}x" * (our is not member) for our in ours]
            name, differs = info["call"], f"{len(info['differing'])} of {info['pages']} pages"
            if info["is_ours"]:
                name, differs = f"streamx {name}", ""
            yield _row(name, f"{_speed(member):.1f}", ratios, differs)


def _row(call: str, speed: str, ratios: list[str], differs: str) -> str:
    return f"  {call:<26}{speed:>8}{''.join(f'{r:>21}' for r in ratios)}   {differs}".rstrip()


def _speed(benchmark: Any) -> float:
    return benchmark.extra_info["bytes"] / 1e6 / benchmark.stats.min
