"""Handlers, compiled to the tables that the cursor looks nodes up in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from streamx.core.base import memory
from streamx.core.dispatch import states
from streamx.core.dispatch.actions import COLLAPSE, DROP, OMIT
from streamx.core.records import flags, follower, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.attribute_edits import AttributeEdit
from streamx.core.selectors import ops, simple
from streamx.core.selectors.index import Index, Subject
from streamx.core.selectors.model import Test
from streamx.core.selectors.tracker import Tracker
from streamx.core.syntax import tags
from streamx.core.syntax.screen import Screen

_index_of = lru_cache(maxsize=64)(Index)  # Handlers are often made anew for each page.
_MOST_PLANS = 1024  # A page can match any subset of the keys.
# Each of the first 29 dicts that use `OMIT` has a bit of its own. All other dicts share the lowest.
_OTHER_HOLDER = 1
_ALL_HOLDERS = (1 << 30) - 1
_NEVER_STRAY = frozenset({  # A table does not move these out, unless they are in something else.
    tags.HTML, tags.HEAD, tags.BODY, tags.FRAMESET, tags.BASE, tags.TEMPLATE, tags.TABLE,
    tags.CAPTION, tags.COLGROUP, tags.COL, tags.THEAD, tags.TBODY, tags.TFOOT, tags.TR, tags.TD,
    tags.TH,
})  # fmt: skip


class Step:
    """One handler under one key: an `action`, or the function in this `slot` of a `Binding`."""

    def __init__(self, key: str, slot: int, action: object, moment: int, watches: bool) -> None:
        self.key = key
        self.slot = slot
        self.action = action  # An `Action`, the class `AttributeEdit`, or None.
        self.is_action = action is not None
        self.moment = moment
        self.watches = watches
        self.feeds = False  # Its slot has a `Subscription` in place of a function.
        self.holder = _OTHER_HOLDER  # Its dict's bit among a frame's `holders`.


class StepTable:
    """One dict's steps: those under selectors, in order, and those under general keys."""

    def __init__(self) -> None:
        self.selected: list[tuple[Test, Step]] = []
        self.general: dict[str, Step] = {}


class Plan:
    """The steps for one element: at its start tag, once it is complete, and at its end tag."""

    def __init__(self, steps: Sequence[Step], are_events: bool) -> None:
        by_moment: list[list[Step]] = [[], [], []]
        self.ends_dropped = False
        self.holders = self.omits = 0
        for step in steps:
            if step.action is OMIT:
                self.omits |= step.holder & ~_OTHER_HOLDER
                continue
            # An action waits for a function that comes before it.
            waits = step.is_action and by_moment[states.WHEN_COMPLETE]
            by_moment[states.WHEN_COMPLETE if waits else step.moment].append(step)
            self.ends_dropped |= bool(waits) and step.action is DROP
        self.closing = tuple(by_moment[states.WHEN_COMPLETE])
        for step in self.closing:
            self.holders |= step.holder
        is_branch = are_events and self.closing
        self.opening = () if is_branch else tuple(by_moment[states.AT_START])
        self.ending = () if is_branch else tuple(by_moment[states.AT_END])


class Program:
    """Compiled handlers, without their functions. Parses share it; only its cache ever changes."""

    def __init__(self, tables: list[StepTable], are_events: bool) -> None:
        self._tables = tables
        _assign_holders(tables)
        self._are_events = are_events  # For `sax`, in which a branch fires no events.
        self.text = self._general("text")
        self.comment = self._general("comment")
        self.source = self._general("cdata")
        self.cdata = self._general("cdata", "text")
        self.instruction = self._general("processingInstruction")
        self.doctype = self._general("doctype")
        self.has_leaf_steps = any((self.cdata, self.comment, self.instruction, self.doctype))
        self.feed_slots = tuple([step.slot for step in self.text if step.feeds])
        leaf_steps = self.text + self.source + self.comment + self.instruction + self.doctype
        self.only_feeds_leaves = len(leaf_steps) == 2 * len(self.feed_slots)
        self.start_document = self._general("startDocument")
        self.end_document = self._general("endDocument")

        self._steps: list[tuple[StepTable, Step]] = []
        steps_of: dict[Test, list[int]] = {}  # Equal selectors are one key, and are matched once.
        self.has_functions = self.collapses = False
        for table in tables:
            for step in table.general.values():
                self.has_functions |= not step.is_action
                self.collapses |= step.action is COLLAPSE
            for selector, step in table.selected:
                self.has_functions |= not step.is_action
                steps_of.setdefault(selector, []).append(len(self._steps))
                self._steps.append((table, step))
        all_steps = [step for table in tables for step in table.general.values()]
        all_steps += [step for _, step in self._steps]
        self.only_edits_attributes = all([step.action is AttributeEdit for step in all_steps])  # noqa: C419
        selectors = tuple(steps_of)
        self._steps_of_key = list(steps_of.values())
        self.index = _index_of(selectors)
        self._plans: dict[object, Plan | None] = {}
        self._older_plans: WeakValueDictionary[object, Any] | None = None
        self._plan_of_key: list[Plan | None] = [None] * len(selectors)
        # By its first key, the last pair of keys that an element matched: the second plus one.
        self._pair_block = memory.new_block()
        self._second_of_key = memory.resize_ints(self._pair_block, len(selectors) + 1)
        self._plan_of_pair = self._plan_of_key.copy()
        self._unmatched = self._make_plan(())
        self._block = memory.new_block()
        self.flags_by_name = memory.resize_ints(self._block, tags.COUNT)
        self._xml_block = memory.new_block()
        self.flags_in_xml = memory.resize_ints(self._xml_block, follower.NAME_SLOTS)
        self.names_base = False
        self.needs_only_tables = True
        self.content_flags = 0  # Those that the content of some name gets.
        self.screen = Screen()
        self._set_flags_by_name()

    def _general(self, name: str, otherwise: str = "") -> tuple[Step, ...]:
        steps = []
        for table in self._tables:
            step = table.general.get(name) or table.general.get(otherwise)
            if step is not None and step.action is not COLLAPSE:
                steps.append(step)
        return tuple(steps)

    def _set_flags_by_name(self) -> None:
        """Work out, for each tag name, whether the element may match and its content is read."""
        everywhere = 0
        if self._unmatched is not None:
            everywhere = flags.MAY_MATCH | (flags.READ_CONTENT if self._unmatched.closing else 0)
        if self.index.reads & (ops.READS_EARLIER | ops.LOOKS_AHEAD):
            everywhere |= flags.MAY_MATCH | (
                flags.READ_CONTENT if self.index.reads & ops.READS_TEXT else 0
            )
        if everywhere:
            everywhere |= flags.IS_SUBJECT
        for name in range(tags.COUNT):
            if self.source and name in (tags.SCRIPT, tags.STYLE):
                self.flags_by_name[name] = flags.READ_CONTENT | flags.IS_SUBJECT
            if everywhere or self.flags_by_name[name]:
                self.screen.add(name, b"")
        for subject in self.index.subjects:
            bits = flags.MAY_MATCH | (flags.IS_SUBJECT if subject.relation is None else 0)
            for at in self._steps_of_key[subject.key] if subject.relation is None else ():
                step: Step = self._steps[at][1]
                bits |= flags.READ_CONTENT if step.moment == states.WHEN_COMPLETE else 0
            if subject.relation is None:
                word = subject.word()
                for name in range(tags.COUNT) if subject.name is None else (subject.name.tag,):
                    self.screen.add(name, word)
            if subject.name is None:
                everywhere |= bits
            else:
                self.flags_by_name[subject.name.tag] |= bits
                self.flags_in_xml[_xml_slot_of(subject.name.name)] |= bits
                self.names_base |= subject.name.tag == tags.BASE
        for name in range(tags.COUNT):
            self.flags_by_name[name] |= everywhere
            self.content_flags |= self.flags_by_name[name] & flags.READ_CONTENT
            self.flags_in_xml[name] = everywhere | (flags.READ_CONTENT if self.source else 0)
            if self.flags_by_name[name] & flags.MAY_MATCH and name not in _NEVER_STRAY:
                self.needs_only_tables = False

    def key_of(self, subject: Subject | None) -> str:
        return "" if subject is None else self._steps[self._steps_of_key[subject.key][0]][1].key

    def steps_for_leaf(self, arena: Arena, node: int) -> tuple[Step, ...]:
        kind = arena.nodes[node].kind
        if kind == kinds.TEXT:
            is_source = arena.nodes[arena.nodes[node].parent].name in (tags.SCRIPT, tags.STYLE)
            return self.source if is_source else self.text
        if kind == kinds.COMMENT:
            return self.comment
        if kind == kinds.CDATA:
            return self.cdata
        return self.doctype if kind == kinds.DOCTYPE else self.instruction

    def plan_for(self, tracker: Tracker) -> Plan | None:
        """Return the plan for the element just matched; None if it has no handlers."""
        if not tracker.key_count:
            return self._unmatched
        first = tracker.first_key
        if tracker.key_count == 1 and self._plan_of_key[first] is not None:
            return self._plan_of_key[first]
        if tracker.key_count == 2 and self._second_of_key[first] == tracker.second_key + 1:
            return self._plan_of_pair[first]
        keys = tracker.keys()
        plan = self._plans.get(keys) or self._add_plan(keys)
        if tracker.key_count == 1:
            self._plan_of_key[first] = plan
        elif tracker.key_count == 2:
            self._plan_of_pair[first] = plan
            self._second_of_key[first] = tracker.second_key + 1
        return plan

    def _add_plan(self, keys: tuple[int, ...]) -> Plan | None:
        """Repairs compare plans by identity, so one that is in use is never made twice."""
        if len(self._plans) >= _MOST_PLANS:
            if self._older_plans is None:
                self._older_plans = WeakValueDictionary()
            self._older_plans.update(self._plans.copy())
            self._plans = {}
        plan = None if self._older_plans is None else self._older_plans.get(keys)
        return self._plans.setdefault(keys, plan or self._make_plan(keys))

    def _make_plan(self, keys: tuple[int, ...]) -> Plan | None:
        steps: list[Step] = []
        matched = sorted([at for key in keys for at in self._steps_of_key[key]])
        for table in self._tables:
            count = len(steps)
            for at in matched:
                if self._steps[at][0] is table:
                    steps.append(self._steps[at][1])
            if len(steps) == count and "startElement" in table.general:
                steps.append(table.general["startElement"])
        return Plan(steps, self._are_events) if steps else None


def _xml_slot_of(name: bytes) -> int:
    data = memory.pointer(name)
    start = min(simple.local_start(data, 0, len(name)), len(name) - 1)
    return follower.xml_name_slot(data, start, len(name))


def _assign_holders(tables: list[StepTable]) -> None:
    """Give each dict that uses `OMIT` a bit of its own, since `OMIT` applies to that dict alone."""
    holder = _OTHER_HOLDER
    for table in tables:
        steps = [*table.general.values(), *[step for _, step in table.selected]]
        if holder << 1 & _ALL_HOLDERS and OMIT in [step.action for step in steps]:
            holder <<= 1
            for step in steps:
                step.holder = holder


class Binding:
    """A program, with the functions that its steps call."""

    program: Program
    functions: list[Any]


def bind(program: Program, functions: list[Any]) -> Binding:
    binding = Binding.__new__(Binding)
    binding.program = program
    binding.functions = functions
    return binding
