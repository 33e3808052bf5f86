"""Checking handlers before a parse starts, and compiling them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from types import FunctionType, MethodType
from typing import Any, TypeAlias

from streamx.core.base.errors import HandlerError
from streamx.core.dispatch import actions, keys, states
from streamx.core.dispatch import program as programs
from streamx.core.dispatch.actions import COLLAPSE, DROP, OMIT, UNWRAP, Action, Wrapped
from streamx.core.dispatch.feeds import Subscription
from streamx.core.dispatch.program import Binding, Program, Step, StepTable
from streamx.core.records.attribute_edits import AttributeEdit
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.model import Test

Handler: TypeAlias = Callable[..., object] | Wrapped | Action | AttributeEdit
Handlers: TypeAlias = "Mapping[str, Any] | Handler | HandlerSet | Sequence[Handlers]"

_ONE_FUNCTION = "every node"
_DOCUMENT_EVENTS = ("startDocument", "endDocument")
_RETURNS_AT_ONCE = 0x20 | 0x80 | 0x200  # The code flags of generators and coroutines.
_TAKES_ANY_NUMBER = 0x04
_COUNTS = ("no argument", "one argument", "two arguments", "three arguments")
_DROP = DROP
_UNWRAP = UNWRAP
_OMIT = OMIT
_COLLAPSE = COLLAPSE
_MOST_PROGRAMS = 256
_programs: dict[tuple[object, ...], Program] = {}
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

    def __getstate__(self) -> tuple[str, str, bool, Any]:
        """A compiled selector does not pickle, and its key gives it back."""
        return self.key, self.role, self.selector is not None, self.handler

    def __setstate__(self, state: tuple[str, str, bool, Any]) -> None:
        self.key, self.role, has_selector, self.handler = state
        self.selector = compile_selector(self.key.removeprefix("/")) if has_selector else None


class HandlerSet:
    """Handlers that are checked and compiled once. Parses and threads can share one.

    handlers: a dict, one function for every node, another `HandlerSet`, or a list of these.
    use_dot_names: whether general keys such as ".text" need their dot.

    >>> clean = streamx.HandlerSet({"script, style": streamx.DROP})
    >>> streamx.parse("<p>Tea<script>ad()</script>", clean).text
    'Tea'
    """

    __slots__ = ("_bindings", "_dicts")

    def __init__(self, handlers: Handlers, *, use_dot_names: bool | None = None) -> None:
        self._dicts = _read(handlers, use_dot_names)
        self._bindings: list[Binding | None] = [None, None]  # For nodes, and for events.

    def __reduce__(self) -> tuple[Any, ...]:
        return HandlerSet, ((),), self._dicts

    def __setstate__(self, dicts: list[list[_Entry]]) -> None:
        self._dicts = dicts

    def __repr__(self) -> str:
        names = dict.fromkeys([repr(entry.key) for entries in self._dicts for entry in entries])
        return f"<HandlerSet {', '.join(names)}>"


def compile_for_nodes(handlers: Handlers, use_dot_names: bool | None) -> Binding:
    """Compile for the calls whose handlers get nodes."""
    return _compile_or_recall(handlers, use_dot_names, False)


def compile_for_events(
    handlers: Handlers, branches: Mapping[str, Any] | None, use_dot_names: bool | None
) -> Binding:
    """Compile for `sax`."""
    if branches is None:
        return _compile_or_recall(handlers, use_dot_names, True)
    if not isinstance(branches, Mapping):
        raise HandlerError(f"branches must be a dict of selectors and functions, not {branches!r}.")
    return _compile(handlers, branches, use_dot_names, True)


def compile_for_select(selector: str) -> Binding:
    binding: Binding = _binding_for_select(
        compile_selector(selector), selector, states.WHEN_COMPLETE
    )
    return binding


def compile_for_start_tags(selector: str) -> Binding:
    binding: Binding = _binding_for_select(compile_selector(selector), selector, states.AT_START)
    return binding


@lru_cache(maxsize=256)
def _binding_for_select(test: Test, key: str, moment: int) -> Binding:
    table = StepTable()
    table.selected.append((test, Step(key, 0, None, moment, True)))
    return programs.bind(Program([table], False), [])


def _compile_or_recall(handlers: Any, use_dot_names: bool | None, are_events: bool) -> Binding:
    if isinstance(handlers, HandlerSet):
        whole: HandlerSet = handlers
        binding: Binding | None = whole._bindings[are_events]
        if binding is None:
            binding = whole._bindings[are_events] = _compile(whole, None, None, are_events)
        return binding
    # Dicts are often made anew for each page, with the same keys and kinds of function.
    functions = []
    signature: list[object] = [use_dot_names, are_events]
    for member in handlers if type(handlers) is list else (handlers,):
        if type(member) is not dict:
            return _compile(handlers, None, use_dot_names, are_events)
        by_key: dict[str, Any] = member
        signature.append(len(by_key))
        for key, handler in by_key.items():
            functions.append(_function_of(handler))
            signature.append(key)
            signature.append(_traits_of(handler))
    known = tuple(signature)
    program = _programs.get(known)
    if program is None:
        program = _compile(handlers, None, use_dot_names, are_events).program
        if len(_programs) >= _MOST_PROGRAMS:
            _programs.clear()
        _programs[known] = program
    return programs.bind(program, functions)


def _traits_of(handler: object) -> int:
    """Return a number that differs for handlers which are checked or compiled differently."""
    if handler is _DROP or handler is _UNWRAP:
        return -1 if handler is _DROP else -2
    if handler is _OMIT:
        return -4
    if handler is _COLLAPSE or isinstance(handler, AttributeEdit):
        return -6 if handler is _COLLAPSE else -7
    function = _function_of(handler)
    if not actions.is_function(function) or _never_runs(function):
        return -3
    return (_counts_taken(function) * 4 + _moment_of(handler)) * 2 + _watches(handler)


def _compile(
    handlers: Handlers,
    branches: Mapping[str, Any] | None,
    use_dot_names: bool | None,
    are_events: bool,
) -> Binding:
    functions: list[Any] = []
    tables: list[StepTable] = []
    for entries in _read(handlers, use_dot_names):
        tables += (
            _event_tables(entries, functions) if are_events else [_node_table(entries, functions)]
        )
    if branches:
        table = StepTable()
        for key, handler in branches.items():
            entry = _entry(key, "startElement", compile_selector(key), handler)
            _add_to_table(
                table, entry, _event_step(entry, states.WHEN_COMPLETE, ("node",), functions)
            )
        tables.append(table)
    return programs.bind(Program(tables, are_events), functions)


def _read(handlers: object, use_dot_names: bool | None) -> list[list[_Entry]]:
    if isinstance(handlers, (dict, Mapping)):
        return [_read_dict(handlers, use_dot_names)]
    if isinstance(handlers, HandlerSet):
        whole: HandlerSet = handlers
        return whole._dicts
    if isinstance(handlers, (list, tuple)):
        return [entries for member in handlers for entries in _read(member, use_dot_names)]
    if isinstance(handlers, Subscription):
        subscription: Any = handlers
        return [[_Entry(".text", "text", None, Wrapped(subscription, states.AT_START, True))]]
    if isinstance(handlers, Wrapped) and _moment_of(handlers) != states.WHEN_COMPLETE:
        return [[_Entry(_ONE_FUNCTION, "startElement", None, handlers)]]
    if actions.is_function(handlers) or isinstance(handlers, Wrapped):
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
    """Check what would be wrong with this handler in any call."""
    function = _function_of(handler)
    if _is_action(handler):
        own_role = "text" if handler is COLLAPSE else "startElement"
        if role in _DOCUMENT_EVENTS or (handler is not DROP and role != own_role):
            raise HandlerError(f"{handler!r} means nothing under the key {key!r}. Use a function.")
    elif not actions.is_function(function):
        raise HandlerError(
            f"The handler for {key!r} is {handler!r:.80}, which is not a function, DROP or UNWRAP."
        )
    elif _moment_of(handler) != states.WHEN_COMPLETE and not _may_be_timed(role, handler):
        raise HandlerError(f"on_open and on_close are for elements, and {key!r} has no start tag.")
    elif _never_runs(function):
        raise HandlerError(
            f"The handler for {key!r} is async or a generator, so calling it would not run it. "
            "Use a plain function; with asyncio, collect in it and await between feed() calls."
        )
    return _Entry(key, role, selector, handler)


def _may_be_timed(role: str, handler: object) -> bool:
    """Whether the key allows `on_open` or `on_close`. For leaves, `on_open(watch(...))` does."""
    is_watcher = _moment_of(handler) == states.AT_START and _watches(handler)
    return role == "startElement" or (is_watcher and role not in ("endElement", *_DOCUMENT_EVENTS))


def _never_runs(function: object) -> bool:
    while type(function) is not FunctionType and isinstance(function, (partial, MethodType)):
        function = function.func if isinstance(function, partial) else function.__func__
    return isinstance(function, FunctionType) and function.__code__.co_flags & _RETURNS_AT_ONCE != 0


def _node_table(entries: list[_Entry], functions: list[Any]) -> StepTable:
    table = StepTable()
    for entry in entries:
        if entry.role != "endElement":
            _add_to_table(
                table, entry, _step(entry, _moment_of(entry.handler), ("node",), functions)
            )
        elif entry.key != _ONE_FUNCTION:
            raise HandlerError(
                f"The key {entry.key!r} fires only in sax(). Here a handler already runs when its "
                "element is complete, and on_open(function) runs at the start tag."
            )
    return table


def _function_of(handler: object) -> Any:
    if not isinstance(handler, Wrapped):
        return handler
    wrapped: Wrapped = handler
    return wrapped.function


def _watches(handler: object) -> bool:
    if not isinstance(handler, Wrapped):
        return False
    wrapped: Wrapped = handler
    return wrapped.watches


def _is_action(handler: object) -> bool:
    if handler is _DROP or handler is _UNWRAP or handler is _OMIT or handler is _COLLAPSE:
        return True
    return isinstance(handler, AttributeEdit)


def _moment_of(handler: object) -> int:
    if not isinstance(handler, Wrapped):
        return states.AT_START if _is_action(handler) else states.WHEN_COMPLETE
    wrapped: Wrapped = handler
    return wrapped.moment


def _event_tables(entries: list[_Entry], functions: list[Any]) -> list[StepTable]:
    """Start and end handlers are chosen independently, so each kind has a table."""
    starts, ends = StepTable(), StepTable()
    for entry in entries:
        arguments = _EVENT_ARGUMENTS.get(entry.role, ("data",))
        if entry.role == "endElement":
            step = _event_step(entry, states.AT_END, arguments, functions)
            _add_to_table(
                ends, _Entry(entry.key, "startElement", entry.selector, entry.handler), step
            )
        else:
            _add_to_table(starts, entry, _event_step(entry, states.AT_START, arguments, functions))
    return [starts, ends]


def _event_step(
    entry: _Entry, moment: int, arguments: tuple[str, ...], functions: list[Any]
) -> Step:
    if _moment_of(entry.handler) != states.WHEN_COMPLETE:
        raise HandlerError(
            f"The handler for {entry.key!r} is an action, on_open() or on_close(), which sax() has "
            "no use for. Give it a plain function, or use scan()."
        )
    return _step(entry, moment, arguments, functions)


def _step(entry: _Entry, moment: int, arguments: tuple[str, ...], functions: list[Any]) -> Step:
    """Add the entry's function to `functions`, and return the step that calls it."""
    function = _function_of(entry.handler)
    arguments = () if entry.role in _DOCUMENT_EVENTS else arguments
    if not _counts_taken(function) >> len(arguments) & 1:
        names = f" ({', '.join(arguments)})" if arguments else ""
        raise HandlerError(
            f"The handler for {entry.key!r} must take {_COUNTS[len(arguments)]}{names}."
        )
    functions.append(function)
    action: object = function if isinstance(function, Action) else None
    if isinstance(function, AttributeEdit):
        action = AttributeEdit  # Programs are shared, so the edit itself is in `functions`.
    step = Step(entry.key, len(functions) - 1, action, moment, _watches(entry.handler))
    step.feeds = isinstance(function, Subscription)
    return step


def _counts_taken(function: Any) -> int:
    """Return a bit for each number of arguments, up to three, that it may be called with."""
    if type(function) is not FunctionType:
        return 0b1111
    code = function.__code__
    named: int = code.co_argcount
    fewest: int = max(named - len(function.__defaults__ or ()), 0)
    most = 3 if code.co_flags & _TAKES_ANY_NUMBER else min(named, 3)
    return (2 << most) - (1 << fewest) if fewest <= most else 0


def _add_to_table(table: StepTable, entry: _Entry, step: Step) -> None:
    if entry.selector is None:
        table.general[entry.role] = step
        if step.feeds:
            table.general["cdata"] = step
    else:
        table.selected.append((entry.selector, step))
