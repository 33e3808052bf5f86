"""The search methods that every node has: by CSS selector, and BeautifulSoup's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from streamx.core.base import lock
from streamx.core.nodes import access
from streamx.core.nodes.filter_set import FilterSet
from streamx.core.nodes.filters import FilterLike
from streamx.core.nodes.writable import Writable
from streamx.core.records import lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.search import Search

if TYPE_CHECKING:
    from streamx.core.nodes.node import Element

Found: TypeAlias = "Element | Any"  # Another kind of node for `string` alone, or the document.
AttributeFilters: TypeAlias = Mapping[str, FilterLike] | FilterLike

_DESCENDANTS = 0
_CHILDREN = 1
_PARENTS = 2
_NEXT_SIBLINGS = 3
_PREVIOUS_SIBLINGS = 4


class Searchable(Writable):
    """A filter is a string, a pattern, a function, a boolean, or a list of them."""

    __slots__ = ()

    def select(self, selector: str) -> list[Element]:
        """Return the elements inside this node that match, as `querySelectorAll` does."""
        test = compile_selector(selector)
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            search = Search(self._arena, self._index, test, selector)
            search.expect_all()
            found = []
            node = search.next_inside(self._index)
            while node:
                found.append(self._view_of(self._arena, node))
                node = search.next_inside(node)
            return found
        finally:
            lock.release()

    def select_one(self, selector: str) -> Element | None:
        test = compile_selector(selector)
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            search = Search(self._arena, self._index, test, selector)
            return self._element(search.next_inside(self._index))
        finally:
            lock.release()

    def matches(self, selector: str) -> bool:
        test = compile_selector(selector)
        with self._locked():
            return Search(self._arena, self._index, test, selector).matches(self._index)

    def closest(self, selector: str) -> Element | None:
        """Return the nearest of the node and its ancestors that matches."""
        test = compile_selector(selector)
        with self._locked():
            return self._element(Search(self._arena, self._index, test, selector).closest())

    def _element(self, node: int) -> Element | None:
        element: Element | None = self._view_of(self._arena, node)
        return element

    def find_all(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        recursive: bool = True,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found]:
        """Return the descendants that pass all the filters, in document order."""
        axis = _DESCENDANTS if recursive else _CHILDREN
        return self._search(axis, FilterSet(name, attrs, string, keywords), limit or 0)

    def find(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        recursive: bool = True,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found | None:
        axis = _DESCENDANTS if recursive else _CHILDREN
        return self._first(axis, FilterSet(name, attrs, string, keywords))

    def __call__(self, *filters: Any, **keywords: Any) -> list[Found]:
        """The same as `find_all`."""
        return self.find_all(*filters, **keywords)

    def find_parents(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found]:
        """Return the ancestors that pass, nearest first. The document counts as one."""
        return self._search(_PARENTS, _parent_filters(name, attrs, keywords), limit or 0)

    def find_parent(
        self, name: FilterLike = None, attrs: AttributeFilters = None, **keywords: FilterLike
    ) -> Found | None:
        return self._first(_PARENTS, _parent_filters(name, attrs, keywords))

    def find_next_siblings(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found]:
        return self._search(_NEXT_SIBLINGS, FilterSet(name, attrs, string, keywords), limit or 0)

    def find_next_sibling(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found | None:
        return self._first(_NEXT_SIBLINGS, FilterSet(name, attrs, string, keywords))

    def find_previous_siblings(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found]:
        """Return the earlier siblings that pass, nearest first."""
        return self._search(
            _PREVIOUS_SIBLINGS, FilterSet(name, attrs, string, keywords), limit or 0
        )

    def find_previous_sibling(
        self,
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found | None:
        return self._first(_PREVIOUS_SIBLINGS, FilterSet(name, attrs, string, keywords))

    def _first(self, axis: int, filter_set: FilterSet) -> Any:
        found = self._search(axis, filter_set, 1)
        return found[0] if found else None

    def _search(self, axis: int, filter_set: FilterSet, limit: int) -> list[Any]:
        if limit < 0:
            raise ValueError(f"limit cannot be negative, and is {limit}. For all, pass None.")
        self._acquire()
        try:
            if filter_set.runs_user_code:
                return self._search_in_batches(axis, filter_set, limit)
            return self._candidates(axis, filter_set, limit, None)
        finally:
            lock.release()

    def _search_in_batches(self, axis: int, filter_set: FilterSet, limit: int) -> list[Any]:
        """A user's function may edit the tree, so no walk is under way while one runs."""
        found = []
        tried = set()
        batch = limit
        while True:
            strings: list[str | None] = []
            candidates = self._candidates(axis, filter_set, batch, strings)
            for view, string in zip(candidates, strings, strict=True):
                if view not in tried and filter_set.matches(view, string):
                    found.append(view)
                    if len(found) == limit:
                        return found
            if not batch or len(candidates) < batch:
                return found
            tried.update(candidates)
            batch *= 4

    def _candidates(
        self, axis: int, filter_set: FilterSet, limit: int, strings: list[str | None] | None
    ) -> list[Any]:
        arena = self._arena
        origin = self._index
        if axis in (_DESCENDANTS, _CHILDREN):
            access.check_content(arena, origin)
            node = arena.nodes[origin].first
        else:
            if axis != _PARENTS:
                access.check_siblings(arena, origin)
            node = _step(arena, origin, origin, axis)
        found = []
        filter_set.start_walk()
        while node:
            if filter_set.may_match(arena, node):
                found.append(self._view_of(arena, node))
                if strings is not None:
                    strings.append(filter_set.last_string)
                if len(found) == limit:
                    break
            node = _step(arena, node, origin, axis)
        return found


def _step(arena: Arena, node: int, origin: int, axis: int) -> int:
    if axis == _DESCENDANTS:
        return arena.nodes[node].first or arena.after(node, origin)
    if axis == _PARENTS:
        return lineage.reach_parent(arena, node)
    if axis == _PREVIOUS_SIBLINGS:
        parent = arena.nodes[node].parent
        return parent and arena.child_before(parent, node)
    return arena.nodes[node].next


def _parent_filters(
    name: FilterLike, attrs: AttributeFilters, keywords: dict[str, Any]
) -> FilterSet:
    if "string" in keywords or "text" in keywords:
        raise TypeError("Parents cannot be searched by string. Pass a function that reads .text.")
    return FilterSet(name, attrs, None, keywords)
