"""Making the nodes that a `FOLD` stands for, where its source cannot be copied as it is."""

from streamx.core.dispatch.lossless import probing
from streamx.core.records import flags, folds, kinds, origin_bits, transfer
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins


def unfold(arena: Arena, origins: Origins, fold: int) -> int:
    """Put its nodes in front of it, with their origins. Return the first."""
    begin = origins.rows[fold].begin
    markup = origins.bytes_at(begin, origins.rows[fold].end)
    parsed = probing.parse(markup, _context_of(arena, fold), True)
    inner = parsed.origins
    assert inner is not None
    parent = arena.nodes[fold].parent
    previous = arena.child_before(parent, fold)
    copies = {}
    node = parsed.nodes[probing.DOCUMENT].first
    while node:
        copy = copies[node] = transfer.copy_record(parsed, node, arena, False)
        arena.nodes[copy].flags |= flags.HAS_ORIGIN
        arena.nodes[copy].line = 0
        origins.add_copy(copy, inner, node, begin)
        if parsed.nodes[node].parent != probing.DOCUMENT:
            arena.link(copies[parsed.nodes[node].parent], copy, 0)
            origins.link(copy, arena.nodes[copy].parent, 0)
        else:
            arena.link(parent, copy, fold)
            origins.take_from_fold(copy, fold, not parsed.nodes[node].next)
            if not origins.rows[fold].bits & origin_bits.MOVABLE:
                origins.rows[copy].bits &= ~origin_bits.MOVABLE
        node = parsed.following(node, probing.DOCUMENT)
    return arena.nodes[previous].next if previous else arena.nodes[parent].first


def fill(arena: Arena, origins: Origins, node: int) -> None:
    """Make sure that an element's children cover all its content."""
    if arena.nodes[node].flags & flags.HAS_ORIGIN and origins.rows[node].bits & origin_bits.SPARSE:
        folds.fill(arena, origins, node, origins.rows[node].close)


def unfold_inside(arena: Arena, origins: Origins, root: int) -> None:
    """Replace each fold in an element with its nodes."""
    node = root
    while node:
        fill(arena, origins, node)
        following = arena.following(node, root)
        if arena.nodes[node].kind == kinds.FOLD:
            unfold(arena, origins, node)
            transfer.release(arena, node)
        node = following


def _context_of(arena: Arena, fold: int) -> str:
    """A template takes any HTML that is well nested, the parts of a table too."""
    if arena.nodes[fold].flags & flags.FOREIGN:
        return "svg g" if arena.nodes[fold].flags & flags.SVG else "math mrow"
    return "template"
