"""What the HTML and XML serialisers share: the walk, escaping, and charset declarations.

A tree can be written whole, or streamed through `write_start_tag`, `write_child` and
`write_end_tag`, with the same result. So no decision looks at a node's parent or siblings, or at
what `out` holds, except inside an element that `can_stream` refuses.
"""

import re

from streamx.core.base import memory, patterns
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import MarkupError
from streamx.core.base.memory import Bytes
from streamx.core.records import content, flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

_CHARSET = patterns.lazy(r"""(charset\s*=\s*["']?)[^\s;"']+""", re.IGNORECASE | re.ASCII)


class Serializer:
    """Writes records to `out` as UTF-8. Bytes that were invalid in the input are still invalid."""

    def __init__(self, arena: Arena, capacity: int) -> None:
        self.out = Buffer(capacity)
        self.declares_utf8 = False
        self._arena = arena
        self._scratch = Buffer(0)
        self._scanner = AttributeScanner()

    def write_tree(self, root: int, with_root: bool) -> None:
        self._start_at(root, with_root)
        if with_root:
            self.write_child(root)
            return
        node = self._arena.nodes[root].first
        while node:
            self.write_child(node)
            node = self._arena.nodes[node].next

    def write_child(self, root: int) -> None:
        """Write a subtree or a leaf as content of the element whose start tag was written last."""
        nodes = self._arena.nodes
        node = root
        while True:
            if not node & 0xFFF:
                memory.check_signals()
                nodes = self._arena.nodes
            kind = nodes[node].kind
            if kind == kinds.ELEMENT:
                self.write_start_tag(node)
            elif kind == kinds.TEXT:
                self._write_text(node)
            elif kind != kinds.DOCUMENT:
                self._write_other_leaf(node)
            if nodes[node].first:
                node = nodes[node].first
                continue
            while True:
                if nodes[node].kind == kinds.ELEMENT:
                    self.write_end_tag(node)
                if node == root:
                    return
                if nodes[node].next:
                    node = nodes[node].next
                    break
                node = nodes[node].parent

    def write_bytes(self, data: bytes) -> None:
        """Write literal markup."""
        self.out.write_bytes(data)

    def can_stream(self, node: int) -> bool:
        """Whether the element's tags and children may be written one at a time."""
        return True

    def write_start_tag(self, node: int) -> None:
        raise NotImplementedError

    def write_end_tag(self, node: int) -> None:
        raise NotImplementedError

    def _start_at(self, root: int, with_root: bool) -> None:
        """Read the context of a subtree that is serialised without its ancestors."""
        raise NotImplementedError

    def _write_text(self, node: int) -> None:
        raise NotImplementedError

    def _write_other_leaf(self, node: int) -> None:
        raise NotImplementedError

    def _escape(self, node: int, data: Bytes, start: int, end: int) -> None:
        """Write a span of literal text: an attribute's value if `node` is an element."""
        raise NotImplementedError

    def _write_escaped(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        if start < end and data[start] & 0xC0 == 0x80:
            # The span must not complete a broken UTF-8 character before it.
            self._write_string(node, text.read_text(data, start, end, form))
        elif text.is_plain(data, start, end, form):
            self._escape(node, data, start, end)
        else:
            self._scratch.size = 0
            text.write_text(self._scratch, data, start, end, form)
            self._escape(node, self._scratch.data, 0, self._scratch.size)

    def _write_string(self, node: int, string: str) -> None:
        encoded = string.encode()
        self._escape(node, memory.pointer(encoded), 0, len(encoded))

    def _write_attributes(self, node: int, values: dict[str, str]) -> None:
        for name, value in values.items():
            self.out.write_bytes(f' {name}="'.encode())
            self._write_string(node, value)
            self.out.write_byte(ord('"'))

    def _may_declare_charset(self, node: int) -> bool:
        arena = self._arena
        if arena.nodes[node].flags & flags.XML:
            return (
                content.name_of(arena, node) == "meta"
                and content.namespace_of(arena, node) == names.HTML_NAMESPACE
            )
        return content.is_html(arena, node, tags.META)

    def _attributes(self, node: int) -> dict[str, str]:
        """Return the attributes to write, in a new dict."""
        values = content.attributes_of(self._arena, node)
        if self.declares_utf8 and self._may_declare_charset(node):
            spellings = {name.lower(): name for name in values}
            if "charset" in spellings:
                values[spellings["charset"]] = "utf-8"
            pragma = values.get(spellings.get("http-equiv", ""), "")
            if pragma.lower() == "content-type" and "content" in spellings:
                name = spellings["content"]
                values[name] = _CHARSET.sub(r"\1utf-8", values[name])
        return values

    def _error(self, node: int, problem: str, advice: str) -> MarkupError:
        what = content.describe(self._arena, node)
        return MarkupError(f"{what[0].upper()}{what[1:]} {problem}. {advice}.")


def is_void(arena: Arena, node: int) -> bool:
    return not arena.nodes[node].flags & flags.FOREIGN and is_void_name(arena.nodes[node].name)


def is_void_name(name: int) -> bool:
    return name in (
        tags.AREA, tags.BASE, tags.BASEFONT, tags.BGSOUND, tags.BR, tags.COL, tags.EMBED,
        tags.FRAME, tags.HR, tags.IMG, tags.INPUT, tags.KEYGEN, tags.LINK, tags.META, tags.PARAM,
        tags.SOURCE, tags.TRACK, tags.WBR,
    )  # fmt: skip
