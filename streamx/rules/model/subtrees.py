"""Reading a record from a tree other than the streaming page: a user's element, or parsed text."""

from __future__ import annotations

from typing import Any

from streamx.core.base import lock
from streamx.core.dispatch.calls import parse
from streamx.core.nodes import access
from streamx.core.records.arena import Arena, View
from streamx.rules.model import copies, steps
from streamx.rules.model.extraction import MISSING, Extraction, Label
from streamx.rules.model.readers import Value
from streamx.rules.model.steps import PathStep
from streamx.rules.model.values import Wrapper


class Reparsed(Wrapper):
    """Reads `record` from the HTML text that `inner` gives, or from each text of a list."""

    def __init__(self, inner: Value, record: Value, label: Label) -> None:
        self.inner = inner
        self._record = record
        self._label = label

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        markup = self.inner.read(extraction, arena, node)
        if markup is MISSING or markup is None:
            return markup
        line = self.line(extraction, arena, node)
        records: list[Any] = []
        self._add_records(extraction, markup, line, records)
        return records if isinstance(markup, list) else records[0] if records else MISSING

    def _add_records(
        self, extraction: Extraction, markup: Any, line: int, records: list[Any]
    ) -> None:
        if isinstance(markup, list):  # From `many`, or from a format.
            for each in markup:
                self._add_records(extraction, each, line, records)
        elif not isinstance(markup, str):
            problem = f"cannot be parsed as HTML: {markup!r:.60} is not text."
            if markup is not None:
                extraction.fail(self._label, problem, None, line)
        elif markup.strip():
            # In a template, rows and cells are kept even without their table.
            tree = _private_copy(parse(markup, fragment="template"))
            for node in range(1, tree.count):
                tree.nodes[node].line = line  # Messages name the page's line.
            records.append(self._record.read(extraction, tree, copies.TOP))


def read_element(
    record: Value, extraction: Extraction, element: View, unwanted: list[PathStep]
) -> Any:
    """Read `record` from a user's element, without the nodes that each `unwanted` step finds."""
    tree = _private_copy(element)
    extraction.info = tree.info
    dropped = set()
    for step in unwanted:
        dropped.update(steps.follow(extraction, [step], tree, [copies.TOP]))
    for node in dropped - {copies.TOP}:
        tree.unlink(node)
    return record.read(extraction, tree, copies.TOP)


def _private_copy(parent: View) -> Arena:
    """Copy a node under its ancestors. No format or thread can edit the copy while it is read."""
    with lock.HELD:
        access.check_content(parent._arena, parent._index)
        tree = copies.new_run(parent._arena, parent._index)
        child = parent._arena.nodes[parent._index].first
        while child:
            copies.add_to_run(tree, parent._arena, child)
            child = parent._arena.nodes[child].next
        return tree
