"""The main text as HTML that is safe to show: only known tags and attributes, and no scripts."""

from __future__ import annotations

import re
from html import escape

from streamx.content.line_reader import Line
from streamx.content.main_text import MainText
from streamx.content.vocabulary import IMAGE_SOURCES, SOFT_HYPHEN
from streamx.core.base import lock
from streamx.core.base.urls import SCHEME
from streamx.core.layout import boxes, display, fences, prose
from streamx.core.nodes.links import resolve_in
from streamx.core.records import consumer, content
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer
from streamx.core.syntax import names, tags

_PLAIN_TAGS = """
    a abbr b blockquote br caption cite code dd del dl dt em figure h1 h2 h3 h4 h5 h6 hr i img ins
    kbd li mark ol p pre q s samp strong sub sup table tbody td tfoot th thead tr u ul var
"""
_WRITTEN_AS = {name: name for name in _PLAIN_TAGS.split()} | {
    "dir": "ul", "listing": "pre", "menu": "ul", "plaintext": "pre", "strike": "s", "tt": "code",
    "xmp": "pre",
}  # fmt: skip
# By tag, the name to write. Any other block becomes a `div`, and the rest leave only their content.
_NAMES = [
    _WRITTEN_AS.get(name, "div" if name in display.BLOCK_TAGS else "") for name in names.NAMES
]
_NUMBER_ATTRIBUTES = {
    "td": ("colspan", "rowspan"),
    "th": ("colspan", "rowspan"),
    "ol": ("start",),
    "li": ("value",),
}
_SAFE_SCHEMES = ("http", "https", "ftp", "mailto", "tel")
_SCHEME = re.compile(f"({SCHEME}):")
_IGNORED_IN_URL = re.compile(r"^[\0- ]+|[\t\n\r]")
# What becomes of a text node.
_LEFT_OUT = 0
_IN_LINE = 1
_STARTS_LINE = 2


def clean_html(main: MainText, lines: list[Line]) -> str:
    """Return the HTML of `lines`, which are some of `main`'s, and of the images among them."""
    writer = _Writer(main)
    with lock.HELD:
        for line in lines:
            writer.keep(line)
        for root in main.roots:
            writer.write(root)
    return "".join(writer.pieces).strip()


class _Writer(Consumer):
    """An element's start tag is written only once the element proves to have content."""

    def __init__(self, main: MainText) -> None:
        self._main = main
        self._index = self._main.index
        self._states = bytearray(self._index.text_nodes.size + 1)  # By position.
        self._written = 0  # The position after the last root. A lead may be inside the next one.
        self._is_at_line_start = True
        self._start = self._index.text_nodes.size
        self._end = self._root = 0
        self.pieces: list[str] = []
        self._open_elements: list[int] = []
        self._end_tags: list[str] = []  # For those open elements whose start tags are written.

    def keep(self, line: Line) -> None:
        for position in range(line.start, line.end):
            self._states[position] = _IN_LINE
        self._states[line.start] = _STARTS_LINE
        self._start = min(self._start, line.start)
        self._end = max(self._end, line.end)

    def write(self, root: int) -> None:
        self._root = root
        consumer.feed(self, self._index.arena, root)
        self._written = self._index.ends[root]

    def _open(self, arena: Arena, element: int) -> bool:
        tag = display.tag_of(arena, element, True)
        if element != self._root and element in self._main.skipped:
            return False
        if tag == tags.IMG:
            self._write_image(arena, element)
        elif tag in (tags.BR, tags.HR):
            if max(self._start, self._written) < self._index.starts[element] < self._end:
                self._write_start_tags()
                self.pieces.append(f"<{_NAMES[tag]}>")
                self._is_at_line_start = True
        else:
            self._open_elements.append(element)
            return True
        return False

    def _close(self) -> None:
        element = self._open_elements[len(self._open_elements) - 1]
        box = display.box_of(self._index.tag_of(element))
        if box == boxes.CELL and self._has_kept_text(self._index.arena.nodes[element].parent):
            self._write_start_tags()  # An empty cell keeps the columns in line.
        if len(self._end_tags) == len(self._open_elements):
            self.pieces.append(self._end_tags.pop())
            self._is_at_line_start = self._is_at_line_start or box >= boxes.CELL
        self._open_elements.pop()

    def _has_kept_text(self, node: int) -> bool:
        start = max(self._index.starts[node], self._written)
        return self._states.find(_STARTS_LINE, start, self._index.ends[node]) >= 0

    def _leaf(self, arena: Arena, node: int) -> None:
        position = self._index.starts[node]
        if not prose.is_text(arena, node) or position < self._written:
            is_written = False
        elif position < self._index.ends[node]:
            is_written = self._states[position] != _LEFT_OUT
        else:  # White space matters only within a line.
            is_written = self._states[position] == _IN_LINE
        if is_written:
            self._write_start_tags()
            if self._states[position] == _STARTS_LINE and not self._is_at_line_start:
                self.pieces.append("<br>")  # The block between two lines was left out.
            text = content.data_of(arena, node).replace(SOFT_HYPHEN, "")
            self.pieces.append(escape(text, quote=False))
            self._is_at_line_start = False

    def _write_image(self, arena: Arena, image: int) -> None:
        if not max(self._start, self._written) <= self._index.starts[image] <= self._end:
            return
        values = content.attributes_of(arena, image)
        if display.is_hidden(arena, image) or values.get("width") in ("0", "1"):
            return
        for name in IMAGE_SOURCES:
            if values.get(name) and (url := _safe_url(arena, values[name])):
                self._write_start_tags()
                self.pieces.append(f'<img src="{url}" alt="{escape(values.get("alt", ""))}">')
                return

    def _write_start_tags(self) -> None:
        for depth in range(len(self._end_tags), len(self._open_elements)):
            element = self._open_elements[depth]
            tag = self._index.tag_of(element)
            name = _NAMES[tag]
            if element == self._root and name in ("td", "th", "li", "dd", "caption"):
                name = "div"  # Its table or list is not part of the text.
            if name:
                self.pieces.append(f"<{name}{_attributes(self._index.arena, element, name)}>")
            if display.box_of(tag) >= boxes.CELL:
                self._is_at_line_start = True
            if name == "pre":
                self.pieces.append("\n")  # A parser drops one line break here.
            self._end_tags.append(f"</{name}>" if name else "")


def _attributes(arena: Arena, element: int, name: str) -> str:
    if name == "a":
        href = content.attribute_of(arena, element, "href")
        url = "" if href is None else _safe_url(arena, href)
        return f' href="{url}"' if url else ""
    if name == "pre" and (language := fences.language_around(arena, element)):
        return f' class="language-{language}"'
    if name == "code" and (language := fences.language_on(arena, element)):
        return f' class="language-{language}"'
    if name == "table" and content.attribute_of(arena, element, "role") in ("presentation", "none"):
        return ' role="presentation"'
    written = ""
    for attribute in _NUMBER_ATTRIBUTES.get(name, ()):
        value = content.attribute_of(arena, element, attribute)
        if value is not None and value.isdecimal():
            written += f' {attribute}="{value}"'
    return written


def _safe_url(arena: Arena, written: str) -> str:
    """Return the URL, resolved and escaped, or "" if it could run code or read local files."""
    # A relative URL on a local page stays relative.
    for url in (resolve_in(arena.info, written, None), written):
        scheme = _SCHEME.match(_IGNORED_IN_URL.sub("", url))
        if scheme is None or scheme[1].lower() in _SAFE_SCHEMES:
            return escape(url.strip())
    return ""
