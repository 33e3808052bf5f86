"""Calling handlers on one node, and putting what they return in its place."""

from contextlib import suppress
from typing import Any

from streamx.core.base import lock
from streamx.core.base.errors import HandlerError
from streamx.core.dispatch import states
from streamx.core.dispatch.actions import DROP, STOP, UNWRAP
from streamx.core.dispatch.feeds import Feed
from streamx.core.dispatch.program import Step
from streamx.core.nodes import node as nodes
from streamx.core.nodes import splice
from streamx.core.records import arena as arenas
from streamx.core.records import content, flags, kinds, late_tags, namespaces, transfer, unwrapping
from streamx.core.records.arena import Arena, View
from streamx.core.records.attribute_edits import AttributeEdit

_DROP = DROP
_UNWRAP = UNWRAP
_STOP = STOP


class Caller:
    def set_up(self, arena: Arena, functions: list[Any], transforms: bool) -> None:
        self._arena = arena
        self.functions = functions
        self._transforms = transforms  # Results take the node's place.
        self.feed: Feed | None = None
        self.refuses_none = False  # A forgotten `return` must not delete part of a file.
        self.calls = 0
        self.stopped = False
        self.refusal: Exception | None = None  # Raised in place of a call that would come too late.
        self.outlasts_stop = False  # After `STOP`, go on without calls, to see if one is refused.
        self.is_muted = False
        self._running: Step | None = None
        self._running_view: View | None = None
        self._running_for = 0
        self.next_offered = 0  # The parent of the node being offered, if it has a handler too.
        self.replacements: dict[
            int, int
        ] = {}  # By element, the nodes that `on_open` put in its place.

    def announce(self, steps: tuple[Step, ...]) -> None:
        """Call the handlers of a document event."""
        for step in steps:
            try:
                with lock.Released():
                    result = self.functions[step.slot]()
                self.stops(step, result)
            except Exception as error:
                _note(error, f"in the streamx handler for {step.key!r}")
                raise

    def stops(self, step: Step, result: object) -> bool:
        if result is _STOP and not step.watches:
            self.stopped = not self.outlasts_stop
            self.is_muted = self.outlasts_stop
        return self.stopped

    def count_call(self) -> None:
        if self.refusal is not None:
            raise self.refusal
        self.calls += 1

    def call(self, step: Step, node: int, first: object, second: object, third: object) -> object:
        """Call the step's function for a node, with those of the arguments that are not None."""
        self.count_call()
        if self.is_muted:
            return None
        if self.feed is not None:
            self.feed.flush(False)  # The function may write to the same place.
        self._running = step
        self._running_for = node
        function = self.functions[step.slot]
        lock.release()
        try:
            if second is None:
                result = function(first)
            else:
                result = (
                    function(first, second) if third is None else function(first, second, third)
                )
        finally:
            lock.acquire()
        self._running_for = 0
        self.stops(step, result)
        return result

    def feed_text(self, step: Step, node: int) -> None:
        self.count_call()
        if self.feed is not None:
            self.feed.text(step.slot, node)

    def add_note(self, error: Exception) -> None:
        """Name the handler that raised `error`. Catching around each call would be much slower."""
        if self._running_for and self._running is not None:
            view = self._running_view
            arena = self._arena if view is None else view._arena
            where = content.describe(arena, self._running_for if view is None else view._index)
            _note(error, f"in the streamx handler for {self._running.key!r}, called for {where}")
        self._running_for = 0
        self._running_view = None

    def _call(self, step: Step, view: View) -> object:
        self._arena.focus = view._index
        if self._arena.in_focus is not None:
            self._arena.in_focus = None
        self._arena.focus_since = arenas.last_serial()
        self._arena.focus_changed = self._arena.focus_attributes_changed = False
        self._running_view = view  # The handler may move it to another arena.
        result = self.call(step, view._index, view, None, None)
        self._running_view = None
        self._arena.focus = 0
        if self.stopped:
            return view
        if step.watches or not (self._transforms or result is _DROP or result is _UNWRAP):
            return view
        return result

    def open(self, node: int, steps: tuple[Step, ...]) -> int:
        """Run the handlers of a start tag. Return what they made of the element."""
        outcome = states.UNCHANGED
        for step in steps:
            if step.action is _DROP or step.action is _UNWRAP:
                outcome = states.DROPPED if step.action is _DROP else states.UNWRAPPED
            elif step.is_action:
                self._edit_attributes(node, step)
            else:
                outcome = self._open(node, step) or outcome
                transfer.sweep(self._arena)
            if outcome == states.DROPPED or self.stopped:
                break
        return outcome

    def _edit_attributes(self, node: int, step: Step) -> None:
        if late_tags.may_gain_attributes(self._arena, node):
            late_tags.complete_attributes(self._arena, node, None, 0)
        edit: AttributeEdit = self.functions[step.slot]
        if edit.apply(self._arena, node):
            nodes.forget_attributes(self._arena, node)

    def _open(self, node: int, step: Step) -> int:
        view = nodes.view_of(self._arena, node)
        result = self._call(step, view)
        if result is None or result is view:
            return states.UNCHANGED
        if result is _UNWRAP:
            return states.UNWRAPPED
        if result is not _DROP:
            items = self._items(step, view, result)
            holder = self.replacements[node] = self._arena.clone(self._arena.nodes[node].parent)
            splice.fill_place(self._arena, splice.hold_place(self._arena, holder, 0), items, True)
        return states.DROPPED

    def notify(self, node: int, steps: tuple[Step, ...]) -> None:
        """Run the handlers of an end tag, which may change nothing."""
        view = nodes.view_of(self._arena, node)
        for step in steps:
            self.call(step, node, view, None, None)
            if self.stopped:
                return

    def offer(self, node: int, steps: tuple[Step, ...], first: int, is_read_later: bool) -> None:
        """Run the handlers of a complete node, from `first` on. The results stand where it did."""
        parent = self._arena.nodes[node].parent
        following = self._arena.nodes[node].next
        previous = self._arena.child_before(parent, node)
        kind = self._arena.nodes[node].kind
        for index in range(first, len(steps)):
            outcome = self._apply(node, steps[index], is_read_later or index + 1 < len(steps))
            if outcome == states.DROPPED:
                transfer.release(self._arena, node)
            if self._arena.orphans:
                transfer.sweep(self._arena)
            if self.stopped or outcome in (states.DROPPED, states.UNWRAPPED):
                return
            if outcome == states.REPLACED and index + 1 < len(steps):
                node = (
                    self._arena.nodes[previous].next
                    if previous
                    else self._arena.nodes[parent].first
                )
                self._offer_each(node, following, kind, steps, index + 1)
                return

    def _offer_each(
        self, node: int, end: int, kind: int, steps: tuple[Step, ...], first: int
    ) -> None:
        while node != end and not self.stopped:
            following = self._arena.nodes[node].next
            if self._arena.nodes[node].kind == kind:
                self.offer(node, steps, first, True)
            node = following

    def _apply(self, node: int, step: Step, is_read_later: bool) -> int:
        """Return what the step made of the node. With `DROPPED`, the caller must release it."""
        if step.action is _DROP:
            return states.DROPPED
        if step.feeds:
            self.feed_text(step, node)
            return states.UNCHANGED
        if step.is_action and step.action is not _UNWRAP:
            self._edit_attributes(node, step)
            return states.UNCHANGED
        arena = self._arena
        parent = arena.nodes[node].parent
        following = arena.nodes[node].next
        view: View = nodes.view_of(arena, node)
        result = step.action if step.is_action else self._call(step, view)
        in_place = view._arena is arena and arena.nodes[view._index].parent == parent
        if result is view and (in_place or not is_read_later):
            return states.UNCHANGED if in_place else states.REPLACED
        if result is None:
            self._check_not_forgotten(step, view, parent)
        if result is None or result is _DROP:
            return states.DROPPED if in_place else states.UNWRAPPED
        if result is _UNWRAP and in_place and namespaces.is_plain_element(arena, node):
            # As below, with no object made for each child.
            unwrapping.unwrap(arena, view, parent == self.next_offered)
            return states.UNWRAPPED
        items = self._items(step, view, result)
        marker = splice.hold_place(arena, parent, following)
        if in_place:
            if arena.info.is_xml:
                nodes.hand_down_prefixes(arena, node, items)
            transfer.orphan(arena, node)
        elif result is view:
            # The handler put its node in a tree of its own, and the page keeps it too.
            items = [
                nodes.view_of(arena, transfer.copy_tree(view._arena, view._index, arena, False))
            ]
        splice.fill_place(arena, marker, items, True)
        return states.UNWRAPPED if result is _UNWRAP else states.REPLACED

    def _check_not_forgotten(self, step: Step, view: View, parent: int) -> None:
        if self.refuses_none:
            raise self._forgotten(step, view, "None", "rewrite does not allow")
        arena = self._arena
        is_element = view._arena.nodes[view._index].kind == kinds.ELEMENT
        is_top = arena.nodes[parent].kind == kinds.DOCUMENT
        is_root = is_element and is_top and arena.info.context is None
        if is_root or arena.focus_changed:
            raise self._forgotten(step, view, "None", "is the root" if is_root else "it changed")

    def _forgotten(self, step: Step, view: View, result: str, reason: str) -> TypeError:
        return TypeError(
            f"The handler for {step.key!r} returned {result} for "
            f"{content.describe(view._arena, view._index)}, which {reason}; that would discard "
            "it. Return the node to keep it, or streamx.DROP to drop it; or wrap the handler in "
            "streamx.watch() so that its result is ignored."
        )

    def _items(self, step: Step, view: View, result: Any) -> list[Any]:
        is_element = view._arena.nodes[view._index].kind == kinds.ELEMENT
        if result is _UNWRAP and is_element:
            owner: Any = view
            return list(owner.children)
        if isinstance(result, str) and is_element and self._arena.focus_attributes_changed:
            raise self._forgotten(step, view, "a str", "has attributes that it changed")
        items = list(result) if isinstance(result, (list, tuple)) else [result]
        for item in items:
            if not splice.is_item(item):
                raise TypeError(
                    f"The handler for {step.key!r} returned {'a list with ' * (item is not result)}"
                    f"{item!r:.60} for "
                    f"{content.describe(view._arena, view._index)}. Return a node, a str, Markup, "
                    "a list of these, DROP, STOP or, for an element, UNWRAP; or wrap the "
                    "handler in streamx.watch() so that its result is ignored."
                )
            if isinstance(item, View):
                self._check_whole(step, item)
        return items

    def _check_whole(self, step: Step, view: View) -> None:
        if view._arena.nodes[view._index].flags & flags.PARTIAL:
            raise HandlerError(
                f"The handler for {step.key!r} returned "
                f"{content.describe(view._arena, view._index)}, whose content is unfinished or "
                "not kept. Return the handler's own complete node, a part of it, or a new one."
            )


def _note(error: Exception, note: str) -> None:
    with suppress(AttributeError):  # A frozen dataclass takes no note.
        error.add_note(note)
