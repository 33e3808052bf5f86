"""The HTML standard's serialisation.

What a user wrote reads back the same, or writing it raises `MarkupError`.

https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
"""

import re

from streamx.core.base import memory, patterns
from streamx.core.base.memory import Bytes
from streamx.core.records import content, flags, kinds, serializer
from streamx.core.records.arena import Arena
from streamx.core.records.round_trip import RoundTripCheck
from streamx.core.records.serializer import Serializer
from streamx.core.syntax import attributes, forms, names, rawtext, tags, tokens
from streamx.core.syntax.rawtext import RawScanner

_ENDS_COMMENT = patterns.lazy(r"\A-?>|--!?>")
_TARGET = patterns.lazy(r"(?!xml(-stylesheet)?\Z)[a-z_][a-z0-9_-]*", re.IGNORECASE | re.ASCII)
_MOST_COPIED_ATTRIBUTES = 32

_NAMES = [name.encode() for name in names.NAMES]
# Each name takes 16 bytes, the last of which is its length. A fixed-size copy is inlined.
_NAME_SLOTS = b"".join([name.ljust(15) + bytes([len(name)]) for name in _NAMES])
_CONTENT_STATES = bytes([rawtext.content_state(name, True) for name in range(tags.COUNT)])
_IS_VOID = bytes([serializer.is_void_name(name) for name in range(tags.COUNT)])


class HtmlSerializer(Serializer):
    def __init__(self, arena: Arena, capacity: int) -> None:
        Serializer.__init__(self, arena, capacity)
        self._depth = 0
        self._round_trip = RoundTripCheck()
        self._raw_scanner = RawScanner()
        self._raw = 0  # The outermost open element whose content a parser reads as text.
        self._raw_start = 0  # Where that content begins in `out`.
        self._is_raw_edited = False
        self._drops_newline = False  # A parser would drop a newline written next.
        self._hash_block = memory.new_block()
        self._name_hashes = memory.resize_ints(self._hash_block, _MOST_COPIED_ATTRIBUTES)

    def can_stream(self, node: int) -> bool:
        is_raw = _content_state(self._arena, node) != tokens.DATA_STATE
        return not is_raw and not serializer.is_void(self._arena, node)

    def write_bytes(self, data: bytes) -> None:
        self._drops_newline &= not data
        self.out.write_bytes(data)

    def _start_at(self, root: int, with_root: bool) -> None:
        if not with_root and self._arena.nodes[root].kind == kinds.ELEMENT:
            self._enter(root)

    def _enter(self, node: int) -> None:
        nodes = self._arena.nodes
        if (
            self._round_trip.depth
            or nodes[node].flags & flags.FOREIGN
            or nodes[node].name in (tags.SVG, tags.MATH, tags.NOSCRIPT)
        ):
            self._round_trip.enter(self._arena, node, self._depth == 0)
        self._depth += 1
        if self._raw:
            self._check_markup_in_raw(node)
        elif _content_state(self._arena, node) != tokens.DATA_STATE:
            self._raw = node
            self._raw_start = self.out.size
            self._is_raw_edited = nodes[node].flags & flags.EDITED != 0

    def write_start_tag(self, node: int) -> None:
        nodes = self._arena.nodes
        # Room for the name and `>`.
        if self.out.size + 20 > self.out.capacity:
            self.out.reserve(20)
        self.out.data[self.out.size] = ord("<")
        self.out.size += 1
        self._write_name(node)
        if nodes[node].length and not self._copy_attributes(node):
            self._compose_attributes(node)
        self.out.data[self.out.size] = ord(">")
        self.out.size += 1
        self._drops_newline = (
            nodes[node].name in (tags.PRE, tags.TEXTAREA, tags.LISTING)
            and not nodes[node].flags & flags.FOREIGN
        )
        self._enter(node)

    def write_end_tag(self, node: int) -> None:
        nodes = self._arena.nodes
        self._drops_newline = False
        self._depth -= 1
        if self._round_trip.depth:
            self._round_trip.depth -= 1
        if memory.pointer(_IS_VOID)[nodes[node].name] and serializer.is_void(self._arena, node):
            # libxml2 does not know all the void elements, and gives some of them children.
            if nodes[node].first and not nodes[node].flags & flags.UNCLOSED:
                raise self._error(node, "has children, which HTML cannot write in it", "Move them")
            return
        end = self.out.size
        if end + 20 > self.out.capacity:
            self.out.reserve(20)
        self.out.data[end] = ord("<")
        self.out.data[end + 1] = ord("/")
        self.out.size += 2
        self._write_name(node)
        self.out.data[self.out.size] = ord(">")
        self.out.size += 1
        if node == self._raw:
            self._raw = 0
            self._check_raw_content(node, self._raw_start, end)

    def _write_name(self, node: int) -> None:
        """Write into at least 17 spare bytes, and leave at least one."""
        nodes = self._arena.nodes
        known = nodes[node].name
        edited = nodes[node].flags & flags.EDITED
        if not edited and known not in (tags.UNKNOWN, tags.FOREIGNOBJECT):
            slots = memory.pointer(_NAME_SLOTS)
            memory.copy(self.out.data, self.out.size, slots, known * 16, known * 16 + 16)
            self.out.size += slots[known * 16 + 15]
            return
        name = content.name_of(self._arena, node).encode()
        if nodes[node].flags & (flags.EDITED | flags.XML) and not name[:1].isalpha():
            raise self._error(node, "has a name that HTML cannot write", "Start it with a letter")
        self.out.write_bytes(name)
        self.out.reserve(1)

    def _copy_attributes(self, node: int) -> bool:
        """Write attributes straight from the span, leaving a spare byte. Give up on an odd name."""
        nodes = self._arena.nodes
        if self.declares_utf8 and self._may_declare_charset(node):
            return False
        data = self._arena.bytes_of(node)
        start = content.attributes_start(self._arena, node)
        end = self._arena.end_of(node)
        if not nodes[node].flags & flags.FOREIGN:
            written_end = _end_if_as_written(data, start, end)
            if written_end >= 0:
                self.out.reserve(written_end - start + 1)
                self.out.write(data, start, written_end)
                return True
        scanner = self._scanner
        form = nodes[node].form
        mark = self.out.size
        count = 0
        scanner.position = start
        while scanner.position < end and scanner.next(data, end):
            if self.out.size + scanner.name_end - scanner.name_start + 3 > self.out.capacity:
                self.out.reserve(scanner.name_end - scanner.name_start + 3)
            if count == _MOST_COPIED_ATTRIBUTES or not self._copy_name(node, data, count):
                self.out.size = mark
                return False
            count += 1
            self._copy_text(node, data, scanner.value_start, scanner.value_end, form)
            self.out.data[self.out.size] = ord('"')
            self.out.size += 1
        return True

    def _copy_name(self, node: int, data: Bytes, count: int) -> bool:
        """Write ` name="`, unless the name is not ASCII or may repeat one of `count` before it."""
        arena = self._arena
        start = self._scanner.name_start
        length = self._scanner.name_end - start
        is_parsed = arena.nodes[node].form == forms.ATTRIBUTE
        target = self.out.data
        first = self.out.size + 1
        mixed = 0
        for at in range(length):
            byte = data[start + at]
            if byte < ord("a") and is_parsed and ord("A") <= byte <= ord("Z"):
                byte |= 0x20
            elif byte == 0 or byte >= 0x80:
                return False
            target[first + at] = byte
            mixed = (mixed * 33 + (byte | 0x20)) & 0xFFFFFF
        for other in range(count):
            if self._name_hashes[other] == mixed:
                return False
        self._name_hashes[count] = mixed
        if is_parsed and arena.nodes[node].flags & flags.FOREIGN and length > 1:
            name = memory.to_str(target, first, first + length)
            spelling = content.attribute_spellings(arena, node).get(name)
            if spelling is not None:
                encoded = spelling.encode()
                memory.copy(target, first, memory.pointer(encoded), 0, length)
        target[first - 1] = ord(" ")
        target[first + length] = ord("=")
        target[first + length + 1] = ord('"')
        self.out.size = first + length + 2
        return True

    def _compose_attributes(self, node: int) -> None:
        values = self._attributes(node)
        if len({names.ascii_lower(name) for name in values}) < len(values):
            raise self._error(node, "has two attributes that differ only in case", "Drop one")
        self._write_attributes(node, values)
        self.out.reserve(1)

    def _copy_text(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        """Escape a span, leaving two spare bytes. Most spans need no change."""
        if self.out.size + end - start + 2 > self.out.capacity:
            self.out.reserve(end - start + 2)
        in_attribute = self._arena.nodes[node].kind == kinds.ELEMENT
        at = start
        if at < end and data[at] & 0xC0 != 0x80:
            while True:
                at = _skip_escaped(data, start, end, form, in_attribute)
                if at < end and data[at] == 0:
                    at = start  # Dropping it must not join the halves of a broken character.
                memory.copy(self.out.data, self.out.size, data, start, at)
                self.out.size += at - start
                is_crlf = at + 1 < end and data[at] == ord("\r") and data[at + 1] == ord("\n")
                if not (is_crlf and form & forms.NEWLINES):
                    break
                start = at + 1
        if at < end:
            self._write_escaped(node, data, at, end, form)
            self.out.reserve(2)

    def _escape(self, node: int, data: Bytes, start: int, end: int) -> None:
        in_attribute = self._arena.nodes[node].kind == kinds.ELEMENT
        edited = self._arena.nodes[node].flags & flags.EDITED
        while True:
            at = _skip_escaped(data, start, end, forms.LITERAL, in_attribute)
            self.out.write(data, start, at)
            if at == end:
                return
            start = at + 1
            if data[at] == ord("&"):
                escape = b"&amp;"
            elif data[at] == ord("<"):
                escape = b"&lt;"
            elif data[at] == ord(">"):
                escape = b"&gt;"
            elif data[at] == ord('"'):
                escape = b"&quot;"
            elif data[at] == 0xC2:
                escape = b"&nbsp;"
                start += 1
            elif not edited:
                escape = memory.to_bytes(data, at, start)
            elif data[at] == ord("\r"):
                escape = b"&#13;"
            else:
                raise self._error(node, "holds U+0000, which HTML cannot write", "Remove it")
            self.out.write_bytes(escape)

    def _write_text(self, node: int) -> None:
        nodes = self._arena.nodes
        data = self._arena.bytes_of(node)
        start = nodes[node].start
        end = start + nodes[node].length
        if start == end:
            return
        is_literal = self._raw != 0 and _content_state(self._arena, nodes[node].parent) not in (
            tokens.DATA_STATE,
            tokens.RCDATA_STATE,
        )
        if nodes[node].flags & flags.EDITED:
            self._check_written_text(node, is_literal)
            if self._drops_newline and data[start] == ord("\n"):
                self.out.write_byte(ord("\n"))
        self._drops_newline = False
        if is_literal:
            if self._round_trip.mistakes_any_text() and "<" in content.data_of(self._arena, node):
                raise self._misplaced(node)
            content.write_data(self.out, self._arena, node)
        else:
            self._copy_text(node, data, start, end, nodes[node].form)

    def _check_written_text(self, node: int, is_literal: bool) -> None:
        arena = self._arena
        if self._raw and arena.nodes[self._raw].name == tags.PLAINTEXT:
            raise self._error(node, "is in <plaintext>, which nothing can end", "Rename it to pre")
        if is_literal:
            self._is_raw_edited = True
            self._check_verbatim(node, content.data_of(arena, node))
        if self._round_trip.mistakes_text():
            changed = "<&" if is_literal else "<&>\xa0\r"
            if not set(changed).isdisjoint(content.data_of(arena, node)):
                raise self._misplaced(node)

    def _write_other_leaf(self, node: int) -> None:
        arena = self._arena
        kind = arena.nodes[node].kind
        if kind == kinds.CDATA:
            self._write_text(node)
            return
        self._drops_newline = False
        if self._raw:
            self._check_markup_in_raw(node)
        edited = arena.nodes[node].flags & flags.EDITED
        if kind == kinds.COMMENT:
            if edited or arena.nodes[node].form == forms.LITERAL:
                self._check_comment(node, content.data_of(arena, node))
            self.out.write_bytes(b"<!--")
            content.write_data(self.out, arena, node)
            self.out.write_bytes(b"-->")
        elif kind == kinds.DOCTYPE:
            self.out.write_bytes(f"<!DOCTYPE {content.doctype_of(arena, node)[0]}>".encode())
        else:
            target, data = content.instruction_of(arena, node)
            if ">" in data:
                raise self._error(node, "holds text that would end it", "Remove the '>'")
            if edited:
                self._check_verbatim(node, data)
                self._check_stays_inside(node, data)
                if not _TARGET.fullmatch(target) or data != data.lstrip(" \n\t\f"):
                    problem = "has a target or leading space that HTML cannot write"
                    raise self._error(node, problem, "Change it")
            self.out.write_bytes(f"<?{target} {data}?>".encode())

    def _check_comment(self, node: int, data: str) -> None:
        if _ENDS_COMMENT.search(data):
            raise self._error(node, "holds text that would end it", "Remove the '>'")
        if self._arena.nodes[node].flags & flags.EDITED:
            self._check_verbatim(node, data)
            self._check_stays_inside(node, data)
            if "<" in data and self._round_trip.is_unsure():
                raise self._misplaced(node)

    def _check_verbatim(self, node: int, data: str) -> None:
        if "\r" in data or "\0" in data:
            raise self._error(
                node, "holds CR or U+0000, which HTML cannot write there", "Remove it"
            )

    def _check_stays_inside(self, node: int, data: str) -> None:
        """A browser that runs scripts ends a `noscript` at its end tag, even in a comment."""
        name = self._round_trip.ended_by(data)
        if name:
            problem = f"holds text that could end the <{name}> around it"
            raise self._error(node, problem, "Remove the '<', or escape it")

    def _check_markup_in_raw(self, node: int) -> None:
        arena = self._arena
        may_hold_markup = arena.nodes[self._raw].name in (tags.PLAINTEXT, tags.NOSCRIPT)
        if arena.nodes[node].flags & flags.EDITED and not may_hold_markup:
            problem = f"would read back as text in {content.describe(arena, self._raw)}"
            raise self._error(node, problem, "Put only text there")

    def _check_raw_content(self, node: int, start: int, end: int) -> None:
        """Read the content as a parser would: its own end tag, and no other, must end it."""
        arena = self._arena
        name = arena.nodes[node].name
        if name == tags.PLAINTEXT:
            return
        if self._is_raw_edited and self._round_trip.depth:
            self._check_stays_inside(node, memory.to_str(self.out.data, start, end))
        self._raw_scanner.start(_NAMES[name], name == tags.SCRIPT)
        found = self._raw_scanner.scan(self.out.data, start, self.out.size, True)
        first = arena.nodes[node].first
        was_cut_short = arena.nodes[first].flags & flags.UNCLOSED and not arena.nodes[first].next
        if found < end or (found > end and not was_cut_short):
            raise self._error(
                node,
                "holds text that would move its end tag",
                "Escape the '<' in it as its language does (in JavaScript or JSON: \\u003c)",
            )

    def _misplaced(self, node: int) -> Exception:
        problem = "would not read back: a parser would put its parent in another namespace"
        return self._error(node, problem, "Make the elements in SVG or MathML with namespace=")


def _content_state(arena: Arena, node: int) -> int:
    name = arena.nodes[node].name
    bits = arena.nodes[node].flags
    if bits & flags.FOREIGN or (name == tags.NOSCRIPT and not bits & flags.SCRIPTING):
        return tokens.DATA_STATE
    return memory.pointer(_CONTENT_STATES)[name]


def _skip_escaped(data: Bytes, at: int, end: int, form: int, in_attribute: bool) -> int:
    """Return the first offset at which the span differs from its serialised form, or `end`."""
    while True:
        at = memory.find_escaped(data, at, end)
        if at == end:
            return at
        if data[at] == 0xC2:
            is_kept = at + 1 == end or data[at + 1] != 0xA0
        elif data[at] == ord("&"):
            is_kept = form & forms.REFERENCES != 0 and _is_escape(data, at, end, in_attribute)
        else:
            is_kept = data[at] == ord('"') and not in_attribute
        if not is_kept:
            return at
        at += 1


def _end_if_as_written(data: Bytes, at: int, end: int) -> int:
    """Return where a tag's attributes end if they can be copied unchanged, or else -1."""
    seen = 0  # A bit for each name, so that a repeated one is noticed.
    while at + 2 < end:
        name = at + 1
        if data[at] != ord(" "):
            return -1
        at = memory.find_unusual_in_name(data, name, end)
        if at == name or at + 2 >= end or data[at] != ord("=") or data[at + 1] != ord('"'):
            return -1
        bit = 1
        bit <<= (data[name] + data[at - 1] * 5 + (at - name) * 11) & 63
        at = _skip_escaped(data, at + 2, end, forms.ATTRIBUTE, True)
        if seen & bit or at == end or data[at] != ord('"'):
            return -1
        seen |= bit
        at += 1
    for rest in range(at, end):
        if data[rest] not in b" /":
            return -1
    return at


def _is_escape(data: Bytes, at: int, end: int, in_attribute: bool) -> bool:
    return (
        attributes.starts_with(data, at, end, b"&amp;", False)
        or attributes.starts_with(data, at, end, b"&nbsp;", False)
        or (in_attribute and attributes.starts_with(data, at, end, b"&quot;", False))
        or attributes.starts_with(data, at, end, b"&lt;", False)
        or attributes.starts_with(data, at, end, b"&gt;", False)
    )
