"""Serialising a stream of tags and subtrees, and passing the text on in large pieces."""

from streamx.core.base import lock
from streamx.core.dispatch.outputs import Output
from streamx.core.records import content, flags, kinds, writing
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_FLUSH_SIZE = 1 << 16


class MarkupWriter:
    def __init__(self, arena: Arena, output: Output) -> None:
        self._arena = arena
        self._output = output
        self._serializer = writing.serializer_for(arena, 1024)
        self._serializer.declares_utf8 = output.is_utf8
        self._open: list[int] = []  # The elements whose start tag is out.
        self._templates = 0  # How many of those are templates.
        self._wrote_text = self._wrote_late = False
        # For attributes that a repeated `<html>` or `<body>` adds to a start tag that is out.
        self.may_patch = not output.is_live
        self._may_flush = False
        self._tag_ends: dict[int, int] = {}
        self._patches: dict[int, list[bytes]] = {}
        self._repeated_tags: dict[int, list[bytes]] = {}

    def can_stream(self, node: int) -> bool:
        return self._serializer.can_stream(node)

    def start_tag(self, node: int) -> None:
        self._serializer.write_start_tag(node)
        self._wrote_text = False
        self._templates += self._arena.nodes[node].name == tags.TEMPLATE
        self._open.append(node)
        if self.may_patch and len(self._open) <= 2:
            self._tag_ends[node] = self._serializer.out.size - 1

    def reopen(self, node: int) -> None:
        """The reader of the output makes this element without a start tag."""
        self._open.append(node)

    def leave_open(self, node: int) -> None:
        if node == self._innermost():
            self._open.pop()
        else:
            self._open.remove(node)

    def _innermost(self) -> int:
        return self._open[len(self._open) - 1]

    def end_tag(self, node: int) -> None:
        if self._repeated_tags:
            self._serializer.write_bytes(b"".join(self._repeated_tags.pop(node, ())))
        self._serializer.write_end_tag(node)
        self._templates -= self._arena.nodes[node].name == tags.TEMPLATE
        self._wrote_text = False
        self.leave_open(node)

    def child(self, node: int, is_late: bool) -> None:
        is_text = self._arena.nodes[node].kind == kinds.TEXT
        if is_text and self._wrote_text and is_late != self._wrote_late:
            # An ignored tag keeps the table's own white space from moving with its stray text.
            self._serializer.write_bytes(b"</col>")
        self._wrote_text = is_text
        self._wrote_late = is_late
        self._serializer.write_child(node)

    def would_be_fostered(self, node: int) -> bool:
        """Whether a parser that met the node here would put it in front of the table."""
        arena = self._arena
        current = self._innermost()
        if arena.nodes[current].name not in (
            tags.TABLE,
            tags.TBODY,
            tags.THEAD,
            tags.TFOOT,
            tags.TR,
        ):
            return False
        if arena.nodes[node].kind != kinds.ELEMENT:
            return arena.nodes[node].kind == kinds.TEXT and not content.is_blank(arena, node)
        name = arena.nodes[node].name
        if name == tags.INPUT:
            return (content.attribute_of(arena, node, "type") or "").lower() != "hidden"
        return name not in (
            tags.TABLE, tags.CAPTION, tags.COLGROUP, tags.COL, tags.TBODY, tags.THEAD, tags.TFOOT,
            tags.TR, tags.TD, tags.TH, tags.SCRIPT, tags.STYLE, tags.TEMPLATE, tags.FORM,
        )  # fmt: skip

    def add_attributes(self, node: int, name: str, values: dict[str, str]) -> None:
        """Add them to the start tag if it is still here, or else repeat the tag."""
        arena = self._arena
        tag = arena.clone(node)
        arena.nodes[tag].flags &= ~flags.EDITED
        content.set_tag(arena, tag, name, values)
        serializer = writing.serializer_for(arena, 64)
        serializer.write_start_tag(tag)
        arena.free(tag)
        markup = serializer.out.to_bytes()
        if self.may_patch and node in self._tag_ends:
            self._patches.setdefault(self._tag_ends[node], []).append(
                markup[len(name) + 1 : len(markup) - 1]
            )
        elif self._may_repeat_tag_here():
            self._serializer.write_bytes(markup)
        else:
            self._repeated_tags.setdefault(node, []).append(markup)

    def _may_repeat_tag_here(self) -> bool:
        current = self._innermost()
        is_special = self._arena.nodes[current].name == tags.COLGROUP
        return not (
            is_special or self._templates or self._arena.nodes[current].flags & flags.FOREIGN
        )

    def is_full(self) -> bool:
        return self._serializer.out.size >= _FLUSH_SIZE and self._may_flush

    def flush(self, is_idle: bool, awaits_attributes: bool) -> None:
        if self._output.is_kept or (self.may_patch and awaits_attributes):
            return
        self.may_patch = False
        self._may_flush = True
        size = self._serializer.out.size
        if size >= _FLUSH_SIZE or (size and is_idle):
            text = self.take()
            with lock.Released():
                if self._output.write_bytes is not None:
                    self._output.write_bytes(text.encode())
                elif self._output.write is not None:
                    self._output.write(text)

    def take(self) -> str:
        out = self._serializer.out
        if self._patches:
            data = out.to_bytes()
            for at in sorted(self._patches, reverse=True):
                data = data[:at] + b"".join(self._patches.pop(at)) + data[at:]
            text = data.decode("utf-8", "replace")
        else:
            text = out.to_str()
        out.size = 0
        return text
