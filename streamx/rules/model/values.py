"""The rule model: values made of other values. Every notation is translated to these.

Only `Matches` moves from one node to others. Inside a buffered element it searches the tree; at the
level of the page it returns what its handlers have collected. All other values work the same way in
both cases.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

from streamx.core.base.errors import LimitError
from streamx.core.records.arena import NO_ARENA, Arena
from streamx.rules.model import copies, steps
from streamx.rules.model.extraction import MISSING, Extraction, Gathered, Label
from streamx.rules.model.field_index import FieldIndex
from streamx.rules.model.readers import Value
from streamx.rules.model.shortcuts import Shortcut
from streamx.rules.model.steps import Filter, Find, PathStep

Format: TypeAlias = Callable[[Any, Extraction], Any]

_MISSING = MISSING
_DEEPEST = 128  # Extraction recurses over records.
_NOTHING = Gathered()
_NO_ARENA = NO_ARENA


class Matches(Value):
    """The list of what `item` reads at each node that `path` leads to."""

    def __init__(
        self,
        label: Label,
        path: list[PathStep],
        item: Value,
        only_first: bool = False,
        until: Filter | None = None,
        flattens: bool = False,
    ) -> None:
        self.label = label
        self.path = path
        self.item = item
        self.only_first = only_first
        self.until = until  # If given, each node starts a run of siblings, which is the context.
        self.flattens = flattens
        self.shortcut: Shortcut | None = None  # A quicker way to read a field that is just this.
        first = path[0] if len(path) == 1 and until is None else None
        self._only_step = first if isinstance(first, Find) else None

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if not node:
            gathered: Gathered = extraction.gathered.get(self, _NOTHING)
            if gathered.errors:
                extraction.errors += gathered.errors
            return [] if gathered is _NOTHING else gathered.items
        items: list[Any] = []
        if self._only_step is not None and not self.only_first:
            self._read_each(extraction, arena, node, self._only_step, items)
            return items
        found = steps.follow(extraction, self.path, arena, [node])
        for index in range(min(len(found), 1) if self.only_first else len(found)):
            if self.until is None:
                self.add_item(extraction, arena, found[index], items)
            else:
                run = self._run(extraction, arena, node, found[index], self.until)
                self.add_item(extraction, run, copies.TOP, items)
        return items

    def _read_each(
        self, extraction: Extraction, arena: Arena, origin: int, step: Find, items: list[Any]
    ) -> None:
        extraction.count_step()
        node = step.after(extraction, arena, origin, 0)
        while node:
            self.add_item(extraction, arena, node, items)
            node = step.after(extraction, arena, origin, node)

    def first(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if node and self._only_step is not None:
            node = self._only_step.after(extraction, arena, node, 0)
            return self.item.read(extraction, arena, node) if node else _MISSING
        if node and not self.path:
            return self.item.read(extraction, arena, node)
        if not node and self not in extraction.gathered:
            return _MISSING
        items = self.read(extraction, arena, node)
        return items[0] if items else _MISSING

    def add_item(self, extraction: Extraction, arena: Arena, node: int, items: list[Any]) -> None:
        extraction.count_step()
        item = self.item.read(extraction, arena, node)
        if item is not _MISSING:
            if self.flattens and item is not None:
                items.extend(item)
            else:
                items.append(item)

    def _run(
        self, extraction: Extraction, arena: Arena, origin: int, node: int, until: Filter
    ) -> Arena:
        run = copies.new_run(arena, arena.nodes[node].parent)
        extraction.set_scope(arena, origin)
        while True:
            copies.add_to_run(run, arena, node)
            node = arena.nodes[node].next
            if not node or until.passes(extraction, arena, node):
                return run

    def line(self, extraction: Extraction, arena: Arena, node: int) -> int:
        if not node:
            gathered: Gathered = extraction.gathered.get(self, _NOTHING)
            return gathered.line
        found = steps.follow(extraction, self.path, arena, [node])
        return arena.line_of(found[0] if found else node)

    def is_final(self, extraction: Extraction) -> bool:
        gathered: Gathered = extraction.gathered.get(self, _NOTHING)
        return gathered.is_final


class Wrapper(Value):
    """A value that is made from one other."""

    def __init__(self, inner: Value) -> None:
        self.inner = inner

    def line(self, extraction: Extraction, arena: Arena, node: int) -> int:
        return self.inner.line(extraction, arena, node)

    def is_final(self, extraction: Extraction) -> bool:
        return self.inner.is_final(extraction)

    def parts(self) -> Sequence[Value]:
        return (self.inner,)


class First(Wrapper):
    def __init__(self, matches: Matches) -> None:
        self.inner = self._matches = matches

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        return self._matches.first(extraction, arena, node)


class Joined(Wrapper):
    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        texts = self.inner.read(extraction, arena, node)
        return texts[0] if len(texts) == 1 else "".join(texts)


class Outside(Wrapper):
    """Read from the page, whatever the context."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        value = self.inner.read(extraction, arena, 0)
        return deepcopy(value) if isinstance(value, (list, dict)) else value


class Without(Wrapper):
    """Read as if the nodes that `unwanted` leads to were not there."""

    def __init__(self, inner: Value, unwanted: list[PathStep]) -> None:
        self.inner = inner
        self._unwanted = unwanted

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        unwanted = steps.follow(extraction, self._unwanted, arena, [node])
        if not unwanted:
            return self.inner.read(extraction, arena, node)
        return self.inner.read(extraction, copies.without(arena, node, set(unwanted)), copies.TOP)


class Converted(Wrapper):
    """Formats applied in order. An empty input is no value; a failure is an error and null."""

    def __init__(self, inner: Value, formats: Sequence[Format], label: Label, each: bool) -> None:
        self.inner = inner
        self._formats = tuple(formats)
        self._label = label
        self._each = each  # `inner` gives a list, whose members are converted.

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        raw = self.inner.read(extraction, arena, node)
        if not self._each:
            return self._convert(extraction, arena, node, raw)
        values = [self._convert(extraction, arena, node, member) for member in raw]
        return [value for value in values if value is not _MISSING]

    def _convert(self, extraction: Extraction, arena: Arena, node: int, raw: Any) -> Any:
        if not raw:
            return _MISSING
        value = raw
        try:
            for convert in self._formats:
                if value is _MISSING or value is None:
                    break
                value = convert(value, extraction)
        except LimitError:
            raise
        except Exception as cause:
            text = raw if isinstance(raw, str) else None
            kind = "" if isinstance(cause, ValueError) else f"{type(cause).__name__}: "
            problem = f"cannot be read from {raw!r:.200}: {kind}{cause}"
            error = extraction.fail(self._label, problem, text, self.line(extraction, arena, node))
            error.__cause__ = None if type(cause) is ValueError else cause
            return None
        return value


class Carried(Wrapper):
    """In place of a missing or empty value, the one that the record before had."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        errors = len(extraction.errors)
        value = self.inner.read(extraction, arena, node)
        if len(extraction.errors) > errors:
            extraction.carried.pop(self, None)  # The next records continue this one, not the last.
        elif not (value is _MISSING or is_empty(value)):
            extraction.carried[self] = _own_copy(value)
        elif self in extraction.carried:
            return _own_copy(extraction.carried[self])
        return value


class CarryScope(Wrapper):
    """A nested list of records, whose first record takes no value from the previous list."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        outer = extraction.carried
        extraction.carried = {}
        records = self.inner.read(extraction, arena, node)
        extraction.carried = outer
        return records


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, (str, list)) and not value)


def _own_copy(value: Any) -> Any:
    return value if isinstance(value, (str, int, float)) else deepcopy(value)


class OrDefault(Wrapper):
    """Handles a missing value or an empty list: an error if it is required, or else a default."""

    def __init__(self, inner: Value, label: Label, is_required: bool, default: Any) -> None:
        self.inner = inner
        self._label = label
        self._is_required = is_required
        self._default = default

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        value = self.inner.read(extraction, arena, node)
        if not (value is _MISSING or value is None or (type(value) is list and not value)):
            return value
        return self.instead_of(value, extraction, arena, node)

    def instead_of(self, value: Any, extraction: Extraction, arena: Arena, node: int) -> Any:
        if self._is_required:
            problem = (
                "is required, and nothing there gives it a value. Check the selector, give the "
                "field a default, or pass on_invalid= to skip such records."
            )
            extraction.fail(self._label, problem, None, self.line(extraction, arena, node))
            return None
        if self._default is None:
            return None if value is _MISSING else value
        return self._default if self._default is _MISSING else deepcopy(self._default)


class FirstOf(Value):
    """The first option that finds something."""

    def __init__(self, options: Sequence[Value], is_empty: Callable[[Any], bool]) -> None:
        self._options = tuple(options)
        self._is_empty = is_empty

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        errors = len(extraction.errors)
        for option in self._options:
            value = option.read(extraction, arena, node)
            if len(extraction.errors) > errors or not (value is _MISSING or self._is_empty(value)):
                return value
        return _MISSING

    def is_final(self, extraction: Extraction) -> bool:
        errors = len(extraction.errors)
        for option in self._options:
            if not option.is_final(extraction):
                return False
            value = read_page(option, extraction)
            del extraction.errors[errors:]
            if not (value is _MISSING or self._is_empty(value)):
                break
        return True

    def parts(self) -> Sequence[Value]:
        return self._options


class When(Value):
    """`then`, if the text of `subject` contains `text`."""

    def __init__(self, subject: Value, text: str, then: Value) -> None:
        self._subject = subject
        self._text = text
        self._then = then

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        subject = self._subject.read(extraction, arena, node)
        if subject is _MISSING:
            return _MISSING
        text = str(subject).lower() if subject is True else str(subject)
        if self._text not in (subject if isinstance(subject, list) else text):
            return _MISSING
        return self._then.read(extraction, arena, node)

    def parts(self) -> Sequence[Value]:
        return (self._subject, self._then)


class Field:
    """One value of a `Record`. `base` is what the record's `FieldIndex` returned for the node."""

    def __init__(self, key: str | None, value: Value, index: FieldIndex) -> None:
        self.key = key
        self.value = value
        self._fallback = value if isinstance(value, OrDefault) else None
        self.shortcut = _shortcut_of(value if self._fallback is None else self._fallback.inner)
        self._slot = 0
        if self.shortcut is not None and self.shortcut.name and not self.shortcut.many:
            self._slot = index.add(self.shortcut.name, self.shortcut.is_attribute)

    def place(self, base: int) -> int:
        return base + self._slot if base and self._slot else 0

    def read_by(
        self, shortcut: Shortcut, extraction: Extraction, arena: Arena, node: int, base: int
    ) -> Any:
        match = shortcut.first(extraction, arena, node, self.place(base))
        if not match:
            return self.without_match(extraction, arena, node)
        value = shortcut.read(extraction, arena, match, self.place(base))
        return self.value.read(extraction, arena, node) if value is None else value

    def without_match(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if self._fallback is None:
            return _MISSING
        return self._fallback.instead_of(_MISSING, extraction, arena, node)


class Record(Value):
    """A dict of the values that are not missing, or what `build` makes of that dict.

    A value without a key is a dict, or a list of dicts, to merge in.
    """

    def __init__(self, build: Callable[[dict[str, Any]], Any] | None = None) -> None:
        self.fields: list[Field] = []
        self.index = FieldIndex()
        self._build = build

    @property
    def keys(self) -> list[str | None]:
        return [field.key for field in self.fields]

    def add(self, key: str | None, value: Value) -> None:
        self.fields.append(Field(key, value, self.index))

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        extraction.depth += 1
        if extraction.depth > _DEEPEST:
            raise LimitError(
                f"At line {arena.line_of(node)}, a record class that contains itself is nested "
                f"more than {_DEEPEST} deep. Read such a page as flat records."
            )
        record: dict[str, Any] = {}
        places_end = extraction.places_end
        base = self.index.fill(extraction, arena, node)
        for field in self.fields:
            if node and field.shortcut is not None and not field.shortcut.many:
                value = field.read_by(field.shortcut, extraction, arena, node, base)
            else:
                value = field.value.read(extraction, arena, node)
            if value is _MISSING:
                continue
            if field.key is not None:
                record[field.key] = value
            else:
                _merge(record, value)
        extraction.places_end = places_end
        extraction.depth -= 1
        return record if self._build is None else self._build(record)

    def is_final(self, extraction: Extraction) -> bool:
        for field in self.fields:  # noqa: SIM110
            if not field.value.is_final(extraction):
                return False
        return True

    def parts(self) -> Sequence[Value]:
        return [field.value for field in self.fields]


class Instance(Wrapper):
    """The result of `make(**fields)`. `blame` turns its `ValueError` into a field's error."""

    def __init__(
        self, inner: Record, blame: Callable[[ValueError], tuple[Label, str, str | None]]
    ) -> None:
        self.inner = inner
        self.make: Callable[..., object] = dict  # Set later, as a class may contain itself.
        self._blame = blame
        self.count_in_order = -1  # With this many values, `make` can be called by position.

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        errors = len(extraction.errors)
        values = self.inner.read(extraction, arena, node)
        if len(extraction.errors) > errors:
            return values
        try:
            if len(values) == self.count_in_order:  # Twice as fast as passing keywords.
                return self.make(*values.values())
            return self.make(**values)
        except ValueError as cause:
            label, problem, text = self._blame(cause)
            extraction.fail(
                label, problem, text, self.line(extraction, arena, node)
            ).__cause__ = cause
            return values


def _shortcut_of(value: Value) -> Shortcut | None:
    if isinstance(value, First):
        wrapper: Wrapper = value
        value = wrapper.inner
    if not isinstance(value, Matches):
        return None
    matches: Matches = value
    return matches.shortcut


def _merge(record: dict[str, Any], value: Any) -> None:
    for writes in value if isinstance(value, list) else [value]:
        record.update(writes)


def read_page(value: Value, extraction: Extraction) -> Any:
    return value.read(extraction, _NO_ARENA, 0)
