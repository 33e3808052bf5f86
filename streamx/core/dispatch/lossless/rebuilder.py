"""The careful way to write: node by node in the tree's order, as the standard serialisation does.

Each tag and text is still copied from the source. A tag that the source left out is written only
if the parser would not supply it, and markup that the parser ignored stays if it still would be.
"""

from streamx.core.base import memory
from streamx.core.base.errors import LateRepairError
from streamx.core.dispatch.lossless import patches, spellings, unfolding
from streamx.core.dispatch.lossless.closers import Closers
from streamx.core.dispatch.lossless.implied_tags import ImpliedTags
from streamx.core.dispatch.lossless.leftovers import LeftoverCloser
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.dispatch.lossless.stray_text import StrayTextWriter
from streamx.core.records import foresight, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import forms, tags, text


class Rebuilder:
    """A `probe` is short markup that stands for the next token in a trial parse."""

    def __init__(
        self,
        arena: Arena,
        origins: Origins,
        path: Path,
        start_tags: StartTags,
        implied: ImpliedTags,
    ) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._start_tags = start_tags
        self._implied = implied
        self.closers = Closers(origins, path)
        self.strays = StrayTextWriter(origins, path, implied)
        self.leftovers = LeftoverCloser(path, implied)
        self.patch = patches.new_patch(origins, 0)
        self.position = 0  # After the last token that was copied in source order.
        self._repeated_tags: list[bytes] = []  # Those of `html` and `body` that wait for the end.

    def begin(self, position: int) -> None:
        """Go on from `position`, where a parser of the output is in the source's state."""
        self.position = position
        self._implied.mode = self._source_mode(self.position)
        self.closers.is_after_body |= 0 <= self._origins.first_closer < self.patch.begin
        self.leftovers.begin(self.patch, self._origins.leftovers_at(position))

    def absorb(self, begin: int, end: int) -> None:
        """Copy source that has been passed, so that the closers in it can still be moved."""
        for gap in self._origins.gaps_in(begin, end):
            if gap.kind in (origin_bits.CLOSER, origin_bits.DISPLACED_NODE):
                self.patch.copy(begin, gap.begin)
                self.closers.write(self.patch, gap)
                begin = gap.end
        self.patch.copy(begin, end)

    def has_pending_tags(self) -> bool:
        return self.closers.are_pending() or bool(self._repeated_tags or self.strays.waiting)

    def has_other_state(self) -> bool:
        """Whether an edit has lastingly changed how a parser reads what follows."""
        return self._implied.is_crowding_changed or self._implied.mode != self._source_mode(
            self.position
        )

    def _source_mode(self, offset: int) -> int:
        return self._origins.mode if self._origins.mode_at < offset else -1

    def skip_to(self, offset: int) -> None:
        self.patch.escape_open_tag()
        for gap in self._origins.gaps_in(self.position, offset):
            if gap.kind == origin_bits.MERGED:
                self._repeated_tags.append(self._origins.bytes_at(gap.begin, gap.end))
            elif gap.kind in (origin_bits.STRAY_TEXT, origin_bits.STRAY_ELEMENT):
                self._keep_stray(gap)
            self._implied.is_crowding_changed |= gap.kind == origin_bits.EVICTION
        self.position = offset

    def finish(self, is_stopped: bool) -> None:
        self._copy_ignored_space()
        end = self._origins.length()
        for tag in self._repeated_tags:
            name = tag[1:5].lower()
            if name not in self._start_tags.rewritten_roots:
                self._before_end(tag)
                self.patch.write_markup(self._start_tags.edited_repeats.get(name, tag))
        self._write_between(
            [] if is_stopped else self._origins.gaps_in(self.position, end), end, b""
        )
        if self.strays.waiting:
            lost: Gap = self.strays.waiting[0]
            raise self.refusal_at(lost.begin, "moves out of a table that is written")
        self.position = end

    # Nodes.

    def start(self, node: int, spelling: int, has_own_tags: bool) -> None:
        """Write a start tag, and put its element on the path."""
        rows = self._origins.rows
        probe = self._path.probe_for(node)
        if spelling == spellings.NEW:
            self._before_new(probe)
            self._path.push(node, has_own_tags)
            self._start_tags.write_new(self.patch, node)
            self._implied.note_start_tag(node)
            return
        begin, end = rows[node].begin, rows[node].tag_end
        if probe == b"<img>" and self._origins.byte_at(begin + len(b"<im")) in b"aA":
            probe = b"<image>"  # Unlike `<img>`, this spelling does not end SVG.
        is_in_order = self._path.is_in_order(node)
        self._before_source(begin, end, probe, is_in_order)
        if spelling == spellings.EDITED:
            count = len(self.patch.pieces)
            self._start_tags.write_edited(self.patch, node)
            self.patch.mark_as_node(count)
        elif rows[node].bits & origin_bits.RESPELL:
            self.patch.write_markup(probe)
        else:
            self.patch.copy_node(begin, end)
        self._path.push(node, True)
        self._implied.note_start_tag(node)

    def end(self, node: int, has_own_tags: bool, is_stopped: bool) -> bool:
        """Return whether an end tag was written."""
        rows = self._origins.rows
        if self._path.has_no_end(node, has_own_tags):
            return False
        name = self._path.name_at(self._path.depth)
        tag = b"</" + name + b">"
        if name == b"table" and self._path.top.has_own_tags:
            for gap in self._origins.gaps_in(self.position, rows[node].repair_end):
                if gap.kind == origin_bits.STRAY_TEXT and gap.owner == rows[node].id:
                    self.strays.add(gap)
            if self.strays.waiting:
                self.strays.write(self.patch)
        if has_own_tags and rows[node].close < rows[node].end:
            self._before_source(rows[node].close, rows[node].end, tag, self._path.is_in_order(node))
            self.patch.copy_node(rows[node].close, rows[node].end)
            self.leftovers.after_end_of_top(self.patch)
            return True
        is_root = self._path.depth <= 2 and name in (b"head", b"body", b"html")
        if is_root and not is_stopped and (name == b"head" or not self._precedes_body(node)):
            end = self._origins.covered if name != b"head" else self._origins.head_end
            self._write_up_to_closer(end)
            self.closers.write_up_to(self.patch, self.position, end)
            closer = self.closers.take(name)
            if closer is None and has_own_tags:
                return False
            tag = closer or tag
        elif (has_own_tags and not self.leftovers.are_hidden_by_top()) or (
            self._path.top.id and rows[node].begin == rows[node].tag_end and is_stopped
        ):
            return False
        self._before_end(tag)
        self.patch.write(tag, False)
        self.leftovers.after_end_of_top(self.patch)
        return True

    def _precedes_body(self, node: int) -> bool:
        """Whether the source's `body`, to which the closers belong, is yet to come."""
        if not (self._path.top.id or self._path.has_reached_root):
            return True
        while node := self._arena.nodes[node].next:
            if self._path.id_of(node) and self._arena.nodes[node].name == tags.BODY:
                return True
        return False

    def leaf(self, node: int, bits: int, markup: bytes | None, is_text: bool) -> None:
        """Write the `markup` of a leaf that is new, or without it copy the leaf's source."""
        rows = self._origins.rows
        is_scattered = bits & origin_bits.RESPELL and self._path.is_moved(node)
        if markup is None and (is_scattered or bits & origin_bits.UNFINISHED):
            markup = self._path.markup_of(node)
        if markup is not None and is_text:
            if markup:
                self._before_new(_probe_for_text(markup))
                self.patch.write_text(markup, self._path.drops_newline(self.patch))
            return
        if markup is not None:
            self._before_new(b"<!doctype html>" if markup.startswith(b"<!D") else b"<!---->")
            self.patch.write(markup, False)
            return
        is_in_order = self._path.is_in_order(node)
        begin = rows[node].begin
        if not is_text:
            is_doctype = self._arena.nodes[node].kind == kinds.DOCTYPE
            self._before_source(
                begin, rows[node].end, b"<!doctype html>" if is_doctype else b"<!---->", is_in_order
            )
            self.patch.copy_node(begin, rows[node].end)
            return
        if not self._path.is_moved(node):
            # The text runs past this markup.
            for gap in self._origins.gaps_in(begin + 1, rows[node].end):
                self.copy_text(begin, gap.begin, is_in_order)
                begin = max(begin, gap.end)
        self.copy_text(begin, rows[node].end, is_in_order)

    def can_copy(self, fold: int) -> bool:
        """Whether each token in a fold would be copied, with nothing written between them."""
        return (
            self._path.top.is_in_place
            and self._path.is_child_as_parsed(fold)
            and self._path.is_in_order(fold)
            and self._origins.rows[fold].begin >= self.position
            and not self._origins.gaps_in(self.position, self._origins.rows[fold].begin)
            and not (self._implied.tags or self.closers.is_after_body)
        )

    def fold(self, node: int) -> None:
        begin, end = self._origins.rows[node].begin, self._origins.rows[node].end
        if self._origins.byte_at(begin) != ord("<"):
            self.copy_text(begin, end, True)
        else:
            self._before_source(begin, end, b"<!---->", True)
            self.patch.copy_node(begin, end)

    def copy_text(self, begin: int, end: int, is_in_order: bool) -> None:
        if begin >= end:
            return
        probe = _probe_for_text(self._origins.bytes_at(begin, end))
        self._before_source(begin, end, probe, is_in_order)
        patch = self.patch
        if patch.copied_to() != begin and self._path.can_stream(self._path.top.node):
            begin += patch.join_text(self._origins.byte_at(begin), self._path.drops_newline(patch))
        patch.copy_node(begin, end)

    def element(self, node: int) -> None:
        """Serialise a whole element."""
        self._before_new(self._path.probe_for(node))
        self.patch.write_markup(self._path.markup_of(node))

    def content(self, node: int) -> None:
        """Serialise the children of the element that has just been started."""
        self._skip_content(node)
        unfolding.unfold_inside(self._arena, self._origins, node)
        child = self._arena.nodes[node].first
        while child:
            self.patch.write_markup(self._path.markup_of(child))
            child = self._arena.nodes[child].next

    def raw_element(self, node: int, markup: bytes) -> None:
        """Write the serialisation of a void or raw-text element."""
        self._before_new(self._path.probe_for(node))
        tag_end = markup.index(b">") + 1
        self.patch.write_tag(markup[:tag_end])
        self._implied.note_start_tag(node)
        self._write_raw_text(node, markup[tag_end:])

    def raw_content(self, node: int, markup: bytes) -> None:
        """Write only the content from the serialisation of such an element."""
        self._skip_content(node)
        self._write_raw_text(node, markup[markup.index(b">") + 1 : markup.rindex(b"</")])

    def _write_raw_text(self, node: int, markup: bytes) -> None:
        self.patch.write(markup, self._arena.nodes[node].name in (tags.TITLE, tags.TEXTAREA))

    def _skip_content(self, node: int) -> None:
        if self._path.is_in_order(node):
            self.position = max(self.position, self._origins.rows[node].close)

    # What goes in front of a token.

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

    def _before_source(self, begin: int, end: int, probe: bytes, is_in_order: bool) -> None:
        """Write what must precede a token that is about to be copied."""
        if not (is_in_order and begin >= self.position):
            if self.position <= self._origins.first_closer < begin:
                self.closers.move(begin)
            self._before_new(probe)
            return
        self._copy_ignored_space()
        self._write_up_to_closer(begin)
        gaps = self._origins.gaps_in(self.position, begin)
        if gaps or self._implied.tags:
            self._write_between(gaps, begin, probe)
        self._before_token(probe)
        self.position = end

    def _before_new(self, probe: bytes) -> None:
        self._copy_ignored_space()
        if probe != b" " and (self.closers.movable or self._path.depth < 2):
            self.closers.move(self.position)
        if self._implied.tags:
            self._write_between([], self.position, probe)
        self._before_token(probe)

    def _before_token(self, probe: bytes) -> None:
        self.closers.return_to_body(self.patch, probe)
        if not probe.startswith(b"<") and self.strays.is_last_in(self.patch):
            self.patch.write(patches.SEPARATOR, False)

    def _before_end(self, tag: bytes) -> None:
        if self._implied.tags:
            self._write_between([], self.position, tag)

    def _write_up_to_closer(self, end: int) -> None:
        """Keep ignored markup in front of the `</body>` that follows it."""
        closer = self._origins.first_closer
        gaps = self._origins.gaps_in(self.position, closer) if closer < end else []
        if gaps:
            self._write_between(gaps, closer, b"<!---->")
            self.position = closer

    def _write_between(self, gaps: list[Gap], begin: int, probe: bytes) -> None:
        ignored = []
        markup = b""
        for gap in self._harmless(gaps, begin):
            if gap.kind == origin_bits.DISPLACED_NODE:
                self.closers.move(gap.begin)
            elif gap.kind == origin_bits.CLOSER:
                self.closers.write(self.patch, gap)
            else:
                ignored.append(gap)
                markup += self._origins.bytes_at(gap.begin, gap.end)
        if self._implied.tags:
            for tag in self._implied.needed_before(markup + probe, not probe):
                self.patch.write_markup(tag)
            self._implied.tags.clear()
        for gap in ignored:
            self.patch.copy_gap(gap)

    # Gaps.

    def _harmless(self, gaps: list[Gap], begin: int) -> list[Gap]:
        """Leave out those that stood inside dropped nodes, or would now have an effect."""
        gaps = self._path.without_orphans(gaps)
        adjacent = set()
        after = self.position
        for gap in gaps:
            if gap.begin == after:
                adjacent.add(gap)
                after = gap.end
        for gap in reversed(gaps):
            # Whether a NUL in a dropped element makes a gap depends on the chunks.
            if gap.end == begin and not self._has_nul(gap):
                adjacent.add(gap)
                begin = gap.begin
        kept = []
        for gap in gaps:
            if gap.kind in (origin_bits.STRAY_TEXT, origin_bits.STRAY_ELEMENT):
                stays = False
                self._keep_stray(gap)
            elif gap.kind == origin_bits.EVICTION:
                self._implied.is_crowding_changed = True
                stays = False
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

    def _has_nul(self, gap: Gap) -> bool:
        is_ignored = gap.kind == origin_bits.IGNORED
        return is_ignored and b"\0" in self._origins.bytes_at(gap.begin, gap.end)

    def _keep_stray(self, gap: Gap) -> None:
        """An element that came after its table was written can only stay where it stood."""
        if not gap.is_claimed:
            return
        if gap.kind == origin_bits.STRAY_TEXT:
            self.strays.add(gap)
            self.strays.write(self.patch)
            return
        if gap.begin != self.patch.copied_to():
            what = "moves out of a table that is written"
            raise self.refusal_at(gap.begin, what)
        self.patch.copy(gap.begin, gap.end)

    def refusal_at(self, offset: int, what: str) -> LateRepairError:
        source = self._origins.source
        line = source.line_at(max(offset - source.offset, 0))
        problem = f"The markup at line {line} {what}, next to an edit."
        return foresight.too_late(self._arena.info.foresight is not None, problem, None)

    def _is_ignored(self, gap: Gap) -> bool:
        markup = self._origins.bytes_at(gap.begin, gap.end)
        if not markup.startswith(b"<"):
            is_at_top = self._path.depth == 0 and gap.owner == self._path.top.id
            is_same_mode = self._implied.mode == self._source_mode(gap.begin)
            return is_at_top and is_same_mode and not self._implied.tags
        chooses_mode = gap.begin == self._origins.mode_at
        return not chooses_mode and self._implied.is_ignored_after(markup)


def _probe_for_text(markup: bytes) -> bytes:
    """White space alone is treated differently in some places."""
    space_end = text.skip_space(memory.pointer(markup), 0, len(markup), forms.DATA)
    if space_end == len(markup):
        return b" "
    return b" x" if space_end else b"x"
