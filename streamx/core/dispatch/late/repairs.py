"""Following a repair to the part of the tree that the cursor has passed.

The standard's repair is always made. This module moves the cursor to suit, and raises
`LateRepairError` if the repair changes an answer that has been acted on.
"""

from streamx.core.base.errors import LateRepairError
from streamx.core.dispatch import states
from streamx.core.dispatch.feeds import Feed
from streamx.core.dispatch.frames import Frame
from streamx.core.dispatch.late.seams import Seam
from streamx.core.dispatch.program import Program
from streamx.core.dispatch.sinks import late_output
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import content, flags, kinds, lineage, unwrapping
from streamx.core.records.arena import Arena
from streamx.core.selectors import ops
from streamx.core.selectors.tracker import Tracker
from streamx.core.syntax import tags

_ACTED = "moves it, and handlers have acted on where it stood"
_TESTED = "adds an attribute, and a selector has gone by its absence"


class Repairs:
    def __init__(self, arena: Arena, program: Program, tracker: Tracker, sink: Sink) -> None:
        self._arena = arena
        self._program = program
        self._tracker = tracker
        self._sink = sink
        self._frames = self._sink.frames
        self._caller = self._sink.caller
        self._seams: dict[int, Seam] = {}  # By the parent of the table.
        self._left_early: dict[int, Frame] = {}  # Elements to be entered again in their new place.
        self._heirs: dict[int, Frame] = {}  # Each has taken over the children of this frame.
        self._copies: set[int] = set()  # Those that a repair made, and the feed is not to get.

    def _error(self, node: int, what: str) -> LateRepairError:
        return self._sink.too_late(node, what, True)

    def _rework(self, has_forgotten: bool) -> int:
        """A selector that has forgotten its walks goes over all that is held again."""
        return self._arena.held // 8 if has_forgotten else 0

    # What the cursor asks as it walks.

    def is_under_way(self) -> bool:
        return bool(self._frames.top.until or self._seams or self._left_early or self._heirs)

    def check_undecided(self, node: int) -> None:
        """A selector wants to wait at this element."""
        if self._arena.nodes[node].flags & flags.VISITED:
            raise self._error(node, "moves it, and a selector has read its content")

    def open(self, frame: Frame, outer: Frame) -> bool:
        """Open an element in the sink, while a repair `is_under_way`.

        Return False if the feed must not be told: it has the element open, or has the original
        of which this is a copy.
        """
        node = frame.node
        self._end_seam(node, outer, False)
        old: Frame | None = self._left_early.pop(node, None)
        is_resumed = old is not None and old.was_matched and frame.was_matched
        if old is not None and is_resumed:
            if frame.plan is not old.plan:
                raise self._error(node, _ACTED)
            frame.resume(old)
        self._sink.open(frame, outer, is_resumed)
        is_new = not is_resumed and node not in self._copies
        self._copies.discard(node)
        if node in self._heirs:
            self._check_context(frame, self._heirs.pop(node))
        elif old is not None and self._arena.nodes[node].first not in self._heirs:
            self._check_context(frame, old)
        return is_new

    def leave(self, node: int, outer: Frame) -> None:
        if self._seams:
            self._end_seam(node, outer, True)
        # A repair may have put nodes in front of it.
        outer.done = self._arena.child_before(outer.node, node)

    # Content that moves out of a table.

    def is_at_seam(self, leaf: int) -> bool:
        """Whether it is a kept or written text that stray text in an open table could join."""
        arena = self._arena
        if arena.nodes[leaf].kind != kinds.TEXT or self._frames.top.content < states.WRITTEN:
            return False
        following = arena.nodes[leaf].next
        is_before_table = content.is_html(arena, following, tags.TABLE)
        is_open = is_before_table and arena.nodes[following].flags & flags.OPEN != 0
        return is_open or self._frames.top.until != 0

    def seam_at(self, text: int, trims: bool) -> Seam:
        parent = self._frames.top.node
        if parent not in self._seams:
            table = self._frames.top.until or self._arena.nodes[text].next
            self._seams[parent] = Seam(self._arena, table, trims)
        return self._seams[parent]

    def _end_seam(self, node: int, outer: Frame, is_left: bool) -> None:
        """Text does not join across an element, nor beyond the table's end."""
        seam: Seam | None = self._seams.get(outer.node)
        if seam is not None and (seam.table == node) == is_left:
            del self._seams[outer.node]

    def before_fostering(self, table: int, is_element: bool) -> None:
        if not self._tracker.allows_insertion_before(table, is_element):
            raise self._error(table, "puts an element before it, which a selector has read")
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
            self._caller.refusal = self._error(table, what)

    def _make_detour(self, table: Frame, outer: Frame) -> None:
        """Walk the table's new siblings next, in the context of its parent."""
        self._frames.push(outer.node, None, outer.scope, self._caller.calls, outer)
        detour = self._frames.top
        detour.outcome = outer.outcome
        detour.done = self._arena.child_before(outer.node, table.node)
        detour.until = table.node
        self._sink.before_detour(table, detour)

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
                if not (is_decided and self._matches_as_before(frame)):
                    raise self._error(table, "puts an element before it, and selectors count those")

    def _matches_as_before(self, frame: Frame) -> bool:
        is_same_plan = self._program.plan_for(self._tracker) is frame.plan
        return is_same_plan and self._tracker.passed_as_before(frame.scope)

    # Blocks that move out of a formatting element.

    def after_adoption(self, formatting: int, block: int, old_parent: int, heir: int) -> int:
        """Return the bytes of nodes that the repair makes selectors read again."""
        arena = self._arena
        if arena.nodes[block].flags & flags.HAS_SHELLS:
            unwrapping.remove_shells(arena, heir, 0)
        is_visited = arena.nodes[block].flags & flags.VISITED != 0
        # Otherwise it is as inside the window: no walk has entered the block.
        is_stale = is_visited or self._tracker.has_looked_at(block)
        rework = self._rework(is_stale and self._tracker.forget_walks())
        if self._tracker.answered_from(block):
            raise self._error(block, "moves it, and a selector has read where it stood")
        if not is_visited:
            return rework
        frame = self._back_out_of(block)
        if lineage.was_seen(arena, block) or lineage.was_seen(arena, old_parent):
            raise self._error(block, "moves it, and a handler has read its ancestors")
        lineage.pass_on(arena, block, heir)
        self._heirs[heir] = frame
        if self._was_acted_on(frame):
            self._check_unnoticed(formatting, frame)
            self._sink.after_adoption(formatting, frame, heir)
            if self._caller.feed is not None:
                self._keep_open_in_feed(self._caller.feed, formatting, frame, heir)
        return rework

    def _keep_open_in_feed(self, feed: Feed, formatting: int, block: Frame, heir: int) -> None:
        """The feed has the block inside the elements that it has left. They end when it does."""
        for depth in range(self._frames.depth_of(formatting), self._frames.depth + 1):
            frame = self._frames.at(depth)
            if not feed.ignores(frame.node):
                raise self._error(block.node, _ACTED)
            block.owed_closes += frame.owed_closes
            frame.owed_closes = 0
        self._copies |= late_output.copies_around(self._arena, block.node, heir)

    def _was_acted_on(self, frame: Frame) -> bool:
        return frame.calls != self._caller.calls or frame.content == states.WRITTEN

    def _back_out_of(self, node: int) -> Frame:
        """Step out of an element without finishing it."""
        while node not in self._left_early:
            frame = self._frames.take()
            if not frame.until:
                self._left_early[frame.node] = frame
        return self._left_early[node]

    def _check_unnoticed(self, formatting: int, block: Frame) -> None:
        """What has been handed over cannot be put right, so the repair must not show in it."""
        depth = self._frames.depth_of(formatting)
        if not depth or block.outcome == states.UNWRAPPED:
            raise self._error(block.node, _ACTED)
        for above in range(depth, self._frames.depth + 1):
            frame = self._frames.at(above)
            # In written output, only what a handler has changed would show.
            is_edited = self._arena.nodes[frame.node].flags & flags.EDITED != 0
            shows = frame.plan is not None and (is_edited or not frame.is_written)
            if shows or self._arena.nodes[frame.node].name == tags.FORM:
                raise self._error(block.node, _ACTED)

    def _check_context(self, frame: Frame, old: Frame) -> None:
        """The children of `old` were walked in its context, and `frame` is where they stand now."""
        needs_more = (
            (frame.offers_content and not old.offers_content)
            or (frame.keeps_content() and not old.keeps_content())
            or (frame.content == states.WRITTEN and old.content != states.WRITTEN)
            or frame.holders & ~old.holders != 0
        )
        is_withdrawn = old.offers_content and not frame.offers_content
        if needs_more or (is_withdrawn and self._was_acted_on(old)):
            raise self._error(old.node, _ACTED)
        has_scopes = self._tracker.keeps_scopes and frame.offers_content and old.offers_content
        if has_scopes and not self._tracker.hand_down(old.scope, frame.scope):
            raise self._error(old.node, _ACTED)

    # A second `<html>` or `<body>`, and `<frameset>`.

    def after_merge(self, node: int, name: int, values: dict[str, str]) -> int:
        """Return the bytes of nodes that the repair makes selectors read again."""
        frames = self._frames
        rework = self._arena.nodes[node].length // 8 + self._rework(self._tracker.forget_walks())
        if self._was_sought(node, name, values):
            what = "adds an attribute that it has been asked for"
            raise self._sink.too_late(node, what, False)
        depth = 1
        while depth <= frames.depth and frames.at(depth).node != node:
            depth += 1
        if depth <= frames.depth:
            self._sink.after_merge(frames.at(depth), values)
            if self._program.flags_by_name[name] & flags.MAY_MATCH and frames.at(depth).was_matched:
                self._match_again(depth)
        return rework

    def _was_sought(self, node: int, name: int, values: dict[str, str]) -> bool:
        """Whether a handler or a selector has gone by the absence of one of these attributes."""
        for owner, sought in list(self._arena.info.sought_attributes or ()):
            if owner != name:
                continue
            if sought is None or sought in values or self._tracker.passes(sought, node):
                return True
        return False

    def _match_again(self, depth: int) -> None:
        frames = self._frames
        frame = frames.at(depth)
        is_decided = self._tracker.match(frame.node, frames.at(depth - 1).scope)
        if not is_decided or self._program.plan_for(self._tracker) is not frame.plan:
            raise self._error(frame.node, _TESTED)
        if self._tracker.keeps_scopes and frame.offers_content:
            inner = [frames.at(above).scope for above in range(depth + 1, frames.depth + 1)]
            if not self._tracker.update_open_element(frame.scope, inner):
                raise self._error(frame.node, _TESTED)

    def before_frameset(self, body: int) -> None:
        was_acted_on = self._tracker.answered_from(body)
        self._tracker.forget_everything()
        if self._arena.nodes[body].flags & flags.VISITED:
            was_acted_on |= self._was_acted_on(self._back_out_of(body))
            self._left_early.clear()
        if was_acted_on:
            raise self._error(body, "replaces it with a frameset, and handlers have seen it")
