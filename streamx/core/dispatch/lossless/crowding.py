"""Edits that change which formatting elements a parser forgets.

A parser remembers only three open formatting elements with the same name and attributes, and later
reopens only those that it remembers (the standard's Noah's Ark clause). Once the source and the
output differ in that, the `Rebuilder` writes the rest of the page, as it relies on no reopening.
"""

from streamx.core.dispatch.lossless.path import MARKERS, Path
from streamx.core.records import content, flags, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins

_MOST_ALIKE = 3
_DEEPEST_SEARCH = 64  # So that time stays linear.


def is_changed_by(arena: Arena, origins: Origins, path: Path, node: int, is_patched: bool) -> bool:
    """Whether the formatting element that starts next evicts another in only one of the two."""
    namesakes = _open_namesakes(arena, path, node)
    is_edited = arena.nodes[node].flags & flags.EDITED != 0
    for other in namesakes:
        is_edited |= arena.nodes[other].flags & flags.EDITED != 0
    if is_patched and not is_edited:  # The same tags are open as in the source.
        return False
    alike = 0
    if len(namesakes) >= _MOST_ALIKE:
        values = content.attributes_of(arena, node)
        for other in namesakes:
            alike += content.attributes_of(arena, other) == values
    return (alike >= _MOST_ALIKE) != _evicts_in_source(origins, path, node)


def _open_namesakes(arena: Arena, path: Path, node: int) -> list[int]:
    found = []
    for depth in range(path.depth, max(path.depth - _DEEPEST_SEARCH, 0), -1):
        other = path.at(depth).node
        if arena.nodes[other].name == arena.nodes[node].name:
            found.append(other)
        elif content.name_of(arena, other) in MARKERS:
            break
    return found


def _evicts_in_source(origins: Origins, path: Path, node: int) -> bool:
    if path.bits_of(node) & origin_bits.CROWDED:
        for gap in origins.gaps_in(origins.rows[node].begin, origins.rows[node].begin + 1):
            if gap.kind == origin_bits.EVICTION:
                return True
    return False
