"""Applies the filters of one `find_all` call to records, in two steps.

`may_match` runs no user code, so it is safe to call during a walk. It rejects most records by
comparing bytes. After the walk, `matches` runs the user's functions, which may edit the tree.
"""

from collections.abc import Mapping
from typing import Any

from streamx.core.base import buffer, memory
from streamx.core.base.memory import Bytes
from streamx.core.nodes.filters import Filter
from streamx.core.records import content, flags, kinds
from streamx.core.records.arena import Arena, View
from streamx.core.syntax import attributes, forms, names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

# The attributes that hold a list of words, and on which elements. None means on all.
_WORD_LISTS = {
    "class": None,
    "accesskey": None,
    "dropzone": None,
    "rel": ("a", "link", "area"),
    "rev": ("a", "link"),
    "headers": ("td", "th"),
    "accept-charset": ("form",),
    "archive": ("object",),
    "sizes": ("icon",),
    "sandbox": ("iframe",),
    "for": ("output",),
}


class NameTest(Filter):
    def prepare(self) -> None:
        self._known = bytes([names.IDS.get(name, 0) for name in self.strings])
        self._endings = [buffer.encode(names.ascii_lower(name)) for name in self.strings]
        self._reads_bytes = _can_read_bytes(self)

    def passes(self, arena: Arena, node: int) -> bool:
        """Test the name against every member of the filter that is not a function."""
        if self.accepts_present:
            return True
        if arena.nodes[node].kind == kinds.DOCUMENT:
            return self.accepts_text("[document]") or "#document" in self.strings
        if self._reads_bytes:
            known = arena.nodes[node].name
            is_parsed = arena.nodes[node].form == forms.ATTRIBUTE
            if is_parsed and known not in (tags.UNKNOWN, tags.FOREIGNOBJECT):
                wanted = memory.pointer(self._known)
                for at in range(len(self._known)):  # noqa: SIM110
                    if wanted[at] == known:
                        return True
                return False
            if known != tags.FOREIGNOBJECT and not self._has_ending(arena, node):
                return False
        name = content.name_of(arena, node)
        if arena.nodes[node].flags & flags.XML and self.accepts_text(name.rpartition(":")[2]):
            return True
        return self.accepts_text(name)

    def _has_ending(self, arena: Arena, node: int) -> bool:
        data = arena.bytes_of(node)
        start = content.name_start(arena, node)
        end = content.attributes_start(arena, node)
        for ending in self._endings:
            at = end - len(ending)
            if at >= start and attributes.starts_with(data, at, end, ending, True):
                return True
        return False


class AttributeTest(Filter):
    def prepare(self, name: str) -> None:
        self._name = name
        self._scanner = AttributeScanner()
        self._key = name.encode() if name.isascii() else None
        self._folded_key = buffer.encode(names.ascii_lower(name))
        self._words = [buffer.encode((value.split() or [""])[0]) for value in self.strings]
        self._reads_bytes = _can_read_bytes(self) and b"" not in self._words

    def passes(self, arena: Arena, node: int) -> bool:
        """Test the attribute. The record is not read again once a user's function has run."""
        if arena.nodes[node].kind != kinds.ELEMENT:
            return self.accepts(None)
        if self._key is not None:
            scanner = self._scanner
            data = arena.bytes_of(node)
            form = arena.nodes[node].form
            is_parsed = form == forms.ATTRIBUTE
            start = content.attributes_start(arena, node)
            key = self._folded_key if is_parsed else self._key
            if not scanner.find(data, start, arena.end_of(node), key, is_parsed):
                return self.accepts(None)
            is_respelt = is_parsed and (
                arena.nodes[node].flags & flags.FOREIGN != 0 or key != self._key
            )
            if not is_respelt and self.accepts_present:
                return True
            if not (is_respelt and self.accepts_absent) and self._lacks_words(data, form):
                return False
            if not is_respelt:
                return self._accepts_value(arena, node, scanner.value(data, form))
        value = content.attribute_of(arena, node, self._name)
        return self.accepts(None) if value is None else self._accepts_value(arena, node, value)

    def _lacks_words(self, data: Bytes, form: int) -> bool:
        """Whether the raw bytes of the attribute's value already rule out a match."""
        if not self._reads_bytes:
            return False
        start = self._scanner.value_start
        end = self._scanner.value_end
        for word in self._words:
            if _has_word(data, start, end, word):
                return False
        return text.is_plain(data, start, end, form)

    def _accepts_value(self, arena: Arena, node: int, value: str) -> bool:
        if self._name not in _WORD_LISTS or arena.nodes[node].flags & flags.XML:
            return self.accepts(value)
        elements = _WORD_LISTS[self._name]
        if elements is not None and content.name_of(arena, node) not in elements:
            return self.accepts(value)
        words = value.split()
        for word in words:
            if self.accepts(word):
                return True
        return len(words) != 1 and self.accepts(" ".join(words))


def _can_read_bytes(test: Filter) -> bool:
    """Whether raw bytes can be compared. Not for U+FFFD, which invalid bytes also decode to."""
    return test.is_only_strings() and "\ufffd" not in "".join(test.strings)


def _has_word(data: Bytes, start: int, end: int, word: bytes) -> bool:
    """Whether `word` stands between bytes that may be white space."""
    first = memory.pointer(word)[0]
    for at in range(start, end - len(word) + 1):
        after = at + len(word)
        if (
            data[at] == first
            and (at == start or not 0x20 < data[at - 1] < 0x80)
            and (after == end or not 0x20 < data[after] < 0x80)
            and attributes.starts_with(data, at, end, word, False)
        ):
            return True
    return False


class FilterSet:
    def __init__(self, name: Any, attrs: Any, string: Any, keywords: dict[str, Any]) -> None:
        if string is None:
            string = keywords.pop("text", None)
        self._name: NameTest | None = None
        self._attributes: list[AttributeTest] = []
        self._string: Filter | None = None
        self._previous = self._chain_end = 0
        self.last_string: str | None = None
        self.runs_user_code = False
        if name is not None:
            self._name = NameTest()
            self._name.add(name, True)
            self._name.prepare()
            self.runs_user_code |= self._name.runs_user_code
        if attrs is not None or keywords:
            self._add_attributes(attrs, keywords)
        if string is not None:
            self._string = Filter()
            self._string.add(string, True)
            self.runs_user_code |= self._string.runs_user_code
        self._finds_strings = string is not None and name is None and not self._attributes

    def _add_attributes(self, attrs: Any, keywords: dict[str, Any]) -> None:
        pairs = [("class" if key == "class_" else key, keywords[key]) for key in keywords]
        if attrs is not None:
            pairs += attrs.items() if isinstance(attrs, Mapping) else [("class", attrs)]
        tests: dict[str, AttributeTest] = {}
        for name, member in pairs:
            test = tests.setdefault(name, AttributeTest())
            test.add(False if member is None else member, True)
        for name, test in tests.items():
            if not isinstance(name, str):
                raise TypeError(f"an attribute's name must be a str, not {type(name).__name__}")
            test.prepare(str(name))
            self._attributes.append(test)
            self.runs_user_code |= test.runs_user_code

    def start_walk(self) -> None:
        self._previous = 0

    def may_match(self, arena: Arena, node: int) -> bool:
        """Call this on every node of a walk, in order."""
        if not self._previous or arena.nodes[self._previous].first != node:
            self._chain_end = 0
        self._previous = node if node != self._chain_end else 0
        is_parent = arena.nodes[node].kind in (kinds.ELEMENT, kinds.DOCUMENT)
        if is_parent == self._finds_strings:
            return False
        name = self._name
        if name is not None and not name.runs_user_code and not name.passes(arena, node):
            return False
        for test in self._attributes:
            if not test.runs_user_code and not test.passes(arena, node):
                return False
        if self._string is None:
            return True
        # Nested elements that each have one child share one string, so it is looked up once.
        leaf = self._chain_end or _only_descendant(arena, node)
        self._chain_end = leaf if leaf != node else 0
        string = _string_of(arena, leaf)
        self.last_string = string
        return string is not None and (self._string.runs_user_code or self._string.accepts(string))

    def matches(self, view: View, string: str | None) -> bool:
        """Finish testing a node that passed `may_match`. `string` is that call's `last_string`."""
        name = self._name
        if (
            name is not None
            and name.runs_user_code
            and not (name.passes(view._arena, view._index) or name.accepts_argument(view))
        ):
            return False
        for test in self._attributes:
            if test.runs_user_code and not test.passes(view._arena, view._index):
                return False
        return self._string is None or self._string.accepts(string)


def _only_descendant(arena: Arena, node: int) -> int:
    while arena.nodes[node].first and not arena.nodes[arena.nodes[node].first].next:
        node = arena.nodes[node].first
    return node


def _string_of(arena: Arena, node: int) -> str | None:
    kind = arena.nodes[node].kind
    if kind in (kinds.ELEMENT, kinds.DOCUMENT):
        return None
    if kind != kinds.DOCTYPE:
        return content.data_of(arena, node)
    name, public_id, system_id = content.doctype_of(arena, node)
    keyword = f' PUBLIC "{public_id}"' if public_id else " SYSTEM" if system_id else ""
    return name + keyword + (f' "{system_id}"' if system_id else "")
