"""Matching a set of selectors against the elements of a stream, in document order."""

from typing import Any

from streamx.core.records import content, sizes
from streamx.core.records.arena import NO_ARENA, Arena
from streamx.core.selectors import index as indexes
from streamx.core.selectors import ops, simple
from streamx.core.selectors.index import Index, Subject
from streamx.core.selectors.matcher import Matcher
from streamx.core.selectors.model import Test
from streamx.core.selectors.scope import Scope
from streamx.core.syntax import tags

_NO_ARENA = NO_ARENA
_EMPTY: list[Any] = []  # Replaced before anything is added.

_COUNTER_BYTES = 256  # Of a type's entry in a scope, without its name.


class Tracker:
    """After a `match`, `keys` and `passed` hold the keys and the relations that it passed."""

    def __init__(self) -> None:
        self.matcher = Matcher.__new__(Matcher)
        self.matcher.set_up(_NO_ARENA, 0)

    def set_up(self, arena: Arena, index: Index) -> None:
        self._arena = arena
        self._index = index
        self.matcher.restart(arena, 0)
        self.keeps_scopes = self._index.reads & (ops.READS_ABOVE | ops.READS_EARLIER) != 0
        self.is_idle = not self._index.subjects
        self.reads_neighbours = self._index.reads & ~ops.READS_ABOVE != 0
        self.counter_bytes = 0  # The part of the arena's `held` that counts types.
        self.key_count = 0
        self.first_key = self.second_key = 0  # Few elements match more, and so need a list.
        self._other_keys: list[int] = _EMPTY
        self.passed: tuple[Test, ...] | None = None
        self.undecided: Subject | None = None
        self._active_for: frozenset[Test] | None = None
        self._active: list[Subject] = _EMPTY

    def let_go(self) -> None:
        self._arena = self.matcher._arena = self.matcher.tag._arena = _NO_ARENA
        self.matcher.tag._scratch = None
        self.matcher.memo.clear()

    def match(self, node: int, scope: Scope) -> bool:
        """Match the next child of `scope`. Return False if that must wait for more input."""
        name = self._arena.nodes[node].name
        if self._index.key_of_name[name]:
            self.key_count = 1
            self.first_key = self._index.key_of_name[name] - 1
            return True
        if self.matcher.scope is not scope:
            self.matcher.scope = scope
        self.matcher.upcoming = node
        self.matcher.read_siblings = False
        if self.undecided is not None or self.passed is not None:
            self.undecided = self.passed = None
        scope.node = self._arena.nodes[node].parent
        self.key_count = 0
        if name != tags.UNKNOWN:
            self._try(self._index.by_tag[name], node)
        elif self._index.hashes_names:
            self._try(self._index.filed_under(self._name_hash(node)), node)
        if self._index.for_all:
            self._try(self._index.for_all, node)
        if self._index.hashes_attributes and self._arena.nodes[node].length:
            self._try_by_attributes(node)
        if self._index.by_relation and scope.holding:
            self._try(self._active_under(scope.holding), node)
        if self.undecided is not None:
            return False
        self.matcher.serial += 1
        return True

    def _try(self, subjects: list[Subject] | None, node: int) -> None:
        for subject in subjects or _EMPTY:
            if subject.relation is None and self._has_key(subject.key):
                continue
            answer = self.matcher.test(subject.test, node)
            if answer == ops.UNDECIDED:
                self.undecided = subject
            elif answer == ops.NO:
                continue
            elif subject.relation is None:
                self._add_key(subject.key)
            elif self.passed is None:
                self.passed = subject.passed
            elif subject.relation not in self.passed:
                self.passed += subject.passed

    def _has_key(self, key: int) -> bool:
        return (
            (self.key_count > 0 and key == self.first_key)
            or (self.key_count > 1 and key == self.second_key)
            or (self.key_count > 2 and key in self._other_keys)
        )

    def _add_key(self, key: int) -> None:
        if self.key_count == 0:
            self.first_key = key
        elif self.key_count == 1:
            self.second_key = key
        elif self.key_count == 2:
            self._other_keys = [key]
        else:
            self._other_keys.append(key)
        self.key_count += 1

    def keys(self) -> tuple[int, ...]:
        others = self._other_keys if self.key_count > 2 else []
        return tuple(sorted([self.first_key, self.second_key, *others][: self.key_count]))

    def _name_hash(self, node: int) -> int:
        arena = self._arena
        data = arena.bytes_of(node)
        end = content.attributes_start(arena, node)
        start = simple.local_start(data, content.name_start(arena, node), end)
        return indexes.mix(indexes.NAME_SEED, data, start, end)

    def _try_by_attributes(self, node: int) -> None:
        arena = self._arena
        tag = self.matcher.tag
        scanner = tag.scanner
        found: list[list[Subject]] | None = None
        scanner.position = content.attributes_start(arena, node)
        while scanner.next(arena.bytes_of(node), arena.end_of(node)):
            data = arena.bytes_of(node)
            code = indexes.mix(indexes.ATTRIBUTE_SEED, data, scanner.name_start, scanner.name_end)
            found = _with(found, self._index.filed_under(code))
            if not self._index.may_have_values(code):
                continue
            tag.read_value(node)
            start = tag.start
            while start < tag.end:
                end = simple.word_end(tag.data, start, tag.end)
                if end > start:
                    word = indexes.mix(code, tag.data, start, end)
                    found = _with(found, self._index.filed_under(word))
                start = end + 1
        if found is not None:
            for subjects in found:
                self._try(subjects, node)

    def _active_under(self, holding: frozenset[Test]) -> list[Subject]:
        if holding is not self._active_for:
            self._active_for = holding
            self._active = []
            for relation in holding:
                self._active.extend(self._index.by_relation.get(relation, ()))
        return self._active

    def can_share(self, outer: Scope, was_matched: bool) -> bool:
        """Whether the element's children pass the same tests on ancestors as it does."""
        return outer.holding is outer.lasting and (self.passed is None or not was_matched)

    def enter(self, node: int, outer: Scope, was_matched: bool, scope: Scope) -> None:
        """Make `scope` that inside the element just matched, or one that its name ruled out."""
        if not was_matched:
            self.passed = None
            self.matcher.serial += 1
        scope.reset(node, self.matcher.serial, outer.lasting, self.passed)
        scope.read_siblings = self.matcher.read_siblings
        if self._index.counts_types:
            scope.type = self.matcher.tag.type_of(node)
        if self.passed is not None:
            self._add_relations(scope, self.passed)

    def _add_relations(self, scope: Scope, passed: tuple[Test, ...]) -> None:
        """Tell the scope inside an element of the relations that the element passed."""
        for relation in passed:
            if relation.op not in (ops.PARENT, ops.ANCESTOR, ops.NEAREST):
                continue
            if relation.op == ops.NEAREST and not self.matcher.test(relation.parts[0], scope.node):
                scope.lasting -= {relation}
                scope.holding -= {relation}
            elif not (scope.holding and relation in scope.holding):
                is_shared = scope.holding is scope.lasting
                alone = self._index.set_of[relation]
                scope.holding = scope.holding | alone if scope.holding else alone
                if relation.op != ops.PARENT:
                    scope.lasting = scope.holding if is_shared else scope.lasting | alone

    def leave(self, scope: Scope, outer: Scope) -> None:
        """Count an element among the earlier siblings. Until now, a repair could precede it."""
        if not self._index.reads & ops.READS_EARLIER:
            return
        outer.index += 1
        outer.previous = scope.passed
        if scope.counter_bytes:
            self._hold(scope, -scope.counter_bytes)
        if scope.type is not None:
            is_new = outer.counts is None or scope.type not in outer.counts
            if is_new and isinstance(scope.type, tuple):  # The input can make up any number.
                self._hold(outer, _COUNTER_BYTES + sum(map(len, scope.type)))
            _add_one(outer, scope.type)
        if scope.passed is not None:
            for relation in scope.passed:
                if relation.op == ops.BEFORE:
                    _add_one(outer, relation)

    def _hold(self, scope: Scope, size: int) -> None:
        scope.counter_bytes += size
        self.counter_bytes += size
        self._arena.held += size

    def forget(self, node: int) -> None:
        """The node's index is about to mean another node."""
        self.matcher.memo.forget(node)
        if self.matcher.touched:
            self.matcher.touched.pop(node, None)

    def held(self) -> int:
        """Return the bytes of the answers that the matcher remembers."""
        return len(self.matcher.memo) * sizes.MEMO

    # For repairs to the part of the tree that has been matched.

    def has_looked_at(self, node: int) -> bool:
        """Whether a selector that looks ahead has met this open element."""
        return node in self.matcher.touched

    def answered_from(self, node: int) -> bool:
        """Whether an answer already given looked ahead at this open element."""
        first: int = self.matcher.touched.get(node, self.matcher.serial)
        return first != self.matcher.serial

    def forget_walks(self) -> bool:
        """Forget the remembered answers and unfinished walks. Return whether there were any."""
        had_any = bool(self.matcher.memo)
        self.matcher.memo.clear()
        return had_any

    def forget_everything(self) -> None:
        self.forget_walks()
        self.matcher.touched.clear()

    def allows_insertion_before(self, table: int, is_element: bool) -> bool:
        """Prepare for a node in front of an open table. Return False if it overturns an answer."""
        reads = self._index.reads
        if not self.has_looked_at(table) or not (is_element or reads & ops.READS_TEXT):
            return True
        self.matcher.repairs += 1
        if not (is_element and reads & ops.FRAGILE):
            return True
        self.forget_walks()
        return not self.answered_from(table)

    def passes(self, test: object, node: int) -> bool:
        return isinstance(test, Test) and self.matcher.test(test, node) == ops.YES

    def passed_as_before(self, scope: Scope) -> bool:
        """Whether an element, just matched again, passed the relations that it did at first."""
        return set(self.passed or ()) == set(scope.passed or ())

    def hand_down(self, old: Scope, new: Scope) -> bool:
        """The children of `old` now stand in `new`. Return False if that changes an answer."""
        changed = (new.holding ^ old.holding) | (new.lasting ^ old.lasting)
        if self._was_relied_on(changed, old.serial):
            return False
        new.take_children_of(old)
        return True

    def update_open_element(self, scope: Scope, inner: list[Scope]) -> bool:
        """Apply the relations that an open element, just matched again, passes now.

        `inner` has the scopes of its open descendants. Return False if that changes an answer.
        """
        before = frozenset(scope.passed or ())
        after = frozenset(self.passed or ())
        has_matched_inside = self.matcher.serial > scope.serial + 1
        if before - after or (
            has_matched_inside and self._was_relied_on(after - before, scope.serial)
        ):
            return False
        scope.passed = self.passed
        self._add_relations(scope, self.passed or ())
        for descendant in inner if after != before else ():
            descendant.lasting |= scope.lasting
            descendant.holding |= scope.lasting
        return True

    def _was_relied_on(self, relations: frozenset[Test], since: int) -> bool:
        """Whether any element since the serial `since` may owe its answer to one of these."""
        for relation in relations:
            if self.matcher.asked.get(relation, -1) >= since or relation in self._index.by_relation:
                return True
        return False


def _with(
    found: list[list[Subject]] | None, subjects: list[Subject] | None
) -> list[list[Subject]] | None:
    if subjects is None:
        return found
    if found is None:
        return [subjects]
    if subjects not in found:
        found.append(subjects)
    return found


def _add_one(scope: Scope, key: object) -> None:
    if scope.counts is None:
        scope.counts = {}
    scope.counts[key] = scope.counts.get(key, 0) + 1
