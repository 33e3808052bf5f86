"""Handlers, compiled to tables that the cursor looks nodes up in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from streamx.base import memory
from streamx.dispatch.actions import Action, Wrapped
from streamx.store import content, flags
from streamx.store.store import Store
from streamx.syntax import names, tags


class Step:
    """One handler under one key."""

    def __init__(self, key: str, handler: Any) -> None:
        self.key = key
        self.action = handler if isinstance(handler, Action) else None
        self.at_open = self.action is not None
        self.watches = False
        self.function = handler
        if isinstance(handler, Wrapped):
            self.function = handler.function
            self.at_open = handler.at_open
            self.watches = handler.watches


class StepTable:
    """One checked dict of handlers."""

    def __init__(self) -> None:
        self.named: list[tuple[str, Step]] = []  # Under a lower-case element name, in dict order.
        self.general: dict[str, Step] = {}


class Plan:
    """The steps for one element, in order."""

    def __init__(self, steps: Sequence[Step]) -> None:
        opening: list[Step] = []
        closing: list[Step] = []
        for step in steps:
            (opening if step.at_open else closing).append(step)
        self.opening = tuple(opening)
        self.closing = tuple(closing)


class Program:
    """Never changes once built, so that threads can share it."""

    def __init__(self, tables: list[StepTable]) -> None:
        self.tables = tables
        self.text = self._general("text")
        self.comment = self._general("comment")
        self.source = self._general("cdata")
        self.instruction = self._general("processingInstruction")
        self.doctype = self._general("doctype")
        self.start_document = self._general("startDocument")
        self.end_document = self._general("endDocument")
        self.wants_all = bool(self.text or self.comment or self.instruction)

        self.plans = [Plan(())]
        self._block = memory.new_block()
        self._plan_by_name = memory.resize_ints(self._block, tags.COUNT)
        self._wanted_block = memory.new_block()
        self.wanted = memory.resize_ints(self._wanted_block, tags.COUNT)
        self._plan_by_label: dict[str, int] = {}
        self._fill_tables()

    def _general(self, name: str) -> tuple[Step, ...]:
        steps: list[Step] = []
        for table in self.tables:
            if name in table.general:
                steps.append(table.general[name])
        return tuple(steps)

    def _fill_tables(self) -> None:
        fallback = self._add_plan("")
        for number in range(tags.COUNT if fallback else 0):
            self._plan_by_name[number] = fallback
            self.wanted[number] = self._wants(fallback)
        labels = set()
        for table in self.tables:
            for label, _ in table.named:
                labels.add(label)
        for label in labels:
            plan = self._add_plan(label)
            number = names.IDS.get(label, 0)
            if number:
                self._plan_by_name[number] = plan
                self.wanted[number] = self._wants(plan)
            else:
                self._plan_by_label[label] = plan
                self.wanted[number] |= self._wants(plan)
        if self.source:
            self.wanted[tags.SCRIPT] = self.wanted[tags.STYLE] = flags.WANTED

    def _add_plan(self, label: str) -> int:
        steps: list[Step] = []
        for table in self.tables:
            count = len(steps)
            for name, step in table.named:
                if name == label:
                    steps.append(step)
            if len(steps) == count and "startElement" in table.general:
                steps.append(table.general["startElement"])
        if not steps:
            return 0
        self.plans.append(Plan(steps))
        return len(self.plans) - 1

    def _wants(self, index: int) -> int:
        return flags.NEEDED | (flags.WANTED if self.plan(index).closing else 0)

    def plan(self, index: int) -> Plan:
        return self.plans[index]

    def plan_for(self, store: Store, node: int) -> int:
        """Return the index of the element's plan, or 0 if no key matches it."""
        name = store.nodes[node].name
        if name == tags.UNKNOWN and self._plan_by_label:
            label = names.ascii_lower(content.name_of(store, node))
            return self._plan_by_label.get(label, self._plan_by_name[name])
        return self._plan_by_name[name]
