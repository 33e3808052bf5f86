"""An index of selectors, so that an element is tested only against those that could match.

A few selectors are filed under their element's name. Where many share a name, each is filed under
a hash of an attribute that it needs, or else under the test on ancestors that it needs.
"""

from __future__ import annotations

from collections.abc import Sequence

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.selectors import ops, simple
from streamx.core.selectors.model import Test
from streamx.core.syntax import tags

_FEW = 4
_USUAL_WORDS = (b"href", b"src")  # Nearly every `a` or `img` has its own, so a search is wasted.
_FILTER_BITS = 0x3FFF
_IS_FILED = 1
_HAS_VALUES = 2
NAME_SEED = 1
ATTRIBUTE_SEED = 2


class Subject:
    """A test to run on elements: a whole key, or a part that a key's `relation` needs later."""

    def __init__(self, test: Test, key: int, relation: Test | None) -> None:
        self.test = test
        self.key = key
        self.relation = relation
        self.passed = () if relation is None else (relation,)
        self.parts = self.test.parts if self.test.op == ops.ALL else (test,)
        is_named = self.parts and self.parts[0].op == ops.NAME
        self.name: Test | None = self.parts[0] if is_named else None

    def word(self) -> bytes:
        """Return printable ASCII, in lower case, that a tag must have to pass. It may be none."""
        longest = b""
        for part in self.parts:
            for word in (part.lower_value, part.lower_name) if part.op == ops.ATTRIBUTE else ():
                if word and word.isascii() and word.decode().isprintable():
                    longest = max(longest, word, key=len)
                    break
        return b"" if self.name is not None and longest in _USUAL_WORDS else longest


class Index:
    """Never changes once built. A key is the position of its selector in `selectors`."""

    def __init__(self, selectors: Sequence[Test]) -> None:
        self.subjects: list[Subject] = []
        self.reads = 0
        self.counts_types = False
        self.set_of: dict[Test, frozenset[Test]] = {}  # For each relation, the set of it alone.
        seen: set[Test] = set()
        for key, selector in enumerate(selectors):
            self._add(selector, key, None)
            self._add_relations(selector, key, seen)
            self.reads |= selector.reads

        self.by_tag: list[list[Subject] | None] = [None] * tags.COUNT
        self.for_all: list[Subject] = []
        self.by_hash: dict[int, list[Subject]] = {}
        self.by_relation: dict[Test, list[Subject]] = {}
        self.hashes_names = self.hashes_attributes = False
        self._filter_block = None
        self._file_all()
        # For a name that alone decides what matches, its only key plus one.
        self._key_block = memory.new_block()
        self.key_of_name = memory.resize_ints(self._key_block, tags.COUNT)
        if not (self.reads or self.for_all or self.hashes_attributes):
            self._note_plain_names()

    def _note_plain_names(self) -> None:
        for name in range(tags.COUNT):
            subjects = self.by_tag[name]
            if subjects is not None and len(subjects) == 1:
                subject: Subject = subjects[0]
                self.key_of_name[name] = subject.key + 1 if subject.test.op == ops.NAME else 0

    def _file_all(self) -> None:
        groups: dict[bytes, list[Subject]] = {}
        for subject in self.subjects:
            name = b"" if subject.name is None else subject.name.lower_name
            groups.setdefault(name, []).append(subject)
        for group in groups.values():
            for subject in group:
                if len(group) <= (_FEW if subject.name else 2) or not self._file_by_need(subject):
                    self._file_by_name(subject)

    def _add(self, test: Test, key: int, relation: Test | None) -> None:
        if test.op == ops.ANY:
            for part in test.parts:
                self._add(part, key, relation)
        else:
            self.subjects.append(Subject(test, key, relation))

    def _add_relations(self, test: Test, key: int, seen: set[Test]) -> None:
        if not test.reads & (ops.READS_ABOVE | ops.READS_EARLIER) or test in seen:
            return
        seen.add(test)
        if ops.PARENT <= test.op <= ops.BEFORE and test.inner is not None:
            self._add(test.inner, key, test)
            self.set_of[test] = frozenset((test,))
        self.counts_types |= test.op == ops.BEFORE and test.of_type
        for part in test.children():
            self._add_relations(part, key, seen)

    def _file_by_name(self, subject: Subject) -> None:
        name = subject.name
        if name is None:
            self.for_all.append(subject)
            return
        if name.tag:
            self.by_tag[name.tag] = [*(self.by_tag[name.tag] or ()), subject]
        data = memory.pointer(name.name)
        start = simple.local_start(data, 0, len(name.name))
        self.hashes_names = True
        self._file_by_hash(mix(NAME_SEED, data, start, len(name.name)), subject)

    def _file_by_need(self, subject: Subject) -> bool:
        attribute = relation = None
        for part in subject.parts:
            if part.op == ops.ATTRIBUTE and not (part.any_prefix or part.is_awaited):
                if attribute is None or _is_exact(part):
                    attribute = part
            elif part.op in (ops.PARENT, ops.ANCESTOR):
                relation = part
        if attribute is not None and (relation is None or _is_exact(attribute)):
            code = mix(ATTRIBUTE_SEED, memory.pointer(attribute.name), 0, len(attribute.name))
            if _is_exact(attribute):
                self._mark(code, _HAS_VALUES)
                value = memory.pointer(attribute.value)
                code = mix(code, value, 0, simple.word_end(value, 0, len(attribute.value)))
            self.hashes_attributes = True
            self._file_by_hash(code, subject)
        elif relation is not None:
            self.by_relation.setdefault(relation, []).append(subject)
        return attribute is not None or relation is not None

    def _file_by_hash(self, code: int, subject: Subject) -> None:
        self.by_hash.setdefault(code, []).append(subject)
        if self.hashes_attributes:
            self._mark(code, _IS_FILED)

    def _mark(self, code: int, bit: int) -> None:
        if self._filter_block is None:
            self._filter_block = memory.new_block()
            self._filter = memory.resize_ints(self._filter_block, _FILTER_BITS + 1)
            for earlier in self.by_hash:
                self._filter[earlier & _FILTER_BITS] = _IS_FILED
        self._filter[code & _FILTER_BITS] |= bit

    def filed_under(self, code: int) -> list[Subject] | None:
        if self._filter_block is not None and not self._filter[code & _FILTER_BITS] & _IS_FILED:
            return None
        return self.by_hash.get(code)

    def may_have_values(self, code: int) -> bool:
        """Whether a selector may be filed under a value of the attribute with this hash."""
        return self._filter[code & _FILTER_BITS] & _HAS_VALUES != 0


def _is_exact(attribute: Test) -> bool:
    """Whether a value that passes has the test's first word among its words."""
    return attribute.comparison in (ops.EQUALS, ops.HAS_WORD) and attribute.value[:1].strip() != b""


def mix(seed: int, data: Bytes, start: int, end: int) -> int:
    """Hash a span, ignoring case."""
    code = seed * 127 + 1
    for at in range(start, end):
        code = (code * 1_000_003 + (data[at] | 0x20)) & 0x3FFFFFFF
    return (code ^ code >> 15) & 0x3FFFFFFF
