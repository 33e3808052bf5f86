"""The cursor: walks the settled part of the store, offers nodes, and frees what nobody waits for.

Where it stands depends only on the tokens read so far, never on when it ran. That is why results
do not depend on how the input was cut.
"""

from streamx.base import layout, limits, memory
from streamx.base.errors import LateRepairError, LimitError
from streamx.base.options import Options
from streamx.dispatch import states
from streamx.dispatch.caller import Caller
from streamx.dispatch.deferred import Deferred
from streamx.dispatch.leaves import Leaves, Seam
from streamx.dispatch.program import Program, Step
from streamx.store import content, flags, kinds, lineage, transfer
from streamx.store.follower import Follower
from streamx.store.store import Store
from streamx.syntax import tags


class Stopped(Exception):
    """Unwinds the front end after a handler returned `STOP`."""


class Cursor(Follower):
    def __init__(
        self, store: Store, document: int, program: Program, options: Options, keep_tree: bool
    ) -> None:
        Follower.__init__(self)
        self.active = True
        self._store = store
        self._program = program
        self.wanted = self._program.wanted
        self._options = options
        self.caller = Caller(store, keep_tree)
        self._leaves = Leaves(store, program, options)
        self._deferred = Deferred(store, self.caller) if options.parent_first else None
        self._block = memory.new_block()
        self._capacity = 32
        self._frames = layout.resize_frames(self._block, self._capacity)
        self._depth = -1
        self.paused = self.is_walking = False
        self._push(document, states.KEEPING if keep_tree else 0, 0, 0)
        self._store.nodes[self._frames[0].node].flags |= flags.PARTIAL
        if not keep_tree and not self._program.wants_all:
            self._store.nodes[self._frames[0].node].flags &= ~flags.WANTED
        # These three are for repairs that come after the window.
        self._seams: dict[int, Seam] = {}
        self._left_early: dict[int, tuple[int, int, int]] = {}  # State, plan and calls.
        self._heirs: dict[int, tuple[int, bool]] = {}  # The old state, and whether acted on.

    def _push(self, node: int, state: int, plan: int, calls: int) -> None:
        depth = self._depth + 1
        if depth == self._capacity:
            self._frames = layout.resize_frames(self._block, self._capacity * 2)
            self._capacity *= 2
        self._frames[depth].node = node
        self._frames[depth].done = self._frames[depth].until = 0
        self._frames[depth].state = state
        self._frames[depth].plan = plan
        self._frames[depth].calls = calls
        self._depth = depth

    def _upcoming(self) -> int:
        done = self._frames[self._depth].done
        if done:
            return self._store.nodes[done].next
        return self._store.nodes[self._frames[self._depth].node].first

    def start(self) -> bool:
        """Return False if a handler has stopped the parse already."""
        self.caller.announce(self._program.start_document)
        return not self.caller.stopped

    def announce_end(self) -> None:
        self.caller.announce(self._program.end_document)

    def catch_up(self) -> None:
        self.advance()

    def advance(self) -> None:
        self.is_walking = True  # Stays set if a handler raises.
        self._walk()
        self.is_walking = False

    def _walk(self) -> None:
        store = self._store
        while True:
            node = self._upcoming()
            bits = store.nodes[node].flags
            if node == self._frames[self._depth].until:
                if node:
                    self._depth -= 1
                elif (
                    store.nodes[self._frames[self._depth].node].flags & flags.OPEN
                    or not self._depth
                ):
                    return
                else:
                    self._leave()
            elif bits & flags.DONE:
                self._pass_again(node)
            elif bits & flags.UNSETTLED:
                return
            elif store.nodes[node].kind == kinds.ELEMENT:
                self._enter(node)
            elif store.nodes[node].kind == kinds.TEXT and self._may_grow(node):
                return
            else:
                self._offer_leaf(node)
            if self.caller.stopped:
                raise Stopped

    def _may_grow(self, text: int) -> bool:
        nodes = self._store.nodes
        following = nodes[text].next
        if not following:
            return nodes[nodes[text].parent].flags & flags.OPEN != 0
        return nodes[text].flags & flags.OPEN != 0 or nodes[following].flags & flags.UNSETTLED != 0

    def _enter(self, node: int) -> None:
        store = self._store
        state = self._frames[self._depth].state & states.INHERITED
        calls = self.caller.calls
        plan = 0
        was_visited = store.nodes[node].flags & flags.VISITED
        store.nodes[node].flags |= flags.VISITED | flags.PARTIAL
        if self._seams:
            self._seams.pop(self._frames[self._depth].until, None)
        if state & states.MUTED:
            pass
        elif was_visited and self._was_matched(node):
            outcome, plan, calls = self._left_early[node]
            state = self._state_inside(state | outcome & ~states.INHERITED, plan)
        else:
            plan = self._program.plan_for(store, node)
            if plan:
                state |= self.caller.open(node, self._program.plan(plan).opening)
                state = self._state_inside(state, plan)
        if was_visited:
            del self._left_early[node]
        if self._heirs and node in self._heirs:
            self._check_heir(node, state)
        self._push(node, state, plan, calls)

    def _state_inside(self, state: int, plan: int) -> int:
        if state & states.DROPPED:
            return states.DROPPED | states.MUTED
        if state & states.UNWRAPPED or not self._program.plan(plan).closing:
            return state
        return state | states.KEEPING | (states.DEFERRING if self._deferred is not None else 0)

    def _leave(self) -> None:
        store = self._store
        node = self._frames[self._depth].node
        state = self._frames[self._depth].state
        plan = self._frames[self._depth].plan
        self._depth -= 1
        outer = self._frames[self._depth].state
        if self._seams:
            self._seams.pop(node, None)
        if state & states.KEEPING:
            store.nodes[node].flags &= ~flags.PARTIAL
        following = store.nodes[node].next
        # A detour or a repair may have put nodes in front of it since it was entered.
        self._frames[self._depth].done = store.child_before(store.nodes[node].parent, node)
        if state & states.DROPPED:
            self._drop(node)
        elif state & states.UNWRAPPED:
            store.nodes[node].flags |= flags.UNWRAPPED
            if outer & states.KEEPING and not outer & states.UNWRAPPED:
                self._unwrap(node)
        elif plan and not self.caller.stopped:
            self._offer(node, self._program.plan(plan).closing, state & states.DEFERRING != 0)
        self._pass_up_to(following)

    def _drop(self, node: int) -> None:
        store = self._store
        if self.caller.replacements and node in self.caller.replacements:
            holder = self.caller.replacements.pop(node)
            store.move_children(holder, store.nodes[node].parent, node)
            store.free(holder)
        transfer.release(store, node)

    def _unwrap(self, node: int) -> None:
        """Nested elements are unwrapped together, so that each child moves once."""
        store = self._store
        end = store.nodes[node].next
        while node != end:
            following = store.nodes[node].next
            if store.nodes[node].flags & flags.UNWRAPPED:
                first = store.nodes[node].first
                store.move_children(node, store.nodes[node].parent, following)
                store.nodes[node].flags |= flags.PARTIAL
                transfer.release(store, node)
                following = first or following
            node = following

    def _offer(self, node: int, steps: tuple[Step, ...], is_deferred: bool) -> None:
        outer = self._frames[self._depth].state
        if not steps:
            return
        if not is_deferred or self._deferred is None:
            self.caller.offer(node, steps, 0, outer & states.KEEPING != 0)
            return
        self._deferred.add(node, steps)
        if not outer & states.DEFERRING:
            self._deferred.offer_all(node)

    def _pass_up_to(self, end: int) -> None:
        """Keep or free what now stands in the place of the node just offered."""
        keeps = self._frames[self._depth].state & states.KEEPING
        node = self._upcoming()
        while node != end:
            following = self._store.nodes[node].next
            if keeps:
                self._store.nodes[node].flags |= flags.DONE
                self._frames[self._depth].done = node
            else:
                transfer.release(self._store, node)
            node = following

    def _offer_leaf(self, node: int) -> None:
        store = self._store
        state = self._frames[self._depth].state
        following = store.nodes[node].next
        seam = self._seam_at(node) if state & states.KEEPING else None
        if seam is not None:
            seam.before_offer(node)
        if state & states.MUTED or not self._leaves.prepare(node):
            transfer.release(store, node)
        else:
            steps = self._leaves.steps_for(node, store.nodes[store.nodes[node].parent].name)
            self._offer(node, steps, state & states.DEFERRING != 0)
        if seam is not None:
            node = self._upcoming()
            is_text = node != following and store.nodes[node].kind == kinds.TEXT
            seam.after_offer(node if is_text and store.nodes[node].next == following else 0)
        self._pass_up_to(following)

    def finish(self) -> None:
        """End the document where the cursor stands; after `STOP`, discard what was read ahead."""
        store = self._store
        while True:
            if self._frames[self._depth].until:
                self._depth -= 1
                continue
            node = self._upcoming()
            while node:
                following = store.nodes[node].next
                if not store.nodes[node].flags & flags.DONE:
                    transfer.release(store, node)
                node = following
            if not self._depth:
                store.nodes[self._frames[0].node].flags &= ~flags.PARTIAL
                return
            self._leave()

    def buffer_error(self, line: int) -> LimitError:
        store = self._store
        node = self._upcoming() or self._frames[self._depth].node
        reason = "which is not finished"
        for depth in range(self._depth, 0, -1):
            for step in self._program.plan(self._frames[depth].plan).closing[:1]:
                node = self._frames[depth].node
                reason = f"which the handler for {step.key!r} gets whole,"
        return limits.exceeded(
            "buffer",
            self._options.limits.buffer,
            f"Holding {content.describe(store, node)}, {reason}",
            line,
            "Put the handler on smaller elements, wrap it in on_open(), or use sax(). ",
        )

    # Repairs that come after the window.

    def _seam_at(self, node: int) -> Seam | None:
        store = self._store
        table = self._frames[self._depth].until or store.nodes[node].next
        if not store.nodes[table].flags & flags.OPEN or store.nodes[node].kind != kinds.TEXT:
            return None
        if not content.is_html(store, table, tags.TABLE):
            return None
        if table not in self._seams:
            self._seams[table] = Seam(store, self._leaves.trims)
        return self._seams[table]

    def before_fostering(self, table: int) -> None:
        self._make_detour(table)

    def _make_detour(self, table: int) -> None:
        """Walk the table's new siblings next, in the context of its parent."""
        store = self._store
        for depth in range(self._depth, 0, -1):
            if self._frames[depth].until == table:
                return
            if self._frames[depth].node == table and not self._frames[depth].until:
                parent = store.nodes[table].parent
                self._push(parent, self._frames[depth - 1].state, 0, self.caller.calls)
                self._frames[self._depth].done = store.child_before(parent, table)
                self._frames[self._depth].until = table
                return

    def _back_out_of(self, node: int) -> None:
        """Step out of an element without finishing it, so as to enter it again in its new place."""
        while node not in self._left_early:
            frames = self._frames
            if not frames[self._depth].until:
                self._left_early[frames[self._depth].node] = (
                    frames[self._depth].state,
                    frames[self._depth].plan,
                    frames[self._depth].calls,
                )
            self._depth -= 1

    def _was_matched(self, node: int) -> bool:
        state = self._left_early[node][0]
        return state & (states.MUTED | states.DROPPED) != states.MUTED

    def _pass_again(self, node: int) -> None:
        following = self._store.nodes[node].next
        state = self._frames[self._depth].state
        if self._store.nodes[node].flags & flags.UNWRAPPED and not state & states.UNWRAPPED:
            self._unwrap(node)
        self._pass_up_to(following)

    def after_adoption(self, block: int, old_parent: int, heir: int) -> None:
        self._back_out_of(block)
        if lineage.was_seen(self._store, block) or lineage.was_seen(self._store, old_parent):
            raise self._late_repair(block, "moves it, and a handler has read its ancestors")
        state, _, calls = self._left_early[block]
        self._heirs[heir] = (state, calls != self.caller.calls)
        lineage.pass_on(self._store, block, heir)

    def _check_heir(self, heir: int, state: int) -> None:
        """The block's content was walked in one context; this is the one that it ends up in."""
        old_state, was_acted_on = self._heirs.pop(heir)
        gained = state & ~old_state
        was_lost = old_state & ~state & states.MUTED or gained & states.KEEPING
        if was_lost or (gained & states.MUTED and was_acted_on):
            block = self._store.nodes[heir].parent
            raise self._late_repair(block, "moves it, and handlers have acted on where it stood")

    def before_frameset(self, body: int) -> None:
        self._back_out_of(body)
        if self._left_early[body][2] != self.caller.calls:
            raise self._late_repair(body, "replaces it with a frameset, and handlers have seen it")
        self._left_early.clear()

    def _late_repair(self, node: int, what: str) -> LateRepairError:
        return LateRepairError(
            f"{content.describe(self._store, node)} is repaired too late: the markup at line "
            f"{self.repair_line} {what}. {limits.late_repair_advice(self._options.window)}"
        )
