"""Replacements for ranges of the source."""

from operator import attrgetter

from streamx.core.base import patterns
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.records import origin_bits
from streamx.core.records.origins import Gap, Origins

SEPARATOR = b"</col>"  # A tag that parsers ignore everywhere.
_LONGEST_REFERENCE = 40
_OPEN_REFERENCE = patterns.lazy(rb"&#?[0-9A-Za-z]*\Z")
_CONTINUES_REFERENCE = patterns.lazy(rb"[0-9A-Za-z#;]")
_CONTINUES_TAG = patterns.lazy(rb"[A-Za-z!/?]")
_LITERAL_PART = patterns.lazy(
    rb"(?s)<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<![^>]*>|(?P<tag><[^>]*>)"
)
_VALUE = patterns.lazy(rb'(?<==)("[^"]*")')


class Piece:
    """A range of the source or, if it has `markup`, new UTF-8."""

    begin: int
    end: int
    markup: bytes | None
    allows_references: bool
    is_node: bool  # It is a node's source, even if a gap covers it.
    opens_pre: bool  # It is a start tag after which a parser drops a newline.

    def write_to(self, splice: Splice) -> None:
        if self.markup is None:
            splice.copy(self.begin, self.end)
        elif self.markup:
            splice.write(self.markup, self.allows_references)


class Patch:
    """The pieces that stand in the place of the source from `begin` to `end`."""

    def set_up(self, origins: Origins, begin: int) -> None:
        self._origins = origins
        self.begin = self.end = begin
        self.pieces: list[Piece] = []
        self._before: bytes | None = None
        self.is_for_tag = False  # It shrinks to leave out what it would only copy at either end.

    def copy(self, begin: int, end: int) -> None:
        if self.is_for_tag and begin == self.begin and not self.pieces:
            self.begin = end
        elif self.is_for_tag and end == self.end:
            self.end = begin
        else:
            self._add_copy(begin, end)

    def _add_copy(self, begin: int, end: int) -> None:
        last = self._last() if self.pieces else None
        if last is not None and last.end == begin and last.markup is None and not last.is_node:
            last.end = end
        else:
            self._add(begin, end, None)

    def copy_gap(self, gap: Gap) -> None:
        """Ignored text, as in a `frameset`, must not form markup with what now precedes it."""
        is_apart = gap.kind == origin_bits.IGNORED and self.copied_to() != gap.begin
        if is_apart and self._would_join(self._origins.byte_at(gap.begin)):
            self.write(SEPARATOR, False)
        self.copy(gap.begin, gap.end)

    def copy_node(self, begin: int, end: int) -> None:
        self._add(begin, end, None).is_node = True

    def mark_as_node(self, first: int) -> None:
        for piece in self.pieces[first:]:
            piece.is_node = True

    def write(self, markup: bytes, allows_references: bool) -> None:
        if markup:
            self._add(0, -1, markup).allows_references = allows_references

    def write_markup(self, markup: bytes) -> None:
        """Write what a serialiser made, and tell apart the stretches where references work."""
        done = 0
        for match in _LITERAL_PART.finditer(markup):
            self.write(markup[done : match.start()], True)
            if match["tag"]:
                self.write_tag(match[0])
            else:
                self.write(match[0], False)
            done = match.end()
        self.write(markup[done:], True)

    def write_tag(self, tag: bytes) -> None:
        for index, part in enumerate(_VALUE.split(tag)):
            self.write(part, index % 2 == 1)

    def end_start_tag(self, opens_pre: bool) -> None:
        self._last().opens_pre = opens_pre

    def write_text(self, markup: bytes, drops_newline: bool) -> None:
        if markup:
            self.write(markup[self.join_text(markup[0], drops_newline) :], True)

    def write_to(self, splice: Splice) -> None:
        for piece in self.pieces:
            piece.write_to(splice)

    def _add(self, begin: int, end: int, markup: bytes | None) -> Piece:
        piece = Piece.__new__(Piece)
        piece.begin, piece.end, piece.markup = begin, end, markup
        piece.allows_references = piece.is_node = piece.opens_pre = False
        self.pieces.append(piece)
        return piece

    def _last(self) -> Piece:
        return self.pieces[len(self.pieces) - 1]

    def copied_to(self) -> int:
        """Return the offset in the source that the output ends at, or -1."""
        return self._last().end if self.pieces else self.begin

    def ends_in_new_pre(self) -> bool:
        return len(self.pieces) > 0 and self._last().opens_pre

    def successor(self, begin: int) -> "Patch":
        """Return an empty patch that remembers how this one ends, so that this can be written."""
        patch = new_patch(self._origins, begin)
        patch._before = self.tail()
        patch._add(0, self.copied_to(), b"").opens_pre = self.ends_in_new_pre()
        return patch

    def tail(self) -> bytes:
        """Return the last few bytes of the output so far, which may precede the patch."""
        tail = b""
        for at in range(len(self.pieces) - 1, -1, -1):
            piece: Piece = self.pieces[at]
            if piece.markup is None:
                tail = self._source_before(piece.end, piece.begin) + tail
            else:
                tail = piece.markup[-_LONGEST_REFERENCE:] + tail
            if len(tail) >= _LONGEST_REFERENCE:
                return tail
        if self._before is None:
            return self._source_before(self.begin, self._origins.source.offset) + tail
        return self._before[-_LONGEST_REFERENCE:] + tail

    def _source_before(self, end: int, floor: int) -> bytes:
        return self._origins.bytes_at(max(floor, end - _LONGEST_REFERENCE), end)

    def escape_open_tag(self) -> None:
        """Make sure that nothing which follows can join a last `<` into a tag."""
        if self.tail().endswith(b"<"):
            self._drop_last_byte()
            self.write(b"&lt;", False)

    def join_text(self, first: int, drops_newline: bool) -> int:
        """Keep a text that starts with this byte from joining the text before it into markup.

        Return 1 if the byte has been written here, as a reference, and 0 otherwise.
        """
        if drops_newline and first in b"\n\r&":
            self.write(b"\n", False)
        elif not self._would_join(first):
            pass
        elif self.tail().endswith(b"<"):
            self.escape_open_tag()
        else:
            self.write(b"&#%d;" % (first if first < 0x80 else 0xFFFD), False)
            return 1
        return 0

    def could_be_joined(self) -> bool:
        """Whether some text that follows would change the meaning of the last bytes."""
        return self._would_join(ord("a")) or self._would_join(ord("\n"))

    def _would_join(self, first: int) -> bool:
        follows_source = not self.pieces and self._before is None
        if follows_source and self.begin > self._origins.source.offset:  # noqa: SIM102
            if self._origins.byte_at(self.begin - 1) in b"> \n\t":
                return False
        tail = self.tail()
        head = bytes([first])
        if tail.endswith(b"<"):
            return _CONTINUES_TAG.match(head) is not None
        if first & 0xC0 == 0x80:  # It could complete a broken character.
            return tail[-1:] >= b"\x80"
        if tail.endswith(b"\r"):
            return head == b"\n"
        return b"&" in tail and bool(
            _CONTINUES_REFERENCE.match(head) and _OPEN_REFERENCE.search(tail)
        )

    def separate_text(self, first: int, follows_stray: bool, is_stray: bool) -> None:
        """An ignored tag keeps a table's own white space from moving out with its stray text."""
        if follows_stray and is_stray:
            is_needed = self._would_join(first)
        else:
            is_needed = follows_stray or not self.tail().endswith(b">")
        if is_needed:
            self.write(SEPARATOR, False)

    def _drop_last_byte(self) -> None:
        if not self.pieces:
            self.begin -= 1
            return
        last = self._last()
        if last.markup is None:
            last.end -= 1
        else:
            last.markup = last.markup[:-1]


def new_patch(origins: Origins, begin: int) -> Patch:
    patch = Patch.__new__(Patch)
    patch.set_up(origins, begin)
    return patch


def in_order(patches: list[Patch]) -> list[Patch]:
    begin = 0
    for patch in patches:
        if patch.begin < begin:
            return sorted(patches, key=attrgetter("begin"))
        begin = patch.begin
    return patches
