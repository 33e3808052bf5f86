"""Recording in `Origins` what each token does to the tree. Only `rewrite` asks for it."""

from streamx.core.base import patterns
from streamx.core.records import content, flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import forms, names, tags, tokens
from streamx.core.syntax.tokenizer import Tokenizer
from streamx.core.tree.formatting import FormattingList

_MOST_LEFTOVERS = 64  # Only the end of the formatting list is read, so that time stays linear.
_TAG_START = patterns.lazy(rb"</?[A-Za-z]")


class Tracer:
    def __init__(self, arena: Arena, origins: Origins, token: Tokenizer, document: int) -> None:
        self._arena = arena
        self._origins = origins
        self._token = token
        self._document = document
        self._begin = self._end = 0  # Of the markup that is being processed.
        self._kind = tokens.TEXT
        # The element that it has closed last.
        self._closed = self._closed_name = self._closed_stray = 0
        self._stale_marker = -1  # Where a token left a marker behind in the formatting list.
        self._stray: Gap | None = None
        self._stray_node = self._stray_table = 0
        self._space_begin = self._space_end = 0  # Of white space that a table has not yet placed.
        self._earlier_spaces: list[tuple[int, int]] = []  # A `</>` has come after each of these.
        self._head_end: Gap | None = None
        self.is_repairing = False
        self.displaces_next = False  # A template's table part passes the next node to the template.
        self._displaced: dict[int, Gap] = {}  # Such elements, while they are open.
        self._closed_displaced: Gap | None = None
        self.has_merged = self._has_closed = False

    # Tokens.

    def begin_markup(self, kind: int, current: int) -> None:
        self._kind = kind
        self._begin = self._arena.input.offset + self._token.begin
        self._end = self._arena.input.offset + self._token.position
        self._closed = self._closed_stray = 0
        self.has_merged = self._has_closed = self.displaces_next = False
        if self._origins.covered < self._begin:
            is_cut_off = kind == tokens.END_OF_FILE and self._is_tag_at(self._origins.covered)
            gap_kind = origin_bits.CUT_OFF if is_cut_off else origin_bits.IGNORED
            self._add_gap(self._origins.covered, self._begin, gap_kind, current)

    def is_in_markup(self) -> bool:
        return self._kind != tokens.TEXT

    def _is_tag_at(self, offset: int) -> bool:
        start = self._origins.bytes_at(offset, min(offset + 3, self._begin))
        return _TAG_START.match(start) is not None

    def end_markup(self, current: int, is_after_body: bool) -> None:
        origins = self._origins
        name = self._token.name
        if self._kind == tokens.END_TAG and self._closed and self._is_end_tag_of(self._closed_name):
            origins.close(self._closed, self._begin, self._end)
            self._extend_displaced()
            if self._closed == self._closed_stray:
                self._end_stray(self._end)
        if origins.covered < self._end:
            kind = origin_bits.IGNORED
            if self._kind == tokens.END_TAG and is_after_body and name in (tags.BODY, tags.HTML):
                kind = origin_bits.CLOSER
            elif self._kind == tokens.START_TAG and name == tags.FRAMESET:
                kind = origin_bits.FRAMESET
            elif self.has_merged:
                kind = origin_bits.MERGED
            elif self._has_closed:
                kind = origin_bits.CLOSING
                self._extend_displaced()
            self._add_gap(self._begin, self._end, kind, current)
        self._kind = tokens.TEXT
        self._begin = self._end

    def _extend_displaced(self) -> None:
        """A tag that closes nothing outside a displaced element is part of its source."""
        if self._closed_displaced is not None and self._closed:  # noqa: SIM102
            if self._closed_displaced.owner == self._origins.rows[self._closed].id:
                self._closed_displaced.end = self._end

    def _is_end_tag_of(self, name: int) -> bool:
        own = self._token.name
        are_headings = tags.H1 <= name <= tags.H6 and tags.H1 <= own <= tags.H6
        return own == name or own + tags.FOREIGN == name or are_headings

    def _add_gap(self, begin: int, end: int, kind: int, owner: int) -> Gap:
        return self._origins.add_gap(
            begin, end, kind, self._origins.rows[owner or self._document].id
        )

    def note_leftovers(self, formatting: FormattingList, has_closed_form: bool) -> None:
        item = formatting.last
        if item and not formatting.items[item].token:  # The token may have added this marker.
            item = formatting.items[item].previous
        is_closed = formatting.items[item].token != 0 and not formatting.items[item].entry
        if is_closed or has_closed_form or self._origins.leftovers or self._stale_marker >= 0:
            self._record_leftovers(formatting, has_closed_form)

    def _record_leftovers(self, formatting: FormattingList, has_closed_form: bool) -> None:
        items = formatting.items
        leftovers = [("form", -1, 0)] if has_closed_form else []
        has_older = False  # Only elements from before a stale marker are affected by it.
        item = formatting.last
        for _ in range(_MOST_LEFTOVERS):
            if not item:
                break
            if items[item].token:
                has_older |= items[item].tag < self._stale_marker
                if not items[item].entry:
                    markers = formatting.level - items[item].level
                    leftovers.append((names.NAMES[items[item].name], items[item].tag, markers))
            item = items[item].previous
        if has_older:
            leftovers.append(("", self._stale_marker, 0))
        else:
            self._stale_marker = -1
        offset = self._arena.input.offset + self._token.position
        self._origins.set_leftovers(offset, tuple(leftovers))

    # Elements.

    def element(self, node: int, parent: int, before: int) -> None:
        """The token is its start tag."""
        # A `form` in a table is never opened, but elsewhere its tag would open it.
        is_form = content.is_html(self._arena, node, tags.FORM)
        bits = 0 if is_form else origin_bits.COMPLETE_TAG
        if self._kind == tokens.END_TAG:  # `</br>`
            bits |= origin_bits.RESPELL
        self._add(node, parent, before, self._begin, self._end, bits)

    def implied(self, node: int, parent: int, before: int) -> None:
        self._add(node, parent, before, self._position(), self._position(), 0)

    def clone(self, node: int, parent: int, before: int, tag: int) -> None:
        """`tag` is the offset of the start tag that it is a copy of."""
        late = origin_bits.LATE_START if self.is_repairing else 0
        self._add(
            node, parent, before, self._position(), self._position(), origin_bits.CLONE | late
        )
        self._origins.rows[node].begin = self._origins.rows[node].tag_end = tag
        self._origins.rows[node].repair_end = self._end

    def _position(self) -> int:
        if self._kind != tokens.TEXT:
            return self._begin
        return max(self._origins.covered, self._begin)

    def _add(self, node: int, parent: int, before: int, begin: int, end: int, bits: int) -> None:
        self._origins.add(node, parent, before, begin, end, bits)
        self._arena.nodes[node].flags |= flags.HAS_ORIGIN
        if before:
            self._begin_stray(node, before, begin, end)
        elif self.displaces_next:
            self._displace_element(node, begin, end)
        self.displaces_next = False

    def _displace_element(self, node: int, begin: int, end: int) -> None:
        gap = self._origins.displace(node, begin, end, False)
        self._displaced[self._origins.rows[node].id] = gap
        self.displaces_next = False

    def _begin_stray(self, node: int, table: int, begin: int, end: int) -> None:
        kind = origin_bits.STRAY_ELEMENT if node else origin_bits.STRAY_TEXT
        self._stray = self._add_gap(begin, end, kind, table)
        self._stray.is_claimed = self._origins.rows[table].bits & origin_bits.WRITTEN_EARLY != 0
        self._stray_node = node
        self._stray_table = table
        self._origins.rows[table].repair_end = max(self._end, end, begin + 1)

    def _end_stray(self, end: int) -> None:
        if self._stray is not None:
            self._stray.end = end
            self._origins.rows[self._stray_table].repair_end = end

    def opened(self, node: int, name: int) -> None:
        if name != tags.HEAD or self._head_end is None:
            self._origins.open(node)

    def closed(self, node: int, name: int, straddles: bool) -> None:
        origins = self._origins
        if name == tags.HEAD and self._head_end is not None:
            return
        position = self._position()
        origins.rows[node].close = origins.rows[node].end = position
        if self.is_repairing:
            origins.rows[node].bits |= origin_bits.LATE_END
        elif self._leaves_marker(name):
            origins.rows[node].bits |= origin_bits.LATE_END
            self._stale_marker = self._begin
            origins.has_fragile_gaps = True
        elif straddles:
            self._straddle(node)
        self._closed = 0 if self.is_repairing or straddles else node
        self._closed_name = name
        self._has_closed = True
        if self._displaced:
            self._closed_displaced = self._displaced.pop(origins.rows[node].id, None)
            if self._closed_displaced is not None:
                self._closed_displaced.end = max(self._closed_displaced.end, position)
        # A void element is never closed, and its record may have been used again.
        if node == self._stray_node and origins.rows[node].bits & origin_bits.FOSTERED:
            self._end_stray(position)
            self._closed_stray = node
            self._stray_node = 0

    def _leaves_marker(self, name: int) -> bool:
        """Whether the token closes the element, but leaves its marker in the formatting list."""
        if name in (tags.OBJECT, tags.APPLET, tags.MARQUEE):
            return self._kind != tokens.END_OF_FILE and self._token.name != name
        if name in (tags.TD, tags.TH, tags.CAPTION):
            return self._kind == tokens.END_TAG and self._token.name == tags.TEMPLATE
        return False

    def choose_mode(self, mode: int) -> None:
        """The token decides how the rest of a partial is parsed."""
        self._origins.mode, self._origins.mode_at = mode, self._begin

    def crowd(self, node: int, evicts: bool) -> None:
        """The formatting element joins three of its name, so the Noah's Ark clause may apply."""
        self._origins.rows[node].bits |= origin_bits.CROWDED
        self._origins.has_crowding = True
        if evicts:
            self._add_gap(self._begin, self._begin, origin_bits.EVICTION, node)

    def abandon_form(self, node: int) -> None:
        """This `</form>` cannot reach the open form, but it keeps any later one from closing it."""
        self._straddle(node)
        self._has_closed = True

    def _straddle(self, node: int) -> None:
        rows = self._origins.rows
        rows[node].bits |= origin_bits.STRADDLES
        rows[node].repair_end = max(rows[node].repair_end, self._begin)

    def reenter_head(self, head: int) -> None:
        """Content after `</head>` goes into the head, and so in front of what came in between."""
        origins = self._origins
        if self._head_end is None:
            close, end = origins.rows[head].close, origins.rows[head].end
            self._head_end = self._add_gap(close, end, origin_bits.CLOSER, head)
        origins.rows[head].close = origins.rows[head].end = origins.rows[head].tag_end
        origins.rows[head].bits |= origin_bits.LATE_END
        origins.head_end = self._end
        node = self._arena.nodes[head].next
        while node:
            if not origins.rows[node].bits & origin_bits.DISPLACED:
                self._displace(node)
            node = self._arena.nodes[node].next

    def _displace(self, node: int) -> None:
        rows = self._origins.rows
        self._origins.displace(node, rows[node].begin, rows[node].end, True)

    # For the fast path, whose offsets are those of the tokenizer.

    def span(self, node: int, parent: int, start: int, end: int, bits: int) -> None:
        """Note a leaf or a start tag. `node` is 0 if it is not to be written."""
        offset = self._arena.input.offset
        if node:
            self._origins.add(node, parent, 0, offset + start, offset + end, bits)
            self._arena.nodes[node].flags |= flags.HAS_ORIGIN
        else:
            self._origins.cover(offset + start, offset + end, parent)

    def end_tag(self, node: int, start: int, end: int) -> None:
        self._origins.open(node)
        self._origins.rows[node].bits |= origin_bits.WELL_NESTED
        self._origins.close(node, self._arena.input.offset + start, self._arena.input.offset + end)

    def has_leftovers(self) -> bool:
        return len(self._origins.leftovers) > 0

    # Repairs.

    def remove(self, node: int) -> None:
        arena = self._arena
        self._origins.unlink(node, arena.nodes[node].parent, arena.nodes[node].next)

    def put(self, node: int, parent: int, before: int) -> None:
        """A repair has moved a block."""
        self._origins.link(node, parent, before)
        self._origins.rows[node].bits |= origin_bits.LATE_START
        self._origins.rows[node].repair_end = self._end
        if before:
            self._begin_stray(node, before, self._origins.rows[node].begin, self._end)
        elif self.displaces_next:
            self._displace_element(node, self._begin, self._end)

    def hand_children(self, block: int, heir: int, tag: int) -> None:
        """The block's children are now those of `heir`, which is its only child."""
        origins = self._origins
        last = origins.rows[block].last
        origins.rows[block].last = origins.rows[block].id
        self.clone(heir, block, 0, tag)
        rows = origins.rows
        if last != rows[block].id:
            rows[heir].last = last
        node = self._arena.nodes[heir].first
        while node:
            if self._arena.nodes[node].flags & flags.HAS_ORIGIN:
                rows[node].parent = rows[heir].id
                if rows[node].previous == rows[block].id:
                    rows[node].previous = rows[heir].id
            node = self._arena.nodes[node].next

    # Leaves.

    def leaf(self, node: int, parent: int, is_after_body: bool) -> None:
        """Note a comment, an instruction or a doctype. `node` is 0 if nobody can read it."""
        if not node:
            self._origins.cover(self._begin, self._end, parent)
            return
        is_unfinished = self._token.data[self._token.position - 1] != ord(">") or (
            self._token.form == forms.RAW and self._token.end == self._token.position
        )
        self._add(
            node, parent, 0, self._begin, self._end, origin_bits.UNFINISHED if is_unfinished else 0
        )
        self._origins.has_doctype |= self._arena.nodes[node].kind == kinds.DOCTYPE
        if is_after_body:
            self._displace(node)

    def text(self, node: int, is_new: bool, parent: int, before: int, start: int, end: int) -> None:
        """Note a span of the input. `node` is 0 if nobody can read it."""
        offset = self._arena.input.offset
        if self._token.form == forms.CDATA:  # The section's delimiters go with its text.
            self._text(
                node, is_new, parent, before, self._origins.covered, offset + self._token.position
            )
            if node:
                self._origins.rows[node].bits &= ~origin_bits.MOVABLE
                if self._token.final and self._token.state == tokens.CDATA_STATE:
                    self._origins.rows[node].bits |= origin_bits.UNFINISHED
        else:
            self._text(node, is_new, parent, before, offset + start, offset + end)

    def skip_text(self, parent: int) -> None:
        offset = self._arena.input.offset
        self._origins.cover(offset + self._token.start, offset + self._token.position, parent)

    def hold_space(self, is_first: bool) -> None:
        begin = self._arena.input.offset + self._token.start
        if is_first:
            self._space_begin = begin
        elif self._space_end < begin and self._origins.byte_at(self._space_end) == ord("<"):
            self._earlier_spaces.append((self._space_begin, self._space_end))
            self._space_begin = begin
        self._space_end = self._arena.input.offset + self._token.end

    def place_space(self, node: int, is_new: bool, parent: int, before: int) -> None:
        if self._earlier_spaces:
            for begin, end in self._earlier_spaces:
                self._text(node, is_new, parent, before, begin, end)
                is_new = False
            self._earlier_spaces = []
        self._text(node, is_new, parent, before, self._space_begin, self._space_end)

    def _text(
        self, node: int, is_new: bool, parent: int, before: int, begin: int, end: int
    ) -> None:
        origins = self._origins
        if is_new:
            is_movable = self._token.form == forms.DATA
            origins.add(node, parent, before, begin, end, origin_bits.MOVABLE if is_movable else 0)
            self._arena.nodes[node].flags |= flags.HAS_ORIGIN
        else:
            origins.cover(begin, end, parent)
        if before:
            self._add_stray_text(before, begin, end)
        elif self.displaces_next and is_new:
            origins.displace(node, begin, end, True)
        self.displaces_next = False
        if (
            node
            and origins.byte_at(end - 1) == ord("/")
            and origins.bytes_at(max(begin, end - 2), end) == b"</"
            and self._token.form == forms.DATA
        ):
            origins.rows[node].bits |= origin_bits.UNFINISHED
        if is_new or not node:
            return
        if origins.rows[node].end != begin:
            origins.rows[node].bits |= origin_bits.RESPELL
        if before:
            origins.rows[node].bits |= origin_bits.FOSTERED
            origins.rows[before].bits |= origin_bits.HAS_STRAYS
        elif origins.rows[node].bits & origin_bits.DISPLACED:
            origins.displace(node, begin, end, True)
        origins.rows[node].tag_end = origins.rows[node].close = origins.rows[node].end = end

    def _add_stray_text(self, table: int, begin: int, end: int) -> None:
        stray = self._stray
        if stray is not None and stray.kind == origin_bits.STRAY_TEXT and stray.end == begin:
            self._end_stray(end)
        else:
            self._begin_stray(0, table, begin, end)
