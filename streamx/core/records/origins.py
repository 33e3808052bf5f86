"""Where each node stood in the source, so that `rewrite` can copy what no handler has changed.

Offsets count bytes of the input as UTF-8. Each node has an `id`, and remembers the ids of its
parent, its preceding sibling (or its parent, if it has none) and its last child (or itself). A
writer that follows these finds every place where a handler has removed, added or moved a node.
"""

from bisect import bisect_right
from typing import Any, TypeAlias

from streamx.core.base import layout, memory
from streamx.core.records import origin_bits
from streamx.core.records.input import Input

# The formatting elements that are closed but will be reopened, newest first. Each is its name, the
# offset of its start tag, and how many markers (of cells and the like) hide it for now. Likewise a
# `form` that is closed but still keeps other forms out; and, with no name, a marker that an
# unclosed element has left among them.
Leftovers: TypeAlias = tuple[tuple[str, int, int], ...]

_LARGEST_ID = 0x7FFFFFFF


class Gap:
    """Source that is not part of the node around it. `owner` is that node's id."""

    def __init__(self, begin: int, end: int, kind: int, owner: int) -> None:
        self.begin = begin
        self.end = end
        self.kind = kind
        self.owner = owner
        self.parent = 0  # The id of the parent of the displaced node in it.
        self.is_claimed = False  # The stray or displaced node in it is unchanged, and stays there.


_NO_GAPS: list[Gap] = []


class Origins:
    """A front end reports each token, and each node that the token makes or closes."""

    def __init__(self, document: int) -> None:
        self.source = Input()
        self.original: Any = None  # The `Original` of `source/`, which a front end fills.
        self._block = memory.new_block()
        self._capacity = 64
        self.rows = layout.resize_origins(self._block, self._capacity)
        self._last_id = 0
        self.covered = 0  # All source before this offset belongs to a node or to a gap.
        self.gaps: list[Gap] = []  # In source order.
        self.first_closer = -1  # Where the first `CLOSER` that has not been written begins.
        self.head_end = 0  # After the last tag that went into the head after its end.
        self.has_doctype = False
        # In a partial, the insertion mode that a start tag has chosen, and the offset of that tag.
        self.mode = self.mode_at = -1
        self.keeps_shape = False  # Handlers change only attributes, so few folds will be needed.
        self.has_fragile_gaps = False  # Some gap may have to go because of an edit elsewhere.
        self.has_crowding = False  # Some element is `CROWDED`.
        self._displaced: dict[int, list[Gap]] = {}  # By the node's id.
        self._before_displaced: dict[int, int] = {}
        # By offset, for the XML tags that cannot be read without their context.
        self.parsed_attributes: dict[int, dict[str, str]] = {}
        self.leftovers: Leftovers = ()
        self._leftovers_from: list[int] = []
        self._all_leftovers: list[Leftovers] = []
        self._add(document, 0, 0, 0)
        self.rows[document].end = -1

    def _add(self, node: int, begin: int, end: int, bits: int) -> None:
        while node >= self._capacity:
            self._capacity *= 2
            self.rows = layout.resize_origins(self._block, self._capacity)
        self._last_id = self._last_id % _LARGEST_ID + 1
        rows = self.rows
        rows[node].id = rows[node].last = self._last_id
        rows[node].parent = rows[node].previous = 0
        rows[node].repair_end = 0
        rows[node].bits = bits
        rows[node].begin = begin
        rows[node].tag_end = rows[node].close = rows[node].end = end

    def add(self, node: int, parent: int, before: int, begin: int, end: int, bits: int) -> None:
        """Note a node with the source `begin:end`, which is empty if it is implied."""
        if begin < end:
            self.cover(begin, end, parent)
        self._add(node, begin, end, bits)
        self.link(node, parent, before)

    def link(self, node: int, parent: int, before: int) -> None:
        rows = self.rows
        rows[node].parent = rows[parent].id
        if rows[parent].bits & origin_bits.OUT_OF_ORDER:
            rows[node].bits |= origin_bits.INSIDE_MOVED
        if before:
            rows[node].previous = rows[before].previous
            rows[before].previous = rows[node].id
            rows[node].bits |= origin_bits.FOSTERED
            rows[before].bits |= origin_bits.HAS_STRAYS
        else:
            rows[node].previous = rows[parent].last
            rows[parent].last = rows[node].id

    def unlink(self, node: int, parent: int, following: int) -> None:
        if following:
            self.rows[following].previous = self.rows[node].previous
        else:
            self.rows[parent].last = self.rows[node].previous

    def open(self, node: int) -> None:
        self.rows[node].bits &= ~origin_bits.COMPLETE_TAG
        self.rows[node].close = self.rows[node].end = -1

    def close(self, node: int, begin: int, end: int) -> None:
        """Give an element its end tag. If `begin` is `end`, the token there implies it."""
        self.rows[node].close = begin
        self.rows[node].end = end
        self.covered = max(self.covered, end)

    def move(self, node: int, target: int) -> None:
        """Another record takes the node's place."""
        self.add_copy(target, self, node, 0)
        rows = self.rows
        rows[target].id = rows[node].id
        rows[target].parent = rows[node].parent
        rows[target].previous = rows[node].previous
        rows[target].last = rows[node].last
        rows[target].repair_end = rows[node].repair_end

    def add_copy(self, node: int, other: "Origins", model: int, shift: int) -> None:
        """Note an unlinked node whose source is `shift` bytes after that of a node of `other`."""
        begin, tag_end = other.rows[model].begin, other.rows[model].tag_end
        self._add(node, begin + shift, tag_end + shift, other.rows[model].bits)
        self.rows[node].close = other.rows[model].close + shift
        self.rows[node].end = other.rows[model].end + shift

    def add_between(
        self, node: int, parent: int, before: int, begin: int, end: int, bits: int
    ) -> None:
        """Note a node that the source has in front of the child `before`, or with 0 last."""
        rows = self.rows
        last = rows[parent].last
        if before:
            rows[parent].last = rows[before].previous
        self.add(node, parent, 0, begin, end, bits)
        if before:
            self.rows[before].previous = self.rows[node].id
            self.rows[parent].last = last

    def take_from_fold(self, node: int, fold: int, is_last: bool) -> None:
        """Link the next of the siblings that a fold stands for. The last one gets the fold's id."""
        rows = self.rows
        if is_last:
            rows[node].id = rows[node].last = rows[fold].id
        rows[node].parent = rows[fold].parent
        rows[node].previous = rows[fold].previous
        rows[node].bits |= rows[fold].bits & origin_bits.INSIDE_MOVED
        rows[fold].previous = rows[node].id

    # Source that belongs to no node.

    def cover(self, begin: int, end: int, parent: int) -> None:
        if begin > self.covered:
            self.add_gap(self.covered, begin, origin_bits.IGNORED, self.rows[parent].id)
        self.covered = max(self.covered, end)

    def add_gap(self, begin: int, end: int, kind: int, owner: int) -> Gap:
        gap = Gap(begin, end, kind, owner)
        self.gaps.insert(self._gaps_before(begin + 1), gap)
        self.covered = max(self.covered, end)
        if kind == origin_bits.CLOSER and self.first_closer < 0:
            self.first_closer = begin
        self.has_fragile_gaps |= kind in (
            origin_bits.MERGED,
            origin_bits.FRAMESET,
            origin_bits.DISPLACED_NODE,
        )
        return gap

    def pass_closers(self, offset: int) -> None:
        """Forget the closers in front of `offset`, which can no longer move."""
        self.first_closer = -1
        for gap in reversed(self.gaps_in(offset, self.covered)):
            if gap.kind == origin_bits.CLOSER:
                self.first_closer = gap.begin

    def displace(self, node: int, begin: int, end: int, is_leaf: bool) -> Gap:
        self.rows[node].bits |= origin_bits.DISPLACED
        own = self.rows[node].id
        if is_leaf:
            self._before_displaced[own] = self.rows[node].previous
        gap = self.add_gap(begin, end, origin_bits.DISPLACED_NODE, own)
        gap.parent = self.rows[node].parent
        self._displaced.setdefault(own, []).append(gap)
        return gap

    def follows(self, previous: int, expected: int) -> bool:
        """Whether `previous` is `expected`, or one of the displaced leaves directly after it."""
        while previous != expected and previous in self._before_displaced:
            previous = self._before_displaced[previous]
        return previous == expected

    def claim(self, node: int) -> None:
        for gap in self._displaced[self.rows[node].id]:
            gap.is_claimed = True

    def displaced_end(self, node: int) -> int:
        gaps = self._displaced[self.rows[node].id]
        last: Gap = gaps[len(gaps) - 1]
        return last.end

    def first_unclaimed(self, begin: int, end: int) -> int:
        """Return where the first unclaimed displaced node in the range begins, or `end`."""
        for gap in self.gaps_in(begin, end):
            if gap.kind == origin_bits.DISPLACED_NODE and not gap.is_claimed:
                return gap.begin
        return end

    def is_claimed(self, node: int) -> bool:
        first: Gap = self._displaced[self.rows[node].id][0]
        return first.is_claimed

    def set_claims(self, begin: int, end: int, is_claimed: bool) -> None:
        for gap in self.gaps_in(begin, end):
            if gap.kind == origin_bits.DISPLACED_NODE:
                gap.is_claimed = is_claimed

    def gaps_in(self, begin: int, end: int) -> list[Gap]:
        """The caller must not change the list."""
        first = self._gaps_before(begin)
        last = self._gaps_before(end) if first < len(self.gaps) else first
        return self.gaps[first:last] if first < last else _NO_GAPS

    def _gaps_before(self, offset: int) -> int:
        """Return how many gaps begin before the offset. `bisect` would make an object of each."""
        low, high = 0, len(self.gaps)
        while low < high:
            gap: Gap = self.gaps[(low + high) // 2]
            if gap.begin < offset:
                low = (low + high) // 2 + 1
            else:
                high = (low + high) // 2
        return low

    def set_leftovers(self, offset: int, leftovers: Leftovers) -> None:
        if leftovers != self.leftovers:
            self.leftovers = leftovers
            self._leftovers_from.append(offset)
            self._all_leftovers.append(leftovers)

    def leftovers_at(self, offset: int) -> Leftovers:
        """Return the leftovers that the parser had when it had read up to `offset`."""
        at = bisect_right(self._leftovers_from, offset) if self._leftovers_from else 0
        return self._all_leftovers[at - 1] if at else ()

    def forget_before(self, offset: int) -> None:
        del self.gaps[: self._gaps_before(offset)]
        count = max(bisect_right(self._leftovers_from, offset) - 1, 0)
        del self._leftovers_from[:count], self._all_leftovers[:count]
        if self.parsed_attributes and next(iter(self.parsed_attributes)) < offset:
            self.parsed_attributes = {
                at: values for at, values in self.parsed_attributes.items() if at >= offset
            }
        unused = offset - self.source.offset
        if unused * 2 > self.source.size and self.source.is_copied():
            self.source.discard(unused)

    def check_kept(self, begin: int, end: int) -> None:
        """Guard a read of the source. Compiled code would otherwise read other memory."""
        if begin < end and not self.source.offset <= begin < end <= self.length():
            raise RuntimeError(
                f"streamx has let go of the source at byte {begin:,}, which it still needs. "
                "Please report this. Until it is fixed, normalize=True avoids it."
            )

    def bytes_at(self, begin: int, end: int) -> bytes:
        self.check_kept(begin, end)
        return memory.to_bytes(
            self.source.data, begin - self.source.offset, end - self.source.offset
        )

    def byte_at(self, offset: int) -> int:
        self.check_kept(offset, offset + 1)
        return self.source.data[offset - self.source.offset]

    def length(self) -> int:
        return self.source.offset + self.source.size
