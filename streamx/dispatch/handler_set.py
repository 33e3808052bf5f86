"""Checking handlers before a parse starts, and compiling them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import FunctionType, MethodType
from typing import Any, TypeAlias

from streamx.base.errors import HandlerError
from streamx.dispatch import keys, states
from streamx.dispatch.actions import DROP, UNWRAP, Action, Wrapped, is_function
from streamx.dispatch.program import Program, Step, StepTable
from streamx.selectors.compiler import compile_selector
from streamx.selectors.model import Test

Handler: TypeAlias = Callable[..., object] | Wrapped | Action
Handlers: TypeAlias = "Mapping[str, Any] | Handler | HandlerSet | Sequence[Handlers]"

_ONE_FUNCTION = "every node"
_DOCUMENT_EVENTS = ("startDocument", "endDocument")
_RETURNS_AT_ONCE = 0x20 | 0x80 | 0x200  # The code flags of generators and coroutines.
_TAKES_ANY_NUMBER = 0x04
_EVENT_ARGUMENTS = {
    "startElement": ("name", "attrs"),
    "endElement": ("name",),
    "processingInstruction": ("target", "data"),
    "doctype": ("name", "public_id", "system_id"),
}


class _Entry:
    def __init__(self, key: str, role: str, selector: Test | None, handler: Any) -> None:
        self.key = key
        self.role = role  # From `keys.GENERAL`; for a selector, "startElement" or "endElement".
        self.selector = selector
        self.handler = handler


class HandlerSet:
    """Handlers that are checked and compiled once. Parses and threads can share one."""

    __slots__ = ("_dicts", "_program")

    def __init__(self, handlers: Handlers, *, use_dot_names: bool | None = None) -> None:
        self._dicts = _read(handlers, use_dot_names)
        self._program: Program | None = None

    def __repr__(self) -> str:
        names = dict.fromkeys(repr(entry.key) for entries in self._dicts for entry in entries)
        return f"<HandlerSet {', '.join(names)}>"


def compile_for_nodes(handlers: Handlers, use_dot_names: bool | None) -> Program:
    """Compile for the calls whose handlers get nodes."""
    if isinstance(handlers, HandlerSet) and handlers._program is not None:
        return handlers._program
    program = Program([_node_table(each) for each in _read(handlers, use_dot_names)], False, False)
    if isinstance(handlers, HandlerSet):
        handlers._program = program
    return program


def compile_for_events(
    handlers: Handlers, branches: Mapping[str, Any] | None, use_dot_names: bool | None
) -> Program:
    tables = [table for each in _read(handlers, use_dot_names) for table in _event_tables(each)]
    if branches is not None and not isinstance(branches, Mapping):
        raise HandlerError(f"branches must be a dict of selectors and functions, not {branches!r}.")
    table = StepTable()
    for key, handler in (branches or {}).items():
        entry = _entry(key, "startElement", compile_selector(key), handler)
        _file(table, entry, _event_step(entry, states.WHEN_COMPLETE, ("node",)))
    return Program([*tables, table], True, False)


def compile_for_select(selector: str) -> Program:
    table = StepTable()
    test = compile_selector(selector)
    table.selected.append((test, Step(selector, None, states.WHEN_COMPLETE, True)))
    return Program([table], False, True)


def _read(handlers: object, use_dot_names: bool | None) -> list[list[_Entry]]:
    if isinstance(handlers, (dict, Mapping)):
        return [_read_dict(handlers, use_dot_names)]
    if isinstance(handlers, HandlerSet):
        return handlers._dicts
    if isinstance(handlers, (list, tuple)):
        return [entries for member in handlers for entries in _read(member, use_dot_names)]
    if isinstance(handlers, Wrapped) and _moment_of(handlers) != states.WHEN_COMPLETE:
        return [[_Entry(_ONE_FUNCTION, "startElement", None, handlers)]]
    if is_function(handlers) or isinstance(handlers, Wrapped):
        roles = [role for role in keys.GENERAL if role not in _DOCUMENT_EVENTS]
        return [[_entry(_ONE_FUNCTION, role, None, handlers) for role in roles]]
    raise HandlerError(
        "handlers must be a dict such as {'a': function}, one function, a HandlerSet or a list "
        f"of these, not {handlers!r:.80}."
    )


def _read_dict(handlers: Mapping[Any, object], use_dot_names: bool | None) -> list[_Entry]:
    general = keys.general_names(handlers, use_dot_names)
    entries = []
    for key, handler in handlers.items():
        if key in general:
            entries.append(_entry(key, general[key], None, handler))
        elif key.startswith("/"):
            entries.append(_entry(key, "endElement", compile_selector(key[1:]), handler))
        else:
            entries.append(_entry(key, "startElement", compile_selector(key), handler))
    return entries


def _entry(key: str, role: str, selector: Test | None, handler: object) -> _Entry:
    """Refuse what is wrong in every call."""
    function = handler.function if isinstance(handler, Wrapped) else handler
    if handler is DROP or handler is UNWRAP:
        if role in _DOCUMENT_EVENTS or (handler is UNWRAP and role != "startElement"):
            raise HandlerError(f"{handler!r} means nothing under the key {key!r}. Use a function.")
    elif not is_function(function):
        raise HandlerError(
            f"The handler for {key!r} is {handler!r:.80}, which is not a function, DROP or UNWRAP."
        )
    elif _moment_of(handler) != states.WHEN_COMPLETE and role != "startElement":
        raise HandlerError(f"on_open and on_close are for elements, and {key!r} has no start tag.")
    elif _never_runs(function):
        raise HandlerError(
            f"The handler for {key!r} is async or a generator, so calling it would not run it. "
            "Use a plain function; with asyncio, collect in it and await between feed() calls."
        )
    return _Entry(key, role, selector, handler)


def _never_runs(function: object) -> bool:
    while isinstance(function, (partial, MethodType)):
        function = function.func if isinstance(function, partial) else function.__func__
    return isinstance(function, FunctionType) and function.__code__.co_flags & _RETURNS_AT_ONCE != 0


def _node_table(entries: list[_Entry]) -> StepTable:
    table = StepTable()
    for entry in entries:
        if entry.role != "endElement":
            _file(table, entry, _step(entry, _moment_of(entry.handler), ("node",)))
        elif entry.key is not _ONE_FUNCTION:
            raise HandlerError(
                f"The key {entry.key!r} fires only in sax(). Here a handler already runs when its "
                "element is complete, and on_open(function) runs at the start tag."
            )
    return table


def _moment_of(handler: object) -> int:
    if isinstance(handler, Wrapped) and handler.at_close:
        return states.AT_END
    at_start = isinstance(handler, Action) or (isinstance(handler, Wrapped) and handler.at_open)
    return states.AT_START if at_start else states.WHEN_COMPLETE


def _event_tables(entries: list[_Entry]) -> tuple[StepTable, StepTable]:
    """Start and end handlers are chosen independently, so each kind has a table."""
    starts, ends = StepTable(), StepTable()
    for entry in entries:
        arguments = _EVENT_ARGUMENTS.get(entry.role, ("data",))
        if entry.role == "endElement":
            step = _event_step(entry, states.AT_END, arguments)
            _file(ends, _Entry(entry.key, "startElement", entry.selector, entry.handler), step)
        else:
            _file(starts, entry, _event_step(entry, states.AT_START, arguments))
    return starts, ends


def _event_step(entry: _Entry, moment: int, arguments: tuple[str, ...]) -> Step:
    if _moment_of(entry.handler) != states.WHEN_COMPLETE:
        raise HandlerError(
            f"The handler for {entry.key!r} is an action, on_open() or on_close(), which sax() has "
            "no use for. Give it a plain function, or use scan()."
        )
    return _step(entry, moment, arguments)


def _step(entry: _Entry, moment: int, arguments: tuple[str, ...]) -> Step:
    key, role, handler = entry.key, entry.role, entry.handler
    watches = isinstance(handler, Wrapped) and handler.watches
    function = handler.function if isinstance(handler, Wrapped) else handler
    if isinstance(function, FunctionType):
        _check_arguments(key, function, () if role in _DOCUMENT_EVENTS else arguments)
    return Step(key, function, moment, watches)


def _check_arguments(key: str, function: FunctionType, arguments: tuple[str, ...]) -> None:
    code = function.__code__
    fewest = code.co_argcount - len(function.__defaults__ or ())
    most = len(arguments) if code.co_flags & _TAKES_ANY_NUMBER else code.co_argcount
    if not fewest <= len(arguments) <= most:
        count = ("no argument", "one argument", "two arguments", "three arguments")[len(arguments)]
        names = f" ({', '.join(arguments)})" if arguments else ""
        raise HandlerError(f"The handler for {key!r} must take {count}{names}.")


def _file(table: StepTable, entry: _Entry, step: Step) -> None:
    if entry.selector is None:
        table.general[entry.role] = step
    else:
        table.selected.append((entry.selector, step))
