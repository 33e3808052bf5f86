"""Reading the strings that a selector's ending asks for, straight from the records."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from streamx.core.base.errors import SelectorError
from streamx.core.layout import prose
from streamx.core.records import content, kinds, writing
from streamx.core.records.arena import Arena
from streamx.core.selectors import model, ops
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.model import Test
from streamx.core.selectors.search import Search
from streamx.core.selectors.simple import TagReader
from streamx.core.syntax import tags


def text_of(arena: Arena, node: int, is_deep: bool, is_raw: bool) -> str:
    """Return the text as a reader sees it: all that is inside, or without `is_deep` its own."""
    only = prose.only_text(arena, node, is_deep)
    if only:
        text = content.data_of(arena, only)
    else:
        line_end = ord("\n") if is_raw else ord(" ")
        text = prose.walk(arena, node, is_deep).joined(line_end)
    return text if is_raw else prose.collapsed(text)


def texts_of(arena: Arena, node: int, is_deep: bool, is_raw: bool) -> list[str]:
    """Return the node's own texts, or with `is_deep` all inside it, without the blank ones."""
    texts = prose.walk(arena, node, is_deep).texts()
    return [text if is_raw else prose.collapsed(text) for text in texts if text.strip()]


def attribute_test(name: str) -> Test:
    return model.attribute(name, ops.EXISTS, "", ops.NEVER, False, False)


def attribute_of(tag: TagReader, test: Test, node: int) -> str | None:
    if tag._arena.nodes[node].kind != kinds.ELEMENT or not tag.find_attribute(test, node):
        return None
    return tag.scanner.value(tag._arena.bytes_of(node), tag._arena.nodes[node].form)


class ValueQuery:
    """A compiled selector of `values`. It reads what a rule's field with `many` would."""

    def __init__(self, selector: str) -> None:
        from streamx.core.selectors import endings

        try:
            alternatives, ending = endings.without_ending(selector)
            if ending.name == "exists":
                raise ValueError("::exists gives no text. Use select_one(), or a rule's field.")
        except ValueError as error:
            position = max(selector.rfind("::"), 0)
            raise SelectorError(selector, position, str(error).rstrip(".")) from None
        self.css = endings.as_css(alternatives)
        # Testing for the attribute reads it twice. That pays only if it rules out most elements,
        # or if a repeated tag could bring it.
        if compile_selector(self.css).tag in (tags.UNKNOWN, tags.HTML, tags.BODY):
            self.css = endings.as_css(endings.split_ending(selector)[0])
        self.ending = ending
        self.binding: Any = None  # For a stream, the compiled `css`. It is made on first use.
        self.attribute = attribute_test(ending.attribute) if ending.attribute else None
        self._test: Test = compile_selector(self.css)
        self._may_match_origin = endings.may_match_scope(alternatives)
        self._is_deep = ending.is_deep
        self._reads_texts = ending.name == "text"
        self._reads_markup = ending.name in ("html", "outer-html")
        self._is_outer = ending.name == "outer-html"

    def add_content(self, arena: Arena, node: int, values: list[str]) -> None:
        """Add the values of a complete match, if the ending is not an attribute."""
        if self._reads_texts:
            values.extend(texts_of(arena, node, self._is_deep, False))
        elif self._reads_markup:
            values.append(writing.html_of(arena, node, self._is_outer))
        else:
            values.append(text_of(arena, node, True, False))

    def add_attribute(self, tag: TagReader, node: int, values: list[str]) -> None:
        value = None if self.attribute is None else attribute_of(tag, self.attribute, node)
        if value is not None:
            values.append(value)

    def values_in(self, arena: Arena, origin: int) -> list[str]:
        search = Search(arena, origin, self._test, self.css)
        search.expect_all()
        values: list[str] = []
        is_match = self._may_match_origin and search.matches(origin)
        node = origin if is_match else search.next_inside(origin)
        while node:
            if self.attribute is None:
                self.add_content(arena, node, values)
            else:
                self.add_attribute(search._matcher.tag, node, values)
            node = search.next_inside(node)
        return values


_cached = lru_cache(maxsize=1024)(ValueQuery)


def compile_values(selector: str) -> ValueQuery:
    if not isinstance(selector, str):
        raise TypeError(f"a selector must be a str, not {type(selector).__name__}")
    return _cached(selector)
