"""The HTML standard's serialisation.

What a user wrote reads back the same, or writing it raises `MarkupError`.

https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
"""

import re

from streamx.base.memory import Bytes
from streamx.store import content, flags, kinds, serializer
from streamx.store.serializer import Serializer
from streamx.store.store import Store
from streamx.syntax import names, rawtext, tags, tokens
from streamx.syntax.rawtext import RawScanner

_NAMES = [name.encode() for name in names.NAMES]
_ENDS_COMMENT = re.compile(r"\A-?>|--!?>")
_NEEDS_REFERENCE = re.compile("[\r\0]")
_TARGET = re.compile(r"(?!xml(-stylesheet)?\Z)[a-z_][a-z0-9_-]*", re.IGNORECASE | re.ASCII)


class HtmlSerializer(Serializer):
    def __init__(self, store: Store, capacity: int) -> None:
        Serializer.__init__(self, store, capacity)
        self._raw_scanner = RawScanner()
        self._raw = 0  # The outermost open element whose content a parser reads as text.
        self._raw_start = 0  # Where that content begins in `out`.
        self._drops_newline = False  # A parser would drop a newline written next.

    def can_stream(self, node: int) -> bool:
        is_raw = self._content_state(node) != tokens.DATA_STATE
        return not is_raw and not serializer.is_void(self._store, node)

    def write_bytes(self, data: bytes) -> None:
        self._drops_newline &= not data
        self.out.write_bytes(data)

    def _start_at(self, root: int, with_root: bool) -> None:
        if not with_root and self._content_state(root) != tokens.DATA_STATE:
            self._raw = root

    def write_start_tag(self, node: int) -> None:
        store = self._store
        self.out.write_byte(ord("<"))
        self._write_name(node)
        if store.nodes[node].length and not self._copy_attributes(node):
            self._write_attributes(node, self._attributes(node))
        self.out.write_byte(ord(">"))
        name = tags.UNKNOWN if store.nodes[node].flags & flags.FOREIGN else store.nodes[node].name
        self._drops_newline = name in (tags.PRE, tags.TEXTAREA, tags.LISTING)
        if not self._raw and self._content_state(node) != tokens.DATA_STATE:
            self._raw = node
            self._raw_start = self.out.size

    def write_end_tag(self, node: int) -> None:
        store = self._store
        self._drops_newline = False
        if serializer.is_void(store, node):
            if store.nodes[node].first:
                raise self._error(node, "has children, which HTML cannot write in it", "Move them")
            return
        end = self.out.size
        self.out.write_byte(ord("<"))
        self.out.write_byte(ord("/"))
        self._write_name(node)
        self.out.write_byte(ord(">"))
        if node == self._raw:
            self._raw = 0
            self._check_raw_content(node, self._raw_start, end)

    def _write_name(self, node: int) -> None:
        store = self._store
        is_parsed_html = not store.nodes[node].flags & (flags.FOREIGN | flags.EDITED)
        if is_parsed_html and store.nodes[node].name != tags.UNKNOWN:
            self.out.write_bytes(_NAMES[store.nodes[node].name])
            return
        name = content.name_of(store, node).encode()
        if store.nodes[node].flags & flags.EDITED and not name[:1].isalpha():
            raise self._error(node, "has a name that HTML cannot write", "Start it with a letter")
        self.out.write_bytes(name)

    def _copy_attributes(self, node: int) -> bool:
        """Write attributes straight from the span. Give up if a name may need any change."""
        store = self._store
        if store.nodes[node].flags & flags.FOREIGN:
            return False
        if self.declares_utf8 and store.nodes[node].name == tags.META:
            return False
        scanner = self._scanner
        data = store.bytes_of(node)
        end = store.end_of(node)
        mark = self.out.size
        seen = 0
        scanner.position = content.attributes_start(store, node)
        while scanner.next(data, end):
            bit = _name_bit(data, scanner.name_start, scanner.name_end)
            if not bit or seen & bit:
                self.out.size = mark
                return False
            seen |= bit
            self.out.write_byte(ord(" "))
            self.out.write(data, scanner.name_start, scanner.name_end)
            form = store.nodes[node].form
            self.out.write_bytes(b'="')
            self._write_escaped(node, data, scanner.value_start, scanner.value_end, form)
            self.out.write_byte(ord('"'))
        return True

    def _escape(self, node: int, data: Bytes, start: int, end: int) -> None:
        store = self._store
        edited = store.nodes[node].flags & flags.EDITED
        for at in range(start, end):
            byte = data[at]
            stop = at
            if byte == ord("&"):
                escape = b"&amp;"
            elif byte == ord("<"):
                escape = b"&lt;"
            elif byte == ord(">"):
                escape = b"&gt;"
            elif byte == ord('"') and store.nodes[node].kind == kinds.ELEMENT:
                escape = b"&quot;"
            elif byte == 0xA0 and at > start and data[at - 1] == 0xC2:
                escape = b"&nbsp;"
                stop -= 1
            elif byte == ord("\r") and edited:
                escape = b"&#13;"
            elif byte == 0 and edited:
                raise self._error(node, "holds U+0000, which HTML cannot write", "Remove it")
            else:
                continue
            self.out.write(data, start, stop)
            self.out.write_bytes(escape)
            start = at + 1
        self.out.write(data, start, end)

    def _write_other_leaf(self, node: int) -> None:
        store = self._store
        kind = store.nodes[node].kind
        if kind == kinds.CDATA:
            self._write_text(node)
            return
        self._drops_newline = False
        if kind == kinds.COMMENT:
            edited = store.nodes[node].flags & flags.EDITED
            if edited and _ENDS_COMMENT.search(content.data_of(store, node)):
                raise self._error(node, "holds text that would end it", "Remove the '>'")
            self.out.write_bytes(b"<!--")
            content.write_data(self.out, store, node)
            self.out.write_bytes(b"-->")
        elif kind == kinds.DOCTYPE:
            self.out.write_bytes(f"<!DOCTYPE {content.doctype_of(store, node)[0]}>".encode())
        else:
            target, data = content.instruction_of(store, node)
            if ">" in data or (
                store.nodes[node].flags & flags.EDITED and not _TARGET.fullmatch(target)
            ):
                raise self._error(node, "has a target or a '>' that HTML cannot write", "Change it")
            self.out.write_bytes(f"<?{target} {data}?>".encode())

    def _write_text(self, node: int) -> None:
        store = self._store
        parent = store.nodes[node].parent
        if self._raw and self._content_state(parent) not in (
            tokens.DATA_STATE,
            tokens.RCDATA_STATE,
        ):
            content.write_data(self.out, store, node)
            return
        data = store.bytes_of(node)
        start = store.nodes[node].start
        end = store.end_of(node)
        if self._drops_newline and start < end:
            self._drops_newline = False
            if store.nodes[node].flags & flags.EDITED and data[start] == ord("\n"):
                self.out.write_byte(ord("\n"))
        self._write_escaped(node, data, start, end, store.nodes[node].form)

    def _content_state(self, node: int) -> int:
        bits = self._store.nodes[node].flags
        if bits & flags.FOREIGN:
            return tokens.DATA_STATE
        return rawtext.content_state(self._store.nodes[node].name, bits & flags.SCRIPTING != 0)

    def _check_raw_content(self, node: int, start: int, end: int) -> None:
        """Read the content as a parser would: its own end tag, and no other, must end it."""
        store = self._store
        name = store.nodes[node].name
        if name == tags.PLAINTEXT:
            return
        scanner = self._raw_scanner
        scanner.start(_NAMES[name], name == tags.SCRIPT)
        found = scanner.scan(self.out.data, start, self.out.size, True)
        first = store.nodes[node].first
        was_cut_short = store.nodes[first].flags & flags.UNCLOSED and not store.nodes[first].next
        if found < end or (found > end and not was_cut_short):
            raise self._error(
                node,
                "holds text that would move its end tag",
                "Escape the '<' in it as its language does (in JavaScript or JSON: \\u003c)",
            )


def _name_bit(data: Bytes, start: int, end: int) -> int:
    """Return a bit that equal names share, or 0 if the name is not plain lower-case ASCII."""
    mixed = 0
    for at in range(start, end):
        if data[at] == 0 or data[at] >= 0x80 or ord("A") <= data[at] <= ord("Z"):
            return 0
        mixed = (mixed * 31 + data[at]) & 0xFFFFFF
    bit = 1
    return bit << mixed % 61
