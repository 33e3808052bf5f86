# cython: binding=True, embedsignature=False
"""What a handler can return or be wrapped in."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any, TypeGuard

from streamx.core.base.errors import HandlerError
from streamx.core.dispatch import states
from streamx.core.records.arena import View


class Action(enum.Enum):
    DROP = enum.auto()
    UNWRAP = enum.auto()
    STOP = enum.auto()
    OMIT = enum.auto()

    def __repr__(self) -> str:
        return f"streamx.{self.name}"


DROP = Action.DROP
UNWRAP = Action.UNWRAP
STOP = Action.STOP
OMIT = Action.OMIT

_ONE_MOMENT = "A handler runs on_open or on_close. For both, use a list of two dicts."


class Wrapped:
    """A function, and when it is called and whether its result counts."""

    def __init__(self, function: Callable[..., object], moment: int, watches: bool) -> None:
        self.function = function
        self.moment = moment
        self.watches = watches

    def __reduce__(self) -> tuple[Any, ...]:
        return Wrapped, (self.function, self.moment, self.watches)

    def __repr__(self) -> str:
        text = f"watch({self.function!r})" if self.watches else repr(self.function)
        if self.moment == states.WHEN_COMPLETE:
            return text
        return f"{'on_open' if self.moment == states.AT_START else 'on_close'}({text})"


def is_function(handler: object) -> TypeGuard[Callable[..., Any]]:
    """A node can be called, to search it, but is no handler."""
    return callable(handler) and not isinstance(handler, View)


def _wrap(handler: Any, name: str, moment: int, watches: bool) -> Wrapped:
    if isinstance(handler, Wrapped):
        inner: Wrapped = handler
        if moment == states.WHEN_COMPLETE:
            moment = inner.moment
        elif inner.moment not in (moment, states.WHEN_COMPLETE):
            raise HandlerError(_ONE_MOMENT)
        return Wrapped(inner.function, moment, watches or inner.watches)
    if not is_function(handler):
        hint = " It acts at the start tag by itself." if handler in (DROP, UNWRAP, OMIT) else ""
        raise HandlerError(f"{name}() takes a function, not {handler!r}.{hint}")
    return Wrapped(handler, moment, watches)


def on_open(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Run `handler` at the start tag, with the name, attributes and ancestors. None keeps."""
    return _wrap(handler, "on_open", states.AT_START, False)


def on_close(handler: Callable[[Any], object]) -> Wrapped:
    """Run `handler` at the element's end, with what `on_open` gets, so that nothing is held."""
    return _wrap(handler, "on_close", states.AT_END, False)


def watch(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Ignore what `handler` returns, and keep the node."""
    return _wrap(handler, "watch", states.WHEN_COMPLETE, True)
