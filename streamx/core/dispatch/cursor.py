"""The cursor: walks the settled part of the arena, offers nodes, and frees what nobody waits for.

Where it can go depends only on the tokens read so far, never on when it ran. That is why results
do not depend on how the input was cut.
"""

from typing import Any

from streamx.core.base import limits, memory
from streamx.core.base.errors import LimitError
from streamx.core.base.options import Options
from streamx.core.dispatch import events, states
from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.deferred import Deferred
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.leaves import Leaves
from streamx.core.dispatch.program import Binding, Plan, Step
from streamx.core.dispatch.repairs import Repairs
from streamx.core.dispatch.rewriter import Writer
from streamx.core.nodes import node as nodes
from streamx.core.records import content, flags, kinds, namespaces, sizes, transfer, unwrapping
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.selectors.scope import Scope
from streamx.core.selectors.tracker import Tracker
from streamx.core.syntax import tags

_MATCHES_AT_ONCE = 64
_HOLD_LESS = "Match smaller elements, wrap the handler in on_open(), or use sax(). "


class Stopped(Exception):
    """Unwinds the front end after a handler returned `STOP`."""


class Cursor(Follower):
    def set_up(
        self,
        arena: Arena,
        binding: Binding,
        options: Options,
        keep_tree: bool,
        writer: Writer | None,
    ) -> None:
        self.follow_nothing()
        self.active = True
        self._arena = arena
        program = self._program = binding.program
        self._options = options
        self._writer = writer
        self._frames = Frames()
        self._frames.top.state = (
            states.KEEPING if keep_tree else 0 if writer is None else states.WRITING
        )
        self._frames.top.scope = Scope()
        self._tracker = Tracker.__new__(Tracker)
        self._tracker.set_up(arena, program.index)
        self._caller = Caller.__new__(Caller)
        self._caller.set_up(arena, binding.functions, self._frames.top.state != 0)
        self._leaves = Leaves.__new__(Leaves)
        self._leaves.set_up(arena, program, options)
        is_deferred = options.parent_first and not self._program.are_events
        self._deferred = Deferred(arena, self._caller) if is_deferred else None
        self._may_omit = not (keep_tree or is_deferred) and writer is None
        self._repairs = Repairs.__new__(Repairs)
        self._repairs.set_up(
            arena, self._frames, program, self._tracker, self._caller, writer, options.window
        )
        self.paused = self._is_walking = self._releases_later = False
        self._matches: list[Any] = []  # For `select`, in document order.
        self._open_matches = self._complete_matches = 0

        self.flags_by_name = self._program.flags_by_name
        self.sees_comments = self._program.has_leaf_steps
        self._wants_all = len(program.text) + len(program.comment) + len(program.instruction) > 0
        self.awaits_base = program.names_base
        roots = program.flags_by_name[tags.HTML] | program.flags_by_name[tags.BODY]
        self.needs_root_attributes = writer is not None or roots & flags.MAY_MATCH != 0
        self.notices_any_stray = (
            writer is not None
            or self._tracker.reads_neighbours
            or program.has_leaf_steps
            or not self._leaves.ignores_text
        )
        if arena.info.is_xml:
            self._wants_all |= bool(self._program.source)
            self._flags_block = memory.new_block()
            self.flags_by_name = memory.resize_ints(self._flags_block, tags.COUNT)
            for name in range(tags.COUNT):
                self.flags_by_name[name] = self._program.flags_in_xml

    def attach(self, document: int) -> None:
        self._frames.top.node = document
        self._arena.nodes[document].flags |= flags.PARTIAL
        self._mark_if_wanted(document, self._frames.top.state)

    def start(self) -> bool:
        """Return False if a handler has stopped the parse already."""
        self._caller.announce(self._program.start_document)
        return not self._caller.stopped

    def announce_end(self) -> None:
        self._caller.announce(self._program.end_document)

    def hand_over(self, result: object) -> None:
        """Let a handler's result be taken as a match is, so that it counts towards a pause."""
        self._matches.append(result)
        self._complete_matches += 1

    def outlast_stop(self) -> None:
        """After the next `STOP`, walk on without calling handlers, so that a late repair raises."""
        self._caller.outlasts_stop = True

    def may_notice_strays(self) -> bool:
        return self.notices_any_stray or not self._program.needs_only_tables

    def is_past_stop(self) -> bool:
        return self._caller.is_muted

    def take_matches(self) -> list[Any]:
        matches = self._matches
        if self._complete_matches == len(matches):
            self._matches = []
        else:
            matches = matches[: self._complete_matches]
            del self._matches[: self._complete_matches]
        self._complete_matches = 0
        return matches

    def advance(self, may_pause: bool) -> bool:
        """Go as far as the tree is settled. Return False if a handler has stopped the parse.

        A pause lets the caller take matches or output.
        """
        self._is_walking = True  # Stays set if a handler raises.
        self._tracker.matcher.awaits_attributes = self.awaits_attributes
        self.paused = False
        self._releases_later = may_pause and self._program.collects
        while self._step():
            if self._caller.stopped:
                return False
            is_full = self._writer is not None and self._writer.is_full()
            if may_pause and (is_full or self._complete_matches >= _MATCHES_AT_ONCE):
                self.paused = True
                break
        self._is_walking = False
        return True

    def add_note(self, error: Exception) -> None:
        """Name the handler that raised it, if one did."""
        self._caller.add_note(error)

    def has_failed(self) -> bool:
        """Whether the error in hand came from a handler or a repair, so that it cannot go on."""
        return self._is_walking or self._repairs.has_failed

    def _upcoming(self) -> int:
        done = self._frames.top.done
        return (
            self._arena.nodes[done].next if done else self._arena.nodes[self._frames.top.node].first
        )

    def _step(self) -> bool:
        node = self._upcoming()
        bits = self._arena.nodes[node].flags
        if node == self._frames.top.until:
            if node:
                self._repairs.end_detour()
            elif self._frames.top.skipped:
                self._climb()
            elif (
                self._arena.nodes[self._frames.top.node].flags & flags.OPEN
                or not self._frames.depth
            ):
                return False
            else:
                self._leave()
        elif bits & flags.DONE:
            self._pass_again(node)
        elif bits & flags.UNSETTLED:
            return False
        elif self._arena.nodes[node].kind == kinds.ELEMENT:
            return self._enter(node)
        elif self._arena.may_grow(node):
            return False
        elif self._keeps_leaf_as_it_is(node):
            self._arena.nodes[node].flags |= flags.DONE
            self._frames.top.done = node
        else:
            self._offer_leaf(node)
        return True

    def _is_complete(self, node: int) -> bool:
        return not self._arena.nodes[node].flags & (flags.OPEN | flags.STRADDLING)

    def _is_quiet(self, node: int) -> bool:
        """Whether it is a complete element with nothing in it to be offered."""
        bits = self._arena.nodes[node].flags & (
            flags.NO_MATCH_INSIDE | flags.OPEN | flags.STRADDLING
        )
        return bits == flags.NO_MATCH_INSIDE and self._leaves.ignores_text

    def _passes_without_frame(self, node: int) -> bool:
        """Step over or into a complete element that nothing is done for, if that is possible."""
        if self._tracker.reads_neighbours or (self.is_past_window and self._repairs.is_under_way()):
            return False
        if self._is_quiet(node):
            self._pass_up_to(self._arena.nodes[node].next)
            return True
        if (
            not self._is_complete(node)
            or self._arena.nodes[node].name == tags.TEMPLATE
            or self._frames.top.state & (states.WRITING | states.UNWRAPPED)
            or self._tracker.keeps_scopes
        ):
            return False
        self._descend(node)
        return True

    def _descend(self, node: int) -> None:
        self._arena.nodes[node].flags |= flags.VISITED | flags.PARTIAL
        self._frames.top.node = node
        self._frames.top.done = 0
        self._frames.top.skipped += 1

    def _climb(self) -> None:
        node = self._frames.top.node
        self._frames.top.node = self._arena.nodes[node].parent
        self._frames.top.skipped -= 1
        if self._frames.top.state & states.KEEPING:
            self._reveal(node, self._frames.top.state)
            self._arena.nodes[node].flags |= flags.DONE
            self._frames.top.done = node
        else:
            self._release(node)
            self._frames.top.done = 0

    def _release(self, node: int) -> None:
        if self._releases_later and self._matches:
            transfer.release_later(self._arena, node)
        else:
            transfer.release(self._arena, node)

    def _keeps_leaf_as_it_is(self, node: int) -> bool:
        is_kept = self._frames.top.state & states.KEEPING != 0
        if not is_kept or not self._leaves.is_idle_for(node):
            return False
        following = self._arena.nodes[node].next
        may_be_seam = self._frames.top.until or self._arena.nodes[following].name == tags.TABLE
        return not (self.is_past_window and may_be_seam)

    def _enter(self, node: int) -> bool:
        """Return False if a selector must wait for more input."""
        state = self._frames.top.state & states.INHERITED
        scope = self._frames.top.scope
        calls = self._caller.calls
        plan = None
        is_needed = self.flags_by_name[self._arena.nodes[node].name] & flags.MAY_MATCH != 0
        is_matched = is_needed and not state & states.SKIPS_HANDLERS
        if is_matched:
            if not self._tracker.is_idle and not self._tracker.match(node, scope):
                if self._arena.nodes[node].flags & flags.VISITED:
                    raise self._repairs.error(node, "moves it, and a selector has read its content")
                return False
            plan = self._program.plan_for(self._tracker)
        if plan is None and self._passes_without_frame(node):
            return True
        if self._tracker.keeps_scopes and not state & states.SKIPS_HANDLERS:
            scope = self._tracker.enter(node, scope, is_matched)
        if self.is_past_window and self._repairs.is_under_way():
            self._enter_late(node, state, plan, scope)
            return True
        self._arena.nodes[node].flags |= flags.VISITED | flags.PARTIAL
        self._frames.push(node, self._open(node, state, plan), plan, scope, calls)
        if (
            self._frames.top.state & states.KEEPING
            and self._is_quiet(node)
            and not self._caller.stopped
        ):
            self._frames.top.done = self._arena.child_before(node, 0)
        return True

    def _enter_late(self, node: int, state: int, plan: Plan | None, scope: Scope) -> None:
        """As the end of `_enter`, while a late repair is being followed."""
        repairs = self._repairs
        calls = self._caller.calls
        self._arena.nodes[node].flags |= flags.VISITED | flags.PARTIAL
        if repairs.seams:
            repairs.end_seam(node, False)
        old: Frame | None = repairs.left_early.pop(node, None) if repairs.left_early else None
        if old is None or state & states.SKIPS_HANDLERS or old.state & states.MATCH_SKIPPED:
            state = self._open(node, state, plan)
        else:
            repairs.resume(old, plan)
            state = self._state_inside(node, state | old.state & ~states.INHERITED, plan)
            calls = old.calls
        self._frames.push(node, state, plan, scope, calls)
        if repairs.heirs and node in repairs.heirs:
            repairs.check_context(self._frames.top, repairs.heirs.pop(node))
        elif old is not None and self._arena.nodes[node].first not in repairs.heirs:
            repairs.check_context(self._frames.top, old)

    def _open(self, node: int, state: int, plan: Plan | None) -> int:
        """Do what is due at a start tag. Return the element's state."""
        if self._frames.top.state & states.UNWRAPPED:
            namespaces.hand_down(self._arena, self._frames.top.node, node)
        if state & states.SKIPS_HANDLERS:
            state |= states.MATCH_SKIPPED
        elif plan is None:
            pass
        elif self._program.collects:
            self._caller.count_call()
            self._matches.append(nodes.view_of(self._arena, node))
            self._open_matches += 1
            state |= states.COLLECTED
        elif self._program.are_events:
            events.fire(self._caller, self._arena, node, plan.opening, False)
        elif plan.opening:
            state |= self._caller.open(node, plan.opening)
        return self._state_inside(node, state, plan)

    def _state_inside(self, node: int, state: int, plan: Plan | None) -> int:
        if self._may_omit and plan is not None and not state & states.UNWRAPPED:
            state = state & ~plan.omits | plan.holders
            if not state & states.HOLDERS:
                state &= ~states.KEEPING
        if state & states.DROPPED:
            state = states.DROPPED | states.DROPS_CONTENT | states.SKIPS_HANDLERS
        elif plan is not None and plan.closing and not state & states.UNWRAPPED:
            state = state & ~(states.WRITING | states.LATE | states.COPYING) | states.KEEPING
            if self._program.are_events or plan.ends_dropped:
                state |= states.SKIPS_HANDLERS
            elif self._deferred is not None:
                state |= states.DEFERRING
        if self._program.collects and content.is_html(self._arena, node, tags.TEMPLATE):
            state |= states.SKIPS_HANDLERS
        if self._writer is not None:
            state = self._write_start(self._writer, node, state)
        self._mark_if_wanted(node, state)
        return state

    def _write_start(self, writer: Writer, node: int, state: int) -> int:
        repairs = self._repairs
        if repairs.unwritten and node in repairs.unwritten:
            repairs.unwritten.remove(node)
            is_edited = self._arena.nodes[node].flags & flags.EDITED
            if state & (states.WRITING | states.UNWRAPPED) != states.WRITING or is_edited:
                raise repairs.error(
                    node, "copies it into what is written, and a handler changes it"
                )
            writer.reopen(node)
        elif not state & states.WRITING or state & states.UNWRAPPED:
            return state
        elif state & states.WRITTEN:
            writer.leave_open(node)
            writer.reopen(node)
        elif self._is_copied_whole(node) or not writer.can_stream(node):
            return state & ~(states.WRITING | states.LATE) | states.KEEPING | states.COPYING
        else:
            if state & states.LATE:
                repairs.check_written_late(node)
            writer.start_tag(node)
        return state & ~states.LATE | states.WRITTEN

    def _is_copied_whole(self, node: int) -> bool:
        """That is faster. A function could tell, and it depends on where the chunks end."""
        return self._is_complete(node) and not self._program.has_functions

    def _mark_if_wanted(self, node: int, state: int) -> None:
        """Spare the front end the text that is still to come in an element that nobody reads."""
        is_source = self._arena.nodes[node].name in (tags.SCRIPT, tags.STYLE)
        is_offered = self._wants_all or (is_source and len(self._program.source) > 0)
        if state & (states.KEEPING | states.WRITING) or (
            is_offered and not state & states.SKIPS_HANDLERS
        ):
            self._arena.nodes[node].flags |= flags.KEEPS_CONTENT
        else:
            self._arena.nodes[node].flags &= ~flags.KEEPS_CONTENT

    def _leave(self) -> None:
        frame = self._frames.top
        node = frame.node
        state = frame.state
        self._frames.pop()
        outer = self._frames.top
        if self._tracker.reads_neighbours:
            if not state & states.MATCH_SKIPPED:
                self._tracker.leave(frame.scope, outer.scope)
            self._tracker.forget(node)
        if self._repairs.seams:
            self._repairs.end_seam(node, True)
        if frame.plan is not None and frame.plan.ending and not self._caller.stopped:
            self._end(node, frame.plan.ending, state)
        if self._arena.nodes[node].flags & flags.HAS_SHELLS:
            node = unwrapping.merge_shells(self._arena, node)
        self._reveal(node, state)
        if self._caller.stopped and state & ~outer.state & states.DEFERRING and self._deferred:
            self._deferred.offer_before_stop(node)
        following = self._arena.nodes[node].next
        if self.is_past_window:  # A repair may have put nodes in front of it.
            outer.done = self._arena.child_before(outer.node, node)
        if state & states.DROPPED:
            self._drop(node)
        elif state & states.WRITTEN:
            self._write_end(node, state)
        elif state & states.UNWRAPPED:
            self._arena.nodes[node].flags |= flags.UNWRAPPED
            if not outer.state & states.KEEPING or not outer.state & states.UNWRAPPED:
                self._unwrap(node)
        elif state & states.COLLECTED:
            self._open_matches -= 1
            if not self._open_matches:
                self._complete_matches = len(self._matches)
        elif frame.plan is not None and frame.plan.closing and not self._caller.stopped:
            self._offer(node, frame.plan.closing, state & states.DEFERRING != 0)
        self._pass_up_to(following)
        if not outer.state & states.KEEPING:
            outer.done = 0

    def _end(self, node: int, steps: tuple[Step, ...], state: int) -> None:
        if self._program.are_events:
            events.fire(self._caller, self._arena, node, steps, True)
        elif not state & states.DROPPED:
            self._caller.notify(node, steps)

    def _reveal(self, node: int, state: int) -> None:
        if state & (states.KEEPING | states.COPYING) == states.KEEPING:
            self._arena.nodes[node].flags &= ~flags.PARTIAL

    def _drop(self, node: int) -> None:
        arena = self._arena
        if self._caller.replacements and node in self._caller.replacements:
            holder: int = self._caller.replacements.pop(node)
            arena.move_children(holder, arena.nodes[node].parent, node)
            arena.free(holder)
        transfer.release(arena, node)

    def _write_end(self, node: int, state: int) -> None:
        if self._writer is not None and state & states.LEFT_OPEN:
            self._writer.leave_open(node)
        elif self._writer is not None:
            self._writer.end_tag(node)
        transfer.release(self._arena, node)

    def _unwrap(self, node: int) -> None:
        """Nested elements are unwrapped together, so that each child moves once."""
        arena = self._arena
        end = arena.nodes[node].next
        while node != end:
            following = arena.nodes[node].next
            if arena.nodes[node].flags & flags.UNWRAPPED:
                first = arena.nodes[node].first
                arena.move_children(node, arena.nodes[node].parent, following)
                arena.nodes[node].flags |= flags.PARTIAL
                transfer.release(arena, node)
                following = first or following
            node = following

    def _offer(self, node: int, steps: tuple[Step, ...], is_deferred: bool) -> None:
        outer = self._frames.top.state
        if not is_deferred or self._deferred is None:
            self._caller.next_offered = self._held_parent()
            self._caller.offer(node, steps, 0, outer & (states.KEEPING | states.WRITING) != 0)
            return
        self._deferred.add(node, steps)
        if not outer & states.DEFERRING:
            self._deferred.offer_all(node)

    def _held_parent(self) -> int:
        """Return the element that the cursor is in, if a handler is waiting for it; or 0."""
        frame = self._frames.top
        if frame.plan is None or not frame.plan.closing or frame.skipped:
            return 0
        return 0 if frame.state & (states.UNWRAPPED | states.DEFERRING) else frame.node

    def _pass_up_to(self, end: int) -> None:
        """Keep, write or free what now stands in the place of the node just offered."""
        state = self._frames.top.state
        node = self._upcoming()
        while node != end:
            following = self._arena.nodes[node].next
            if state & states.KEEPING:
                self._arena.nodes[node].flags |= flags.DONE
                self._frames.top.done = node
            else:
                if state & states.LATE:
                    self._repairs.check_written_late(node)
                if state & states.WRITING and self._writer is not None:
                    self._writer.child(node, state & states.LATE != 0)
                self._release(node)
            node = following

    def _pass_again(self, node: int) -> None:
        following = self._arena.nodes[node].next
        is_nested = self._frames.top.state & states.UNWRAPPED
        if self._arena.nodes[node].flags & flags.UNWRAPPED and not is_nested:
            self._unwrap(node)
        if self._deferred is not None and not self._frames.top.state & states.DEFERRING:
            # A repair has moved them out of the element that they were waiting for.
            node = self._upcoming()
            while node != following and not self._caller.stopped:
                after = self._arena.nodes[node].next
                self._deferred.offer_all(node)
                node = after
        self._pass_up_to(following)

    def _offer_leaf(self, node: int) -> None:
        state = self._frames.top.state
        following = self._arena.nodes[node].next
        seam = None
        if self.is_past_window and state & (states.KEEPING | states.WRITING):
            seam = self._repairs.seam_at(node, self._leaves.trims)
        if seam is not None:
            seam.before_offer(node)
        if state & states.DROPS_CONTENT or not self._leaves.prepare(node):
            transfer.release(self._arena, node)
        elif not state & states.SKIPS_HANDLERS:
            steps = self._leaves.steps_for(node)
            if steps and self._program.are_events:
                events.fire(self._caller, self._arena, node, steps, False)
            elif steps:
                self._offer(node, steps, state & states.DEFERRING != 0)
        if seam is not None:
            node = self._upcoming()
            is_text = node != following and self._arena.nodes[node].kind == kinds.TEXT
            is_alone = is_text and self._arena.nodes[node].next == following
            seam.after_offer(node if is_alone else 0, state & states.KEEPING != 0)
        self._pass_up_to(following)

    def finish(self) -> None:
        """End the document where the cursor stands; after `STOP`, discard what was read ahead."""
        arena = self._arena
        self._releases_later = False
        while True:
            if self._frames.top.until:
                self._frames.pop()
                continue
            node = self._upcoming()
            while node:
                following = arena.nodes[node].next
                if not arena.nodes[node].flags & flags.DONE:
                    transfer.release(arena, node)
                node = following
            if self._frames.top.skipped:
                self._climb()
                continue
            if not self._frames.depth:
                arena.nodes[self._frames.top.node].flags &= ~flags.PARTIAL
                return
            self._frames.top.state &= ~states.LEFT_OPEN
            self._leave()

    def held(self) -> int:
        """Return the bytes that count against `Limits.buffer`: nodes, and the objects for them."""
        size = self._arena.held + len(self._matches) * sizes.MATCH
        size += len(self._tracker.matcher.memo) * sizes.MEMO
        return size if self._deferred is None else size + self._deferred.held()

    def buffer_error(self, line: int) -> LimitError:
        arena = self._arena
        if self._tracker.counter_bytes * 2 > arena.held:
            what = "Counting siblings of each name for an -of-type selector, up to the input"
            advice = "Name the element, as in 'li:first-of-type'. "
            return limits.exceeded("buffer", self._options.limits.buffer, what, line, advice)
        node = self._upcoming() or self._frames.top.node
        advice = _HOLD_LESS
        reason = "which is not finished,"
        if (
            arena.nodes[node].kind == kinds.ELEMENT
            and not arena.nodes[node].flags & flags.UNSETTLED
        ):
            reason = f"which {self._program.key_of(self._tracker.undecided)!r} must look past,"
            advice = "Use a selector that is decided sooner, with on_open() or sax() if need be. "
        for depth in range(self._frames.depth, 0, -1):
            frame = self._frames.at(depth)
            if frame.plan is not None and frame.plan.closing:
                node = frame.node
                reason = f"which {frame.plan.closing[0].key!r} matches and gets whole,"
                advice = _HOLD_LESS
        return limits.exceeded(
            "buffer",
            self._options.limits.buffer,
            f"Holding {content.describe(arena, node)}, {reason} until the input",
            line,
            advice,
        )

    # What the front end tells its follower.

    def catch_up(self) -> None:
        if not self.advance(False):
            raise Stopped

    def before_fostering(self, table: int, is_element: bool, line: int) -> None:
        self._repairs.line = line
        self._repairs.before_fostering(table, is_element)

    def after_adoption(
        self, formatting: int, block: int, old_parent: int, heir: int, line: int
    ) -> None:
        self._repairs.line = line
        if self._arena.nodes[block].flags & flags.HAS_SHELLS:
            unwrapping.remove_shells(self._arena, heir, 0)
        had_walks = bool(self._tracker.matcher.memo)
        self._repairs.after_adoption(formatting, block, old_parent, heir)
        self._note_rework(had_walks and not self._tracker.matcher.memo)

    def after_merge(self, node: int, name: int, values: dict[str, str], line: int) -> None:
        self._repairs.line = line
        self._note_rework(bool(self._tracker.matcher.memo))
        self._repairs.after_merge(node, name, values)

    def _note_rework(self, has_forgotten: bool) -> None:
        """A selector that has forgotten its walk goes over all that is held again."""
        self.rework = self._arena.held // 8 if has_forgotten else 0

    def before_frameset(self, body: int, line: int) -> None:
        self._repairs.line = line
        self._repairs.before_frameset(body)
