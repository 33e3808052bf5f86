"""The nodes that users hold. Each is a view of one record, made when somebody asks for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from streamx.core.base import lock, memory
from streamx.core.nodes import access, display, splice, validity
from streamx.core.nodes.attributes import Attributes, Classes
from streamx.core.nodes.markup import Markup
from streamx.core.nodes.searchable import Searchable
from streamx.core.records import (
    content,
    flags,
    kinds,
    late_tags,
    lineage,
    namespaces,
    packing,
    transfer,
    writing,
)
from streamx.core.records.arena import NO_INFO, Arena, DocumentInfo, View

Child: TypeAlias = "Node | str | Markup"

_NAMES_OF_KINDS = {
    kinds.DOCUMENT: "#document",
    kinds.TEXT: "#text",
    kinds.COMMENT: "#comment",
    kinds.CDATA: "#cdata-section",
    kinds.PROCESSING_INSTRUCTION: "#processing-instruction",
}


class Node(Searchable):
    """What all nodes have. It stays valid for as long as it is held."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("make an Element, a Text or another kind of node")

    @property
    def name(self) -> str:
        """The DOM's `nodeName`, such as `#text`, for a node that has no name of its own."""
        self._acquire()
        try:
            return _NAMES_OF_KINDS[self._arena.nodes[self._index].kind]
        finally:
            lock.release()

    @property
    def line(self) -> int | None:
        """The line of the input that the node starts on; None if it is not from the input."""
        self._acquire()
        try:
            return self._arena.line_of(self._index) or None
        finally:
            lock.release()

    @property
    def parent(self) -> Element | Any:
        """The parent element; or the `Document`, or None, at the top."""
        self._acquire()
        try:
            return view_of(self._arena, lineage.reach_parent(self._arena, self._index))
        finally:
            lock.release()

    @property
    def parents(self) -> Iterator[Element | Any]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def next_sibling(self) -> Node | Any:
        self._acquire()
        try:
            access.check_siblings(self._arena, self._index)
            return view_of(self._arena, self._arena.nodes[self._index].next)
        finally:
            lock.release()

    @property
    def previous_sibling(self) -> Node | Any:
        self._acquire()
        try:
            access.check_siblings(self._arena, self._index)
            parent = self._arena.nodes[self._index].parent
            return view_of(self._arena, parent and self._arena.child_before(parent, self._index))
        finally:
            lock.release()

    @property
    def next_siblings(self) -> Iterator[Node]:
        return _chain(self.next_sibling, "next_sibling")

    @property
    def previous_siblings(self) -> Iterator[Node]:
        return _chain(self.previous_sibling, "previous_sibling")

    @property
    def children(self) -> list[Node]:
        return []

    @property
    def text(self) -> str:
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (packing.pack(self._detached_copy(), 1),)

    def _view_of(self, arena: Arena, node: int) -> Any:
        return view_of(arena, node)

    def remove(self) -> None:
        """Take the node out of its parent. It stays usable."""
        with self._locked():
            is_cut = self._arena.nodes[self._index].flags & flags.CUT
            if is_cut or self._arena.nodes[self._index].parent:
                self.replace_with()

    def replace_with(self, *nodes: Child) -> None:
        with self._locked():
            marker = self._hold_place(nodes, False)
            _keep_prefixes((self,), None)
            transfer.orphan(self._arena, self._index)
            splice.fill_place(self._arena, marker, nodes, False)

    def insert_before(self, *nodes: Child) -> None:
        with self._locked():
            marker = self._hold_place(nodes, False)
            splice.fill_place(self._arena, marker, nodes, False)

    def insert_after(self, *nodes: Child) -> None:
        with self._locked():
            marker = self._hold_place(nodes, True)
            splice.fill_place(self._arena, marker, nodes, False)

    def _hold_place(self, nodes: tuple[Child, ...], after: bool) -> int:
        splice.tidy(self._arena)
        arena = self._arena
        access.check_place_edit(arena, self._index)
        parent = arena.nodes[self._index].parent
        splice.check_items(arena, parent, nodes)
        _keep_prefixes(nodes, arena)
        before = arena.nodes[self._index].next if after else self._index
        return splice.hold_place(arena, parent, before)

    def _begin_edit(self) -> None:
        splice.tidy(self._arena)
        access.check_edit(self._arena, self._index)
        self._arena.nodes[self._index].flags |= flags.EDITED

    def _create(self, kind: int, data: str) -> None:
        arena = Arena(NO_INFO, 2)
        self._initialise(arena, splice.new_leaf(arena, kind, data))


class ParentNode(Node):
    """A node with children: an element or a document."""

    __slots__ = ()

    @property
    def children(self) -> list[Node]:
        """A new list of the child nodes. Assign to this, or `append`, to change them."""
        self._acquire()
        try:
            arena = self._arena
            access.check_content(arena, self._index)
            children = []
            node = arena.nodes[self._index].first
            while node:
                children.append(view_of(arena, node))
                node = arena.nodes[node].next
            return children
        finally:
            lock.release()

    @children.setter
    def children(self, nodes: Iterable[Child]) -> None:
        self._replace_children(_listed(nodes))

    def _replace_children(self, items: list[Any]) -> None:
        with self._locked():
            self._check_insertion(items)
            arena = self._arena
            while arena.nodes[self._index].first:
                transfer.orphan(arena, arena.nodes[self._index].first)
            splice.fill_place(arena, splice.hold_place(arena, self._index, 0), items, False)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.children)

    @property
    def descendants(self) -> list[Node]:
        """A new list of all nodes inside this one, in document order."""
        with self._locked():
            arena = self._arena
            access.check_content(arena, self._index)
            found = []
            node = arena.nodes[self._index].first
            while node:
                found.append(view_of(arena, node))
                node = arena.following(node, self._index)
            return found

    @property
    def text(self) -> str:
        """The DOM's `textContent`."""
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            return content.text_of(self._arena, self._index)
        finally:
            lock.release()

    @text.setter
    def text(self, text: str) -> None:
        validity.check_text(text, "text")
        self.children = [text] if text else []

    def child_texts(self, strip: bool = False) -> list[str]:
        """The `text` of each child element, such as a row's cells, with no node made for them."""
        self._acquire()
        try:
            arena = self._arena
            access.check_content(arena, self._index)
            strips = bool(strip)
            texts = []
            node = arena.nodes[self._index].first
            while node:
                if arena.nodes[node].kind == kinds.ELEMENT:
                    text = content.text_of(arena, node)
                    texts.append(_stripped(text) if strips else text)
                node = arena.nodes[node].next
            return texts
        finally:
            lock.release()

    @property
    def inner_html(self) -> str:
        with self._locked():
            access.check_content(self._arena, self._index)
            return writing.html_of(self._arena, self._index, False)

    @inner_html.setter
    def inner_html(self, html: str) -> None:
        self.children = [Markup(html)]

    def append(self, *nodes: Child) -> None:
        """Add children at the end. A node that has a parent is moved."""
        with self._locked():
            self._check_insertion(nodes)
            splice.fill_place(
                self._arena, splice.hold_place(self._arena, self._index, 0), nodes, False
            )

    def extend(self, nodes: Iterable[Child]) -> None:
        self.append(*_listed(nodes))

    def insert(self, index: int, *nodes: Child) -> None:
        following = self.children[index:][:1]
        if following:
            following[0].insert_before(*nodes)
        else:
            self.append(*nodes)

    def _check_insertion(self, items: Any) -> None:
        splice.tidy(self._arena)
        access.check_children_edit(self._arena, self._index)
        splice.check_items(self._arena, self._index, items)
        _keep_prefixes(items, self._arena)
        if self._arena.count == 2 and self._arena.nodes[self._index].kind == kinds.ELEMENT:
            self._join_arena_of(items)

    def _join_arena_of(self, items: Any) -> None:
        """Move a lone element to its new children, so that wrapping copies no subtree."""
        host = self._arena
        for item in items:
            if isinstance(item, Element):
                child: View = item
                host = child._arena if child._arena.held >= host.held else host
        if host is not self._arena and not self._arena.nodes[self._index].flags & flags.CUT:
            transfer.move_tree(self._arena, self._index, host)
            transfer.orphan(self._arena, self._index)


class Document(ParentNode):
    __slots__ = ()

    def __init__(self, children: Iterable[Child] = ()) -> None:
        arena = Arena(DocumentInfo(), 8)
        self._initialise(arena, splice.new_document(arena))
        self.extend(children)

    @property
    def root(self) -> Element | Any:
        """The first child element, `html` in a whole page; None if there is none."""
        with self._locked():
            arena = self._arena
            access.check_content(arena, self._index)
            node = arena.nodes[self._index].first
            while node and arena.nodes[node].kind != kinds.ELEMENT:
                node = arena.nodes[node].next
            return view_of(arena, node)

    @property
    def encoding(self) -> str:
        """The Encoding Standard's name, in lower case, for what the input was decoded from."""
        return self._info().encoding

    @property
    def base_url(self) -> str | None:
        return self._info().base_url

    @property
    def quirks(self) -> bool:
        return self._info().quirks

    def _info(self) -> DocumentInfo:
        with self._locked():
            return self._arena.info

    def __repr__(self) -> str:
        info = self._info()
        kind = "XML" if info.is_xml else "HTML fragment" if info.context else "HTML"
        url = f" base_url={info.base_url!r}" if info.base_url else ""
        return f"<Document {kind} encoding={info.encoding!r}{url}>"


class Element(ParentNode):
    __slots__ = ("_cache",)

    def __init__(
        self,
        name: str,
        attrs: Mapping[str, str] | None = None,
        children: Iterable[Child] = (),
        *,
        namespace: str | None = None,
    ) -> None:
        """With no `namespace` it is HTML, until it is put in XML and takes the one in force."""
        validity.check_element_name(name)
        values = validity.checked_attributes(attrs)
        validity.check_namespace(namespace)
        items = _listed(children)
        arena = Arena(NO_INFO, 2)
        self._initialise(arena, splice.new_element(arena, name, values, namespace))
        self._cache: dict[str, str] | None = None
        if items:
            self.append(*items)

    @property
    def name(self) -> str:
        self._acquire()
        try:
            return content.name_of(self._arena, self._index)
        finally:
            lock.release()

    @name.setter
    def name(self, name: str) -> None:
        with self._locked():
            validity.check_element_name(name)
            values = self._attributes()
            self._begin_edit()
            content.set_tag(self._arena, self._index, name, values)

    @property
    def namespace(self) -> str:
        """The namespace's URI; an empty string for an XML element in none."""
        with self._locked():
            return content.namespace_of(self._arena, self._index)

    @property
    def prefix(self) -> str | None:
        with self._locked():
            return namespaces.prefix_of(self._arena, self._index) or None

    @property
    def local_name(self) -> str:
        """The name without its prefix. In HTML a colon is part of the name."""
        return self.name.rpartition(":")[2] if self.prefix else self.name

    @property
    def attrs(self) -> Attributes:
        return Attributes(self)

    @attrs.setter
    def attrs(self, attrs: Mapping[str, str]) -> None:
        self._set_attributes(validity.checked_attributes(attrs))

    @property
    def classes(self) -> Classes:
        return Classes(self)

    @classes.setter
    def classes(self, names: Iterable[str]) -> None:
        Classes(self).replace(names)

    def get(self, name: str, default: Any = None) -> Any:
        value = self._attribute(name)
        return default if value is None else value

    def __getitem__(self, name: str) -> str:
        value = self._attribute(name)
        if value is None:
            if not isinstance(name, str):
                raise TypeError(
                    "node[...] takes an attribute's name; for a child use node.children"
                )
            raise KeyError(name)
        return value

    @property
    def is_hidden(self) -> bool:
        """Whether its own `hidden`, `popover` or `style="display: none"` hides it."""
        self._acquire()
        try:
            return display.is_hidden(self._arena, self._index)
        finally:
            lock.release()

    def __contains__(self, item: object) -> bool:
        """Whether the element has this attribute, or this node as a child."""
        if isinstance(item, Node):
            return item.parent is self
        return self._attribute(item) is not None

    def __setitem__(self, name: str, value: str) -> None:
        validity.check_attribute(name, value)
        self._set_attributes({**self._attributes(), name: value})

    def __delitem__(self, name: str) -> None:
        values = self._attributes().copy()
        del values[name]
        self._set_attributes(values)

    def _attribute(self, name: object) -> str | None:
        self._acquire()
        try:
            if not isinstance(name, str):
                return None
            if self._cache is not None:
                return self._cache.get(name)
            value = content.attribute_of(self._arena, self._index, name)
            if value is None and late_tags.may_gain_attributes(self._arena, self._index):
                late_tags.complete_attributes(self._arena, self._index, name, 0)
                return content.attribute_of(self._arena, self._index, name)
            return value
        finally:
            lock.release()

    def _attributes(self) -> dict[str, str]:
        """Return all attributes, in a dict that the caller must not change."""
        self._acquire()
        try:
            if self._cache is not None:
                return self._cache
            if late_tags.may_gain_attributes(self._arena, self._index):
                late_tags.complete_attributes(self._arena, self._index, None, 0)
            values = content.attributes_of(self._arena, self._index)
            if (
                not self._arena.nodes[self._index].flags & flags.PARTIAL
            ):  # `body` may yet gain some.
                self._cache = values
            return values
        finally:
            lock.release()

    def _set_attributes(self, values: dict[str, str]) -> None:
        with self._locked():
            self._begin_edit()
            arena = self._arena
            arena.focus_attributes_changed |= self._index == arena.focus
            content.set_tag(arena, self._index, content.name_of(arena, self._index), values)
            self._cache = None

    def __repr__(self) -> str:
        shown = [f" {name}={_shorten(value)!r}" for name, value in self._attributes().items()]
        return f"<Element {self.name}{''.join(shown[:6])}{' ...' if len(shown) > 6 else ''}>"


class CharacterData(Node):
    """A node that is a run of characters."""

    __slots__ = ()

    @property
    def data(self) -> str:
        return self._read_data()

    @data.setter
    def data(self, data: str) -> None:
        self._write_data(data)

    @property
    def text(self) -> str:
        return self._read_data()

    @text.setter
    def text(self, data: str) -> None:
        self._write_data(data)

    def _read_data(self) -> str:
        self._acquire()
        try:
            return content.data_of(self._arena, self._index)
        finally:
            lock.release()

    def _write_data(self, data: str) -> None:
        with self._locked():
            validity.check_text(data, "data")
            self._begin_edit()
            self._arena.nodes[self._index].flags &= ~flags.UNCLOSED
            content.set_data(self._arena, self._index, data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {_shorten(self._read_data())!r}>"


class Text(CharacterData):
    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.TEXT, data)


class Comment(CharacterData):
    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.COMMENT, data)


class CData(CharacterData):
    """An XML CDATA section. HTML has none: script and style source is `Text`."""

    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.CDATA, data)


class ProcessingInstruction(CharacterData):
    __slots__ = ()

    def __init__(self, target: str, data: str = "") -> None:
        validity.check_target(target)
        validity.check_text(data, "data")
        self._create(kinds.PROCESSING_INSTRUCTION, f"{target} {data}")

    @property
    def target(self) -> str:
        with self._locked():
            return content.instruction_of(self._arena, self._index)[0]

    @target.setter
    def target(self, target: str) -> None:
        validity.check_target(target)
        CharacterData._write_data(self, f"{target} {self._read_data()}")

    def _read_data(self) -> str:
        with self._locked():
            return content.instruction_of(self._arena, self._index)[1]

    def _write_data(self, data: str) -> None:
        validity.check_text(data, "data")
        CharacterData._write_data(self, f"{self.target} {data}")

    def __repr__(self) -> str:
        return f"<ProcessingInstruction {self.target} {_shorten(self._read_data())!r}>"


class Doctype(Node):
    __slots__ = ()

    def __init__(self, name: str = "html", public_id: str = "", system_id: str = "") -> None:
        validity.check_doctype(name, public_id, system_id)
        self._create(kinds.DOCTYPE, "")
        content.set_doctype(self._arena, self._index, name, public_id, system_id)

    @property
    def name(self) -> str:
        return self._parts()[0]

    @name.setter
    def name(self, name: str) -> None:
        self._write(name, self.public_id, self.system_id)

    @property
    def public_id(self) -> str:
        return self._parts()[1]

    @public_id.setter
    def public_id(self, public_id: str) -> None:
        self._write(self.name, public_id, self.system_id)

    @property
    def system_id(self) -> str:
        return self._parts()[2]

    @system_id.setter
    def system_id(self, system_id: str) -> None:
        self._write(self.name, self.public_id, system_id)

    def _parts(self) -> list[str]:
        with self._locked():
            return content.doctype_of(self._arena, self._index)

    def _write(self, name: str, public_id: str, system_id: str) -> None:
        with self._locked():
            validity.check_doctype(name, public_id, system_id)
            self._begin_edit()
            content.set_doctype(self._arena, self._index, name, public_id, system_id)

    def __repr__(self) -> str:
        return f"<Doctype {self.name}>"


def view_of(arena: Arena, node: int) -> Any:
    """Return the one object for a record, or None for record 0."""
    existing = memory.target(arena.nodes[node].view)
    if existing is not None:
        return existing
    kind = arena.nodes[node].kind
    view: View
    if kind == kinds.ELEMENT:
        view = element = Element.__new__(Element)
        element._cache = None
    elif kind == kinds.TEXT:
        view = Text.__new__(Text)
    elif kind == kinds.COMMENT:
        view = Comment.__new__(Comment)
    elif kind == kinds.DOCUMENT:
        view = Document.__new__(Document)
    elif kind == kinds.CDATA:
        view = CData.__new__(CData)
    elif kind == kinds.PROCESSING_INSTRUCTION:
        view = ProcessingInstruction.__new__(ProcessingInstruction)
    elif kind == kinds.DOCTYPE:
        view = Doctype.__new__(Doctype)
    else:
        return None
    view._point_at(arena, node)
    return view


def _unpickle(packed: packing.Packed) -> Any:
    return view_of(packing.unpack(packed), 1)


def _keep_prefixes(items: Iterable[object], destination: Arena | None) -> None:
    """Give XML elements that leave their tree the declarations that their attributes need."""
    for item in items:
        if isinstance(item, Element):
            element: Element = item
            if element._arena is not destination:
                borrowed = namespaces.borrowed_declarations(element._arena, element._index)
                if borrowed:
                    content.add_attributes(element._arena, element._index, borrowed)
                    element._cache = None


def hand_down_prefixes(arena: Arena, node: int, items: list[Any]) -> None:
    """Keep the prefixes of an XML element in force for those of its nodes that take its place."""
    for item in items:
        if isinstance(item, Element):
            element: Element = item
            is_other = element._arena is arena and element._index != node
            if is_other and namespaces.hand_down(arena, node, element._index):
                element._cache = None


def _stripped(text: str) -> str:
    """Most texts have nothing to strip, and looking costs less than the call."""
    is_tight = len(text) > 0 and " " < text[0] < "\x7f" and " " < text[len(text) - 1] < "\x7f"
    return text if is_tight else text.strip()


def _listed(nodes: Any) -> list[Any]:
    """One node or string stands for a list of itself, not for its children or its letters."""
    return [nodes] if splice.is_item(nodes) else list(nodes)


def _chain(node: Any, step: str) -> Iterator[Any]:
    while node is not None:
        following = getattr(node, step)  # First, so that the caller may remove `node`.
        yield node
        node = following


def _shorten(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."
