"""The leaves of the rule model: values that are read from one node, with no object made for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from streamx.base import buffer
from streamx.nodes import node as nodes
from streamx.rules.reading import MISSING, Reading
from streamx.selectors import model, ops
from streamx.store import content, flags, kinds, writing
from streamx.store.store import Store
from streamx.syntax import tags

_MISSING = MISSING


class Value:
    """Something to read in a context: a node, or the page if `node` is 0. It never changes."""

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        raise NotImplementedError

    def line(self, reading: Reading, store: Store, node: int) -> int:
        """Return the line that a message about the value should name, or 0."""
        return store.line_of(node) if node else 0

    def is_final(self, reading: Reading) -> bool:
        """Whether the rest of the page cannot change what it reads from the page."""
        for part in self.parts():  # noqa: SIM110
            if not part.is_final(reading):
                return False
        return True

    def parts(self) -> Sequence[Value]:
        """Return the values that it reads in its own context."""
        return ()

    def needs_content(self) -> bool:
        """Whether it reads more than a start tag."""
        parts = self.parts()
        for part in parts:
            if part.needs_content():
                return True
        return not parts


class Text(Value):
    """All the text inside, but for nested script and style source unless `has_source`."""

    def __init__(self, is_raw: bool, has_source: bool) -> None:
        self._is_raw = is_raw
        self._has_source = has_source

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        first = store.nodes[node].first
        if store.nodes[first].kind == kinds.TEXT and not store.nodes[first].next:
            text = content.data_of(store, first)
        else:
            text = self._joined(store, node)
        return text if self._is_raw else _collapsed(text)

    def _joined(self, store: Store, root: int) -> str:
        node = store.nodes[root].first
        if _is_text(store, root):
            return content.data_of(store, root)
        if self._has_source:
            return content.text_of(store, root)
        only = node
        while only and not store.nodes[only].next and _next_shown(store, only, root):
            only = store.nodes[only].first
        if _is_text(store, only) and not store.nodes[only].next:
            return content.data_of(store, only)
        out = buffer.with_room(128)
        while node:
            if _is_text(store, node):
                content.write_data(out, store, node)
            node = _next_shown(store, node, root)
        return out.to_str()


class TextNodes(Value):
    """The node's own texts, or all inside it: joined, or as a list without the blank ones."""

    def __init__(self, is_raw: bool, is_deep: bool, is_list: bool) -> None:
        self._is_raw = is_raw
        self._is_deep = is_deep
        self._is_list = is_list

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        texts = []
        at = store.nodes[node].first
        while at:
            if _is_text(store, at):
                texts.append(content.data_of(store, at))
            at = _next_shown(store, at, node) if self._is_deep else store.nodes[at].next
        if not self._is_list:
            return self._shaped("".join(texts))
        return [self._shaped(text) for text in texts if text.strip()]

    def _shaped(self, text: str) -> str:
        return text if self._is_raw else _collapsed(text)


class Figures(Value):
    """Text for a number. Digits that a tag parts stay apart: `19<sup>99</sup>` is not 1999."""

    def __init__(self, is_deep: bool) -> None:
        self._is_deep = is_deep

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        texts: list[str] = []
        last = 0  # The text before, if it ends in a digit.
        is_parted = False
        at = store.nodes[node].first
        while at:
            if _is_text(store, at):
                text = content.data_of(store, at)
                is_parted |= store.nodes[at].parent != store.nodes[last].parent
                if last and is_parted and text[:1].isdigit():
                    texts.append(" | ")
                texts.append(text)
                last = at if text[len(text) - 1 :].isdigit() else 0
                is_parted = False
            elif store.nodes[at].kind == kinds.ELEMENT:
                is_parted = True
            at = _next_shown(store, at, node) if self._is_deep else store.nodes[at].next
        return _collapsed("".join(texts))


class Attribute(Value):
    def __init__(self, name: str) -> None:
        self._test = model.attribute(name, ops.EXISTS, "", ops.NEVER, False, False)

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        tag = reading.matcher_for(store).tag
        if store.nodes[node].kind != kinds.ELEMENT or not tag.find_attribute(self._test, node):
            return _MISSING
        return tag.scanner.value(store.bytes_of(node), store.nodes[node].form)

    def needs_content(self) -> bool:
        return False


class Html(Value):
    def __init__(self, is_outer: bool) -> None:
        self._is_outer = is_outer

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        return writing.html_of(store, node, self._is_outer)


class Constant(Value):
    def __init__(self, value: object) -> None:
        self._value = value

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        return self._value

    def needs_content(self) -> bool:
        return False


class OfElement(Value):
    """What a function says of the element, for the rarer things to read."""

    def __init__(self, function: Callable[[Any], object], reads_content: bool) -> None:
        self._function = function
        self._reads_content = reads_content

    def read(self, reading: Reading, store: Store, node: int) -> Any:
        if store.nodes[node].kind != kinds.ELEMENT:
            return _MISSING
        return self._function(nodes.view_of(store, node))

    def needs_content(self) -> bool:
        return self._reads_content


def _is_text(store: Store, node: int) -> bool:
    return store.nodes[node].kind in (kinds.TEXT, kinds.CDATA)


def _next_shown(store: Store, node: int, root: int) -> int:
    name = store.nodes[node].name
    is_inert = name == tags.TEMPLATE and not store.nodes[node].flags & flags.FOREIGN
    if store.nodes[node].kind == kinds.ELEMENT and (is_inert or name in (tags.SCRIPT, tags.STYLE)):
        return store.after(node, root)
    return store.following(node, root)


def _collapsed(text: str) -> str:
    follows_space = True
    for character in text:
        is_space = not " " < character < "\x7f" and character.isspace()
        if is_space and (follows_space or character != " "):
            return " ".join(text.split())
        follows_space = is_space
    return text.rstrip() if follows_space else text
