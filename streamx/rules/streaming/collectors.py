"""Collecting the matches of one selector while the page streams, and reading them in order.

Handlers on nested elements fire inner first, but records come in document order. So each match is
noted at its start tag, and the noted ones are read when the outermost held element is complete.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from streamx.core.dispatch.actions import STOP
from streamx.core.nodes import node as nodes
from streamx.core.records import flags, kinds, sizes
from streamx.core.records.arena import Arena, View
from streamx.core.selectors import model, ops
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.model import Test
from streamx.core.syntax import tags
from streamx.rules.model import extraction as extractions
from streamx.rules.model.extraction import Extraction, Gathered
from streamx.rules.model.steps import PathStep, Position
from streamx.rules.model.values import Matches
from streamx.rules.streaming.plan import Stage, StreamPlan

_STOP = STOP
_MOST_ERRORS = 16
_MANY_NESTED = 32
_NOT_READY = flags.OPEN | flags.STRADDLING | flags.UNSETTLED | flags.VISITED | flags.DONE


class Gate:
    """Applies one stage of a path, such as `ul:first`, using start tags alone."""

    def __init__(self, extraction: Extraction, stage: Stage, previous: Gate | None) -> None:
        self._extraction = extraction
        self._relation = stage.relation
        self._positions = stage.positions
        self._previous = previous
        self.reset()

    def reset(self) -> None:
        self._counts = [0] * len(self._positions)
        self._open: list[View] = []  # Its matches that the cursor may still be inside.

    def enter(self, view: View) -> None:
        if not self._extraction.is_in_template() and self.admits(view):
            self._forget_closed()
            self._open.append(view)

    def admits(self, view: View) -> bool:
        if self._previous is not None and not self._previous._leads_to(view, self._relation):
            return False
        for at in range(len(self._positions)):
            self._counts[at] += 1
            if not self._positions[at].keeps(self._counts[at] - 1, self._counts[at]):
                return False
        return True

    def _forget_closed(self) -> None:
        while self._open and not extractions.is_open(self._open[len(self._open) - 1]):
            self._open.pop()

    def _leads_to(self, view: View, relation: str) -> bool:
        self._forget_closed()
        count = len(self._open)
        is_own = count > 0 and self._open[count - 1] is view
        count -= is_own
        if not relation or not count:
            return is_own and not relation
        nearest: View = self._open[count - 1]
        return relation == " " or nearest._index == view._arena.nodes[view._index].parent

    def is_spent(self) -> bool:
        """Whether no element that starts from here on can match."""
        self._forget_closed()
        if self._open:
            return False
        for at in range(len(self._positions)):
            if self._positions[at].is_spent(self._counts[at]):
                return True
        return self._previous is not None and self._previous.is_spent()


class Window:
    """Applies a `Position`, such as `:last`, to a stream. It keeps only the undecided nodes."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._count = 0
        self._waiting: deque[tuple[View, View | None]] = deque()

    def push(self, views: list[View], holder: View | None, is_last: bool) -> list[View]:
        """Return the nodes that pass. Keeping `holder` keeps a waiting node's siblings readable."""
        for view in views:
            self._waiting.append((view, holder))
        self._count += len(views)
        passed = []
        while len(self._waiting) > (0 if is_last else self._position.delay):
            index = self._count - len(self._waiting)
            view = self._waiting.popleft()[0]
            if self._position.keeps(index, self._count):
                passed.append(view)
        return passed

    def is_spent(self) -> bool:
        return self._position.is_spent(self._count)


class Collector:
    """The handlers for one selector. A subclass says what becomes of each complete match."""

    def __init__(self, extraction: Extraction, plan: StreamPlan) -> None:
        self._extraction = extraction
        self._matches: Matches = plan.matches
        self._rest = plan.rest
        self._holds = plan.holder is not None
        self.holds_others = self._holds and plan.holder != plan.key
        self._is_counted = len(plan.stages) > 1 or bool(plan.stages[0].positions)
        self.gates: list[Gate] = []
        gate = None
        for stage in plan.stages:
            gate = Gate(extraction, stage, gate)
            self.gates.append(gate)
        self._gate = self.gates.pop()
        self._noted: list[View] = []
        self._windows: dict[PathStep, Window] = {}
        # Whether a match can be read without the handlers: see `rules_sink`.
        self.is_direct = not (self._is_counted or self._rest or self.holds_others)
        self.sibling_test: Test | None = None  # Whether the sibling of a match is one too.
        self.ignores_others = False  # No other handler changes what it reads, or when it should.

    def reset(self) -> None:
        """Forget the last page. The collector is idle until `is_done` is cleared."""
        self.is_done = True
        self._last_read = 0
        self._outermost: View | None = None
        self._closed: set[View] | None = None
        self._page: Arena | None = None  # Where the noted matches were. Its `held` counts them.
        if self._noted:
            self._noted = []
        for step in self._rest:
            if isinstance(step, Position):
                self._windows[step] = Window(step)
        if self._is_counted:
            for gate in [*self.gates, self._gate]:
                gate.reset()

    # In place of the handlers.

    def can_read(self, arena: Arena, node: int) -> bool:
        """Whether `read`, at this start tag, would do just what the handlers would."""
        if not self._holds:
            return True
        bits = arena.nodes[node].flags
        if self._outermost is not None or bits & (flags.OPEN | flags.STRADDLING):
            return False
        if bits & flags.NO_MATCH_INSIDE:
            return True
        # Nested matches are read together, so that they can share their searches.
        last = arena.nodes[self._last_read].flags & (flags.ENTERED | flags.OPEN)
        return self.ignores_others and (self._last_read == node or last != flags.ENTERED)

    def read(self, arena: Arena, node: int) -> None:
        if not (self.is_done or self._extraction.stopped or self._extraction.is_in_template()):
            self._last_read = node
            self._extraction.info = arena.info
            self._take(arena, node)

    def is_next_match(self, arena: Arena, node: int) -> bool:
        """Whether the node after a match is another, which is complete and has none inside."""
        state = arena.nodes[node].flags & (_NOT_READY | flags.NO_MATCH_INSIDE)
        if state != flags.NO_MATCH_INSIDE or self.sibling_test is None or not self.ignores_others:
            return False
        if arena.nodes[node].kind != kinds.ELEMENT or arena.nodes[node].name == tags.TEMPLATE:
            return False
        self._extraction.set_scope(arena, 0)
        return self._extraction.matcher_for(arena).test(self.sibling_test, node) == ops.YES

    # The handlers.

    def count(self, gate: Gate, view: View) -> object:
        if not self.is_done:
            gate.enter(view)
            self.finish_if_spent()
        return _STOP if self._extraction.stopped else None

    def open_holder(self, view: View) -> object:
        if not self.is_done and not self._extraction.is_in_template():
            self._hold(view)
        return _STOP if self._extraction.stopped else None

    def open(self, view: View) -> object:
        if self.is_done or not self._wants(view):
            return None
        if not self._holds:
            self.feed([view], None)
        else:
            self._hold(view)
            self._noted.append(view)
            self._page = view._arena
            self._page.held += sizes.NOTED
        return _STOP if self._extraction.stopped else None

    def close(self, view: View) -> object:
        outermost = self._outermost
        if outermost is None:
            return view
        if extractions.is_open(outermost):
            if self._closed is None:
                self._closed = set()
            self._closed.add(view)
            return view
        if self._noted and self._noted[0] is outermost and outermost._arena is not self._page:
            self._noted[0] = view  # An earlier handler has put it in the match's place.
        self._release(True)
        return _STOP if self._extraction.stopped else view

    def _wants(self, view: View) -> bool:
        if self._extraction.is_in_template():
            return False
        return not self._is_counted or self._gate.admits(view)

    def _hold(self, view: View) -> None:
        if self._outermost is not None and not extractions.is_open(self._outermost):
            self._release(True)
        if self._outermost is None:
            self._outermost = view

    def _release(self, is_complete: bool) -> None:
        """Read the noted matches, except those that an earlier handler has dropped."""
        holder = self._outermost
        closed = self._closed
        views = self._noted
        page = self._page
        if page is not None:
            page.held -= len(views) * sizes.NOTED
        self._outermost = self._closed = self._page = None
        count = 0
        for view in views:
            if (is_complete and view._arena is page) or (closed is not None and view in closed):
                views[count] = view
                count += 1
        while len(views) > count:
            views.pop()
        self.feed(views, holder)
        views.clear()

    def feed(self, views: list[View], holder: View | None) -> None:
        """Read complete matches."""
        if views:
            first: View = views[0]
            self._extraction.info = first._arena.info
        self._take_all(self._follow_rest(views, holder, False) if self._rest else views)
        if self._is_counted or self._rest:
            self.finish_if_spent()

    def finish_if_spent(self) -> None:
        is_idle = self._outermost is None and not self.is_done
        if is_idle and (self._is_counted or self._windows) and self._is_spent():
            self.finish()

    def finish(self) -> None:
        if self._outermost is not None:
            self._release(False)
        if self._windows and not self.is_done:
            self._take_all(self._follow_rest([], None, True))
        self._end()

    def _is_spent(self) -> bool:
        for window in self._windows.values():
            if window.is_spent():
                return True
        return self._gate.is_spent()

    def _follow_rest(self, views: list[View], holder: View | None, is_last: bool) -> list[View]:
        for step in self._rest:
            if step in self._windows:
                views = self._windows[step].push(views, holder, is_last)
            else:
                views = self._apply(step, views)
        return views

    def _apply(self, step: PathStep, views: list[View]) -> list[View]:
        found = []
        at = 0
        while at < len(views):
            view: View = views[at]
            arena = view._arena
            group = []
            while at < len(views):
                view = views[at]
                if view._arena is not arena:
                    break
                group.append(view._index)
                at += 1
            for node in step.apply(self._extraction, arena, group):
                found.append(nodes.view_of(arena, node))
        return found

    def _take_all(self, views: list[View]) -> None:
        if len(views) < _MANY_NESTED:
            self._take_each(views)
            return
        first: View = views[0]
        self._extraction.firsts, self._extraction.firsts_arena = {}, first._arena
        try:
            self._take_each(views)
        finally:
            self._extraction.firsts = self._extraction.firsts_arena = None

    def _take_each(self, views: list[View]) -> None:
        for view in views:
            if self.is_done or self._extraction.stopped:
                return
            self._take(view._arena, view._index)

    def _gather(self, arena: Arena, node: int, gathered: Gathered) -> None:
        errors = self._extraction.errors
        if not gathered.line:
            gathered.line = arena.line_of(node)
        self._matches.add_item(self._extraction, arena, node, gathered.items)
        if errors:
            gathered.errors += errors[: _MOST_ERRORS - len(gathered.errors)]
            errors.clear()

    def _take(self, arena: Arena, node: int) -> None:
        raise NotImplementedError

    def _end(self) -> None:
        self.is_done = True


class RecordCollector(Collector):
    """Reads each match as a record."""

    def __init__(self, extraction: Extraction, plan: StreamPlan) -> None:
        Collector.__init__(self, extraction, plan)
        self.sibling_test = _own_part(compile_selector(plan.key))

    def is_inside(self) -> bool:
        return self._outermost is not None and extractions.is_open(self._outermost)

    def _take(self, arena: Arena, node: int) -> None:
        self._extraction.deliver(self._matches.item.read(self._extraction, arena, node))


def _own_part(test: Test) -> Test | None:
    """Return the test without what it asks of ancestors, or None if it also looks elsewhere."""
    own = []
    for part in test.parts if test.op == ops.ALL else (test,):
        if not part.reads:
            own.append(part)
        elif part.reads != ops.READS_ABOVE or part.op not in (ops.PARENT, ops.ANCESTOR):
            return None
    return model.all_of(own)


class FieldCollector(Collector):
    """Collects the values of one field, for rules that give one record for the page."""

    def __init__(
        self, extraction: Extraction, plan: StreamPlan, on_final: Callable[[], None]
    ) -> None:
        Collector.__init__(self, extraction, plan)
        self._on_final = on_final

    def reset(self) -> None:
        Collector.reset(self)
        self._gathered: Gathered | None = None  # A small page has few of the fields.

    def _own_gathered(self) -> Gathered:
        if self._gathered is None:
            self._gathered = self._extraction.gathered[self._matches] = Gathered()
        return self._gathered

    def _wants(self, view: View) -> bool:
        if self._noted and self._matches.only_first and not self._rest:
            first: View = self._noted[0]
            if extractions.is_open(first):
                return False
        return Collector._wants(self, view)

    def _take(self, arena: Arena, node: int) -> None:
        self._gather(arena, node, self._own_gathered())
        if self._matches.only_first:
            self._end()

    def _end(self) -> None:
        is_early = not (self.is_done or self._extraction.has_ended)
        self.is_done = True
        if is_early:
            self._own_gathered().is_final = True
            self._on_final()


class ContextCollector(Collector):
    """Carries the latest match outside the records, or all so far, into the next records."""

    def __init__(self, extraction: Extraction, plan: StreamPlan, records: RecordCollector) -> None:
        Collector.__init__(self, extraction, plan)
        self._records = records
        self.is_direct = False

    def _wants(self, view: View) -> bool:
        return not self._records.is_inside() and Collector._wants(self, view)

    def _take(self, arena: Arena, node: int) -> None:
        extraction = self._extraction
        gathered = Gathered()
        if not self._matches.only_first and self._matches in extraction.gathered:
            earlier: Gathered = extraction.gathered[self._matches]
            gathered.items += earlier.items
            gathered.errors += earlier.errors
        self._gather(arena, node, gathered)
        # A run of siblings that has begun refers to the old dict.
        extraction.gathered = {**extraction.gathered, self._matches: gathered}
