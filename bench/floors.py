"""How a streamx call stands against the fastest peers, and the least that is asked of it."""

from typing import NamedTuple

from forms import SNIPPETS
from rows import Result

# Each of their calls counts, even one that builds no tree.
BROWSER_PEERS = ("turbohtml", "selectolax", "html5lib")
BROWSER_FLOOR = 2
OTHER_FLOOR = 1.2
TREE_MEMORY_CEILING = 0.5


class Ratio(NamedTuple):
    value: float
    peer: str
    floor: float

    @property
    def holds(self) -> bool:
        return self.value >= self.floor


def ratios(result: Result, label: str) -> tuple[Ratio | None, Ratio | None]:
    """The call's speed over the fastest browser-tree peer's, and over the fastest other's."""
    row, speeds = result.row, result.speeds
    is_xml = row.job.document and row.job.document.name.endswith(".xml")

    def against(peers: list[str], floor: float) -> Ratio | None:
        if not peers:
            return None
        peer = max(peers, key=speeds.get)
        return Ratio(
            speeds[label] / speeds[peer], peer, 1 if is_xml or row.form is SNIPPETS else floor
        )

    browsers = [peer for peer in row.peers if peer.startswith(BROWSER_PEERS)]
    others = [peer for peer in row.peers if peer not in browsers]
    return against(browsers, BROWSER_FLOOR), against(others, OTHER_FLOOR)


def holds(result: Result, label: str) -> bool:
    return all(ratio.holds for ratio in ratios(result, label) if ratio)
