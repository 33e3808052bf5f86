"""Markdown's fenced code blocks."""

from streamx.core.base import buffer, memory, patterns, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import characters, flow, marks
from streamx.core.layout.containers import Containers
from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena

_NAME = r"([A-Za-z0-9][A-Za-z0-9+#._-]{0,31})(?:[\s;]|\Z)"
_IN_CLASS = patterns.lazy(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*|sourceCode\s+)" + _NAME
)
_IN_ATTRIBUTE = patterns.lazy(_NAME)


def language_on(arena: Arena, element: int) -> str:
    """Return the language of code that an element's attributes name, or ""."""
    if content.attributes_start(arena, element) == arena.end_of(element):
        return ""
    values = content.attributes_of(arena, element)
    named = values.get("data-lang") or values.get("data-language") or ""
    found = _IN_CLASS.search(values.get("class", "")) or _IN_ATTRIBUTE.match(named)
    return "" if found is None or found[1] == "none" else found[1]


def language_around(arena: Arena, element: int) -> str:
    """Highlighters name the language on `pre` or on a wrapper, if not on the `code` inside."""
    language = language_on(arena, element)
    for _ in range(2):
        element = arena.nodes[element].parent
        if language or not element or arena.nodes[element].kind != kinds.ELEMENT:
            break
        if "highlight" in (content.attribute_of(arena, element, "class") or ""):
            language = language_on(arena, element)
    return language


class Fence:
    """Code is held back, because its fence must be longer than any run of backticks in it."""

    def __init__(self, out: Buffer, containers: Containers) -> None:
        self._out = out
        self._containers = containers
        self._code = buffer.with_room(256)
        self._language = b""

    def start(self, arena: Arena, element: int) -> None:
        self._language = language_around(arena, element).encode()

    def note_language(self, arena: Arena, element: int) -> None:
        self._language = self._language or language_on(arena, element).encode()

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        """Code that is too long to hold becomes several blocks, cut at a line's end if possible."""
        if self._code.size > marks.MOST_HELD:
            cut = memory.find_byte(data, ord("\n"), start, end)
            if cut < end or self._code.size > 2 * marks.MOST_HELD:
                cut = cut if cut < end else start
                self._code.write(data, start, cut)
                self.end()
                start = cut
        self._code.write(data, start, end)

    def add_byte(self, byte: int) -> None:
        self._code.write_byte(byte)

    def end_line(self) -> None:
        if self._code.size and self._code.data[self._code.size - 1] != ord("\n"):
            self._code.write_byte(ord("\n"))

    def end(self) -> None:
        """Write the code without the blank lines at its ends."""
        data = self._code.data
        end = utf8.stripped_end(data, 0, self._code.size)
        start = utf8.stripped_start(data, 0, end)
        while start and data[start - 1] != ord("\n"):
            start -= 1
        if start < end:
            backticks = max(characters.longest_backtick_run(data, start, end) + 1, 3)
            self._containers.start_line(self._out, marks.PARAGRAPH_BREAK)
            flow.write_repeated(self._out, ord("`"), backticks)
            self._out.write_bytes(self._language)
            self._write_lines(data, start, end)
            self._containers.start_line(self._out, marks.LINE_BREAK)
            flow.write_repeated(self._out, ord("`"), backticks)
        self._code.size = 0

    def _write_lines(self, data: Bytes, start: int, end: int) -> None:
        while start < end:
            line_end = memory.find_either(data, ord("\n"), ord("\r"), start, end)
            if start < line_end:
                self._containers.start_line(self._out, marks.LINE_BREAK)
                self._out.write(data, start, line_end)
            else:
                self._out.write_byte(ord("\n"))
                self._containers.write_blank_prefix(self._out)
            start = line_end + 1
            start += start < end and data[line_end] == ord("\r") and data[start] == ord("\n")
