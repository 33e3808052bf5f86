"""The state of the rules while they read one page."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import ExtractError, LimitError
from streamx.core.dispatch.actions import STOP
from streamx.core.nodes import links
from streamx.core.records import flags, kinds
from streamx.core.records.arena import NO_ARENA, NO_INFO, Arena, DocumentInfo, View
from streamx.core.selectors.matcher import Matcher
from streamx.core.selectors.simple import TagReader

MISSING: Any = object()  # No value, which is not the same as a null one.
_STOP = STOP
_NO_ARENA = NO_ARENA
_STEPS_PER_CLOCK_CHECK = 64


class Label(NamedTuple):
    """How messages name a value."""

    field: str
    selector: str
    is_xpath: bool = False

    def __str__(self) -> str:
        return f"{self.field!r} ({self.selector})" if self.selector else repr(self.field)


class Gathered:
    """The values collected so far for a `Matches` that searches the whole page."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.errors: list[ExtractError] = []  # They count only if the items are used.
        self.line = 0
        self.is_final = False


class Extraction:
    def __init__(self) -> None:
        self.gathered: dict[object, Gathered] = {}
        self.carried: dict[object, Any] = {}  # For each field with `carry`, its latest value.
        self.errors: list[ExtractError] = []
        self._tag = TagReader.__new__(TagReader)
        self._tag.set_up(_NO_ARENA)
        self._place_block = memory.new_block()
        self._place_capacity = 0
        self.integer, self.number = 0, 0.0  # What a `Shortcut` read last.
        self.reset()

    def reset(self) -> None:
        self.gathered.clear()
        self.carried.clear()
        if self.errors:
            self.errors = []
        self._tag._arena = _NO_ARENA
        self.info: DocumentInfo | None = None
        self.base_url: str | None = None  # If set, it overrides the parse's base URL.
        self.deadline = 0.0  # By `time.monotonic`; 0 for none.
        self.emit: Callable[[Any], object] | None = None
        self.on_invalid: Callable[[ExtractError], object] | None = None
        self.stopped = False
        self.has_ended = False  # The page has, so every value is final.
        self.last_template: View | None = None  # The latest outermost `template`.
        self._matcher: Matcher | None = None
        # While nested records are read: for each search, its first match inside each element.
        self.firsts: dict[object, dict[int, int]] | None = None
        self.firsts_arena: Arena | None = None
        self.depth = 0  # How deeply the current record is nested.
        self._steps = 0
        self._buffer: Buffer | None = None
        self.places_end = 1  # `places` is a stack, on which a `FieldIndex` notes what it finds.

    def add_places(self, count: int) -> int:
        """Push `count` zeros on `places`, and return the offset of the first."""
        start = self.places_end
        self.places_end += count
        if self.places_end > self._place_capacity:
            self._place_capacity = self.places_end * 2
            self.places = memory.resize_words(self._place_block, self._place_capacity)
        for at in range(start, start + count):
            self.places[at] = 0
        return start

    def empty_buffer(self) -> Buffer:
        if self._buffer is None:
            self._buffer = buffer.with_room(256)
        self._buffer.size = 0
        return self._buffer

    def tag_for(self, arena: Arena) -> TagReader:
        if self._tag._arena is not arena:
            self._tag._arena = arena
        return self._tag

    def matcher_for(self, arena: Arena) -> Matcher:
        if self._matcher is None or self._matcher._arena is not arena:
            self._matcher = Matcher.__new__(Matcher)
            self._matcher.set_up(arena, 0)
        return self._matcher

    def set_scope(self, arena: Arena, origin: int) -> None:
        """Begin a search in which `:scope` is `origin`, and clear the matcher's cache."""
        matcher = self.matcher_for(arena)
        if matcher.memo:
            matcher.memo.clear()
        matcher._origin = origin if arena.nodes[origin].kind == kinds.ELEMENT else 0

    def is_in_template(self) -> bool:
        return self.last_template is not None and is_open(self.last_template)

    def resolve(self, url: str) -> str:
        return links.resolve_in(self.info or NO_INFO, url, self.base_url or None)

    def encoding(self) -> str:
        return "utf-8" if self.info is None else self.info.encoding

    def fail(self, label: Label, problem: str, text: str | None, line: int) -> ExtractError:
        place = f" at line {line}" if line else ""
        message = f"The field {label}{place} {problem}"
        error = ExtractError(message, label.field, label.selector, text, line or None)
        self.errors.append(error)
        return error

    def deliver(self, record: object) -> None:
        """Pass the record to `emit`, or report the first error that reading it gave."""
        if not self.errors:
            if self.emit is not None and self.emit(record) is _STOP:
                self.stopped = True
            return
        first = self.errors[0]
        self.errors.clear()
        # Copy the error, because many records may share one from a context field.
        error = ExtractError(str(first), first.field, first.selector, first.text, first.line)
        error.__cause__ = first.__cause__
        error.record = record
        if self.on_invalid is None:
            raise error
        self.stopped |= self.on_invalid(error) is _STOP

    def count_step(self) -> None:
        if self.deadline:
            self._steps += 1
            if self._steps % _STEPS_PER_CLOCK_CHECK == 0:
                self.seconds_left()

    def seconds_left(self) -> float | None:
        return seconds_until(self.deadline)


def seconds_until(deadline: float) -> float | None:
    if not deadline:
        return None
    left = deadline - time.monotonic()
    if left <= 0:
        raise out_of_time()
    return left


def out_of_time() -> LimitError:
    return LimitError(
        "The rules took longer than their timeout. Simplify their regular expressions and "
        "selectors, or allow more time."
    )


def is_open(view: View) -> bool:
    """Whether the cursor is still inside the element."""
    return view._arena.nodes[view._index].flags & flags.ENTERED != 0
