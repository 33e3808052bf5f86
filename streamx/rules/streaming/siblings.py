"""The handlers for records that are runs of siblings. Only unfinished runs are kept in memory."""

from __future__ import annotations

from streamx.core.dispatch.actions import STOP
from streamx.core.nodes import node as nodes
from streamx.core.records.arena import View
from streamx.rules.model import copies
from streamx.rules.model import extraction as extractions
from streamx.rules.model.extraction import Extraction, Gathered
from streamx.rules.streaming.collectors import Collector


class Run:
    def __init__(self, parent: View, context: dict[object, Gathered]) -> None:
        self.parent = parent
        self.copy = copies.new_run(self.parent._arena, self.parent._index)
        self.context = context


class Runs:
    """Gives each run to the collector as one element: the parent with just those children."""

    def __init__(self, extraction: Extraction, collector: Collector) -> None:
        self._extraction = extraction
        self._collector = collector
        self.reset()

    def reset(self) -> None:
        self._open: list[Run] = []  # Each is inside the one before.
        self._begun: list[Run] = []

    def start(self, view: View) -> object:
        self.end(view)
        if not (self._collector.is_done or self._extraction.is_in_template()):
            run = Run(self._parent_of(view), self._extraction.gathered)
            self._open.append(run)
            self._begun.append(run)
        return STOP if self._extraction.stopped else None

    def end(self, view: View) -> object:
        if self._run_around(view) is not None:
            self._open.pop()
        return self.check(view)

    def add(self, view: View) -> object:
        self._add(view)
        return self.check(view) or view

    def check(self, view: View) -> object:
        """Hand over the runs whose parent has ended."""
        self._innermost()
        if self._begun and not self._open:
            self.finish()
        return STOP if self._extraction.stopped else None

    def finish(self) -> None:
        extraction = self._extraction
        begun = self._begun
        self.reset()
        latest = extraction.gathered
        for run in begun:
            extraction.gathered = run.context
            self._collector.feed([nodes.view_of(run.copy, copies.TOP)], None)
        extraction.gathered = latest

    def _add(self, view: View) -> None:
        run = self._run_around(view)
        if run is not None:
            copies.add_to_run(run.copy, view._arena, view._index)

    def _parent_of(self, view: View) -> View:
        parent: View = nodes.view_of(view._arena, view._arena.nodes[view._index].parent)
        return parent

    def _innermost(self) -> Run | None:
        while self._open:
            run: Run = self._open[len(self._open) - 1]
            if extractions.is_open(run.parent):
                return run
            self._open.pop()
        return None

    def _run_around(self, view: View) -> Run | None:
        run = self._innermost()
        if run is not None and run.parent._index == view._arena.nodes[view._index].parent:
            return run
        return None
