"""The HTML standard's serialisation, from records to UTF-8.

What a user wrote reads back the same, or writing it raises `MarkupError`.

https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
"""

import re

from streamx.base import memory
from streamx.base.buffer import Buffer
from streamx.base.errors import MarkupError
from streamx.base.memory import Bytes
from streamx.store import content, flags, kinds
from streamx.store.store import Store
from streamx.syntax import forms, names, rawtext, tags, text, tokens
from streamx.syntax.attributes import AttributeScanner
from streamx.syntax.rawtext import RawScanner

_NAMES = [name.encode() for name in names.NAMES]
_ENDS_COMMENT = re.compile(r"\A-?>|--!?>")
_TARGET = re.compile(r"(?!xml(-stylesheet)?\Z)[a-z_][a-z0-9_-]*", re.IGNORECASE | re.ASCII)


class Serializer:
    def __init__(self, store: Store, capacity: int) -> None:
        self.out = Buffer(capacity)
        self._store = store
        self._scratch = Buffer(0)
        self._scanner = AttributeScanner()
        self._raw_starts: list[int] = []  # Where the content of each open raw element begins.

    def write_tree(self, root: int, with_root: bool) -> None:
        store = self._store
        node = root
        while True:
            if store.nodes[node].kind == kinds.ELEMENT:
                if with_root or node != root:
                    self.write_start_tag(node)
            elif store.nodes[node].kind != kinds.DOCUMENT:
                self._write_leaf(node, node != root)
            if store.nodes[node].first:
                node = store.nodes[node].first
                continue
            while True:
                if store.nodes[node].kind == kinds.ELEMENT and (with_root or node != root):
                    self.write_end_tag(node)
                if node == root:
                    return
                if store.nodes[node].next:
                    node = store.nodes[node].next
                    break
                node = store.nodes[node].parent

    def write_start_tag(self, node: int) -> None:
        store = self._store
        self.out.write_byte(ord("<"))
        self._write_name(node)
        if store.nodes[node].length and not self._copy_attributes(node):
            for name, value in content.attributes_of(store, node).items():
                self.out.write_bytes(b" " + name.encode())
                encoded = value.encode()
                self._write_value(node, memory.pointer(encoded), 0, len(encoded), forms.LITERAL)
        self.out.write_byte(ord(">"))
        if self._content_state(node) != tokens.DATA_STATE:
            self._raw_starts.append(self.out.size)

    def write_end_tag(self, node: int) -> None:
        store = self._store
        if is_void(store, node):
            if store.nodes[node].first:
                raise self._error(node, "has children, which HTML cannot write in it", "Move them")
            return
        end = self.out.size
        self.out.write_byte(ord("<"))
        self.out.write_byte(ord("/"))
        self._write_name(node)
        self.out.write_byte(ord(">"))
        if self._content_state(node) != tokens.DATA_STATE:
            self._check_raw_content(node, self._raw_starts.pop(), end)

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
            self._write_value(node, data, scanner.value_start, scanner.value_end, form)
        return True

    def _write_value(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        self.out.write_byte(ord("="))
        self.out.write_byte(ord('"'))
        self._write_escaped(node, data, start, end, form)
        self.out.write_byte(ord('"'))

    def _write_escaped(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        store = self._store
        if not _may_need_escapes(data, start, end):
            self.out.write(data, start, end)
            return
        if not text.is_plain(data, start, end, form):
            self._scratch.size = 0
            text.write_text(self._scratch, data, start, end, form)
            data = self._scratch.data
            start = 0
            end = self._scratch.size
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

    def write_child(self, node: int) -> None:
        """Write a subtree as it must read inside its parent."""
        if self._store.nodes[node].kind == kinds.ELEMENT:
            self.write_tree(node, True)
        else:
            self._write_leaf(node, True)

    def _write_leaf(self, node: int, in_parent: bool) -> None:
        store = self._store
        kind = store.nodes[node].kind
        if kind in (kinds.TEXT, kinds.CDATA):
            self._write_text(node, store.nodes[node].parent if in_parent else 0)
        elif kind == kinds.COMMENT:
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

    def _write_text(self, node: int, parent: int) -> None:
        store = self._store
        if self._content_state(parent) not in (tokens.DATA_STATE, tokens.RCDATA_STATE):
            content.write_data(self.out, store, node)
            return
        data = store.bytes_of(node)
        start = store.nodes[node].start
        end = store.end_of(node)
        if (
            store.nodes[node].flags & flags.EDITED
            and store.nodes[parent].first == node
            and store.nodes[parent].name in (tags.PRE, tags.TEXTAREA, tags.LISTING)
            and not store.nodes[parent].flags & flags.FOREIGN
            and start < end
            and data[start] == ord("\n")
        ):
            self.out.write_byte(ord("\n"))  # A parser drops the first newline in these.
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
        scanner = RawScanner()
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

    def _error(self, node: int, problem: str, advice: str) -> MarkupError:
        return MarkupError(f"{content.describe(self._store, node)} {problem}. {advice}.")


def is_void(store: Store, node: int) -> bool:
    return not store.nodes[node].flags & flags.FOREIGN and store.nodes[node].name in (
        tags.AREA, tags.BASE, tags.BASEFONT, tags.BGSOUND, tags.BR, tags.COL, tags.EMBED,
        tags.FRAME, tags.HR, tags.IMG, tags.INPUT, tags.KEYGEN, tags.LINK, tags.META, tags.PARAM,
        tags.SOURCE, tags.TRACK, tags.WBR,
    )  # fmt: skip


def _name_bit(data: Bytes, start: int, end: int) -> int:
    """Return a bit that equal names share, or 0 if the name is not plain lower-case ASCII."""
    mixed = 0
    for at in range(start, end):
        if data[at] == 0 or data[at] >= 0x80 or ord("A") <= data[at] <= ord("Z"):
            return 0
        mixed = (mixed * 31 + data[at]) & 0xFFFFFF
    bit = 1
    return bit << mixed % 61


def _may_need_escapes(data: Bytes, start: int, end: int) -> bool:
    seen = 0
    for at in range(start, end):  # No early exit, so that the C compiler can use vectors.
        byte = data[at]
        seen |= (byte == ord("&")) | (byte == ord("<")) | (byte == ord(">")) | (byte == ord('"'))
        seen |= (byte == ord("\r")) | (byte == 0) | (byte == 0xC2)
    return seen != 0


def html_of(store: Store, node: int, with_root: bool) -> str:
    serializer = Serializer(store, store.held if store.nodes[node].kind == kinds.DOCUMENT else 256)
    serializer.write_tree(node, with_root)
    return serializer.out.to_str()
