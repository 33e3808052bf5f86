"""The search methods of every node: those that take CSS selectors or XPath, and BeautifulSoup's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias, TypeVar

from streamx.core.base import lock
from streamx.core.nodes import access, value_reading
from streamx.core.nodes.filter_set import FilterSet
from streamx.core.nodes.filters import FilterLike
from streamx.core.nodes.writable import Writable
from streamx.core.records import lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.search import Search
from streamx.core.xpath.compiler import compile_xpath

# Always `Element`, which cannot be imported here because it derives from `Searchable`.
E_co = TypeVar("E_co", covariant=True)
Found: TypeAlias = "E_co | Any"  # `string` alone finds other nodes, and a parent may be a document.
AttributeFilters: TypeAlias = Mapping[str, FilterLike] | FilterLike

_DESCENDANTS = 0
_CHILDREN = 1
_PARENTS = 2
_NEXT_SIBLINGS = 3
_PREVIOUS_SIBLINGS = 4


class Finder(Protocol[E_co]):
    """The type of `self` in a search. Type checkers infer `Element` from `Node._element`."""

    _arena: Arena
    _index: int

    def _element(self, node: int) -> E_co | None: ...
    def _acquire(self) -> None: ...
    def _view_of(self, arena: Arena, node: int) -> Any: ...
    def _first(self, axis: int, filter_set: FilterSet) -> Any: ...
    def _search(self, axis: int, filter_set: FilterSet, limit: int) -> list[Any]: ...


class Searchable(Writable):
    """The base class that gives nodes their search methods."""

    __slots__ = ()

    def select(self: Finder[E_co], selector: str) -> list[E_co]:
        """Return the elements inside this node that match the CSS `selector`, in document order.

        >>> [li.text for li in streamx.parse("<li class=new>Tea<li>Cake").select("li.new")]
        ['Tea']
        """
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

    def select_one(self: Finder[E_co], selector: str) -> E_co | None:
        """Return the first element inside this node that matches the CSS `selector`, or None.

        >>> streamx.parse("<li>Tea<li>Cake").select_one("li + li").text
        'Cake'
        """
        test = compile_selector(selector)
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            search = Search(self._arena, self._index, test, selector)
            return self._element(search.next_inside(self._index))
        finally:
            lock.release()

    def values(self, selector: str) -> list[str]:
        """Return a string for each match of `selector` inside this node, in document order.

        The selector is that of a rule's field. It may end in `::attr(name)`, `::text`, `::html` or
        `::outer-html`, and otherwise gives the match's text with its white space collapsed.

        >>> streamx.parse("<a href=/tea>Tea</a><a>Cake</a>").values("a::attr(href)")
        ['/tea']
        """
        query = value_reading.compile_values(selector)
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            return query.values_in(self._arena, self._index)
        finally:
            lock.release()

    def xpath(
        self, expression: str, namespaces: Mapping[str, str] | None = None, **variables: Any
    ) -> Any:
        """Evaluate an XPath 1.0 `expression` with this node as the context.

        The result is a float, a bool, a str, or a list in document order. In a list, attributes
        and texts are strings, and all else is a live node. `namespaces` maps the expression's
        prefixes to URIs. Each keyword gives the value of a `$variable`.

        >>> doc = streamx.parse("<dl><dt>Tea<dd>4<dt>Cake<dd>3</dl>")
        >>> doc.xpath("//dt[. = $name]/following-sibling::dd[1]/text()", name="Cake")
        ['3']
        >>> doc.xpath("sum(//dd)")
        7.0
        """
        query = compile_xpath(expression, namespaces, variables)
        self._acquire()
        try:
            found = query.evaluate(self._arena, self._index, variables)
            if type(found) is not list:
                return found
            return [self._view_of(self._arena, at) if type(at) is int else at for at in found]
        finally:
            lock.release()

    def matches(self, selector: str) -> bool:
        """Return whether this node matches the CSS `selector`.

        >>> streamx.parse("<p><b>Tea").find("b").matches("p > b")
        True
        """
        test = compile_selector(selector)
        with self._locked():
            return Search(self._arena, self._index, test, selector).matches(self._index)

    def closest(self: Finder[E_co], selector: str) -> E_co | None:
        """Return this node or its nearest ancestor that matches the CSS `selector`, or None.

        >>> streamx.parse("<p id=menu><b>Tea").find("b").closest("[id]")
        <Element p id='menu'>
        """
        test = compile_selector(selector)
        self._acquire()
        try:
            return self._element(Search(self._arena, self._index, test, selector).closest())
        finally:
            lock.release()

    def _element(self, node: int) -> Any:
        """Return the `Element` for a record, or None for record 0. `Node` implements this."""
        raise NotImplementedError

    def find_all(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        recursive: bool = True,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found[E_co]]:
        """Return the descendants that pass all the filters, in document order.

        A filter is a string, a compiled pattern, a function, a boolean, or a list of these.

        name: a filter for the tag name. A function is called with the element.
        attrs: a mapping of attribute names to filters, or one filter for `class`.
        recursive: False searches only the children.
        string: a filter for an element's only text. On its own, it finds texts and comments.
        limit: the most nodes to return. None or 0 means all.
        keywords: filters for attributes. Write `class_` for `class`.

        >>> streamx.parse("<a class='ext new'>A</a><a>B</a>").find_all("a", class_="ext")
        [<Element a class='ext new'>]
        """
        axis = _DESCENDANTS if recursive else _CHILDREN
        return self._search(axis, FilterSet(name, attrs, string, keywords), limit or 0)

    def find(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        recursive: bool = True,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found[E_co] | None:
        """Return the first node that `find_all` would return with these arguments, or None.

        >>> streamx.parse("<a>A</a><a href=/b>B</a>").find("a", href=True).text
        'B'
        """
        axis = _DESCENDANTS if recursive else _CHILDREN
        return self._first(axis, FilterSet(name, attrs, string, keywords))

    def __call__(self: Finder[E_co], *filters: Any, **keywords: Any) -> list[Found[E_co]]:
        """The same as `find_all`."""
        node: Any = self
        found: list[Any] = node.find_all(*filters, **keywords)
        return found

    def find_parents(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found[E_co]]:
        """Return the ancestors that pass the filters, nearest first, including the document.

        The arguments are those of `find_all`.

        >>> streamx.parse("<div id=a><div id=b><p>").find("p").find_parents("div")
        [<Element div id='b'>, <Element div id='a'>]
        """
        return self._search(_PARENTS, _parent_filters(name, attrs, keywords), limit or 0)

    def find_parent(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        **keywords: FilterLike,
    ) -> Found[E_co] | None:
        """Return the nearest ancestor that passes the filters (see `find_all`), or None.

        >>> streamx.parse("<div id=a><p><b>").find("b").find_parent("div")
        <Element div id='a'>
        """
        return self._first(_PARENTS, _parent_filters(name, attrs, keywords))

    def find_next_siblings(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found[E_co]]:
        """Return the later siblings that pass the filters (see `find_all`), nearest first.

        >>> streamx.parse("<dt>Tea<dd id=a><dd id=b>").find("dt").find_next_siblings("dd")
        [<Element dd id='a'>, <Element dd id='b'>]
        """
        return self._search(_NEXT_SIBLINGS, FilterSet(name, attrs, string, keywords), limit or 0)

    def find_next_sibling(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found[E_co] | None:
        """Return the nearest later sibling that passes the filters (see `find_all`), or None.

        >>> streamx.parse("<dt>Tea<dd>3").find("dt").find_next_sibling("dd").text
        '3'
        """
        return self._first(_NEXT_SIBLINGS, FilterSet(name, attrs, string, keywords))

    def find_previous_siblings(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        limit: int | None = None,
        **keywords: FilterLike,
    ) -> list[Found[E_co]]:
        """Return the earlier siblings that pass the filters (see `find_all`), nearest first.

        >>> streamx.parse("<dt id=a><dt id=b><dd>").find("dd").find_previous_siblings("dt")
        [<Element dt id='b'>, <Element dt id='a'>]
        """
        return self._search(
            _PREVIOUS_SIBLINGS, FilterSet(name, attrs, string, keywords), limit or 0
        )

    def find_previous_sibling(
        self: Finder[E_co],
        name: FilterLike = None,
        attrs: AttributeFilters = None,
        string: FilterLike = None,
        **keywords: FilterLike,
    ) -> Found[E_co] | None:
        """Return the nearest earlier sibling that passes the filters (see `find_all`), or None.

        >>> streamx.parse("<dt>Tea<dd>3").find("dd").find_previous_sibling("dt").text
        'Tea'
        """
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
        """Collect candidates before calling a user's function, because it may edit the tree."""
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
