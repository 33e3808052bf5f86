"""Checking handlers before a parse starts, and compiling them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any, TypeAlias

from streamx.base.errors import HandlerError
from streamx.dispatch import keys
from streamx.dispatch.actions import DROP, UNWRAP, Action, Wrapped
from streamx.dispatch.program import Program, Step, StepTable
from streamx.syntax.names import ascii_lower

Handler: TypeAlias = Callable[..., object] | Wrapped | Action
Handlers: TypeAlias = "Mapping[str, Any] | Handler | HandlerSet | Sequence[Handlers]"

_ELEMENT_NAME = re.compile(r"(?:\*\|)?([^\W\d][\w-]*)")
_DOCUMENT_EVENTS = ("startDocument", "endDocument")
_NODE_KINDS = ("startElement", "text", "comment", "cdata", "processingInstruction", "doctype")


class HandlerSet:
    """Handlers that are checked and compiled once. Parses and threads can share one."""

    __slots__ = ("program",)

    def __init__(self, handlers: Handlers, *, use_dot_names: bool | None = None) -> None:
        self.program = compile_handlers(handlers, use_dot_names)

    def __repr__(self) -> str:
        steps = [
            step
            for table in self.program.tables
            for step in (*(step for _, step in table.named), *table.general.values())
        ]
        return f"<HandlerSet {', '.join(dict.fromkeys(repr(step.key) for step in steps))}>"


def compile_handlers(handlers: Handlers, use_dot_names: bool | None) -> Program:
    if isinstance(handlers, HandlerSet):
        return handlers.program
    return Program(list(_tables(handlers, use_dot_names)))


def _tables(handlers: object, use_dot_names: bool | None) -> Iterator[StepTable]:
    if isinstance(handlers, Mapping):
        yield _table_of_dict(handlers, use_dot_names)
    elif isinstance(handlers, HandlerSet):
        yield from handlers.program.tables
    elif isinstance(handlers, list | tuple):
        for member in handlers:
            yield from _tables(member, use_dot_names)
    elif callable(handlers) or isinstance(handlers, Wrapped):
        table = StepTable()
        step = _step("every node", handlers, "startElement")
        table.general.update(dict.fromkeys(_NODE_KINDS[: 1 if step.at_open else None], step))
        yield table
    else:
        raise HandlerError(
            "handlers must be a dict such as {'a': function}, one function, a HandlerSet or a "
            f"list of these, not {handlers!r:.80}."
        )


def _table_of_dict(handlers: Mapping[Any, object], use_dot_names: bool | None) -> StepTable:
    table = StepTable()
    general = keys.general_names(handlers, use_dot_names)
    for key, handler in handlers.items():
        name = general.get(key)
        if name == "endElement" or key.startswith("/"):
            raise HandlerError(
                f"The key {key!r} never fires in this call: a handler already runs when its "
                "element is complete, and on_open(function) runs at the start tag."
            )
        if name:
            table.general[name] = _step(key, handler, name)
            continue
        match = _ELEMENT_NAME.fullmatch(key)
        if not match:
            raise HandlerError(f"The key {key!r} is neither an element name nor a general key.")
        table.named.append((ascii_lower(match[1]), _step(key, handler, "startElement")))
    return table


def _step(key: str, handler: object, name: str) -> Step:
    step = Step(key, handler)
    is_event = name in _DOCUMENT_EVENTS
    if handler is DROP or handler is UNWRAP:
        if is_event or (handler is UNWRAP and name != "startElement"):
            raise HandlerError(f"{handler!r} means nothing under the key {key!r}. Use a function.")
        return step
    if not callable(step.function):
        raise HandlerError(
            f"The handler for {key!r} is {handler!r:.80}, which is not a function, DROP or UNWRAP."
        )
    if step.at_open and name != "startElement":
        raise HandlerError(f"on_open is for elements, and the key {key!r} has no start tag.")
    _check_function(key, step.function, 0 if is_event else 1)
    return step


def _check_function(key: str, function: object, count: int) -> None:
    """Refuse a plain function that could not be called, or whose body would never run."""
    if not isinstance(function, FunctionType):
        return
    code = function.__code__
    if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR | inspect.CO_GENERATOR):
        raise HandlerError(
            f"The handler for {key!r} is async or a generator, so calling it would not run it. "
            "Use a plain function; with asyncio, collect in it and await between feed() calls."
        )
    required = code.co_argcount - len(function.__defaults__ or ())
    if required > count or (code.co_argcount < count and not code.co_flags & inspect.CO_VARARGS):
        wanted = ("no argument", "one argument, the node")[count]
        raise HandlerError(f"The handler for {key!r} must take {wanted}.")
