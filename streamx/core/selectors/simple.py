"""The tests that read only an element's own start tag. They work on its bytes."""

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.selectors import ops
from streamx.core.selectors.model import Test
from streamx.core.syntax import attributes, forms, names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

_WELL_KNOWN_PREFIXES = dict(zip((b"html", b"svg", b"math"), names.NAMESPACES, strict=True))


class TagReader:
    """After `read_value`, the attribute's text is `data[start:end]`."""

    def set_up(self, arena: Arena) -> None:
        self._arena = arena
        self.scanner = AttributeScanner.__new__(AttributeScanner)
        self._scratch: Buffer | None = None
        self.data = memory.pointer(b"")
        self.start = self.end = 0

    def has_name(self, test: Test, node: int) -> bool:
        nodes = self._arena.nodes
        if nodes[node].name != tags.UNKNOWN:
            return nodes[node].name == test.tag
        data = self._arena.bytes_of(node)
        start = content.name_start(self._arena, node)
        if nodes[node].form == forms.PLAIN_XML_TAG:
            end = start + len(test.name)
            size = nodes[node].length
            is_as_long = size == len(test.name) or (size > len(test.name) and data[end] <= ord(" "))
            return is_as_long and _equals(data, start, end, test.name, False)
        end = content.attributes_start(self._arena, node)
        if not nodes[node].flags & flags.XML:
            return _equals(data, start, end, test.lower_name, True)
        local = local_start(data, start, end) if end - start > len(test.name) else start
        return _equals(data, local, end, test.name, False)

    def has_namespace(self, test: Test, node: int) -> bool:
        """Match the prefix as written. `html`, `svg` and `math` also match by namespace."""
        namespace = content.namespace_of(self._arena, node)
        if not test.name:
            return not namespace
        if namespace == _WELL_KNOWN_PREFIXES.get(test.name):
            return True
        data = self._arena.bytes_of(node)
        start = content.name_start(self._arena, node)
        end = local_start(data, start, content.attributes_start(self._arena, node))
        if self._arena.nodes[node].flags & flags.XML:
            return _equals(data, start, end - 1, test.name, False)
        return _equals(data, start, end - 1, test.lower_name, True)

    def type_of(self, node: int) -> object:
        """Return something that is equal for elements of one name and namespace."""
        arena = self._arena
        if arena.nodes[node].name != tags.UNKNOWN:
            return arena.nodes[node].name * 8 + (arena.nodes[node].flags & flags.FOREIGN)
        name = content.name_of(arena, node)
        local = name.rpartition(":")[2] if arena.nodes[node].flags & flags.XML else name
        return content.namespace_of(arena, node), local

    def find_attribute(self, test: Test, node: int) -> bool:
        bits = self._arena.nodes[node].flags
        folds = not bits & flags.XML
        name = test.lower_name if folds else test.name
        if not (test.any_prefix and bits & flags.FOREIGN):
            letters = memory.pointer(name)
            return content.find_attribute(
                self._arena, node, self.scanner, letters, len(name), folds
            )
        data = self._arena.bytes_of(node)
        end = self._arena.end_of(node)
        self.scanner.position = content.attributes_start(self._arena, node)
        while self.scanner.next(data, end):
            local = local_start(data, self.scanner.name_start, self.scanner.name_end)
            if _equals(data, local, self.scanner.name_end, name, folds):
                return True
        return False

    def read_value(self, node: int) -> None:
        """Read the attribute that the scanner stopped at."""
        self.data = self._arena.bytes_of(node)
        self.start = self.scanner.value_start
        self.end = self.scanner.value_end
        form = self._arena.nodes[node].form
        if not text.is_plain(self.data, self.start, self.end, form):
            scratch = self._scratch = Buffer(self.end - self.start)
            text.write_text(scratch, self.data, self.start, self.end, form)
            self.data = scratch.data
            self.start = 0
            self.end = scratch.size

    def value_passes(self, test: Test, node: int) -> bool:
        """Compare the attribute that `find_attribute` found."""
        comparison = test.comparison
        if comparison == ops.EXISTS:
            return True
        self.read_value(node)
        data = self.data
        start = self.start
        end = self.end
        folds = self._ignores_case(test, node)
        value = test.lower_value if folds else test.value
        size = len(value)
        if comparison == ops.EQUALS:
            return _equals(data, start, end, value, folds)
        if comparison == ops.DASH_PREFIX:
            ends_there = start + size == end or (
                start + size < end and data[start + size] == ord("-")
            )
            return ends_there and attributes.starts_with(data, start, end, value, folds)
        if size == 0 or size > end - start:
            return False
        if comparison == ops.PREFIX:
            return attributes.starts_with(data, start, end, value, folds)
        if comparison == ops.SUFFIX:
            return attributes.starts_with(data, end - size, end, value, folds)
        while start + size <= end:
            if comparison == ops.HAS_WORD:
                after = word_end(data, start, end)
                if _equals(data, start, after, value, folds):
                    return True
                start = after
            else:
                first = memory.pointer(value)[0]
                if first < 0x80:
                    other = first ^ 0x20 if folds and ord("a") <= first <= ord("z") else first
                    start = memory.find_either(data, first, other, start, end)
                if attributes.starts_with(data, start, end, value, folds):
                    return True
            start += 1
        return False

    def _ignores_case(self, test: Test, node: int) -> bool:
        if test.folding == ops.IN_QUIRKS:
            return self._arena.info.quirks
        if test.folding == ops.IN_HTML:
            return not self._arena.nodes[node].flags & flags.FOREIGN
        return test.folding == ops.ALWAYS


def _equals(data: Bytes, start: int, end: int, word: bytes, folds: bool) -> bool:
    return end - start == len(word) and attributes.starts_with(data, start, end, word, folds)


def local_start(data: Bytes, start: int, end: int) -> int:
    """Return where a name starts without its prefix."""
    while end > start and data[end - 1] != ord(":"):
        end -= 1
    return end


def word_end(data: Bytes, at: int, end: int) -> int:
    while at < end and data[at] not in b" \n\t\r\f":
        at += 1
    return at
