"""The leaves of the rule model: values read from one node, without creating a `Node` for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from streamx.core.base import buffer, memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.layout import one_line, prose
from streamx.core.nodes import node as nodes
from streamx.core.nodes import value_reading
from streamx.core.records import content, kinds, writing
from streamx.core.records.arena import Arena
from streamx.core.syntax import text as spans
from streamx.rules.model.extraction import MISSING, Extraction

_MISSING = MISSING


class Value:
    """Describes something to read from a node, or from the page if `node` is 0. It is immutable."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        raise NotImplementedError

    def write(self, extraction: Extraction, arena: Arena, node: int, out: Buffer) -> bool:
        """Append what `read` gives to `out`, as valid UTF-8. Return False if that is not a text."""
        text = self.read(extraction, arena, node)
        if type(text) is str:
            out.write_bytes(buffer.encode(text))
        return type(text) is str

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
        only = 0 if self._is_raw else prose.only_text(arena, node, self._is_deep)
        if only:
            return one_line.read_line(arena, only)
        return value_reading.text_of(arena, node, self._is_deep, self._is_raw)

    def write(self, extraction: Extraction, arena: Arena, node: int, out: Buffer) -> bool:
        only = prose.only_text(arena, node, self._is_deep)
        if not only:
            return Value.write(self, extraction, arena, node, out)
        if self._is_raw:
            start = out.size
            content.write_data(out, arena, only)
            utf8.repair(out, start)
        else:
            one_line.write_line(out, arena, only)
        return True


class TextContent(Value):
    """The DOM's `textContent`, which is what jQuery reads."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        if prose.is_text(arena, node):
            return content.data_of(arena, node)
        return content.text_of(arena, node)


class EmbeddedMarkup(Value):
    """The comments inside the node that hold tags or, if there are none, its text."""

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        comments = []
        inner = node
        while inner:
            if arena.nodes[inner].kind == kinds.COMMENT and "<" in content.data_of(arena, inner):
                comments.append(content.data_of(arena, inner))
            inner = arena.following(inner, node)
        return "".join(comments) or content.text_of(arena, node)


class TextNodes(Value):
    """A list of the node's own texts, or of all inside it, without the blank ones."""

    def __init__(self, is_raw: bool, is_deep: bool) -> None:
        self._is_raw = is_raw
        self._is_deep = is_deep

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        return value_reading.texts_of(arena, node, self._is_deep, self._is_raw)


class NumberText(Value):
    """Text for a number. Digits separated by a tag, as in `19<sup>99</sup>`, are not joined."""

    def __init__(self, is_deep: bool) -> None:
        self.is_deep = is_deep

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        only = prose.only_text(arena, node, self.is_deep)
        if only:
            return one_line.read_line(arena, only)
        return prose.collapsed(prose.walk(arena, node, self.is_deep).figures())


class Attribute(Value):
    def __init__(self, name: str) -> None:
        self._test = value_reading.attribute_test(name)
        self.name = self._test.name

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        value = value_reading.attribute_of(extraction.tag_for(arena), self._test, node)
        return _MISSING if value is None else value

    def write(self, extraction: Extraction, arena: Arena, node: int, out: Buffer) -> bool:
        tag = extraction.tag_for(arena)
        if arena.nodes[node].kind != kinds.ELEMENT or not tag.find_attribute(self._test, node):
            return False
        write_value(arena, node, tag.scanner.value_start, tag.scanner.value_end, out)
        return True

    def needs_content(self) -> bool:
        return False


def write_value(arena: Arena, node: int, start: int, end: int, out: Buffer) -> None:
    """Append the value of an attribute, which is this part of the node's span."""
    data = arena.bytes_of(node)
    if memory.find_encoded_or_high(data, start, end) == end:
        out.write(data, start, end)
    else:
        size = out.size
        spans.write_text(out, data, start, end, arena.nodes[node].form)
        utf8.repair(out, size)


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
