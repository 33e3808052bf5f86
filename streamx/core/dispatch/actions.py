# cython: binding=True, embedsignature=False
"""What a handler can return or be wrapped in."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeGuard

from streamx.core.base.errors import HandlerError, MarkupError
from streamx.core.dispatch import states
from streamx.core.nodes import validity
from streamx.core.records.arena import View
from streamx.core.records.attribute_edits import AttributeEdit


class Action(enum.Enum):
    """What to do with a node. Use one as a handler, or return it from a function.

    DROP: remove the node with everything inside it.
    UNWRAP: remove the element, and leave its children in its place.
    STOP: keep the node, and end the parse. It can only be returned.
    OMIT: in `scan`, do not hold the element's content for this dict's enclosing handlers.
    COLLAPSE: under the key ".text", turn each run of white space outside `pre` into one space.

    >>> handlers = {"b": streamx.UNWRAP, "i": streamx.DROP}
    >>> streamx.parse("<b>Green</b> tea<i>!</i>", handlers, fragment="p").html
    'Green tea'
    """

    DROP = enum.auto()
    UNWRAP = enum.auto()
    STOP = enum.auto()
    OMIT = enum.auto()
    COLLAPSE = enum.auto()

    def __repr__(self) -> str:
        return f"streamx.{self.name}"


DROP = Action.DROP
UNWRAP = Action.UNWRAP
STOP = Action.STOP
OMIT = Action.OMIT
COLLAPSE = Action.COLLAPSE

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
        acts_alone = handler in (DROP, UNWRAP, OMIT) or isinstance(handler, AttributeEdit)
        hint = " It acts at the start tag by itself." if acts_alone else ""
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


def edit_attrs(
    keep: Iterable[str] | None = None,
    drop: Iterable[str] = (),
    set: Mapping[str, str] = {},
) -> AttributeEdit:
    """Return a handler that edits each match's attributes at its start tag, with no Python call.

    keep: remove all attributes but these. By default, all are kept.
    drop: remove these.
    set: give these attributes these values, whatever `keep` and `drop` say.

    In `keep` and `drop`, a name that ends in `*`, such as `data-*`, stands for all that start so.

    >>> handlers = {"a": streamx.edit_attrs(drop=["on*"], set={"rel": "nofollow"})}
    >>> streamx.rewrite('<a href="/tea" onclick="f()">Tea</a>', handlers, fragment="p")
    '<a href="/tea" rel="nofollow">Tea</a>'
    """
    values = validity.checked_attributes(set)
    for name, value in values.items():
        if "\0" in value:
            raise MarkupError(f"The attribute {name!r} holds U+0000, which cannot be written.")
    kept = None if keep is None else _attribute_names(keep, "keep")
    return AttributeEdit(kept, _attribute_names(drop, "drop"), values)


def resolve_attrs(names: Iterable[str], base_url: str | None = None) -> AttributeEdit:
    """Return a handler that makes the URLs in these attributes absolute, with no Python call.

    It acts at the start tag, and resolves as `resolve_link` does. `ping`, and a name that ends in
    `srcset`, hold lists of URLs. A URL that cannot be made absolute stays as it is.

    >>> handlers = {"img": streamx.resolve_attrs(["data-src"], "https://example.com/")}
    >>> streamx.rewrite('<img data-src="cup.png">', handlers)
    '<img data-src="https://example.com/cup.png">'
    """
    from streamx.core.records.url_edits import UrlEdit

    if base_url is not None and not isinstance(base_url, str):
        raise TypeError(f"base_url must be a str, not {base_url!r:.60}.")
    return UrlEdit(_attribute_names(names, "names"), base_url, True)


def _attribute_names(names: Iterable[str], argument: str) -> tuple[str, ...]:
    if isinstance(names, str):
        raise TypeError(f"{argument}= takes a list of names, such as ['href', 'src'], not a str.")
    return tuple(validity.checked_attributes(dict.fromkeys(names, "")))
