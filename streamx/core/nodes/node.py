"""The node classes. Each object is a view of one record, and is created on first use.

They share a file because they refer to one another: any node can return a node of any class.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from streamx.core.base import buffer, lock, memory
from streamx.core.layout import display
from streamx.core.nodes import access, splice, validity
from streamx.core.nodes.attributes import Attributes, Classes
from streamx.core.nodes.markup import Markup
from streamx.core.nodes.record_builders import ObjectBuilder
from streamx.core.nodes.record_walk import list_names
from streamx.core.nodes.searchable import Searchable
from streamx.core.records import (
    attribute_edits,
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
    """The base class of all nodes. A node stays valid for as long as you hold it.

    >>> isinstance(streamx.Text("tea"), streamx.Node)
    True
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("make an Element, a Text or another kind of node")

    @property
    def name(self) -> str:
        """The DOM's `nodeName`, for a node that has no name of its own.

        >>> streamx.Text("tea").name
        '#text'
        """
        self._acquire()
        try:
            return _NAMES_OF_KINDS[self._arena.nodes[self._index].kind]
        finally:
            lock.release()

    @property
    def line(self) -> int | None:
        r"""The line of the input on which the node starts, or None if it is not from the input.

        >>> streamx.parse("<h1>Menu</h1>\n<p>Tea").find("p").line
        2
        """
        self._acquire()
        try:
            return self._arena.line_of(self._index) or None
        finally:
            lock.release()

    @property
    def parent(self) -> Element | Any:
        """The element or `Document` that contains this node, or None.

        >>> streamx.parse("<p><b>Tea").find("b").parent
        <Element p>
        """
        self._acquire()
        try:
            return view_of(self._arena, lineage.reach_parent(self._arena, self._index))
        finally:
            lock.release()

    @property
    def parents(self) -> Iterator[Element | Any]:
        """An iterator over the node's ancestors, nearest first.

        >>> [node.name for node in streamx.parse("<p>Tea").find("p").parents]
        ['body', 'html', '#document']
        """
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def next_sibling(self) -> Node | Any:
        """The next node with the same parent, which may be a text, or None.

        >>> streamx.parse("<b>Tea</b> and cake").find("b").next_sibling
        <Text ' and cake'>
        """
        self._acquire()
        try:
            access.check_siblings(self._arena, self._index)
            return view_of(self._arena, self._arena.nodes[self._index].next)
        finally:
            lock.release()

    @property
    def previous_sibling(self) -> Node | Any:
        """The previous node with the same parent, which may be a text, or None.

        >>> streamx.parse("Tea and <b>cake</b>").find("b").previous_sibling
        <Text 'Tea and '>
        """
        self._acquire()
        try:
            access.check_siblings(self._arena, self._index)
            parent = self._arena.nodes[self._index].parent
            return view_of(self._arena, parent and self._arena.child_before(parent, self._index))
        finally:
            lock.release()

    @property
    def next_siblings(self) -> Iterator[Node]:
        """An iterator over the later nodes with the same parent, nearest first.

        >>> list(streamx.parse("<b>Tea</b>, <i>cake</i>").find("b").next_siblings)
        [<Text ', '>, <Element i>]
        """
        return _chain(self.next_sibling, "next_sibling")

    @property
    def previous_siblings(self) -> Iterator[Node]:
        """An iterator over the earlier nodes with the same parent, nearest first.

        >>> list(streamx.parse("<b>Tea</b>, <i>cake</i>").find("i").previous_siblings)
        [<Text ', '>, <Element b>]
        """
        return _chain(self.previous_sibling, "previous_sibling")

    @property
    def children(self) -> list[Node]:
        """An empty list, for the kinds of node that cannot have children.

        >>> streamx.Text("tea").children
        []
        """
        return []

    @property
    def text(self) -> str:
        """An empty string, for a node that has no text.

        >>> streamx.Doctype().text
        ''
        """
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (packing.pack(self._detached_copy(), 1),)

    def _view_of(self, arena: Arena, node: int) -> Any:
        return view_of(arena, node)

    def _element(self, node: int) -> Element | None:
        element: Element | None = view_of(self._arena, node)
        return element

    def remove(self) -> None:
        """Take the node out of its parent. The node stays usable, and can be inserted elsewhere.

        >>> p = streamx.parse("<p>Tea<b>!</b>").find("p")
        >>> p.find("b").remove()
        >>> p.html
        '<p>Tea</p>'
        """
        with self._locked():
            is_cut = self._arena.nodes[self._index].flags & flags.CUT
            if is_cut or self._arena.nodes[self._index].parent:
                self.replace_with()

    def replace_with(self, *nodes: Child) -> None:
        """Put `nodes` in this node's place. Each is a node, a `str` of text, or `Markup`.

        >>> p = streamx.parse("<p><b>Tea</b>").find("p")
        >>> p.find("b").replace_with("Cake", streamx.Element("br"))
        >>> p.html
        '<p>Cake<br></p>'
        """
        with self._locked():
            marker = self._hold_place(nodes, False)
            _keep_prefixes((self,), None)
            transfer.orphan(self._arena, self._index)
            splice.fill_place(self._arena, marker, nodes, False)

    def insert_before(self, *nodes: Child) -> None:
        """Insert `nodes` just before this node. Each is a node, a `str` of text, or `Markup`.

        >>> p = streamx.parse("<p><b>tea</b>").find("p")
        >>> p.find("b").insert_before("Hot ")
        >>> p.html
        '<p>Hot <b>tea</b></p>'
        """
        with self._locked():
            marker = self._hold_place(nodes, False)
            splice.fill_place(self._arena, marker, nodes, False)

    def insert_after(self, *nodes: Child) -> None:
        """Insert `nodes` just after this node. Each is a node, a `str` of text, or `Markup`.

        >>> p = streamx.parse("<p><b>Tea</b>").find("p")
        >>> p.find("b").insert_after(" & cake")
        >>> p.html
        '<p><b>Tea</b> &amp; cake</p>'
        """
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
        """A new list of the child nodes. To change the children, assign to this or call `append`.

        >>> p = streamx.Element("p")
        >>> p.children = ["Tea", streamx.Element("br")]
        >>> p.children
        [<Text 'Tea'>, <Element br>]
        """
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
        """A new list of all nodes inside this one, in document order.

        >>> streamx.parse("<p>Hot <b>tea").find("p").descendants
        [<Text 'Hot '>, <Element b>, <Text 'tea'>]
        """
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
        """All the text inside, as the DOM's `textContent`. Assigning to it replaces the children.

        It includes the source of scripts. For text to show or store, use `readable_text`.

        >>> streamx.parse("<p>Hot <b>tea").find("p").text
        'Hot tea'
        """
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
        """Return the `text` of each child element, faster than a loop over the children would.

        With `strip`, white space is removed from the ends of each text.

        >>> streamx.parse("<table><tr><td> Tea <td>3").find("tr").child_texts(strip=True)
        ['Tea', '3']
        """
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
        """The markup of the children. A string assigned to it is parsed, and replaces them.

        >>> p = streamx.Element("p")
        >>> p.inner_html = "<b>Tea"
        >>> p.inner_html
        '<b>Tea</b>'
        """
        with self._locked():
            access.check_content(self._arena, self._index)
            return writing.html_of(self._arena, self._index, False)

    @inner_html.setter
    def inner_html(self, html: str) -> None:
        self.children = [Markup(html)]

    def append(self, *nodes: Child) -> None:
        """Add `nodes` as the last children. Each is a node, a `str` of text, or `Markup`.

        A node that already has a parent is moved.

        >>> p = streamx.Element("p")
        >>> p.append("1 < 2", streamx.Markup("<br>"))
        >>> p.html
        '<p>1 &lt; 2<br></p>'
        """
        with self._locked():
            self._check_insertion(nodes)
            splice.fill_place(
                self._arena, splice.hold_place(self._arena, self._index, 0), nodes, False
            )

    def extend(self, nodes: Iterable[Child]) -> None:
        """Append each item of the iterable `nodes`.

        >>> ul = streamx.Element("ul")
        >>> ul.extend(streamx.Element("li", children=name) for name in ["Tea", "Cake"])
        >>> ul.html
        '<ul><li>Tea</li><li>Cake</li></ul>'
        """
        self.append(*_listed(nodes))

    def insert(self, index: int, *nodes: Child) -> None:
        """Insert `nodes` before the child at `index`, which counts as in `list.insert`.

        >>> p = streamx.Element("p", children="tea")
        >>> p.insert(0, "Hot ")
        >>> p.html
        '<p>Hot tea</p>'
        """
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
    """The root of a tree, as `parse` returns it. `children` are nodes, text or `Markup`.

    >>> streamx.Document([streamx.Doctype(), streamx.Element("html")]).html
    '<!DOCTYPE html><html></html>'
    """

    __slots__ = ()

    def __init__(self, children: Iterable[Child] = ()) -> None:
        arena = Arena(DocumentInfo(), 8)
        self._initialise(arena, splice.new_document(arena))
        self.extend(children)

    @property
    def root(self) -> Element | Any:
        """The first child element, which is `html` in a whole page, or None if there is none.

        >>> streamx.parse("<p>Tea").root
        <Element html>
        """
        with self._locked():
            arena = self._arena
            access.check_content(arena, self._index)
            node = arena.nodes[self._index].first
            while node and arena.nodes[node].kind != kinds.ELEMENT:
                node = arena.nodes[node].next
            return view_of(arena, node)

    @property
    def encoding(self) -> str:
        """The encoding that the input was decoded from, by its standard name in lower case.

        >>> streamx.parse(b"<meta charset=latin1>").encoding
        'windows-1252'
        """
        return self._info().encoding

    @property
    def base_url(self) -> str | None:
        """The document's URL, or None. To take `<base>` into account too, use `resolve_link`.

        >>> streamx.parse("<p>Tea", base_url="https://example.org/").base_url
        'https://example.org/'
        """
        return self._info().base_url

    @property
    def quirks(self) -> bool:
        """Whether the page is in quirks mode, because its doctype is missing or outdated.

        >>> streamx.parse("<p>Tea").quirks, streamx.parse("<!DOCTYPE html><p>Tea").quirks
        (True, False)
        """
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
    """An element. Index it by an attribute's name, and iterate over it for its children.

    name: the tag name.
    attrs: a mapping of attribute names to values.
    children: nodes, `str`s of text, or `Markup`; or just one of these.
    namespace: a URI. Without one, the element is HTML until it is inserted into XML, where it
        takes the namespace that is in force.

    >>> link = streamx.Element("a", {"href": "/tea"}, "Tea")
    >>> link["href"], link.html
    ('/tea', '<a href="/tea">Tea</a>')
    """

    __slots__ = ("_cache",)

    def __init__(
        self,
        name: str,
        attrs: Mapping[str, str] | None = None,
        children: Iterable[Child] = (),
        *,
        namespace: str | None = None,
    ) -> None:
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
        """The tag name, with its prefix in XML. Assigning to it renames the element.

        >>> element = streamx.Element("b", children="Tea")
        >>> element.name = "strong"
        >>> element.html
        '<strong>Tea</strong>'
        """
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
            if name != content.name_of(self._arena, self._index):
                self._arena.nodes[self._index].flags |= flags.RENAMED
            content.set_tag(self._arena, self._index, name, values)

    @property
    def namespace(self) -> str:
        """The namespace's URI, or an empty string for an XML element that has no namespace.

        >>> streamx.parse("<svg></svg>", parser="html").find("svg").namespace
        'http://www.w3.org/2000/svg'
        """
        with self._locked():
            return content.namespace_of(self._arena, self._index)

    @property
    def prefix(self) -> str | None:
        """The namespace prefix of an XML element, or None.

        >>> streamx.parse('<m:note xmlns:m="urn:meta"/>', parser="xml").root.prefix
        'm'
        """
        with self._locked():
            return namespaces.prefix_of(self._arena, self._index) or None

    @property
    def local_name(self) -> str:
        """The name without its prefix. In HTML a colon is part of the name.

        >>> streamx.parse('<m:note xmlns:m="urn:meta"/>', parser="xml").root.local_name
        'note'
        """
        return self.name.rpartition(":")[2] if self.prefix else self.name

    @property
    def attrs(self) -> Attributes:
        """The attributes, as a mutable mapping. Changing the mapping changes the element.

        >>> link = streamx.Element("a", {"href": "/tea"})
        >>> link.attrs.update(rel="next")
        >>> link.attrs
        {'href': '/tea', 'rel': 'next'}
        """
        return Attributes(self)

    @attrs.setter
    def attrs(self, attrs: Mapping[str, str]) -> None:
        self._set_attributes(validity.checked_attributes(attrs))

    @property
    def classes(self) -> Classes:
        """The words of the `class` attribute, as a mutable list that also has `add` and `discard`.

        >>> item = streamx.Element("li", {"class": "item"})
        >>> item.classes.add("new")
        >>> item["class"]
        'item new'
        """
        return Classes(self)

    @classes.setter
    def classes(self, names: Iterable[str]) -> None:
        Classes(self).replace(names)

    def get(self, name: str, default: Any = None) -> Any:
        """Return the value of the attribute `name`, or `default` if the element lacks it.

        >>> link = streamx.Element("a", {"href": "/tea"})
        >>> link.get("href"), link.get("rel", "none")
        ('/tea', 'none')
        """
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
        """Whether the element itself has `hidden`, `popover` or `style="display: none"`.

        >>> streamx.Element("p", {"style": "display: none"}).is_hidden
        True
        """
        self._acquire()
        try:
            return display.is_hidden(self._arena, self._index)
        finally:
            lock.release()

    def to_record(self, lists: Iterable[str] = ()) -> Any:
        """Return the element's attributes, children and text as `streamx.records` gives them.

        lists: the names of the children that are a list even where there is only one.

        >>> streamx.parse("<li id=a><b>Tea</b></li>").find("li").to_record(lists=["b"])
        {'@id': 'a', 'b': ['Tea']}
        """
        builder = ObjectBuilder(list_names(lists), False)
        with self._locked():
            access.check_content(self._arena, self._index)
            return builder.record_of(self._arena, self._index)

    def __contains__(self, item: object) -> bool:
        """Whether the element has this attribute, or this node as a child."""
        if isinstance(item, Node):
            return item.parent is self
        return self._attribute(item) is not None

    def __setitem__(self, name: str, value: str) -> None:
        if isinstance(name, str) and isinstance(value, str):
            data = buffer.encode(value)
            has_nul = memory.find_byte(memory.pointer(data), 0, 0, len(data)) < len(data)
            if not has_nul and self._edit_in_span(buffer.encode(name), data):
                return
        validity.check_attribute(name, value)
        self._set_attributes({**self._attributes(), name: value})

    def __delitem__(self, name: str) -> None:
        if self._attribute(name) is None:
            raise KeyError(name)
        if not self._edit_in_span(buffer.encode(name), None):
            values = self._attributes().copy()
            del values[name]
            self._set_attributes(values)

    def _edit_in_span(self, name: bytes, value: bytes | None) -> bool:
        """Set or remove an attribute without reading the others. Return False for an odd case."""
        self._acquire()
        try:
            if late_tags.may_gain_attributes(self._arena, self._index):
                return False
            if not attribute_edits.can_edit(self._arena, self._index, name):
                return False
            self._begin_attribute_edit()
            attribute_edits.edit_one(self._arena, self._index, name, value)
            return True
        finally:
            lock.release()

    def _begin_attribute_edit(self) -> None:
        self._begin_edit()
        self._arena.focus_attributes_changed |= self._index == self._arena.focus
        self._cache = None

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
            # A `body` that is still being parsed may gain attributes from a repeated tag.
            if not self._arena.nodes[self._index].flags & flags.PARTIAL:
                self._cache = values
            return values
        finally:
            lock.release()

    def _set_attributes(self, values: dict[str, str]) -> None:
        with self._locked():
            self._begin_attribute_edit()
            arena = self._arena
            content.set_tag(arena, self._index, content.name_of(arena, self._index), values)

    def __repr__(self) -> str:
        shown = [f" {name}={_shorten(value)!r}" for name, value in self._attributes().items()]
        return f"<Element {self.name}{''.join(shown[:6])}{' ...' if len(shown) > 6 else ''}>"


class CharacterData(Node):
    """The base class of the nodes that hold a string: texts, comments and the like."""

    __slots__ = ()

    @property
    def data(self) -> str:
        """The node's string. You can assign to it.

        >>> streamx.parse("<p><!--draft-->").find("p").children[0].data
        'draft'
        """
        return self._read_data()

    @data.setter
    def data(self, data: str) -> None:
        self._write_data(data)

    @property
    def text(self) -> str:
        """The same as `data`.

        >>> streamx.Text("Tea").text
        'Tea'
        """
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
    """A text node. `data` is plain text, which is escaped when the node is serialised.

    >>> streamx.Text("Tea & cake").html
    'Tea &amp; cake'
    """

    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.TEXT, data)


class Comment(CharacterData):
    """A comment. `data` is the text between `<!--` and `-->`.

    >>> streamx.Comment("draft").html
    '<!--draft-->'
    """

    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.COMMENT, data)


class CData(CharacterData):
    """An XML CDATA section that holds `data`. In HTML, script and style source is `Text`.

    >>> streamx.parse("<a><![CDATA[1 < 2]]></a>", parser="xml").root.children
    [<CData '1 < 2'>]
    """

    __slots__ = ()

    def __init__(self, data: str) -> None:
        validity.check_text(data, "data")
        self._create(kinds.CDATA, data)


class ProcessingInstruction(CharacterData):
    """A processing instruction. `target` is its first word, and `data` is the rest.

    >>> streamx.ProcessingInstruction("xml-stylesheet", 'href="a.css"').xml
    '<?xml-stylesheet href="a.css"?>'
    """

    __slots__ = ()

    def __init__(self, target: str, data: str = "") -> None:
        validity.check_target(target)
        validity.check_text(data, "data")
        self._create(kinds.PROCESSING_INSTRUCTION, f"{target} {data}")

    @property
    def target(self) -> str:
        """The word after `<?`. You can assign to it.

        >>> streamx.ProcessingInstruction("page", "12").target
        'page'
        """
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
    """A document type declaration, with a `name`, a `public_id` and a `system_id`.

    >>> streamx.Doctype().html
    '<!DOCTYPE html>'
    """

    __slots__ = ()

    def __init__(self, name: str = "html", public_id: str = "", system_id: str = "") -> None:
        validity.check_doctype(name, public_id, system_id)
        self._create(kinds.DOCTYPE, "")
        content.set_doctype(self._arena, self._index, name, public_id, system_id)

    @property
    def name(self) -> str:
        """The word after `<!DOCTYPE`. You can assign to it.

        >>> streamx.parse("<!DOCTYPE html>").children[0].name
        'html'
        """
        return self._parts()[0]

    @name.setter
    def name(self, name: str) -> None:
        self._write(name, self.public_id, self.system_id)

    @property
    def public_id(self) -> str:
        """The public identifier, or an empty string. You can assign to it.

        >>> streamx.Doctype("html", "-//W3C//DTD HTML 4.01//EN").public_id
        '-//W3C//DTD HTML 4.01//EN'
        """
        return self._parts()[1]

    @public_id.setter
    def public_id(self, public_id: str) -> None:
        self._write(self.name, public_id, self.system_id)

    @property
    def system_id(self) -> str:
        """The system identifier, or an empty string. You can assign to it.

        >>> streamx.Doctype("html", system_id="about:legacy-compat").system_id
        'about:legacy-compat'
        """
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
    """Return the record's view, creating it if there is none yet. Return None for record 0."""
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


def forget_attributes(arena: Arena, node: int) -> None:
    """An element's span has been edited, so its view must read the attributes again."""
    element: Element | None = memory.target(arena.nodes[node].view)
    if element is not None:
        element._cache = None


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
    """Copy an XML element's namespace declarations to the descendants that will replace it."""
    for item in items:
        if isinstance(item, Element):
            element: Element = item
            is_other = element._arena is arena and element._index != node
            if is_other and namespaces.hand_down(arena, node, element._index):
                element._cache = None


def _stripped(text: str) -> str:
    """Return `text.strip()`. Most texts need no stripping, and checking is cheaper than calling."""
    is_tight = len(text) > 0 and " " < text[0] < "\x7f" and " " < text[len(text) - 1] < "\x7f"
    return text if is_tight else text.strip()


def _listed(nodes: Any) -> list[Any]:
    """Return `nodes` as a list. A single node or string is one item, and is not iterated over."""
    return [nodes] if splice.is_item(nodes) else list(nodes)


def _chain(node: Any, step: str) -> Iterator[Any]:
    while node is not None:
        following = getattr(node, step)  # First, so that the caller may remove `node`.
        yield node
        node = following


def _shorten(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."
