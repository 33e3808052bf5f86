"""Repairs to the part of the tree that the cursor has passed.

The standard's repair is always made. This module moves the cursor to suit, and raises
`LateRepairError` if the repair changes an answer that has been acted on.
"""

from streamx.core.base.errors import LateRepairError
from streamx.core.dispatch import states
from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.leaves import Seam
from streamx.core.dispatch.program import Plan, Program
from streamx.core.dispatch.rewriter import Writer
from streamx.core.records import content, flags, foresight, kinds, lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors import ops
from streamx.core.selectors.model import Test
from streamx.core.selectors.tracker import Tracker
from streamx.core.syntax import tags

_ACTED = "moves it, and handlers have acted on where it stood"
_TESTED = "adds an attribute, and a selector has gone by its absence"


class Repairs:
    def set_up(
        self,
        arena: Arena,
        frames: Frames,
        program: Program,
        tracker: Tracker,
        caller: Caller,
        writer: Writer | None,
        window: int,
    ) -> None:
        self._arena = arena
        self._frames = frames
        self._program = program
        self._tracker = tracker
        self._caller = caller
        self._writer = writer
        self._window = window
        self.line = 0  # Of the markup that caused the last repair.
        self.has_failed = False
        self.seams: dict[int, Seam] = {}  # By the parent of the table.
        self.left_early: dict[int, Frame] = {}  # Elements to be entered again in their new place.
        self.heirs: dict[int, Frame] = {}  # Each has taken over the children of this frame.
        self.unwritten: set[int] = set()  # Copies that a reader of the output makes by itself.

    def is_under_way(self) -> bool:
        return bool(self._frames.top.until or self.seams or self.left_early or self.heirs)

    def error(self, node: int, what: str) -> LateRepairError:
        self.has_failed = True
        return self._error_for(node, what, self._window)

    def _error_for(self, node: int, what: str, window: int | None) -> LateRepairError:
        where = content.describe(self._arena, node)
        problem = f"{where} is repaired too late: the markup at line {self.line} {what}."
        return foresight.too_late(self._arena.info.foresight is not None, problem, window)

    def _merge_error(self, node: int, why: str) -> LateRepairError:
        self.has_failed = True
        return self._error_for(node, f"adds an attribute, and {why}", None)

    # Content that moves out of a table.

    def seam_at(self, text: int, trims: bool) -> Seam | None:
        arena = self._arena
        table = self._frames.top.until
        if not table and content.is_html(arena, arena.nodes[text].next, tags.TABLE):
            table = arena.nodes[text].next
        if not (self._frames.top.until or arena.nodes[table].flags & flags.OPEN):
            return None
        if arena.nodes[text].kind != kinds.TEXT:
            return None
        parent = self._frames.top.node
        if parent not in self.seams:
            self.seams[parent] = Seam(arena, table, trims)
        return self.seams[parent]

    def end_seam(self, node: int, is_left: bool) -> None:
        """Text does not join across an element, nor beyond the table's end."""
        seam: Seam | None = self.seams.get(self._frames.top.node)
        if seam is not None and (seam.table == node) == is_left:
            del self.seams[self._frames.top.node]

    def before_fostering(self, table: int, is_element: bool) -> None:
        reads = self._program.index.reads
        matcher = self._tracker.matcher
        if table in matcher.touched and (is_element or reads & ops.READS_TEXT):
            matcher.repairs += 1
            if is_element and reads & ops.FRAGILE:
                matcher.memo.clear()
                if self._tracker.answered_from(table):
                    raise self.error(table, "puts an element before it, which a selector has read")
        frames = self._frames
        depth = frames.depth_of(table) if self._arena.nodes[table].flags & flags.VISITED else 0
        if not depth:
            return
        for above in range(depth + 1, frames.depth + 1):
            if frames.at(above).until == table:
                return
        self._make_detour(frames.at(depth), frames.at(depth - 1))
        # Stray text joins the text in front of the table, which may have been offered.
        if frames.at(depth).calls != self._caller.calls or not is_element:
            what = "puts content before it, and handlers have been given what follows that"
            self._caller.refusal = self._error_for(table, what, self._window)

    def _make_detour(self, table: Frame, outer: Frame) -> None:
        """Walk the table's new siblings next, in the context of its parent."""
        state = outer.state
        if state & states.WRITING and not table.state & (states.KEEPING | states.DROPS_CONTENT):
            is_table = content.is_html(self._arena, table.node, tags.TABLE)
            if not (table.state & states.WRITTEN and is_table):
                raise self.error(table.node, "puts content before it, and its own is written")
            state |= states.LATE
        self._frames.push(outer.node, state, None, outer.scope, self._caller.calls)
        self._frames.top.done = self._arena.child_before(outer.node, table.node)
        self._frames.top.until = table.node

    def end_detour(self) -> None:
        frames = self._frames
        table = frames.top.until
        outer = frames.top.scope
        frames.pop()
        self._caller.refusal = None
        if self._program.index.reads & ops.READS_EARLIER:
            frame = frames.at(frames.depth_of(table))
            if frame.scope.read_siblings and frame.scope.node == table:
                is_decided = self._tracker.match(table, outer)
                if not is_decided or not self._matches_as_before(frame):
                    raise self.error(table, "puts an element before it, and selectors count those")

    def _matches_as_before(self, frame: Frame) -> bool:
        tracker = self._tracker
        same_relations = set(tracker.passed or ()) == set(frame.scope.passed or ())
        return same_relations and self._program.plan_for(tracker) is frame.plan

    def check_written_late(self, node: int) -> None:
        if self._writer is not None and not self._writer.would_be_fostered(node):
            raise self.error(node, "moves it out of a table that is written, where it would stay")

    # Blocks that move out of a formatting element.

    def after_adoption(self, formatting: int, block: int, old_parent: int, heir: int) -> None:
        arena = self._arena
        matcher = self._tracker.matcher
        if block in matcher.touched or arena.nodes[block].flags & flags.VISITED:
            matcher.memo.clear()  # Otherwise it is as inside the window: no walk has entered it.
        if self._tracker.answered_from(block):
            raise self.error(block, "moves it, and a selector has read where it stood")
        if not arena.nodes[block].flags & flags.VISITED:
            return
        frame = self._back_out_of(block)
        if lineage.was_seen(arena, block) or lineage.was_seen(arena, old_parent):
            raise self.error(block, "moves it, and a handler has read its ancestors")
        lineage.pass_on(arena, block, heir)
        self.heirs[heir] = frame
        was_acted_on = frame.calls != self._caller.calls
        if frame.state & states.WRITING or was_acted_on:
            self._check_unnoticed(formatting, frame)
        if frame.state & states.WRITING:
            self._leave_to_the_reader(formatting, block, heir)

    def _back_out_of(self, node: int) -> Frame:
        """Step out of an element without finishing it."""
        while node not in self.left_early:
            frame = self._frames.take()
            if not frame.until:
                self.left_early[frame.node] = frame
        return self.left_early[node]

    def _check_unnoticed(self, formatting: int, block: Frame) -> None:
        """What is out in order cannot be put right, so the repair must not show in it."""
        depth = self._frames.depth_of(formatting)
        drops_newline = self._arena.nodes[block.node].name in (tags.PRE, tags.LISTING)
        if not depth or block.state & states.UNWRAPPED or (drops_newline and self._writer):
            raise self.error(block.node, _ACTED)
        for above in range(depth, self._frames.depth + 1):
            frame = self._frames.at(above)
            is_form = self._arena.nodes[frame.node].name == tags.FORM
            if is_form or (frame.plan is not None and self._shows(frame)):
                raise self.error(block.node, _ACTED)

    def _shows(self, frame: Frame) -> bool:
        """In the output, only what handlers changed shows."""
        is_edited = self._arena.nodes[frame.node].flags & flags.EDITED
        return not frame.state & states.WRITTEN or is_edited != 0

    def _leave_to_the_reader(self, formatting: int, block: int, heir: int) -> None:
        """Write only the heir's end tag: a parser that meets it makes the same repair."""
        arena = self._arena
        for depth in range(self._frames.depth_of(formatting), self._frames.depth + 1):
            frame = self._frames.at(depth)
            frame.state |= states.LEFT_OPEN
        self.unwritten.add(heir)
        copy = arena.nodes[block].parent
        # A fragment's root is not marked as visited.
        while arena.nodes[copy].parent and not arena.nodes[copy].flags & flags.VISITED:
            self.unwritten.add(copy)
            copy = arena.nodes[copy].parent

    def resume(self, old: Frame, plan: Plan | None) -> None:
        """Enter an element again, just matched in its new place."""
        if plan is not old.plan:
            raise self.error(old.node, _ACTED)

    def check_context(self, frame: Frame, old: Frame) -> None:
        """The children of `old` were walked in its context, and `frame` is where they stand now."""
        gained = frame.state & ~old.state
        lost = old.state & ~frame.state
        was_acted_on = old.calls != self._caller.calls or old.state & states.WRITING
        needs_content = gained & (states.KEEPING | states.WRITING | states.HOLDERS)
        was_not_kept = lost & states.SKIPS_HANDLERS or needs_content
        if was_not_kept or (gained & states.SKIPS_HANDLERS and was_acted_on):
            raise self.error(old.node, _ACTED)
        if not self._tracker.keeps_scopes or (frame.state | old.state) & states.SKIPS_HANDLERS:
            return
        scope = frame.scope
        changed = (scope.holding ^ old.scope.holding) | (scope.lasting ^ old.scope.lasting)
        if self._tracker.was_relied_on(changed, old.scope.serial):
            raise self.error(old.node, _ACTED)
        scope.serial = old.scope.serial
        scope.index = old.scope.index
        scope.previous = old.scope.previous
        scope.counts = old.scope.counts
        scope.counter_bytes = old.scope.counter_bytes

    # A second `<html>` or `<body>`, and `<frameset>`.

    def after_merge(self, node: int, name: int, values: dict[str, str]) -> None:
        frames = self._frames
        tracker = self._tracker
        tracker.matcher.memo.clear()
        if self._was_sought(node, name, values):
            raise self._merge_error(node, "it has been asked for that one")
        depth = 1
        while depth <= frames.depth and frames.at(depth).node != node:
            depth += 1
        if depth > frames.depth:
            return
        frame = frames.at(depth)
        if self._program.are_events and frame.plan is not None and frame.plan.opening:
            raise self._merge_error(node, "its start tag has been reported")
        if frame.state & states.WRITTEN and self._writer is not None:
            self._writer.add_attributes(node, content.name_of(self._arena, node), values)
        is_needed = self._program.flags_by_name[name] & flags.MAY_MATCH != 0
        if not is_needed or frames.at(depth - 1).state & states.SKIPS_HANDLERS:
            return
        is_decided = tracker.match(node, frames.at(depth - 1).scope)
        if not is_decided or self._program.plan_for(tracker) is not frame.plan:
            raise self.error(node, _TESTED)
        if tracker.keeps_scopes and not frame.state & states.SKIPS_HANDLERS:
            before = frozenset(frame.scope.passed or ())
            after = frozenset(tracker.passed or ())
            has_matched_inside = tracker.matcher.serial > frame.scope.serial + 1
            is_relied_on = tracker.was_relied_on(after - before, frame.scope.serial)
            if before - after or (has_matched_inside and is_relied_on):
                raise self.error(node, _TESTED)
            frame.scope.passed = tracker.passed
            self._count_from_here_on(depth, tracker.passed or [])

    def _was_sought(self, node: int, name: int, values: dict[str, str]) -> bool:
        """Whether a handler or a selector has gone by the absence of one of these attributes."""
        for owner, sought in list(self._arena.info.sought_attributes or ()):
            if owner != name:
                continue
            if isinstance(sought, Test):
                if self._tracker.matcher.test(sought, node) == ops.YES:
                    return True
            elif sought is None or sought in values:
                return True
        return False

    def _count_from_here_on(self, depth: int, passed: list[Test]) -> None:
        scope = self._frames.at(depth).scope
        lasting = scope.lasting
        self._tracker.add_relations(scope, passed)
        if scope.lasting == lasting:
            return
        for above in range(depth + 1, self._frames.depth + 1):
            inner = self._frames.at(above).scope
            inner.lasting |= scope.lasting
            inner.holding |= scope.lasting

    def before_frameset(self, body: int) -> None:
        self._tracker.matcher.memo.clear()
        was_acted_on = self._tracker.answered_from(body)
        self._tracker.matcher.touched.clear()
        if self._arena.nodes[body].flags & flags.VISITED:
            frame = self._back_out_of(body)
            was_acted_on |= frame.calls != self._caller.calls or frame.state & states.WRITING != 0
            self.left_early.clear()
        if was_acted_on:
            raise self.error(body, "replaces it with a frameset, and handlers have seen it")
