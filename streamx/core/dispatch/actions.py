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
    """What to do with a node. Use one as a handler, or return it from a function.

    DROP: remove the node with everything inside it.
    UNWRAP: remove the element, and leave its children in its place.
    STOP: keep the node, and end the parse. It can only be returned.
    OMIT: in `scan`, do not hold the element's content for this dict's enclosing handlers.

    >>> handlers = {"b": streamx.UNWRAP, "i": streamx.DROP}
    >>> streamx.parse("<b>Green</b> tea<i>!</i>", handlers, fragment="p").html
    'Green tea'
    """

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
    """Run `handler` at an element's start tag, so that its content need not be held.

    It sees the name, the attributes and the ancestors, and may change the first two. If it returns
    None, the element is kept.

    >>> handlers = {"table": streamx.on_open(lambda table: print(table["id"]))}
    >>> _ = streamx.scan("<table id=orders><tr><td>1", handlers)
    orders
    """
    return _wrap(handler, "on_open", states.AT_START, False)


def on_close(handler: Callable[[Any], object]) -> Wrapped:
    """Run `handler` at an element's end, without holding its content.

    It sees what an `on_open` handler sees, and may change nothing.

    >>> _ = streamx.scan("<ul><li>Tea</ul>", {"ul": streamx.on_close(lambda ul: print(ul.name))})
    ul
    """
    return _wrap(handler, "on_close", states.AT_END, False)


def watch(handler: Callable[[Any], object] | Wrapped) -> Wrapped:
    """Call `handler`, ignore what it returns, and keep the node.

    >>> links = []
    >>> streamx.parse("<a href=/1>one</a>", {"a": streamx.watch(links.append)}).text, len(links)
    ('one', 1)
    """
    return _wrap(handler, "watch", states.WHEN_COMPLETE, True)
