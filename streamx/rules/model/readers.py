"""The leaves of the rule model: values read from one node, without creating a `Node` for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from streamx.core.layout import prose
from streamx.core.nodes import node as nodes
from streamx.core.records import content, kinds, writing
from streamx.core.records.arena import Arena
from streamx.core.selectors import model, ops
from streamx.rules.model.extraction import MISSING, Extraction

_MISSING = MISSING


class Value:
    """Describes something to read from a node, or from the page if `node` is 0. It is immutable."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        raise NotImplementedError

    def line(self, extraction: Extraction, arena: Arena, node: int) -> int:
        """Return the line that a message about the value should name, or 0."""
        return arena.line_of(node) if node else 0

    def is_final(self, extraction: Extraction) -> bool:
        """Whether the value is final, so that the rest of the page cannot change it."""
        for part in self.parts():  # noqa: SIM110
            if not part.is_final(extraction):
                return False
        return True

    def parts(self) -> Sequence[Value]:
        """Return the inner values that are read from the same node."""
        return ()

    def needs_content(self) -> bool:
        """Whether it reads more than a start tag."""
        parts = self.parts()
        for part in parts:
            if part.needs_content():
                return True
        return not parts


class Text(Value):
    """The text as a reader sees it: all that is inside, or without `is_deep` the node's own."""

    def __init__(self, is_raw: bool, is_deep: bool) -> None:
        self._is_raw = is_raw
        self._is_deep = is_deep

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        only = prose.only_text(arena, node, self._is_deep)
        if only:
            text = content.data_of(arena, only)
        else:
            line_end = ord("\n") if self._is_raw else ord(" ")
            text = prose.walk(arena, node, self._is_deep).joined(line_end)
        return text if self._is_raw else prose.collapsed(text)


class TextContent(Value):
    """The DOM's `textContent`, which is what jQuery reads."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if prose.is_text(arena, node):
            return content.data_of(arena, node)
        return content.text_of(arena, node)


class TextNodes(Value):
    """A list of the node's own texts, or of all inside it, without the blank ones."""

    def __init__(self, is_raw: bool, is_deep: bool) -> None:
        self._is_raw = is_raw
        self._is_deep = is_deep

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        texts = prose.walk(arena, node, self._is_deep).texts()
        return [text if self._is_raw else prose.collapsed(text) for text in texts if text.strip()]


class NumberText(Value):
    """Text for a number. Digits separated by a tag, as in `19<sup>99</sup>`, are not joined."""

    def __init__(self, is_deep: bool) -> None:
        self._is_deep = is_deep

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        only = prose.only_text(arena, node, self._is_deep)
        if only:
            return prose.collapsed(content.data_of(arena, only))
        return prose.collapsed(prose.walk(arena, node, self._is_deep).figures())


class Attribute(Value):
    def __init__(self, name: str) -> None:
        self._test = model.attribute(name, ops.EXISTS, "", ops.NEVER, False, False)

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        tag = extraction.matcher_for(arena).tag
        if arena.nodes[node].kind != kinds.ELEMENT or not tag.find_attribute(self._test, node):
            return _MISSING
        return tag.scanner.value(arena.bytes_of(node), arena.nodes[node].form)

    def needs_content(self) -> bool:
        return False


class Html(Value):
    def __init__(self, is_outer: bool) -> None:
        self._is_outer = is_outer

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        return writing.html_of(arena, node, self._is_outer)


class Constant(Value):
    def __init__(self, value: object) -> None:
        self._value = value

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        return self._value

    def needs_content(self) -> bool:
        return False


class OfElement(Value):
    """The result of calling a function on the `Element`. It is slower, and serves rare cases."""

    def __init__(self, function: Callable[[Any], object], reads_content: bool) -> None:
        self._function = function
        self._reads_content = reads_content

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if arena.nodes[node].kind != kinds.ELEMENT:
            return _MISSING
        return self._function(nodes.view_of(arena, node))

    def needs_content(self) -> bool:
        return self._reads_content
