"""The cursor: walks the settled part of the arena, matches selectors, and feeds a sink.

Where it can go depends only on the tokens read so far, never on when it ran. That is why results
do not depend on how the input was cut into chunks.
"""

from streamx.core.base.options import Options
from streamx.core.base.spares import Spares
from streamx.core.dispatch import feeds, states
from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.feeds import Feed
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.late.repairs import Repairs
from streamx.core.dispatch.leaves import Leaves
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import flags, kinds, transfer
from streamx.core.records.arena import NO_ARENA, Arena
from streamx.core.records.follower import Follower
from streamx.core.selectors.tracker import Tracker
from streamx.core.syntax import tags

_LONG_TEXT = 1 << 16
_NO_ARENA = NO_ARENA
_NO_SINK = Sink()
_NO_CALLER = Caller()
_spares = Spares()


class Stopped(Exception):
    """Unwinds the front end after a handler returned `STOP`."""


class Cursor(Follower):
    def __init__(self) -> None:
        self.frames = Frames()
        self.tracker = Tracker()
        self._leaves = Leaves()
        self._repairs: Repairs | None = None  # Most pages never need it.

    def set_up(
        self, arena: Arena, document: int, binding: Binding, options: Options, sink: Sink
    ) -> None:
        self._arena = arena
        self.program = binding.program
        self._sink = sink
        self.frames.set_up(document, sink.top_content())
        sink.attach(arena, self.frames, binding, options)
        self._caller = sink.caller
        self._feed = feeds.feed_for(arena, binding.functions, self.program.feed_slots)
        self._caller.feed = self._feed
        self.tracker.set_up(arena, self.program.index)
        self._leaves.set_up(arena, self.program, options)
        self.paused = self._may_pause = False
        self.is_busy = False  # It stays set after an error from which the walk cannot go on.
        self._tell_front_end(sink.top_content() == states.WRITTEN)
        arena.nodes[document].flags |= flags.PARTIAL | flags.ENTERED
        self._mark_if_content_is_read(self.frames.top)

    def retire(self) -> None:
        """Leave it for another parse, unless it holds more than its parts. Do not use it again."""
        holds_more = self._repairs is not None or self.tracker.reads_neighbours
        if self.frames.is_small() and not holds_more:
            self._arena, self._sink, self._caller = _NO_ARENA, _NO_SINK, _NO_CALLER
            self._feed = None
            self._leaves.let_go()
            self.tracker.let_go()
            _spares.keep(self)

    def _tell_front_end(self, writes: bool) -> None:
        """Set the `Follower`'s fields, from which the front end learns what it may leave out."""
        program = self.program
        self.follow_nothing()
        self.active = True
        self.flags_by_name = program.flags_by_name
        self.screen = program.screen
        self.sees_comments = program.has_leaf_steps
        self.awaits_base = program.names_base
        roots = program.flags_by_name[tags.HTML] | program.flags_by_name[tags.BODY]
        serialises = writes and not self._sink.copies_source
        self.needs_root_attributes = serialises or roots & flags.MAY_MATCH != 0
        reads_leaves = program.has_leaf_steps or not self._leaves.ignores_text
        self.notices_any_stray = writes or reads_leaves or self.tracker.reads_neighbours
        may_fold = self._sink.copies_source and not (reads_leaves or self.tracker.reads_neighbours)
        self._written_flags = flags.KEEPS_CONTENT if may_fold else flags.READ_CONTENT
        if not (reads_leaves or self.frames.top.keeps_content()):
            self.content_flags = program.content_flags | (self._written_flags if writes else 0)
        if self._arena.info.is_xml:
            self.flags_by_name = program.flags_in_xml

    def advance(self, may_pause: bool) -> bool:
        """Go as far as the tree is settled. Return False if a handler has stopped the parse.

        A pause lets the caller take results or output from the sink.
        """
        self.is_busy = True
        self.tracker.matcher.awaits_attributes = self.awaits_attributes
        self.paused = False
        self._may_pause = may_pause
        if self.is_past_window:
            self._late(0)
        steps = 0
        while self._step():
            if self._caller.stopped:
                return False
            steps += 1
            # When a whole window settles at once, output must not pile up, nor other threads wait.
            if may_pause and (
                self._sink.wants_pause or steps > (8000 if self._feed is None else 1000)
            ):
                self.paused = True
                break
        if self._feed is not None:
            self._feed.flush(False)
        self.is_busy = False
        return True

    def upcoming(self) -> int:
        """Return the next child of the element that the cursor is in, or 0."""
        done = self.frames.top.done
        return (
            self._arena.nodes[done].next if done else self._arena.nodes[self.frames.top.node].first
        )

    def _step(self) -> bool:
        """Return False if the cursor must wait for more input."""
        node = self.upcoming()
        bits = self._arena.nodes[node].flags
        if node == self.frames.top.until:
            return self._step_out(node)
        if bits & flags.DONE:
            following = self._arena.nodes[node].next
            self._sink.revisit(node, self.frames.top)
            self._pass_up_to(following)
        elif bits & flags.UNSETTLED:
            return False
        elif self._arena.nodes[node].kind == kinds.ELEMENT:
            return self._enter(node)
        elif self._arena.may_grow(node) and not self._may_pass_unfinished(node):
            return False
        elif self._repairs is not None and self._repairs.is_at_seam(node):
            self._offer_at_seam(self._repairs, node)
        elif self._feed is not None and self._leaves.are_only_fed:
            self._feed_and_pass(self._feed, node)
        elif self.frames.top.keeps_content() and self._leaves.is_idle_for(node):
            self._arena.nodes[node].flags |= flags.DONE
            self.frames.top.done = node
        else:
            following = self._arena.nodes[node].next
            self._offer_leaf(node)
            self._pass_up_to(following)
        return True

    def _may_pass_unfinished(self, text: int) -> bool:
        """A long text that nobody reads is copied to the output as it comes."""
        return (
            self._sink.copies_source
            and self._arena.nodes[text].length > _LONG_TEXT
            and self.frames.top.content == states.WRITTEN
            and self._leaves.ignores_text
            and self._feed is None
            and not self._arena.nodes[text].next
        )

    def _step_out(self, table: int) -> bool:
        """All children so far are passed or, on a detour, all those in front of the table."""
        if table and self._repairs is not None:
            self._repairs.end_detour()
        elif self.frames.top.skipped:
            self._climb()
        elif self._arena.nodes[self.frames.top.node].flags & flags.OPEN or not self.frames.depth:
            return False
        else:
            self._leave()
        return True

    # Elements.

    def _enter(self, node: int) -> bool:
        """Return False if a selector must wait for more input."""
        outer = self.frames.top
        plan = None
        # An XML element has no number for its name, so the front end flags the record itself.
        bits = self.flags_by_name[self._arena.nodes[node].name] | self._arena.nodes[node].flags
        may_match = bits & flags.MAY_MATCH != 0
        is_matched = may_match and outer.offers_content
        if is_matched:
            if not self.tracker.is_idle and not self.tracker.match(node, outer.scope):
                if self._repairs is not None:
                    self._repairs.check_undecided(node)
                return False
            plan = self.program.plan_for(self.tracker)
        is_late = self._repairs is not None and self._repairs.is_under_way()
        if plan is None and not is_late and self._passes_without_frame(node, is_matched):
            return True
        self._arena.nodes[node].flags |= flags.VISITED | flags.PARTIAL | flags.ENTERED
        needs_scope = self.tracker.keeps_scopes and outer.offers_content
        self.frames.push(
            node, plan, None if needs_scope else outer.scope, self._caller.calls, outer
        )
        frame = self.frames.top
        if needs_scope:
            self.tracker.enter(node, outer.scope, is_matched, frame.scope)
        frame.was_matched = outer.offers_content
        if is_late and self._repairs is not None:
            is_new = self._repairs.open(frame, outer)
        else:
            is_new = True
            self._sink.open(frame, outer, False)
            if frame.content != states.WRITTEN and self._has_nothing_to_offer(node):  # noqa: SIM102
                if not self._caller.stopped:
                    frame.done = self._arena.child_before(node, 0)
        if self._feed is not None and is_new and frame.outcome == states.UNCHANGED:
            frame.owed_closes = self._feed_start_tag(self._feed, node, outer)
        if self._leaves.collapser is not None and frame.content != states.DISCARDED:
            self._leaves.collapser.enter(node)
        self._mark_if_content_is_read(frame)
        return True

    def _has_nothing_to_offer(self, node: int) -> bool:
        """Whether the element is complete, and no handler wants anything inside it."""
        return self._is_complete_without_match(node) and self._leaves.ignores_text

    def _is_complete_without_match(self, node: int) -> bool:
        if self.frames.top.outcome == states.UNWRAPPED and self._arena.info.is_xml:
            return False  # The sink must pass namespace declarations on to the children.
        mask = flags.NO_MATCH_INSIDE | flags.OPEN | flags.STRADDLING
        return self._arena.nodes[node].flags & mask == flags.NO_MATCH_INSIDE

    def _passes_without_frame(self, node: int, is_matched: bool) -> bool:
        """Step over or into a complete element that has no handlers, if that is possible."""
        if self.tracker.reads_neighbours or self._leaves.collapser is not None:
            return False
        if self._has_nothing_to_offer(node):
            self._sink.is_untouched = True
            self._pass_up_to(self._arena.nodes[node].next)
            self._sink.is_untouched = False
            return True
        feed = self._feed
        if feed is not None and self._leaves.are_only_fed and self._is_complete_without_match(node):
            self._feed_and_pass(feed, node)
            return True
        if (
            self._arena.nodes[node].flags & (flags.OPEN | flags.STRADDLING)
            or self._arena.nodes[node].name == tags.TEMPLATE
            or self.frames.top.content == states.WRITTEN
            or self.frames.top.outcome == states.UNWRAPPED
            or not self.tracker.can_share(self.frames.top.scope, is_matched)
        ):
            return False
        self._arena.nodes[node].flags |= flags.VISITED | flags.PARTIAL | flags.ENTERED
        if feed is not None:
            self._feed_start_tag(feed, node, self.frames.top)
        self.frames.top.node = node
        self.frames.top.done = 0
        self.frames.top.skipped += 1
        return True

    def _climb(self) -> None:
        """Leave an element that was entered without a frame."""
        node = self.frames.top.node
        self._arena.nodes[node].flags &= ~flags.ENTERED
        self.frames.top.node = self._arena.nodes[node].parent
        self.frames.top.scope.node = self.frames.top.node
        self.frames.top.skipped -= 1
        if self._feed is not None and self.frames.top.offers_content:
            self._feed.close()
        if self.frames.top.keeps_content():
            self._sink.reveal(node, self.frames.top)
            self._arena.nodes[node].flags |= flags.DONE
            self.frames.top.done = node
        else:
            self._release(node)
            self.frames.top.done = 0

    def _mark_if_content_is_read(self, frame: Frame) -> None:
        """Spare the front end the text that is still to come in an element that nobody reads."""
        is_offered = frame.offers_content and self._leaves.are_offered_in(frame.node)
        bits = self._written_flags if frame.content == states.WRITTEN else 0
        if is_offered or frame.content > states.WRITTEN:
            bits = flags.READ_CONTENT
        self._arena.nodes[frame.node].flags &= ~flags.READ_CONTENT
        self._arena.nodes[frame.node].flags |= bits

    def _leave(self) -> None:
        frame = self.frames.top
        node = frame.node
        self.frames.pop()
        outer = self.frames.top
        if self.tracker.reads_neighbours:
            if frame.was_matched:
                self.tracker.leave(frame.scope, outer.scope)
            self.tracker.forget(node)
        if self._repairs is not None:
            self._repairs.leave(node, outer)
        following = self._arena.nodes[node].next
        self._arena.nodes[node].flags &= ~flags.ENTERED
        if self._feed is not None:
            for _ in range(frame.owed_closes):
                self._feed.close()
        if self._leaves.collapser is not None and (
            frame.content != states.DISCARDED or node in self._caller.replacements
        ):
            self._leaves.collapser.leave(node)
        self._sink.close(frame, outer)
        self._pass_up_to(following)
        if not outer.keeps_content():
            outer.done = 0

    # Compiled consumers.

    def _feed_start_tag(self, feed: Feed, node: int, outer: Frame) -> bool:
        """Return whether the element is passed, and so must be closed."""
        if outer.offers_content:
            self._caller.count_call()
            feed.open(node)
        return outer.offers_content

    def _feed_and_pass(self, feed: Feed, node: int) -> None:
        """Deal with a finished node in which nothing has a handler."""
        if self.frames.top.offers_content:
            self._caller.count_call()
            feed.subtree(node)
        self._pass_up_to(self._arena.nodes[node].next)

    # Leaves, and nodes that are finished with.

    def _offer_leaf(self, node: int) -> None:
        if self.frames.top.content == states.DISCARDED or not self._leaves.prepare(node):
            transfer.release(self._arena, node)
        elif self.frames.top.offers_content:
            steps = self.program.steps_for_leaf(self._arena, node)
            if steps:
                self._sink.leaf(node, steps, self.frames.top)

    def _offer_at_seam(self, repairs: Repairs, node: int) -> None:
        following = self._arena.nodes[node].next
        seam = repairs.seam_at(node, self._leaves.trims)
        seam.before_offer(node)
        self._offer_leaf(node)
        seam.after_offer(self.upcoming(), following, self.frames.top.keeps_content())
        self._pass_up_to(following)

    def _pass_up_to(self, end: int) -> None:
        """Keep, write or free what now stands in the place of the node that was just offered."""
        content = self.frames.top.content
        node = self.upcoming()
        while node != end:
            following = self._arena.nodes[node].next
            if content >= states.KEPT:
                self._arena.nodes[node].flags |= flags.DONE
                self.frames.top.done = node
            else:
                if content == states.WRITTEN:
                    self._sink.write(node, self.frames.top)
                self._release(node)
            node = following

    def _release(self, node: int) -> None:
        if self._sink.delays_release and self._may_pause:
            transfer.release_later(self._arena, node)
        else:
            transfer.release(self._arena, node)

    def finish(self, is_stopped: bool) -> None:
        """End the document where the cursor stands. After `STOP`, discard what was read ahead."""
        arena = self._arena
        self._may_pause = False
        self._sink.before_stop(is_stopped)
        while True:
            if self.frames.top.until:
                self.frames.pop()
                continue
            node = self.upcoming()
            while node:
                following = arena.nodes[node].next
                if not arena.nodes[node].flags & flags.DONE:
                    transfer.release(arena, node)
                node = following
            if self.frames.top.skipped:
                self._climb()
            elif self.frames.depth:
                self._leave()
            else:
                arena.nodes[self.frames.top.node].flags &= ~(flags.PARTIAL | flags.ENTERED)
                self._sink.finish()
                return

    # What the front end tells its follower.

    def catch_up(self) -> None:
        if not self.advance(False):
            raise Stopped

    def before_fostering(self, table: int, is_element: bool, line: int) -> None:
        self._late(line).before_fostering(table, is_element)
        self.is_busy = False

    def after_adoption(
        self, formatting: int, block: int, old_parent: int, heir: int, line: int
    ) -> None:
        self.rework = self._late(line).after_adoption(formatting, block, old_parent, heir)
        self.is_busy = False

    def after_merge(self, node: int, name: int, values: dict[str, str], line: int) -> None:
        self.rework = self._late(line).after_merge(node, name, values)
        self.is_busy = False

    def before_frameset(self, body: int, line: int) -> None:
        self._late(line).before_frameset(body)
        self.is_busy = False

    def _late(self, line: int) -> Repairs:
        self.is_busy = True
        self._sink.repair_line = line or self._sink.repair_line
        if self._repairs is None:
            self._repairs = Repairs(self._arena, self.program, self.tracker, self._sink)
        return self._repairs


def for_parse(
    arena: Arena, document: int, binding: Binding, options: Options, sink: Sink
) -> Cursor:
    cursor: Cursor | None = _spares.take()
    if cursor is None:
        cursor = Cursor()
    cursor.set_up(arena, document, binding, options, sink)
    return cursor
