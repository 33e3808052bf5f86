"""`:contains` on a deep subtree. One pass over its text answers for the nested elements too."""

from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags


def search(arena: Arena, root: int, sought: str, from_depth: int) -> dict[int, bool]:
    """Return whether `sought` is in the text of `root`, and of each element below `from_depth`."""
    texts = []
    size = 0
    starts = {root: 0}
    ends: dict[int, int] = {}
    node = root
    ancestors: list[int] = []
    while node:
        if arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA):
            text = content.data_of(arena, node)
            texts.append(text)
            size += len(text)
        elif arena.nodes[node].first and not content.is_html(arena, node, tags.TEMPLATE):
            if len(ancestors) > from_depth:
                starts[node] = size
            ancestors.append(node)
            node = arena.nodes[node].first
            continue
        for _ in range(_count_ending_ancestors(arena, node, root)):
            ends[ancestors.pop()] = size
        node = arena.after(node, root)
    whole = "".join(texts) + sought  # Appended so that `index` always succeeds.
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
    while node and depth <= most:
        if arena.nodes[node].first:
            node = arena.nodes[node].first
            depth += 1
        else:
            depth -= _count_ending_ancestors(arena, node, root)
            node = arena.after(node, root)
    return depth > most


def _count_ending_ancestors(arena: Arena, node: int, root: int) -> int:
    """Count the ancestors, up to `root`, that end where `node` ends."""
    count = 0
    while node != root and not arena.nodes[node].next:
        node = arena.nodes[node].parent
        count += 1
    return count
