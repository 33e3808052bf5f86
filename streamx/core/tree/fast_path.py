"""Reading well-nested markup without the tree rules.

A complete element whose tags meet no hazard leaves the parser's state as it was, so the tree rules
need never see it. It gets a record only if somebody can notice it. Where the fast path stops, the
tree rules are given the start tags that are still open, and then take over.
"""

from streamx.core.base.memory import Bytes
from streamx.core.syntax import rawtext, tags, tokenizer, tokens
from streamx.core.tree import groups, hazards, modes, nesting, table
from streamx.core.tree.open_tags import OpenTags
from streamx.core.tree.state import TreeState


class FastPath:
    """Each method that reads a token takes the offset of its `<`, and returns False to stop."""

    def __init__(self, tree: TreeState) -> None:
        self._tree = tree
        self._token = self._tree.token
        self.open = OpenTags(tree)
        self._position = self._limit = 0
        self._around = self._standing = 0  # The hazards from the open elements, and all others.

    def can_start(self) -> bool:
        """To be asked after a token other than text."""
        if self._tree.mode in (modes.IN_BODY, modes.IN_CELL):
            if self._tree.frameset_ok or self._tree.skip_newline:
                return False
        elif self._tree.mode in (modes.IN_ROW, modes.IN_TABLE_BODY, modes.IN_TABLE):
            if not self._tree.stack.current_is(groups.FOSTERS):
                return False
        elif self._tree.mode != modes.IN_HEAD:
            return False
        top = self._tree.stack.top
        return (
            not self._tree.stack.entries[top].hazards & hazards.ANYTHING
            and self._token.state == tokens.DATA_STATE
            and not self._tree.must_reconstruct()
            and self._tree.diagnostics is None
            and not self._tree.growing_text(self._tree.stack.entries[top].node, 0)
        )

    def run(self, stop: int) -> None:
        """Read on to about the offset `stop`. The tags in `open` then have their records."""
        data = self._token.data
        position = self._position = self._token.position
        # The limits and the window are left to the tree rules.
        room = min(
            self._tree.max_token, self._tree.deadline - self._tree.arena.input.offset - position
        )
        self._limit = position + min(room, self._token.limit - position)
        self._start_in_current()
        while self._position < stop:
            angle = self._token.find_angle(self._position)
            if angle + 2 >= self._limit or not self._is_plain_text(data, angle):
                break
            if data[angle + 1] == ord("/"):
                if not self._end_tag(data, angle):
                    break
            elif tokenizer.is_letter(data[angle + 1]):
                if not self._start_tag(data, angle):
                    break
            elif not self._comment(data, angle):
                break
        self.open.finish(self._position)
        self._token.position = self._position

    def _start_in_current(self) -> None:
        top = self._tree.stack.top
        self.open.start(self._position)
        self._around = self._tree.stack.entries[top].hazards
        self._standing = hazards.HOLDS_SCRIPT_TEXT if self._tree.scripting else 0
        if self._tree.decoder is not None:
            self._standing |= hazards.DECLARES_ENCODING
        if self._tree.follower.content_flags & ~self.open.content:  # noqa: SIM102
            if self._tree.stack.entries[top].exposed:
                self._standing |= hazards.MAY_MOVE
        if self._tree.tracer is not None:
            self._standing |= hazards.TAKES_STRAY_TEXT
            if self._tree.tracer.has_leftovers():  # A cell hides them, which must be recorded.
                self._standing |= hazards.TABLE_CELL

    def _is_plain_text(self, data: Bytes, end: int) -> bool:
        at = self._position
        if not self._around & hazards.FLOW:
            return data[at] != 0
        while at < end and data[at] in b" \n\t\r\f":
            at += 1
        return at == end

    def _pass(self, begin: int, end: int) -> bool:
        """Go past the token from `begin` to `end`."""
        self._position = end
        self._tree.now = self._tree.arena.input.offset + begin
        return True

    def _stop_at_tag(self, angle: int) -> bool:
        """Text that is kept is left to the tree rules, because it runs on past an ignored tag."""
        if not self.open.content and self._tree.tracer is None:
            self._position = angle
        return False

    def _start_tag(self, data: Bytes, angle: int) -> bool:
        start = self._token.read_name(angle + 1)
        end = self._token.scanner.find_tag_end(data, start, self._token.limit)
        if end >= self._limit:
            return False
        name = self._token.name + (tags.FOREIGN if self._around & hazards.IN_FOREIGN else 0)
        while nesting.hazards_of(name) & (self._around | self._standing):
            if not self._close_implied(name, angle):
                return self._stop_at_tag(angle)
        if self._tree.formatting.find(self._token.name) or self.open.is_full():
            return self._stop_at_tag(angle)
        self._token.pass_angle()
        syntax = nesting.syntax_of(name)
        if syntax == hazards.HAS_RAW_TEXT:
            return self._raw_element(data, name, angle, start, end)
        self.open.add_text(self._position, angle, self._around)
        self.open.push(data, name, angle, start, end, self._around)
        if syntax == hazards.HAS_CONTENT or (
            syntax == hazards.MAY_CLOSE_ITSELF
            and not self._token.scanner.closes_itself(data, start, end)
        ):
            self._around = nesting.inside(name, self._around)
        else:
            self.open.pop_void()
        return self._pass(angle, end + 1)

    def _close_implied(self, name: int, angle: int) -> bool:
        """Close the current element, if a start tag of this name implies its end tag."""
        is_on_stack = not self.open.depth
        current = self._tree.stack.current_name() if is_on_stack else self.open.current_name()
        if not nesting.implies_end_of(current, name, self._around):
            return False
        if is_on_stack and not self._may_pop(current, name):
            return False
        self.open.add_text(self._position, angle, self._around)
        self._position = angle
        if not is_on_stack:
            self._around = self.open.pop(angle, angle)
            return True
        self.open.finish(angle)
        if current in (tags.TD, tags.TH):
            table.close_cell(self._tree)
        elif current == tags.TR:
            table.close_row(self._tree)
        else:
            self._tree.stack.pop()
        self._start_in_current()
        return self.can_start()

    def _may_pop(self, current: int, name: int) -> bool:
        """A repair can leave one item directly in another, and a tag must not close both."""
        if self._tree.tracer is not None and self._tree.tracer.has_leftovers():
            return False
        if self._tree.stack.current_is(groups.TABLE_PART):
            return True
        below = self._tree.stack.entries[self._tree.stack.top].below
        return not nesting.implies_end_of(current, name, self._tree.stack.entries[below].hazards)

    def _end_tag(self, data: Bytes, angle: int) -> bool:
        end = self.open.match_end_tag(data, angle, self._limit)
        if not end:
            return tokenizer.is_letter(data[angle + 2]) and self._stop_at_tag(angle)
        self._token.pass_angle()
        self.open.add_text(self._position, angle, self._around)
        self._around = self.open.pop(angle, end)
        return self._pass(angle, end)

    def _raw_element(self, data: Bytes, name: int, angle: int, start: int, end: int) -> bool:
        token = self._token
        token.position = end + 1
        token.switch_to(rawtext.content_state(name, True), rawtext.end_tag_name(name))
        kind = token.next()
        form = token.form
        if kind == tokens.TEXT and token.state == tokens.DATA_STATE:
            kind = token.next()
        if kind != tokens.END_TAG or token.position > self._limit:
            token.go_back(self._position)
            return False
        self.open.add_text(self._position, angle, self._around)
        self.open.push(data, name, angle, start, end, self._around)
        self.open.add_raw_text(end + 1, token.begin, form)
        self.open.pop(token.begin, token.position)
        return self._pass(token.begin, token.position)

    def _comment(self, data: Bytes, angle: int) -> bool:
        token = self._token
        if data[angle + 1] != ord("!"):
            return False
        token.position = angle
        if token.next() != tokens.COMMENT or token.position >= self._limit:
            token.go_back(self._position)
            return False
        self.open.add_text(self._position, angle, self._around)
        self.open.add_comment(token)
        return self._pass(angle, token.position)
