"""The state that the insertion modes share, and the standard's algorithms for inserting nodes.

https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes
"""

from streamx.core.base import limits, memory
from streamx.core.base.errors import LimitError
from streamx.core.base.options import Options
from streamx.core.records import content, flags, kinds, late_tags, lineage
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.source.decoder import Decoder
from streamx.core.syntax import forms, rawtext, tags, text, tokens
from streamx.core.syntax.diagnostics import Diagnostics
from streamx.core.syntax.tokenizer import Tokenizer
from streamx.core.tree import groups, members, modes
from streamx.core.tree.formatting import FormattingList
from streamx.core.tree.stack import Stack
from streamx.core.tree.tracing import Tracer

_FREE_EXPANSION = 1 << 17  # Counts as input, so that a small page is not refused for its size.
_FOR_EVER = limits.FOR_EVER
_group_block = memory.new_block()
_GROUPS = memory.resize_ints(_group_block, tags.COUNT)
for _name, _bits in enumerate(members.GROUPS_BY_NAME):
    _GROUPS[_name] = _bits


class TreeState:
    def __init__(self) -> None:
        self.token = Tokenizer()
        self.formatting = FormattingList()
        self.stack = Stack(self.formatting)
        self.template_modes: list[int] = []

    def is_as_new(self) -> bool:
        """Whether its tables are empty and small, so that `set_up` can start another parse."""
        return self.stack.is_as_new() and self.formatting.is_as_new() and not self.template_modes

    def set_up(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self.arena = arena
        self.document = document
        self.follower = follower
        self.token.set_up()
        self.formatting.set_up(arena)
        self.tracer: Tracer | None = None
        if arena.origins is not None:
            self.tracer = Tracer(arena, arena.origins, self.token, document)
        self.stack.set_up(arena, self.tracer, follower.content_flags)
        self.groups = _GROUPS
        self.diagnostics: Diagnostics | None = None

        self.limits = options.limits
        self.max_depth = options.max_depth
        self.max_token = options.max_token
        self.window = options.window
        self.scripting = options.scripting
        # Where the last token other than text began, which does not depend on the chunks.
        # `waiting.expire_in_text` also advances it.
        self.now = 0
        self.deadline = self.window if self.follower.active else _FOR_EVER
        self.awaited_repair = 0  # Its offset, while handlers wait past the window for one.
        can_look_ahead = arena.info.foresight is not None
        self.follower.awaits_attributes = options.fragment is None and not can_look_ahead
        self.follower.awaits_base &= self.follower.awaits_attributes
        self._copied = 0

        self.mode = self.original_mode = modes.INITIAL
        self.context = -1  # In a fragment, the name that the context would have on the stack.
        self.head = 0
        self.has_form = False
        self.frameset_ok = True
        self.fostering = False
        self.skip_newline = self.has_skipped_text = False
        self.continues_text = False  # The token before this one was text too.
        self.acknowledged = False  # The start tag's `/>` was allowed.
        self.pending_space = 0  # A detached text, while a table's text is all white space.
        self.stray_text = 0  # The text that a table's text is going to otherwise; -1 if unwanted.
        self.inserted = 0  # The element that the fast path has inserted for the token.
        self.before = 0  # Set by `find_place`.
        self.decoder: Decoder | None = None  # Set while a `<meta>` could change the encoding.
        self._root_attributes: dict[int, set[str]] | None = None
        self._html_token = self._body_token = 0

    # Errors and limits.

    def error(self, code: str) -> None:
        if self.diagnostics is not None:
            is_tag = self.token.form == forms.ATTRIBUTE
            slash = "/" if is_tag and self.token.data[self.token.begin + 1] == ord("/") else ""
            detail = f"<{slash}{self.token.tag_name()}>" if is_tag else ""
            self.diagnostics.report_at_token(code, detail)

    def unexpected(self, kind: int) -> None:
        if kind == tokens.START_TAG:
            self.error("unexpected-start-tag")
        elif kind == tokens.END_TAG:
            self.error("unexpected-end-tag")
        elif kind == tokens.TEXT:
            self.error("unexpected-text")

    def limit_error(self, name: str, what: str) -> LimitError:
        return limits.exceeded(name, getattr(self.limits, name), what, self.line())

    def line(self) -> int:
        return self.arena.input.line_at(self.token.begin)

    def charge(self, copied: int) -> None:
        """Count the bytes of nodes that a repair creates against `Limits.expansion`."""
        self._copied += copied
        if self._copied // (self.now + _FREE_EXPANSION) >= self.limits.expansion:
            raise self.limit_error("expansion", "Copying elements to repair misnested markup")

    def catch_up(self) -> None:
        """Advance the follower fully, so that a repair's effect does not depend on chunks."""
        if self.follower.active:
            self.follower.catch_up()

    def stop_awaiting_base(self) -> None:
        if self.follower.awaits_base:
            self.follower.awaits_base = False
            self.arena.nodes[self.head].flags &= ~flags.UNSETTLED

    def note_base(self) -> None:
        if self.arena.info.base_href is not None or self.stack.named[tags.TEMPLATE]:
            return
        href = self.token.attribute(b"href")
        if href is not None:
            self.catch_up()
            late_tags.note_base(self.arena.info, href, self.line())
            self.stop_awaiting_base()

    # Inserting.

    def find_place(self, entry: int, for_element: bool) -> int:
        """Return the parent for a new node, and set `before` to the child that it precedes."""
        # https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node
        self.before = 0
        if self.fostering and self.stack.entries[entry].groups & groups.FOSTERS:
            return self._find_foster_place(for_element)
        return self.stack.entries[entry].node

    def _find_foster_place(self, for_element: bool) -> int:
        stack = self.stack
        entry = stack.higher(stack.named[tags.TEMPLATE], stack.named[tags.TABLE])
        if stack.entries[entry].name != tags.TABLE:
            if self.tracer is not None:
                self.tracer.displaces_next = True
            return stack.entries[entry or stack.entries[0].above].node
        table = stack.entries[entry].node
        if not self.arena.nodes[table].parent:
            return stack.entries[stack.entries[entry].below].node
        self.follower.note_stray(table, for_element, stack.entries[entry].opened_at, self.now)
        if self.follower.is_past_window:
            self.catch_up()
            self.follower.before_fostering(table, for_element, self._line_of_stray())
        self.before = table
        return self.arena.nodes[table].parent

    def _line_of_stray(self) -> int:
        """White space in front of stray text may have come in an earlier chunk, so skip it."""
        if self.mode != modes.IN_TABLE_TEXT:
            return self.line()
        token = self.token
        return self.arena.input.line_at(
            text.skip_space(token.data, token.start, token.end, token.form)
        )

    def place(self, node: int, parent: int, before: int) -> None:
        inherited = self.arena.nodes[parent].flags & flags.READ_CONTENT
        self.arena.nodes[node].flags |= (
            self.follower.flags_by_name[self.arena.nodes[node].name] | inherited
        )
        self.arena.link(parent, node, before)
        if (
            self.arena.nodes[node].flags & (flags.MAY_MATCH | flags.NO_MATCH_INSIDE)
            != flags.NO_MATCH_INSIDE
        ):
            self.arena.note_match_inside(parent)

    def new_element(self, name: int, namespace: int, begin: int, start: int, end: int) -> int:
        """Return a detached record for a tag, whose offsets are as in the tokenizer."""
        start = begin + 1 if name == tags.UNKNOWN else start
        bits = namespace | flags.NO_MATCH_INSIDE
        return self.arena.new(kinds.ELEMENT, name, bits, start, end, forms.ATTRIBUTE)

    def insert_void(self, namespace: int) -> int:
        """Insert an element for the token, without opening it."""
        if self.inserted:
            return self.inserted
        parent = self.find_place(self.stack.top, True)
        node = self.new_element(
            self.token.name, namespace, self.token.begin, self.token.start, self.token.end
        )
        self.place(node, parent, self.before)
        if self.tracer is not None:
            self.tracer.element(node, parent, self.before)
        return node

    def insert_self_closing(self) -> None:
        self.arena.free_if_unnoticed(self.insert_void(0))
        self.acknowledged = True

    def insert(self) -> int:
        """Insert and open an HTML element for the token. Return its entry."""
        name = self.token.name
        return self.open(self.insert_void(0), name, self.groups[name], self.token.label)

    def insert_implied(self, name: int) -> int:
        parent = self.find_place(self.stack.top, True)
        at = self.token.begin
        node = self.arena.new(kinds.ELEMENT, name, flags.NO_MATCH_INSIDE, at, at, forms.ATTRIBUTE)
        self.place(node, parent, self.before)
        if self.tracer is not None:
            self.tracer.implied(node, parent, self.before)
        return self.open(node, name, self.groups[name], "")

    def open(self, node: int, name: int, bits: int, label: str) -> int:
        if self.stack.depth >= self.max_depth:
            raise self.limit_error("depth", "The nesting of elements")
        if self.tracer is not None:
            self.tracer.opened(node, name)
        return self.stack.push(node, name, bits, label, self.now)

    def insert_raw(self) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#generic-raw-text-element-parsing-algorithm
        name = self.token.name
        entry = self.insert()
        if name == tags.NOSCRIPT:
            self.arena.nodes[self.stack.entries[entry].node].flags |= flags.SCRIPTING
        self.token.switch_to(rawtext.content_state(name, True), rawtext.end_tag_name(name))
        self.original_mode = self.mode
        self.mode = modes.TEXT

    def insert_leaf(self, kind: int, parent: int) -> None:
        node = 0
        if self.arena.nodes[parent].flags & flags.KEEPS_CONTENT:
            token = self.token
            if self.follower.sees_comments:
                self.arena.note_match_inside(parent)
            node = self.arena.new(kind, 0, 0, token.start, token.end, token.form)
            self.arena.link(parent, node, 0)
        if self.tracer is not None:
            current = self.stack.entries[self.stack.top].node or self.document
            self.tracer.leaf(node, parent, parent != current)

    def insert_text(self, start: int, end: int, form: int) -> int:
        """Return the text node that holds the span, or 0 if nobody can read it."""
        parent = self.find_place(self.stack.top, False)
        if start == end:
            return 0
        node = growing = 0
        if self.arena.nodes[parent].flags & flags.KEEPS_CONTENT:
            node = growing = self.growing_text(parent, self.before)
            if growing:
                self.extend_text(node, start, end, form)
            else:
                node = self._new_text(parent, start, end, form)
        if self.tracer is not None:
            self.tracer.text(node, node != growing, parent, self.before, start, end)
        return node

    def growing_text(self, parent: int, before: int) -> int:
        """Return the text that a new one at this place would be part of, or 0."""
        node = self.arena.child_before(parent, before)
        is_text = self.arena.nodes[node].kind == kinds.TEXT
        return node if is_text and not self.arena.nodes[node].flags & flags.DONE else 0

    def _new_text(self, parent: int, start: int, end: int, form: int) -> int:
        if end - start > self.max_token:
            raise self.limit_error("token", "A text")
        node = self.arena.new(kinds.TEXT, 0, 0, start, end, form)
        if parent:
            self.arena.link(parent, node, self.before)
        return node

    def extend_text(self, node: int, start: int, end: int, form: int) -> None:
        if self.arena.nodes[node].length + end - start > self.max_token:
            raise limits.exceeded("token", self.max_token, "A text", self.arena.line_of(node))
        self.arena.extend_text(node, self.token.data, start, end, form)

    def hold_space(self) -> None:
        token = self.token
        if self.tracer is not None:
            self.tracer.hold_space(not self.pending_space)
        if self.pending_space:
            self.extend_text(self.pending_space, token.start, token.end, token.form)
        else:
            self.pending_space = self._new_text(0, token.start, token.end, token.form)

    def take_space(self, keep: bool) -> bool:
        """Take the white space off the front of a text token. Return whether more is left."""
        token = self.token
        end = text.skip_space(token.data, token.start, token.end, token.form)
        if keep:
            self.insert_text(token.start, end, token.form)
        token.start = token.begin = end  # Implied elements start at this offset.
        return end < token.end

    def skip_misplaced_text(self) -> None:
        """Ignore a byte of the text token. A run of text is one error."""
        if not self.has_skipped_text:
            self.unexpected(tokens.TEXT)
        self.has_skipped_text = True
        self.token.start += 1

    # The formatting list.

    def reconstruct(self) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements
        if self.must_reconstruct():
            self._reopen(self.formatting.first_to_reopen())

    def must_reconstruct(self) -> bool:
        last = self.formatting.last
        return self.formatting.items[last].token != 0 and not self.formatting.items[last].entry

    def _reopen(self, item: int) -> None:
        while item:
            parent = self.find_place(self.stack.top, True)
            node = self.copy_formatting(item)
            self.place(node, parent, self.before)
            if self.tracer is not None:
                self.tracer.clone(node, parent, self.before, self.formatting.items[item].tag)
            name = self.formatting.items[item].name
            entry = self.open(node, name, self.groups[name], "")
            self.formatting.items[item].entry = entry
            self.stack.entries[entry].format = item
            item = self.formatting.items[item].next
        self.charge(0)

    def copy_formatting(self, item: int) -> int:
        held = self.arena.held
        node = self.arena.clone(self.formatting.items[item].token)
        self._copied += self.arena.held - held
        return node

    def insert_formatting(self) -> None:
        entry = self.insert()
        item = self.formatting.push(self.stack.entries[entry].node, self.token.name, entry)
        self.stack.entries[entry].format = item
        self.formatting.items[item].tag = self.now
        if self.formatting.is_crowded(item):
            crowded = self.formatting.crowded_out(item)
            if crowded:
                self.forget_formatting(crowded)
            if self.tracer is not None:
                self.tracer.crowd(self.stack.entries[entry].node, crowded != 0)

    def forget_formatting(self, item: int) -> None:
        self.stack.entries[self.formatting.items[item].entry].format = 0
        self.formatting.remove(item)

    def clear_to_marker(self) -> None:
        while self.formatting.items[self.formatting.last].token:
            self.forget_formatting(self.formatting.last)
        if self.formatting.last:
            self.formatting.pop_marker()

    # Closing.

    def close_through(self, entry: int, spared: int) -> None:
        """Generate implied end tags, then pop the stack through `entry`."""
        if self.stack.top != entry:
            self.stack.pop_implied(spared)
            if self.stack.top != entry:
                self.error("unclosed-elements")
        self.stack.pop_through(entry)

    def close_p(self) -> None:
        if self.stack.named[tags.P] and self.stack.in_button_scope(tags.P):
            self.close_through(self.stack.named[tags.P], tags.P)

    def rule_out_frameset(self) -> None:
        if self.frameset_ok:
            self.frameset_ok = False
            self.arena.nodes[self.body()].flags &= ~flags.UNSETTLED

    def body(self) -> int:
        return self.stack.entries[self.stack.named[tags.BODY]].node

    def remember_root(self, entry: int) -> None:
        """Keep the start tag of `html` or `body` as parsed, for `merge_attributes`."""
        node = self.stack.entries[entry].node
        if self.follower.needs_root_attributes and self.arena.info.foresight is not None:
            late_tags.complete_attributes(self.arena, node, None, self.now + 1)
        token = self.arena.clone(node)
        if self.stack.entries[entry].name == tags.HTML:
            self._html_token = token
        else:
            self._body_token = token

    def merge_attributes(self) -> None:
        """Handle a repeated `<html>` or `<body>`."""
        self.unexpected(tokens.START_TAG)
        name = self.token.name
        first_token = self._html_token if name == tags.HTML else self._body_token
        if self.stack.named[tags.TEMPLATE] or not first_token:
            return
        if self.tracer is not None:
            self.tracer.has_merged = True
        self.catch_up()
        self._root_attributes = self._root_attributes or {}
        if name not in self._root_attributes:
            original = content.attributes_of(self.arena, first_token)
            self._root_attributes[name] = set(original)
        known = self._root_attributes[name]
        new = {key: value for key, value in self.token.attributes().items() if key not in known}
        node = self.stack.entries[self.stack.named[name]].node
        if new and node:
            if self.arena.nodes[node].length + self.token.end - self.token.start > self.max_token:
                raise self.limit_error("token", "A repeated tag")
            known.update(new)
            late_tags.note_attributes(self.arena.info, name, new)
            content.add_attributes(self.arena, node, new)
            lineage.pass_on(self.arena, node, node)
            self.follower.after_merge(node, name, new, self.line())
            self.charge(self.follower.rework)
            self.follower.rework = 0

    def reset_mode(self) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately
        stack = self.stack
        entry = 0
        for name in (
            tags.TD, tags.TH, tags.TR, tags.TBODY, tags.THEAD, tags.TFOOT, tags.CAPTION,
            tags.COLGROUP, tags.TABLE, tags.TEMPLATE, tags.HEAD, tags.BODY, tags.FRAMESET,
        ):  # fmt: skip
            entry = stack.higher(entry, stack.named[name])
        if entry:
            self.mode = self._mode_in(stack.entries[entry].name)
        elif self.context in (tags.TD, tags.TH, tags.HEAD):
            self.mode = modes.IN_BODY
        else:
            self.mode = self._mode_in(tags.HTML if self.context < 0 else self.context)

    def _mode_in(self, name: int) -> int:
        if name in (tags.TD, tags.TH):
            return modes.IN_CELL
        if name == tags.TR:
            return modes.IN_ROW
        if name in (tags.TBODY, tags.THEAD, tags.TFOOT):
            return modes.IN_TABLE_BODY
        if name == tags.CAPTION:
            return modes.IN_CAPTION
        if name == tags.COLGROUP:
            return modes.IN_COLUMN_GROUP
        if name == tags.TABLE:
            return modes.IN_TABLE
        if name == tags.TEMPLATE:
            return self.template_modes[len(self.template_modes) - 1]
        if name == tags.HEAD:
            return modes.IN_HEAD
        if name == tags.FRAMESET:
            return modes.IN_FRAMESET
        if name == tags.HTML:
            return modes.AFTER_HEAD if self.head else modes.BEFORE_HEAD
        return modes.IN_BODY
