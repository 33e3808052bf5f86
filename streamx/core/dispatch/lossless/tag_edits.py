"""Changing a start tag's attributes, and leaving the rest of its source as it is."""

from streamx.core.base import memory, patterns
from streamx.core.base.memory import Bytes
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import attributes, forms, names, text
from streamx.core.syntax.attributes import AttributeScanner

_NEEDS_QUOTES = patterns.lazy(r"""\A\Z|[\s"'=<>`]|/\Z""")


class TagEditor:
    """Reads the tag in the source and the element's span side by side."""

    def __init__(self, arena: Arena, origins: Origins) -> None:
        self._arena = arena
        self._origins = origins
        self._old = AttributeScanner()
        self._new = AttributeScanner()
        self._is_xml = arena.info.is_xml
        self._node = 0
        self.has_made_non_ascii = False  # In a name, where references do not work.

    def can_write(self, node: int) -> bool:
        """Whether HTML can express the element's attributes."""
        if self._arena.nodes[node].form == forms.ATTRIBUTE:
            return True
        values = content.attributes_of(self._arena, node)
        is_distinct = len({names.ascii_lower(name) for name in values}) == len(values)
        return is_distinct and "\0" not in "".join(values.values())

    def write(self, patch: Patch, node: int, supplied: dict[str, str] | None) -> None:
        """Write the element's start tag. A DTD or a later tag gives it the `supplied` values."""
        rows = self._origins.rows
        self.write_as(patch, node, rows[node].begin, rows[node].tag_end, supplied)

    def write_as(
        self, patch: Patch, node: int, begin: int, end: int, supplied: dict[str, str] | None
    ) -> None:
        """Write the tag `begin:end` with the element's attributes."""
        offset = self._origins.source.offset
        data = self._origins.source.data
        self._origins.check_kept(begin, end)
        self._node = node
        self._new.position = content.attributes_start(self._arena, node)
        name_end = attributes.find_name_end(data, begin - offset + 1, end - offset)
        if supplied is None and self._only_appends(data, name_end, end - offset - 1):
            added = self._new.position + end - offset - 1 - name_end
            patch.copy(begin, end - 1)
            patch.write(
                memory.to_bytes(self._arena.bytes_of(node), added, self._arena.end_of(node)), False
            )
            patch.copy(end - 1, end)
        else:
            patch.copy(begin, offset + name_end)
            self._write_attributes(patch, name_end, end - offset, supplied)

    def write_renamed(self, patch: Patch, node: int, supplied: dict[str, str] | None) -> None:
        """Write the element's start tag under its new name."""
        begin, end = self._origins.rows[node].begin, self._origins.rows[node].tag_end
        offset = self._origins.source.offset
        self._origins.check_kept(begin, end)
        self._node = node
        patch.write(b"<" + content.name_of(self._arena, node).encode(), False)
        start = attributes.find_name_end(
            self._origins.source.data, begin - offset + 1, end - offset
        )
        self._write_attributes(patch, start, end - offset, supplied)

    def _write_attributes(
        self, patch: Patch, start: int, end: int, supplied: dict[str, str] | None
    ) -> None:
        """Write the part of the tag after its name. The offsets are those in the kept source."""
        old = self._old
        offset = self._origins.source.offset
        data = self._origins.source.data
        adds_first = not self._is_xml and self._ends_in_code(data, start, end - 1)
        while adds_first and self._next_new():
            self._append(patch, supplied)
        done = old.position = start
        self._new.position = content.attributes_start(self._arena, self._node)
        has_new = self._next_new()
        is_bare = False  # The last value that was written has no quotes, so a `/` would join it.
        lacks_value = False  # The last name that was written has none, so a `=` would join it.
        while old.next(data, end - 1):
            has_value = old.value_start > old.name_end
            after = old.position if has_value else old.name_end
            if not (has_new and self._has_same_name(data)):
                if self._is_xml and supplied is not None:
                    name = old.name(data, forms.PLAIN_XML_TAG)
                    supplied = {key: supplied[key] for key in supplied if key != name}
                if lacks_value and data[text.skip_space(data, after, end, forms.LITERAL)] == ord(
                    "="
                ):
                    patch.write(b'=""', False)
                    lacks_value = False
                if data[after] not in b" \n\t\r\f/>":  # It also separated its neighbours.
                    patch.copy(offset + done, offset + old.name_start)
            elif self._has_same_value(data, supplied):
                patch.copy(offset + done, offset + after)
                is_bare, lacks_value = has_value and not old.quote, not has_value
                has_new = self._next_new()
                if has_new and is_bare and old.value_start == old.value_end:
                    patch.write(b'""', False)  # Or `name=` would take the next one as its value.
            else:
                kept = old.value_start - (old.quote != 0) if has_value else after
                patch.copy(offset + done, offset + kept)
                patch.write(b"" if has_value else b"=", False)
                is_bare = self._write_value(patch, old.quote if has_value else ord('"'))
                lacks_value = False
                has_new = self._next_new()
            done = after
        while has_new and not adds_first:
            is_bare &= not self._append(patch, supplied)
            has_new = self._next_new()
        if is_bare and data[done] == ord("/"):
            patch.write(b" ", False)
        patch.copy(offset + done, offset + end)

    def _ends_in_code(self, data: Bytes, start: int, end: int) -> bool:
        """Whether the tag's `>` is also that of a template's `<? ?>` or `<% %>`, which stays.

        If so, the span is left at the first attribute that is to be added.
        """
        if data[end - 1] not in b"?%" or memory.find_byte(data, ord("<"), start, end) == end:
            return False
        self._old.position = start
        added = self._new.position = content.attributes_start(self._arena, self._node)
        is_kept = False
        while self._old.next(data, end):
            is_kept = self._next_new() and self._has_same_name(data)
            if is_kept:
                added = self._new.position
            self._new.position = added
        return is_kept

    def _only_appends(self, data: Bytes, start: int, end: int) -> bool:
        """Whether the span has the source's attributes, and then more that need no escaping."""
        after = self._new.position + end - start
        span = self._arena.bytes_of(self._node)
        return (
            self._arena.nodes[self._node].form == forms.ATTRIBUTE
            and data[end - 1] == ord('"')
            and after < self._arena.end_of(self._node)
            and span[after] == ord(" ")
            and memory.equals(span, self._new.position, data, start, end)
            and _is_plain_ascii(span, after, self._arena.end_of(self._node))
        )

    def _next_new(self) -> bool:
        return self._new.next(self._arena.bytes_of(self._node), self._arena.end_of(self._node))

    def _new_name(self) -> str:
        return self._new.name(self._arena.bytes_of(self._node), self._arena.nodes[self._node].form)

    def _new_value(self) -> str:
        return self._new.value(self._arena.bytes_of(self._node), self._arena.nodes[self._node].form)

    def _has_same_name(self, data: Bytes) -> bool:
        old, edited = self._old, self._new
        span = self._arena.bytes_of(self._node)
        if old.name_end - old.name_start != edited.name_end - edited.name_start:
            return False
        if memory.equals(span, edited.name_start, data, old.name_start, old.name_end):
            return True
        if self._is_xml:
            return False
        return old.name(data, forms.ATTRIBUTE) == names.ascii_lower(self._new_name())

    def _has_same_value(self, data: Bytes, parsed: dict[str, str] | None) -> bool:
        old, edited = self._old, self._new
        if self._is_xml and parsed is not None:
            return parsed.get(self._new_name()) == self._new_value()
        span = self._arena.bytes_of(self._node)
        if (
            self._arena.nodes[self._node].form == forms.ATTRIBUTE
            and old.value_end - old.value_start == edited.value_end - edited.value_start
            and memory.equals(span, edited.value_start, data, old.value_start, old.value_end)
        ):
            return True
        return old.value(data, forms.ATTRIBUTE) == self._new_value()

    def _append(self, patch: Patch, supplied: dict[str, str] | None) -> bool:
        """Return whether it was written."""
        if supplied is not None and supplied.get(self._new_name()) == self._new_value():
            return False
        span = self._arena.bytes_of(self._node)
        name = memory.to_bytes(span, self._new.name_start, self._new.name_end)
        self.has_made_non_ascii |= not name.isascii()
        patch.write(b" " + name + b"=", False)
        self._write_value(patch, ord('"'))
        return True

    def _write_value(self, patch: Patch, quote: int) -> bool:
        """Use this quote, or with 0 none, if the value allows it. Return whether none is used."""
        edited = self._new
        span = self._arena.bytes_of(self._node)
        if quote == edited.quote == ord('"') and _is_plain(
            span, edited.value_start, edited.value_end
        ):
            patch.write(memory.to_bytes(span, edited.value_start - 1, edited.value_end + 1), True)
            return False
        value = self._new_value()
        mark = chr(quote) if quote else '"' if _NEEDS_QUOTES.search(value) else ""
        value = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        value = value.replace("\r", "&#13;")
        if self._is_xml:
            value = value.replace("\n", "&#10;").replace("\t", "&#9;")
        if mark:
            value = value.replace(mark, "&quot;" if mark == '"' else "&#39;")
        patch.write(f"{mark}{value}{mark}".encode(), True)
        return not mark


def _is_plain_ascii(data: Bytes, start: int, end: int) -> bool:
    return memory.find_encoded_or_high(data, start, end) == end and _is_plain(data, start, end)


def _is_plain(data: Bytes, start: int, end: int) -> bool:
    at = start
    while at < end and data[at] >= ord(" ") and data[at] not in b"<>&":
        at += 1
    return at == end


def attributes_in(tag: bytes, form: int) -> dict[str, str]:
    data = memory.pointer(tag)
    return attributes.read_attributes(
        data, attributes.find_name_end(data, 1, len(tag)), len(tag) - 1, form
    )
