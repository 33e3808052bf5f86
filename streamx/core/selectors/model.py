"""A compiled selector is a tree of tests. Equal tests are one object, so keys share their work."""

from __future__ import annotations

from collections.abc import Iterable
from weakref import WeakValueDictionary

from streamx.core.base import buffer
from streamx.core.selectors import ops
from streamx.core.syntax import names

_UNLIMITED = 1 << 30
_READS = {
    ops.PARENT: ops.READS_ABOVE,
    ops.ANCESTOR: ops.READS_ABOVE,
    ops.NEAREST: ops.READS_ABOVE,
    ops.PREVIOUS: ops.READS_EARLIER,
    ops.BEFORE: ops.READS_EARLIER,
    ops.NEXT: ops.READS_LATER | ops.FRAGILE,
    ops.AFTER: ops.READS_LATER,
    ops.CHILD: ops.READS_INSIDE,
    ops.DESCENDANT: ops.READS_INSIDE,
    ops.CONTAINS: ops.READS_INSIDE,
}
_made: WeakValueDictionary[tuple[object, ...], Test] = WeakValueDictionary()


class Test:
    """Made only by the functions below, and never changed afterwards."""

    def __init__(self, op: int, inner: Test | None, parts: tuple[Test, ...]) -> None:
        self.op = op
        self.inner = inner
        self.parts = parts
        self.tag = 0  # If not 0, no element with another known name passes.
        self.name = self.lower_name = self.value = self.lower_value = b""
        self.text: str | None = None
        self.comparison = self.folding = 0
        self.any_prefix = self.is_awaited = self.of_type = False
        self.a = self.b = self.limit = 0
        self.reads = _READS.get(op, 0)
        self.depth = 1
        for part in self.children():
            self.reads |= part.reads
            self.depth = max(self.depth, part.depth + 1)
            if op >= ops.NEXT and part.reads & ops.READS_EARLIER:
                self.reads |= ops.FRAGILE

    def children(self) -> tuple[Test, ...]:
        return self.parts if self.inner is None else (self.inner, *self.parts)


def _shared(test: Test) -> Test:
    key = (
        *(test.op, test.inner, test.parts, test.name, test.value, test.text, test.comparison),
        *(test.folding, test.any_prefix, test.is_awaited, test.of_type, test.a, test.b),
    )
    return _made.setdefault(key, test)


def _cost(test: Test) -> int:
    """A test that may have to wait comes last, because another may settle the answer first."""
    if test.reads & ops.LOOKS_AHEAD:
        return 3
    return 2 if test.reads else 0 if test.op == ops.NAME else 1


def all_of(tests: Iterable[Test]) -> Test:
    parts: list[Test] = []
    for test in tests:
        parts.extend(test.parts if test.op == ops.ALL else (test,))
    parts = list(dict.fromkeys(parts))  # As in `a[href]::attr(href)`.
    if len(parts) == 1:
        return parts[0]
    whole = Test(ops.ALL, None, tuple(sorted(parts, key=_cost)))
    whole.tag = whole.parts[0].tag if parts else 0
    return _shared(whole)


def any_of(tests: Iterable[Test]) -> Test:
    parts = tuple(sorted(tests, key=_cost))
    return parts[0] if len(parts) == 1 else _shared(Test(ops.ANY, None, parts))


def relation(op: int, inner: Test | None = None, parts: tuple[Test, ...] = ()) -> Test:
    return _shared(Test(op, inner, parts))


def named(name: str, op: int = ops.NAME) -> Test:
    test = Test(op, None, ())
    _set_name(test, name)
    test.tag = names.IDS.get(names.ascii_lower(name), 0) if op == ops.NAME else 0
    return _shared(test)


def _set_name(test: Test, name: str) -> None:
    test.name = buffer.encode(name)
    test.lower_name = test.name.lower()


def attribute(
    name: str, comparison: int, value: str, folding: int, any_prefix: bool, is_awaited: bool
) -> Test:
    """With `is_awaited`, a repeated `<html>` or `<body>` tag may yet bring the attribute."""
    test = Test(ops.ATTRIBUTE, None, ())
    _set_name(test, name)
    test.value = buffer.encode(value)
    test.lower_value = test.value.lower()
    test.comparison = comparison
    test.folding = folding
    test.any_prefix = any_prefix
    test.is_awaited = is_awaited
    return _shared(test)


def position(op: int, inner: Test | None, a: int, b: int, of_type: bool = False) -> Test:
    test = Test(op, inner, ())
    test.a = max(min(a, _UNLIMITED), -_UNLIMITED)
    test.b = max(min(b, _UNLIMITED), -_UNLIMITED)
    test.of_type = of_type
    # Counting beyond this cannot change the answer.
    test.limit = max(test.b, 0) if a <= 0 else max(test.b - 1, 0) if a == 1 else _UNLIMITED
    return _shared(test)


def holding_text(op: int, text: str, inner: Test | None) -> Test:
    """Return a `CHILD`, `DESCENDANT` or `CONTAINS` test that looks for `text`."""
    test = Test(op, inner, ())
    test.text = text
    test.reads |= ops.READS_TEXT
    return _shared(test)
