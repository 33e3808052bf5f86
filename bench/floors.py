"""How a streamx call stands against the fastest peers, and the least that is asked of it."""

from typing import NamedTuple

from forms import BYTES, SNIPPETS
from rows import FROM_BYTES, Result

# Each of their calls counts, even one that builds no tree.
BROWSER_PEERS = ("turbohtml", "selectolax", "html5lib")
TREE_MEMORY_CEILING = 0.5
_OF_BYTES = 0.85  # The same job from a `str`, a file or chunks.


class Floors(NamedTuple):
    """The least speed, over that of the fastest peer of each kind."""

    browser: float = 2
    other: float = 1.2


_LEVEL = Floors(1, 1)  # For snippets and XML.
# By job and call, on pages in bytes or on the job's document.
_OWN = {
    ("every link", "values"): Floors(other=1.7),
    ("every link", "scan"): Floors(3, 1.4),
    ("every link", "scan, on_open"): Floors(3, 1.4),
    ("ten lists", "extract, rules"): Floors(other=1.3),
    ("prune, bytes to bytes", "rewrite"): Floors(other=1.5),
    ("set an attribute", "edit_attrs"): Floors(other=1.5),
    ("every event", "sax"): Floors(browser=1.8),
    ("absolute links with their text", "handlers.links"): Floors(browser=1.5),
    ("the page with absolute URLs", "handlers.absolute_urls"): Floors(browser=1.5),
}


class Ratio(NamedTuple):
    value: float
    peer: str
    floor: float

    @property
    def holds(self) -> bool:
        return self.value >= self.floor


def _floors_of(result: Result, label: str) -> Floors:
    job, form = result.row.job, result.row.form
    if form is SNIPPETS or (job.document and job.document.name.endswith(".xml")):
        return _LEVEL
    own = _OWN.get((job.name, label), Floors())
    return own if form in (BYTES, None) else Floors(*map(min, own, Floors()))


def ratios(result: Result, label: str) -> tuple[Ratio | None, Ratio | None]:
    """The call's speed over the fastest browser-tree peer's, and over the fastest other's."""
    speeds = result.speeds

    def against(peers: list[str], floor: float) -> Ratio | None:
        peer = max(peers, key=speeds.get, default=None)
        return peer and Ratio(speeds[label] / speeds[peer], peer, floor)

    browsers = [peer for peer in result.row.peers if peer.startswith(BROWSER_PEERS)]
    others = [peer for peer in result.row.peers if peer not in browsers]
    floors = _floors_of(result, label)
    return against(browsers, floors.browser), against(others, floors.other)


def over_bytes(result: Result, label: str) -> Ratio | None:
    """The call's speed over its own on the same pages as UTF-8 bytes."""
    from_bytes = result.speeds.get(label + FROM_BYTES)
    if from_bytes is None:
        return None
    floor = _OF_BYTES if result.row.form.is_like_bytes else 0
    return Ratio(result.speeds[label] / from_bytes, "bytes", floor)


def holds(result: Result, label: str) -> bool:
    return all(each.holds for each in (*ratios(result, label), over_bytes(result, label)) if each)
