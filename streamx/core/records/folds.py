"""Folds: records that stand for the source of complete siblings that no handler wants."""

from streamx.core.records import flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import forms, tags


def insert(arena: Arena, parent: int, before: int, start: int, end: int) -> int:
    """Return a new fold for a span of the input."""
    namespace = arena.nodes[parent].flags & flags.FOREIGN
    fold = arena.new(kinds.FOLD, 0, namespace, start, end, forms.LITERAL)
    arena.link(parent, fold, before)
    return fold


def bits_of_text_in(arena: Arena, parent: int) -> int:
    """Return the origin bits for a text or a fold. A table's white space has rules of its own."""
    name = tags.UNKNOWN if arena.nodes[parent].flags & flags.FOREIGN else arena.nodes[parent].name
    is_in_table = name in (tags.TABLE, tags.TBODY, tags.THEAD, tags.TFOOT, tags.TR)
    return 0 if is_in_table else origin_bits.MOVABLE


def fill(arena: Arena, origins: Origins, parent: int, end: int) -> None:
    """Give an element that is `SPARSE` a fold wherever it has no child, up to the offset `end`."""
    origins.rows[parent].bits &= ~origin_bits.SPARSE
    position = origins.rows[parent].tag_end
    child = arena.nodes[parent].first
    while position < end:
        begin = origins.rows[child].begin if child else end
        if position < begin:
            fold = insert(arena, parent, child, 0, 0)
            arena.nodes[fold].flags |= flags.HAS_ORIGIN
            bits = bits_of_text_in(arena, parent)
            origins.add_between(fold, parent, child, position, begin, bits)
        position = origins.rows[child].end if child else end
        child = arena.nodes[child].next
