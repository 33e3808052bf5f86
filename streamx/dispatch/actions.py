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


class Wrapped(Frozen):
    """A function, and when it is called and whether its result counts."""

    __slots__ = ("function", "at_open", "watches")  # noqa: RUF023
    function: Callable[..., object]
    at_open: bool
    watches: bool

    def __init__(
        self, function: Callable[..., object], at_open: bool = False, watches: bool = False
    ) -> None:
        super().__init__(function, at_open, watches)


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
    return Wrapped(wrapped.function, True, wrapped.watches)


def watch(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Ignore what `handler` returns, and keep the node."""
    wrapped = _wrap(handler, "watch")
    return Wrapped(wrapped.function, wrapped.at_open, True)
