"""`:contains` on a deep branch: one pass over its text answers for the elements inside too."""

from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags


def search(arena: Arena, root: int, sought: str, from_depth: int) -> dict[int, bool]:
    """Return whether the text holds `sought`: of the root, and of each element past that depth."""
    texts = []
    size = 0
    starts = {root: 0}
    ends: dict[int, int] = {}
    node = root
    depth = 0
    while root not in ends:
        if arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA):
            text = content.data_of(arena, node)
            texts.append(text)
            size += len(text)
        elif arena.nodes[node].first and not content.is_html(arena, node, tags.TEMPLATE):
            if depth > from_depth:
                starts[node] = size
            node = arena.nodes[node].first
            depth += 1
            continue
        while node != root and not arena.nodes[node].next:
            node = arena.nodes[node].parent
            depth -= 1
            ends[node] = size
        node = arena.nodes[node].next
    whole = "".join(texts) + sought  # So that each search finds it.
    answers = {}
    found = -1
    for node, start in starts.items():
        if found < start:
            found = whole.index(sought, start)
        answers[node] = found + len(sought) <= ends[node]
    return answers


def is_deeper_than(arena: Arena, root: int, most: int) -> bool:
    node = root
    depth = 0
    while depth <= most:
        if arena.nodes[node].first:
            node = arena.nodes[node].first
            depth += 1
            continue
        while node != root and not arena.nodes[node].next:
            node = arena.nodes[node].parent
            depth -= 1
        if node == root:
            return False
        node = arena.nodes[node].next
    return True
