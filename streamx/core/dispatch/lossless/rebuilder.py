"""The careful way to write: node by node in the tree's order, as the standard serialisation does.

Each tag and text is still copied from the source. A tag that the source left out is written only
if the parser would not supply it, and markup that the parser ignored stays if it still would be.
"""

from streamx.core.base import patterns
from streamx.core.dispatch.lossless import patches, probing
from streamx.core.dispatch.lossless.patches import Patch, Piece
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import foresight, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins

_DEEPEST_PROBE = 64  # Below this depth every implied tag is written, which is always right.
_MOST_PROBED = 12
_MARKERS = (b"td", b"th", b"caption", b"template", b"object", b"applet", b"marquee")
# More than their names decides how their content is parsed.
_UNPROBED = frozenset([b"template", b"annotation-xml"])
_SUPPLIED = frozenset([b"<html>", b"<head>", b"<body>", b"<tbody>", b"<tr>", b"<colgroup>", b"<p>"])
_ROW_PARTS = frozenset(["tr", "tbody", "thead", "tfoot"])
_MAY_END_ROW = patterns.lazy(rb"\Z|</|<(t[rdh]|tbody|thead|tfoot)>")


class Rebuilder:
    """`implied` has the tags since the last token that may be left out: a start tag as its bytes,
    and an end tag as the element's name.
    """

    def __init__(self, arena: Arena, origins: Origins, path: Path) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self.patch = patches.new_patch(origins, 0)
        self.position = 0  # After the last token that was copied in source order.
        self.implied: list[bytes | str] = []
        self.is_quirky = False  # The output may be read in quirks mode.
        self._hidden_before = -1
        self._settled: set[int] = set()  # The start tags that a parser of the output will not copy.
        self._passed: set[Gap] = set()  # The closers that have been written or moved.
        self._closers: list[Piece] = []
        self._moved_closers: list[bytes] = []
        self._moves_closers = self._is_after_body = False
        self._repeated_tags: list[bytes] = []  # Those of `html` and `body` that wait for the end.

    def begin(self, patch: Patch, position: int, implied: list[bytes | str]) -> None:
        """Go on from `position`, where a parser of the output is in the source's state."""
        self.patch = patch
        self.position = position
        self.implied = implied.copy()
        self._is_after_body |= 0 <= self._origins.first_closer < patch.begin
        self._hidden_before = -1
        self._settled = {-1}
        for depth in range(1, self._path.depth + 1):
            node = self._path.at(depth).node
            self._settled.add(self._origins.rows[node].begin)
            if self._path.name_at(depth) in _MARKERS:
                self._hidden_before = self._origins.rows[node].begin
        if self._path.can_stream(self._path.top.node):
            for name, _ in self._origins.leftovers_at(position):
                patch.write(f"</{name}>".encode(), False)

    def close_leftovers(self) -> None:
        """Keep a parser from reopening what a cell or the like hid when the work began."""
        for name, tag in self._origins.leftovers_at(self.position):
            if tag < self._hidden_before and tag not in self._settled:
                self._settled.add(tag)
                self.patch.write(f"</{name}>".encode(), False)

    def absorb(self, begin: int, end: int) -> None:
        """Copy source that has been passed, so that the closers in it can still be moved."""
        for gap in self._origins.gaps_in(begin, end):
            if gap.kind in (origin_bits.CLOSER, origin_bits.DISPLACED_NODE):
                self.patch.copy(begin, gap.begin)
                self._write_closer(gap)
                begin = gap.end
        self.patch.copy(begin, end)

    def discard(self) -> None:
        """The patcher's result is used instead."""
        self._passed.clear()

    def has_closers(self) -> bool:
        return bool(
            self._closers or self._moved_closers or self._moves_closers or self._repeated_tags
        )

    def before_flush(self) -> None:
        self._closers.clear()
        self._passed.intersection_update(
            self._origins.gaps_in(self.position, self._origins.covered)
        )

    def skip_to(self, offset: int) -> None:
        self.patch.escape_open_tag()
        for gap in self._origins.gaps_in(self.position, offset):
            if gap.kind == origin_bits.MERGED:
                self._repeated_tags.append(self._origins.bytes_at(gap.begin, gap.end))
            elif gap.kind in (origin_bits.STRAY_TEXT, origin_bits.STRAY_ELEMENT):
                self._copy_late_stray(gap)
        self.position = offset

    # Tokens.

    def _copy_ignored_space(self) -> None:
        """White space is ignored only directly after what preceded it in the source."""
        for gap in self._origins.gaps_in(self.position, self.position + 1):
            is_space = (
                gap.kind == origin_bits.IGNORED
                and self._origins.bytes_at(gap.begin, gap.end).isspace()
            )
            if is_space and self.patch.copied_to() == gap.begin:
                self.patch.copy(gap.begin, gap.end)
                self.position = gap.end

    def before_source(self, begin: int, end: int, probe: bytes, is_in_order: bool) -> None:
        """Write what must precede a token that is about to be copied."""
        if not (is_in_order and begin >= self.position):
            self.before_new(probe)
            return
        self._copy_ignored_space()
        gaps = self._origins.gaps_in(self.position, begin)
        if gaps or self.implied:
            self._write_between(gaps, begin, probe)
        self._leave_after_body(probe)
        self.position = end

    def before_new(self, probe: bytes) -> None:
        """`probe` stands for the token in a trial parse."""
        self._copy_ignored_space()
        if probe != b" " and (self._closers or self._path.depth < 2):
            self._move_closers()
        if self.implied:
            self._write_between([], self.position, probe)
        self._leave_after_body(probe)

    def before_end(self, tag: bytes) -> None:
        if self.implied:
            self._write_between([], self.position, tag)

    def finish(self, is_stopped: bool, rewritten_roots: set[bytes]) -> None:
        self._copy_ignored_space()
        end = self._origins.length()
        for tag in self._repeated_tags:
            if tag[1:5].lower() not in rewritten_roots:
                self.before_end(tag)
                self.patch.write_markup(tag)
        self._write_between(
            [] if is_stopped else self._origins.gaps_in(self.position, end), end, b""
        )
        self.position = end

    def _leave_after_body(self, probe: bytes) -> None:
        """After `</body>`, a comment would go outside the body."""
        if self._is_after_body and probe != b" " and self._path.depth >= 2:
            if probe.startswith(b"<!"):
                self._move_closers()
                self.patch.write(b"<body>" if self._is_after_body else b"", False)
            self._is_after_body = False

    def _write_between(self, gaps: list[Gap], begin: int, probe: bytes) -> None:
        ignored = []
        markup = b""
        for gap in self._harmless(gaps, begin):
            if gap.kind == origin_bits.DISPLACED_NODE:
                self._move_closers()
            elif gap.kind == origin_bits.CLOSER:
                self._write_closer(gap)
            else:
                ignored.append(gap)
                markup += self._origins.bytes_at(gap.begin, gap.end)
        if self.implied:
            for tag in self._needed(markup + probe, not probe):
                self.patch.write_markup(tag)
            self.implied = []
        for gap in ignored:
            self.patch.copy(gap.begin, gap.end)

    # Gaps.

    def _harmless(self, gaps: list[Gap], begin: int) -> list[Gap]:
        """Leave out those that stood inside dropped nodes, or would now have an effect."""
        adjacent = set()
        after = self.position
        for gap in gaps:
            if gap.begin == after:
                adjacent.add(gap)
                after = gap.end
        for gap in reversed(gaps):
            if gap.end == begin:
                adjacent.add(gap)
                begin = gap.begin
        kept = []
        for gap in gaps:
            if gap.kind in (origin_bits.STRAY_TEXT, origin_bits.STRAY_ELEMENT):
                stays = False
                self._copy_late_stray(gap)
            elif gap.kind == origin_bits.IGNORED:
                stays = gap in adjacent and self._is_ignored(gap)
            elif gap.kind == origin_bits.MERGED and not self._path.takes_root_tags():
                self._repeated_tags.append(self._origins.bytes_at(gap.begin, gap.end))
                stays = False
            else:
                stays = gap.kind not in (origin_bits.FRAMESET, origin_bits.CLOSING)
            if stays:
                kept.append(gap)
        return kept

    def _copy_late_stray(self, gap: Gap) -> None:
        """Stray content that came after its table was written can only stay where it stood."""
        if not gap.is_claimed:
            return
        if gap.begin != self.patch.copied_to():
            line = self._origins.source.line_at(gap.begin - self._origins.source.offset)
            raise foresight.too_late(
                self._arena.info.foresight is not None,
                f"The markup at line {line} moves out of a table that is written, next to an edit.",
                None,
            )
        self.patch.copy(gap.begin, gap.end)

    def _is_ignored(self, gap: Gap) -> bool:
        markup = self._origins.bytes_at(gap.begin, gap.end)
        if not markup.startswith(b"<"):
            return self._path.depth == 0 and not self.implied and gap.owner == self._path.top.id
        if not self._can_probe():
            return False
        start = self._opening() + b"".join(self._implied_tags())
        return probing.read_alike(start + markup, start, self._arena.info.context, False)

    def _write_closer(self, gap: Gap) -> None:
        """`</body>` and the like stay where they are, unless content would have to precede them."""
        if gap in self._passed:
            return
        self._passed.add(gap)
        markup = self._origins.bytes_at(gap.begin, gap.end)
        if gap.kind == origin_bits.DISPLACED_NODE or markup[2:6].lower() == b"head":
            self._move_closers()
        if gap.kind == origin_bits.DISPLACED_NODE:
            return
        if self._moves_closers:
            self._moved_closers.append(markup)
        else:
            self.patch.write(markup, False)
            self._closers.append(self.patch.pieces[len(self.patch.pieces) - 1])
            self._is_after_body = True

    def _move_closers(self) -> None:
        for piece in self._closers:
            self._moved_closers.append(piece.markup or b"")
            piece.markup = b""
            self._is_after_body = False
            self._moves_closers = True
        self._moves_closers |= self._origins.first_closer >= 0 and self._path.depth > 0
        self._closers.clear()

    def take_closer(self, name: bytes) -> bytes | None:
        """Return the source's end tag for `head`, `body` or `html`, if it has been moved here."""
        found = None
        for markup in self._moved_closers.copy():
            if markup[2:6].lower() == name:
                self._moved_closers.remove(markup)
                found = markup
        self._moves_closers &= name == b"body"
        return found

    def pass_gaps(self, end: int) -> None:
        """Write the gaps in front of an implied end of `head`, `body` or `html`."""
        gaps = self._origins.gaps_in(self.position, end)
        for gap in gaps:
            if gap.kind == origin_bits.DISPLACED_NODE:
                self._move_closers()
        for gap in gaps:
            if gap.kind in (origin_bits.CLOSER, origin_bits.DISPLACED_NODE):
                self._write_closer(gap)

    # Implied tags.

    def _needed(self, probe: bytes, is_last: bool) -> list[bytes]:
        tags = self._implied_tags()
        starts = {tag for tag in tags if not tag.startswith(b"</")}
        if not (probe or starts):
            return []
        # A clone that a parser makes could have the attributes of another element.
        if not self._can_probe() or not starts <= _SUPPLIED:
            return tags
        is_in_row = self._arena.info.context == "template" and not _ROW_PARTS.isdisjoint(
            self.implied
        )
        if is_in_row and not _MAY_END_ROW.match(probe):
            return tags  # The tree would be right, but the row would stay open.
        start = self._opening()
        context = self._arena.info.context
        explicit = start + b"".join(tags) + probe
        if probing.read_alike(start + probe, explicit, context, is_last):
            return []
        at = 0
        while at < len(tags) <= _MOST_PROBED:
            fewer = tags[:at] + tags[at + 1 :]
            if probing.read_alike(start + b"".join(fewer) + probe, explicit, context, is_last):
                tags = fewer
            else:
                at += 1
        return tags

    def _implied_tags(self) -> list[bytes]:
        return [tag if isinstance(tag, bytes) else f"</{tag}>".encode() for tag in self.implied]

    def _open_names(self) -> list[bytes]:
        """Return those of the elements that were open at the last token."""
        names = [self._path.name_at(depth) for depth in range(1, self._path.depth + 1)]
        for tag in reversed(self.implied):
            if isinstance(tag, bytes):
                names.pop()
            else:
                names.append(tag.encode())
        return names

    def _can_probe(self) -> bool:
        if self._path.depth > _DEEPEST_PROBE or len(self.implied) > _DEEPEST_PROBE:
            return False
        return _UNPROBED.isdisjoint(self._open_names())

    def _opening(self) -> bytes:
        doctype = b"" if self.is_quirky or self._arena.info.quirks else b"<!doctype html>"
        return doctype + b"".join([b"<" + name + b">" for name in self._open_names()])
