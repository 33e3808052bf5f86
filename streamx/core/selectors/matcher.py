"""Evaluates the tests of compiled selectors, on streams and on trees alike.

A test may walk from the element to its ancestors, siblings or descendants. On a stream, a backward
walk ends at `scope`, which summarises the nodes already passed. A forward walk that reaches the end
of the input so far returns `UNDECIDED`, and later resumes from there. The results of long walks are
cached in `memo`, so that deep and wide pages take linear time.
"""

from streamx.core.records import content, flags, kinds, late_tags, lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors import deep_text, memo, ops
from streamx.core.selectors.memo import Memo
from streamx.core.selectors.model import Test
from streamx.core.selectors.scope import Scope
from streamx.core.selectors.simple import TagReader
from streamx.core.syntax import tags

_LONG = 12  # A walk of fewer steps is cheaper to repeat than to cache.
_SPACING = 8  # One sibling in this many has its count cached.
_LONG_CLIMB = 40  # As `_LONG`, for a walk over ancestors, which are quicker to test.
_LONG_TAG = 1024  # A start tag of fewer bytes is cheaper to test again than to cache.
# Returned in place of a sibling that is yet to come, or that the stream has passed.
_UNKNOWN = -1
_PASSED = -2


class Matcher:
    def set_up(self, arena: Arena, origin: int) -> None:
        self.tag = TagReader.__new__(TagReader)
        self.tag.set_up(arena)
        self.memo = Memo.__new__(Memo)
        # Only on a stream.
        self.asked: dict[Test, int] = {}  # The `serial` when each ancestor test last read a scope.
        self.touched: dict[int, int] = {}  # The `serial` when a walk first met each open element.
        self.restart(arena, origin)

    def restart(self, arena: Arena, origin: int) -> None:
        self._arena = self.tag._arena = arena
        self._origin = origin  # What `:scope` means; 0 for the root.
        self._steps = 0
        self.memo.clear()
        self._type_steps = 0  # Steps of long `-of-type` walks since `_count_all_types` last ran.
        self._count_all_after = 4 * _LONG

        # Only on a stream.
        self.scope: Scope | None = None
        self.upcoming = 0  # The first child of `scope.node` that was not passed.
        self.awaits_attributes = self.read_siblings = False
        self.serial = self.repairs = 0
        if self.asked or self.touched:
            self.asked.clear()
            self.touched.clear()

    def test(self, test: Test, node: int) -> int:
        # Most tests end at the name. This part is small enough to be inlined.
        name = self._arena.nodes[node].name
        if test.tag and name != tags.UNKNOWN:
            if test.tag != name:
                return ops.NO
            if test.op == ops.NAME:
                return ops.YES
        return self._test_in_full(test, node)

    def _test_in_full(self, test: Test, node: int) -> int:
        op = test.op
        if op == ops.NAME:
            return ops.YES if self.tag.has_name(test, node) else ops.NO
        if op in (ops.ALL, ops.ANY):
            return self._combine(test, node, ops.NO if op == ops.ALL else ops.YES)
        if op == ops.ATTRIBUTE:
            return self._attribute(test, node)
        if op == ops.NOT:
            answer = self._inner(test, node)
            return answer if answer == ops.UNDECIDED else ops.YES - answer
        if op in (ops.PARENT, ops.ANCESTOR, ops.NEAREST):
            return self._above(test, node)
        if op in (ops.PREVIOUS, ops.NEXT):
            return self._beside(test, node)
        if op in (ops.BEFORE, ops.AFTER):
            return self._position(test, node)
        if op in (ops.CHILD, ops.DESCENDANT):
            return self._inside(test, node)
        if op == ops.CONTAINS:
            return self._contains(test, node)
        if op == ops.NAMESPACE:
            return ops.YES if self.tag.has_namespace(test, node) else ops.NO
        if op == ops.SCOPE and self._origin:
            return ops.YES if node == self._origin else ops.NO
        return ops.YES if self._is_root(node) else ops.NO

    def _inner(self, test: Test, node: int) -> int:
        return ops.NO if test.inner is None else self.test(test.inner, node)

    def _combine(self, test: Test, node: int, decisive: int) -> int:
        answer = ops.YES - decisive
        for part in test.parts:
            result = self.test(part, node)
            if result == decisive:
                return decisive
            if result == ops.UNDECIDED:
                answer = result
        return answer

    def _attribute(self, test: Test, node: int) -> int:
        if self._arena.nodes[node].length and self.tag.find_attribute(test, node):
            return ops.YES if self.tag.value_passes(test, node) else ops.NO
        if not late_tags.may_gain_attributes(self._arena, node):
            return ops.NO
        if test.is_awaited and self.awaits_attributes:
            return ops.UNDECIDED
        if self.scope is not None and node == self.upcoming:
            return ops.NO  # The cursor matches it again if it gains an attribute.
        has_gained = late_tags.complete_attributes(self._arena, node, test, 0)
        return self._attribute(test, node) if has_gained else ops.NO

    def _is_root(self, node: int) -> bool:
        arena = self._arena
        parent = self._parent(node)
        return arena.nodes[parent].kind == kinds.DOCUMENT and arena.info.context is None

    def _parent(self, node: int) -> int:
        if self.scope is not None:
            return self._arena.nodes[node].parent
        return lineage.reach_parent(self._arena, node)

    def _touch(self, node: int) -> None:
        if self._arena.nodes[node].flags & flags.OPEN and node not in self.touched:
            self.touched[node] = self.serial

    # Ancestors.

    def _above(self, test: Test, node: int) -> int:
        scope = self.scope
        steps = self._steps
        doubt = answer = ops.NO
        at = node
        while True:
            self._steps += 1
            parent = self._parent(at)
            if scope is not None and parent == scope.node:
                self.asked[test] = self.serial
                answer = ops.YES if scope.holding and test in scope.holding else ops.NO
                break
            if self._arena.nodes[parent].kind != kinds.ELEMENT:
                answer = ops.NO
                break
            answer = self._inner_for_children(test, parent)
            if answer == ops.YES and test.op == ops.NEAREST:
                answer = self.test(test.parts[0], parent)
                break
            if answer == ops.YES or test.op == ops.PARENT:
                break
            doubt |= answer
            # In a short walk, computing the answer again is quicker than looking it up.
            is_long = self._steps - steps > _LONG
            known = self.memo.answer(test, parent) if is_long else memo.NOT_CACHED
            if known != memo.NOT_CACHED:
                answer = known
                break
            at = parent
        if answer != ops.YES and (doubt or answer):
            return ops.UNDECIDED
        while self._steps - steps > _LONG_CLIMB and node != at:
            self.memo.set_answer(test, node, answer)
            node = self._arena.nodes[node].parent
        return answer

    def _inner_for_children(self, test: Test, parent: int) -> int:
        """Test a parent. Each of its children asks again, so a costly answer is cached."""
        known = self.memo.inner_answer(test, parent)
        if known != memo.NOT_CACHED:
            return known
        steps = self._steps
        answer = self._inner(test, parent)
        is_costly = (
            self._steps - steps > _LONG_CLIMB or self._arena.nodes[parent].length > _LONG_TAG
        )
        if is_costly and answer != ops.UNDECIDED:
            self.memo.set_inner_answer(test, parent, answer)
        return answer

    # Siblings.

    def _sibling(self, node: int, forwards: bool) -> int:
        """Return the next or previous element, 0, `_UNKNOWN` or `_PASSED`."""
        arena = self._arena
        self._steps += 1
        parent = arena.nodes[node].parent
        is_at_scope = self.scope is not None and parent == self.scope.node
        if arena.nodes[node].flags & flags.CUT or (
            arena.nodes[parent].flags & flags.PARTIAL and not is_at_scope
        ):
            return 0 if self._is_last(node, forwards) else _UNKNOWN
        if not forwards:
            while node != self.upcoming:
                node = arena.child_before(parent, node) if parent else 0
                if not node or arena.nodes[node].kind == kinds.ELEMENT:
                    return node
            self.read_siblings = True
            return _PASSED
        if self._is_last(node, True):
            return 0
        self._touch(node)
        node = arena.nodes[node].next
        while node and arena.nodes[node].kind != kinds.ELEMENT:
            node = arena.nodes[node].next
        if not node:
            return _UNKNOWN if arena.nodes[parent].flags & flags.OPEN else 0
        if arena.nodes[node].flags & flags.UNSETTLED:
            return _UNKNOWN
        self._touch(node)
        return node

    def _is_last(self, node: int, forwards: bool) -> bool:
        """No parser puts an element beside the root, or after the body."""
        arena = self._arena
        if self.scope is None and not arena.nodes[node].flags & flags.PARTIAL:
            return False
        is_body = forwards and content.is_html(arena, node, tags.BODY) and not arena.info.is_xml
        return self._is_root(node) or (is_body and self._is_root(self._parent(node)))

    def _beside(self, test: Test, node: int) -> int:
        sibling = self._sibling(node, test.op == ops.NEXT)
        if sibling == _PASSED and self.scope is not None:
            passed = self.scope.previous
            return ops.YES if passed is not None and test in passed else ops.NO
        if sibling == _UNKNOWN:
            return ops.UNDECIDED
        return self._inner(test, sibling) if sibling else ops.NO

    def _position(self, test: Test, node: int) -> int:
        count = self._count(test, node)
        if count == _UNKNOWN:
            return ops.UNDECIDED
        offset = count + 1 - test.b
        if test.a == 0:
            return ops.YES if offset == 0 else ops.NO
        return ops.YES if offset * test.a >= 0 and offset % test.a == 0 else ops.NO

    def _is_counted(self, test: Test, sibling: int, kind: object) -> int:
        if test.of_type:
            return ops.YES if self.tag.type_of(sibling) == kind else ops.NO
        return ops.YES if test.inner is None else self.test(test.inner, sibling)

    def _count(self, test: Test, node: int) -> int:
        """Count the siblings on one side, as far as it matters. It may be `_UNKNOWN`."""
        known = self.memo.answer(test, node)
        if known != memo.NOT_CACHED:
            return known
        forwards = test.op == ops.AFTER
        limit = test.limit
        if limit > _LONG and not (forwards and self.scope is not None):
            limit = 1 << 30  # An exact count serves the neighbours too.
        kind = self.tag.type_of(node) if test.of_type else None
        at, count, repairs, steps = node, 0, self.repairs, self._steps
        paused = self.memo.paused_count(test, node)
        if paused is not None:
            at, count, repairs, steps = paused.last, paused.count, paused.repairs, paused.steps
        resumed_at = self._steps
        while count < limit:
            sibling = self._sibling(at, forwards)
            if sibling == _PASSED:
                count += self._count_passed(test, kind)
            if sibling in (0, _PASSED):
                break
            hit = ops.UNDECIDED if sibling == _UNKNOWN else self._is_counted(test, sibling, kind)
            if hit == ops.UNDECIDED:
                if forwards:
                    self.memo.pause_count(test, node).set_up(at, count, repairs, steps)
                return _UNKNOWN
            count += hit
            at = sibling
            known = self.memo.answer(test, at) if hit or not test.of_type else memo.NOT_CACHED
            if known != memo.NOT_CACHED:
                count += known
                break
        if repairs != self.repairs and count < limit:
            self.memo.clear()  # A repair inserted siblings that the walk has missed.
            return self._count(test, node)
        if self._steps - steps > _LONG and repairs == self.repairs:
            self._cache_counts(test, node, at, count, limit if count >= limit else 0)
            if test.of_type:
                self._type_steps += self._steps - resumed_at
                if self._type_steps > self._count_all_after:
                    self._count_all_types(test, node, limit)
        return count

    def _count_passed(self, test: Test, kind: object) -> int:
        scope = self.scope
        if scope is None or (test.inner is None and not test.of_type):
            return 0 if scope is None else scope.index
        return 0 if scope.counts is None else scope.counts.get(kind if test.of_type else test, 0)

    def _cache_counts(self, test: Test, node: int, last: int, count: int, least: int) -> None:
        kind = self.tag.type_of(node) if test.of_type else None
        self.memo.set_answer(test, node, count)
        passed = 0
        while node != last:
            passed += 1
            node = self._sibling(node, test.op == ops.AFTER)
            hit = self._is_counted(test, node, kind) if node > 0 else ops.UNDECIDED
            count -= hit
            if hit == ops.UNDECIDED or count < least:
                return
            # Cache only some counts: an entry takes more memory than the sibling itself.
            if hit if test.of_type else passed % _SPACING == 0:
                self.memo.set_answer(test, node, count)

    def _count_all_types(self, test: Test, node: int, limit: int) -> None:
        """Count the siblings of every type at once: with many types, each would walk far."""
        arena = self._arena
        parent = arena.nodes[node].parent
        forwards = test.op == ops.AFTER
        most = 2 * self._type_steps  # So that it costs no more than the walks did.
        self._type_steps = 0
        if not forwards and arena.nodes[parent].flags & flags.PARTIAL:
            return
        siblings: list[int] = []
        at = node if forwards else arena.nodes[parent].first
        while at and not arena.nodes[at].flags & (flags.OPEN | flags.UNSETTLED):
            if len(siblings) == most:
                self._count_all_after = most
                break
            if arena.nodes[at].kind == kinds.ELEMENT:
                siblings.append(at)
            at = arena.nodes[at].next
        is_exact = not forwards or not (at or arena.nodes[parent].flags & flags.OPEN)
        if forwards:
            siblings.reverse()
        counts: dict[object, int] = {}
        for at in siblings:
            kind = self.tag.type_of(at)
            count = counts.get(kind, 0)
            counts[kind] = count + 1
            if is_exact or count >= limit:
                self.memo.set_answer(test, at, count)

    # Content.

    def _inside(self, test: Test, node: int) -> int:
        arena = self._arena
        known = self.memo.answer(test, node)
        if known != memo.NOT_CACHED:
            return known
        if content.is_html(arena, node, tags.TEMPLATE):
            return ops.NO
        if arena.nodes[node].flags & flags.PARTIAL:
            return ops.UNDECIDED
        self._touch(node)
        parent, done, depth, repairs = node, 0, 0, self.repairs
        paused = self.memo.paused_search(test, node)
        if paused is not None:
            parent, done, depth, repairs = paused.parent, paused.done, paused.depth, paused.repairs
        while True:
            self._steps += 1
            child = arena.nodes[done].next if done else arena.nodes[parent].first
            if child:
                answer = self._is_sought(test, child)
            else:
                answer = ops.UNDECIDED if arena.nodes[parent].flags & flags.OPEN else ops.NO
            if answer == ops.UNDECIDED:
                self.memo.pause_search(test, node).set_up(parent, done, depth, repairs)
                return answer
            if answer == ops.NO and child and self._has_inside(test, child):
                known = self.memo.answer(test, child)
                if known == memo.NOT_CACHED:
                    parent, done, depth = child, 0, depth + 1
                    continue
                answer = known
            if answer == ops.YES:
                for _ in range(depth - _LONG // 2):
                    self.memo.set_answer(test, parent, answer)
                    parent = arena.nodes[parent].parent
                return answer
            if child:
                done = child
            elif parent != node:
                if depth > _LONG // 2 and repairs == self.repairs:
                    self.memo.set_answer(test, parent, answer)
                parent, done, depth = arena.nodes[parent].parent, parent, depth - 1
            elif repairs == self.repairs:
                return answer
            else:
                self.memo.clear()  # A repair inserted nodes that the walk has missed.
                done, repairs = 0, self.repairs

    def _is_sought(self, test: Test, node: int) -> int:
        arena = self._arena
        kind = arena.nodes[node].kind
        if arena.nodes[node].flags & flags.UNSETTLED:
            return ops.UNDECIDED
        if kind == kinds.ELEMENT:
            self._touch(node)
            return self._inner(test, node)
        if test.text is None or kind not in (kinds.TEXT, kinds.CDATA):
            return ops.NO
        if arena.may_grow(node):
            return ops.UNDECIDED
        data = content.data_of(arena, node)
        return ops.YES if data and test.text in data else ops.NO

    def _has_inside(self, test: Test, node: int) -> bool:
        arena = self._arena
        may_have_children = arena.nodes[node].first or arena.nodes[node].flags & flags.OPEN
        if test.op != ops.DESCENDANT or not may_have_children:
            return False
        return not content.is_html(arena, node, tags.TEMPLATE)

    def _contains(self, test: Test, node: int) -> int:
        arena = self._arena
        if not test.text:
            return ops.YES
        if content.is_html(arena, node, tags.TEMPLATE):
            return ops.NO
        known = self.memo.answer(test, node)
        if known != memo.NOT_CACHED:
            return known
        answer = ops.NO
        if self.memo.answer(test, arena.nodes[node].parent) != ops.NO:
            answer = self._inner(test, node)
            if answer == ops.NO and self._runs_over_nodes(test, test.text, node):
                answer = ops.YES
        if answer == ops.NO and arena.nodes[arena.nodes[node].first].kind == kinds.ELEMENT:
            self.memo.set_answer(test, node, answer)
        return answer

    def _runs_over_nodes(self, test: Test, sought: str, root: int) -> bool:
        if not deep_text.is_deeper_than(self._arena, root, _LONG):
            return sought in content.text_of(self._arena, root)
        answers = deep_text.search(self._arena, root, sought, _LONG // 2)
        is_found = answers.pop(root)
        for node, answer in answers.items():
            self.memo.set_answer(test, node, ops.YES if answer else ops.NO)
        return is_found
