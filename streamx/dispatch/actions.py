"""What a handler can return or be wrapped in."""

import enum
from collections.abc import Callable
from typing import Any, TypeGuard

from streamx.base.errors import HandlerError
from streamx.base.frozen import Frozen
from streamx.store.store import View


class Action(enum.Enum):
    DROP = enum.auto()
    UNWRAP = enum.auto()
    STOP = enum.auto()

    def __repr__(self) -> str:
        return f"streamx.{self.name}"


DROP = Action.DROP
UNWRAP = Action.UNWRAP
STOP = Action.STOP

_ONE_MOMENT = "A handler runs on_open or on_close. For both, use a list of two dicts."


class Wrapped(Frozen):
    """A function, and when it is called and whether its result counts."""

    __slots__ = ("function", "at_open", "watches", "at_close")  # noqa: RUF023
    function: Callable[..., object]
    at_open: bool
    watches: bool
    at_close: bool

    def __init__(
        self,
        function: Callable[..., object],
        at_open: bool = False,
        watches: bool = False,
        at_close: bool = False,
    ) -> None:
        super().__init__(function, at_open, watches, at_close)


def is_function(handler: object) -> TypeGuard[Callable[..., Any]]:
    """A node can be called, to search it, but is no handler."""
    return callable(handler) and not isinstance(handler, View)


def _wrap(handler: object, name: str) -> Wrapped:
    if isinstance(handler, Wrapped):
        return handler
    if not is_function(handler):
        hint = " It acts at the start tag by itself." if handler in (DROP, UNWRAP) else ""
        raise HandlerError(f"{name}() takes a function, not {handler!r}.{hint}")
    return Wrapped(handler)


def on_open(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Run `handler` at the start tag, with the name, attributes and ancestors. None keeps."""
    wrapped = _wrap(handler, "on_open")
    if wrapped.at_close:
        raise HandlerError(_ONE_MOMENT)
    return Wrapped(wrapped.function, True, wrapped.watches)


def on_close(handler: Callable[[Any], object]) -> Wrapped:
    """Run `handler` at the element's end, with what `on_open` gets, so that nothing is held."""
    wrapped = _wrap(handler, "on_close")
    if wrapped.at_open:
        raise HandlerError(_ONE_MOMENT)
    return Wrapped(wrapped.function, False, wrapped.watches, True)


def watch(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Ignore what `handler` returns, and keep the node."""
    wrapped = _wrap(handler, "watch")
    return Wrapped(wrapped.function, wrapped.at_open, True, wrapped.at_close)
