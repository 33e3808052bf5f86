"""The tree that html5lib builds into.

html5lib's own builders have no line numbers or limits, and the ElementTree one can lose nodes.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from html5lib.treebuilders import base  # type: ignore[import-untyped]

from streamx.core.frontends.writer import RecordWriter
from streamx.core.records import kinds, sizes

_SEARCHES_PER_CHECK = 1024


class EndlessLoopError(Exception):
    """html5lib takes some foreign elements for a table's, and then never gets past a tag."""


class Node:
    """The names in camel case are the ones that html5lib uses."""

    def __init__(self, tree: Tree, kind: int, name: str = "", namespace: str = "") -> None:
        self.tree = tree
        self.kind = kind
        self.name = name
        self.namespace = namespace
        self.nameTuple = (namespace, name)
        self.attributes: dict[Any, str] = {}
        self.childNodes: list[Node] = []
        self.parent: Node | None = None
        self.parts: list[str] = []  # Of a text, a comment or a doctype.
        self.line = tree.position()[0]

    def appendChild(self, node: Node) -> None:
        self.insertBefore(node, None)

    def insertBefore(self, node: Node, before: Node | None) -> None:
        node.parent = self
        self.childNodes.insert(self._place_of(before), node)

    def insertText(self, data: str, before: Node | None = None) -> None:
        place = self._place_of(before)
        if place and self.childNodes[place - 1].kind == kinds.TEXT:
            self.childNodes[place - 1].parts.append(data)
        elif data:
            self.childNodes.insert(place, self.tree.leaf(kinds.TEXT, data))

    def removeChild(self, node: Node) -> None:
        del self.childNodes[self._place_of(node)]
        node.parent = None

    def _place_of(self, child: Node | None) -> int:
        """Search from the end, where the parser works."""
        place = len(self.childNodes)
        while child is not None and self.childNodes[place := place - 1] is not child:
            pass
        return place

    def reparentChildren(self, parent: Node) -> None:
        for child in self.childNodes:
            parent.appendChild(child)
        self.childNodes = []

    def cloneNode(self) -> Node:
        self.tree.count_copy(sizes.RECORD + sum(map(len, self.attributes.values())))
        clone = Node(self.tree, self.kind, self.name, self.namespace)
        clone.attributes = self.attributes.copy()
        return clone

    def hasContent(self) -> bool:
        return bool(self.childNodes)


class Tree(base.TreeBuilder):  # type: ignore[misc]
    def __init__(self, writer: RecordWriter, input_size: int) -> None:
        self._writer = writer
        self._input_size = input_size
        self._copied = 0
        self._searches = 0
        self._checked_state: object = None
        self.position: Callable[[], tuple[int, int]] = lambda: (1, 0)
        super().__init__(namespaceHTMLElements=True)

    def documentClass(self) -> Node:
        return Node(self, kinds.DOCUMENT)

    fragmentClass = documentClass

    def elementClass(self, name: str, namespace: str) -> Node:
        node = Node(self, kinds.ELEMENT, name, namespace)
        self._writer.line = node.line
        if len(self.openElements) > self._writer.max_depth:
            raise self._writer.limit_error("depth", "The nesting of elements")
        return node

    def commentClass(self, data: str) -> Node:
        return self.leaf(kinds.COMMENT, data)

    def doctypeClass(self, name: str | None, public_id: str | None, system_id: str | None) -> Node:
        node = Node(self, kinds.DOCTYPE)
        node.parts = [name or "", public_id or "", system_id or ""]
        return node

    def elementInScope(self, target: object, variant: str | None = None) -> bool:
        self._searches += 1
        if not self._searches % _SEARCHES_PER_CHECK:
            state = self.position(), len(self.openElements)
            if state == self._checked_state:
                raise EndlessLoopError
            self._checked_state = state
        return bool(super().elementInScope(target, variant))

    def leaf(self, kind: int, data: str) -> Node:
        node = Node(self, kind)
        node.parts.append(data)
        node.line = max(node.line - data.count("\n"), 1)
        return node

    def count_copy(self, size: int) -> None:
        self._copied += size
        if not self._writer.allows_expansion(self._copied, self._input_size):
            what = "Copying elements to repair misnested markup"
            raise self._writer.limit_error("expansion", what)
