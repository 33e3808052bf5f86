"""Putting what users supply into a tree: nodes, text and markup."""

from collections.abc import Sequence

from streamx.core.base import buffer, memory
from streamx.core.base.options import read_options
from streamx.core.nodes import access, xml_markup
from streamx.core.nodes.markup import Markup
from streamx.core.records import content, flags, kinds, namespaces, transfer
from streamx.core.records.follower import Follower
from streamx.core.records.store import DocumentInfo, Store, View
from streamx.core.syntax import forms, names, tags
from streamx.core.tree.builder import TreeBuilder

_WHOLE_INPUT = 1 << 40
_ORPHANS_ALLOWED = 256


def is_item(item: object) -> bool:
    if isinstance(item, View):
        view: View = item
        view._check_initialised()
        return True
    return isinstance(item, (str, Markup))


def check_items(store: Store, parent: int, items: Sequence[object]) -> None:
    """Refuse, before anything is changed, what cannot be moved under `parent`."""
    for item in items:
        if not is_item(item):
            raise TypeError(f"a child must be a node, a str or Markup, not {type(item).__name__}")
        if isinstance(item, View):
            view: View = item
            transfer.release_passed(view._store)
            access.check_move(view._store, view._index)
            if view._store is store and _contains(store, view._index, parent):
                raise ValueError(f"{content.describe(store, view._index)} cannot be put in itself")


def _contains(store: Store, root: int, node: int) -> bool:
    while node and node != root and store.nodes[root].first:
        node = store.nodes[node].parent
    return node == root


def hold_place(store: Store, parent: int, before: int) -> int:
    """Return a marker that keeps a place while the nodes around it move."""
    marker = store.new(kinds.COMMENT, 0, flags.OWNED, 0, 0, forms.LITERAL)
    store.link(parent, marker, before)
    return marker


def fill_place(store: Store, marker: int, items: Sequence[object], copy_placed: bool) -> None:
    """Put `items` where the marker is. With `copy_placed`, an older node is copied."""
    try:
        for item in items:
            if isinstance(item, View):
                _put_view(store, marker, item, copy_placed)
            elif isinstance(item, Markup):
                _put_markup(store, marker, item.html)
            else:
                store.link(
                    store.nodes[marker].parent, new_leaf(store, kinds.TEXT, str(item)), marker
                )
    finally:
        transfer.release(store, marker)


def _put_view(store: Store, marker: int, view: View, copy_placed: bool) -> None:
    source = view._store
    node = view._index
    if source.nodes[node].kind == kinds.DOCUMENT:
        _put_copies_of_children(store, marker, source, node)
        return
    is_older = source is not store and source.serial <= store.focus_since
    is_placed = source.nodes[node].parent != 0 or is_older
    if copy_placed and is_placed and not (source is store and access.is_movable(store, node)):
        node = transfer.copy_tree(source, node, store, False)
    else:
        node = transfer.move_tree(source, node, store)
    parent = store.nodes[marker].parent
    store.link(parent, node, marker)
    if _is_xml(store, parent):
        namespaces.adopt(store, node)


def _is_xml(store: Store, parent: int) -> bool:
    if store.nodes[parent].kind == kinds.DOCUMENT:
        return store.info.is_xml
    return store.nodes[parent].flags & flags.XML != 0


def _put_copies_of_children(store: Store, marker: int, source: Store, holder: int) -> None:
    copy = transfer.copy_tree(source, holder, store, False)
    store.move_children(copy, store.nodes[marker].parent, marker)
    store.free(copy)


def _put_markup(store: Store, marker: int, markup: str) -> None:
    source = Store(DocumentInfo(), 16)
    source.attach_input()
    holder = new_document(source)
    parent = store.nodes[marker].parent
    if _is_xml(store, parent):
        is_whole = store.nodes[parent].kind == kinds.DOCUMENT
        holder = xml_markup.parse(
            source, holder, markup, namespaces.in_force(store, parent), is_whole
        )
    else:
        options = read_options({"fragment": _context_in(store, parent), "parser": "html"})
        builder = TreeBuilder()
        builder.set_up(source, holder, Follower(), options)
        source.info.quirks = store.info.quirks
        data = buffer.encode(markup)
        source.input.append(data, 0, len(data))
        builder.run(_WHOLE_INPUT, True)
        if (options.fragment or "html") == "html":
            _drop_implied_sections(source, holder, markup.lower())
    _put_copies_of_children(store, marker, source, holder)


def _drop_implied_sections(source: Store, holder: int, markup: str) -> None:
    """What replaces the body must not bring a second head, nor a doctype a second root."""
    node = source.nodes[holder].first
    while node:
        following = source.nodes[node].next
        inner = node
        while inner and _is_implied(source, inner, markup):
            inner = source.following(inner, node)
        if not inner:
            transfer.release(source, node)
        node = following


def _is_implied(source: Store, node: int, markup: str) -> bool:
    is_section = source.nodes[node].name in (tags.HTML, tags.HEAD, tags.BODY)
    return is_section and f"<{content.name_of(source, node)}" not in markup


def _context_in(store: Store, parent: int) -> str | None:
    if store.nodes[parent].kind == kinds.DOCUMENT:
        return store.info.context
    bits = store.nodes[parent].flags
    prefix = "svg " if bits & flags.SVG else "math " if bits & flags.MATHML else ""
    name = content.name_of(store, parent)
    return prefix + (name if name[0].isascii() and name[0].isalpha() and "," not in name else "x")


def new_document(store: Store) -> int:
    bits = flags.OWNED | flags.OPEN | flags.WANTED
    return store.new(kinds.DOCUMENT, 0, bits, 0, 0, forms.LITERAL)


def new_element(store: Store, name: str, values: dict[str, str], namespace: str | None) -> int:
    node = store.new(kinds.ELEMENT, 0, flags.OWNED | flags.EDITED, 0, 0, forms.WRITTEN_ATTRIBUTE)
    if namespace is None:
        store.nodes[node].flags |= flags.UNQUALIFIED
    elif namespace in names.NAMESPACES and ":" not in name:
        store.nodes[node].flags |= names.NAMESPACES.index(namespace)
    else:
        content.set_xml_tag(store, node, namespace, name, values)
        return node
    content.set_tag(store, node, name, values)
    return node


def new_leaf(store: Store, kind: int, text: str) -> int:
    data = buffer.encode(text)
    return store.new_from(kind, 0, flags.EDITED, memory.pointer(data), 0, len(data), forms.LITERAL)


def tidy(store: Store) -> None:
    """Reclaim what earlier edits left behind. It may move detached nodes to other stores."""
    transfer.release_passed(store)
    if not store.parsing:
        if len(store.orphans) > _ORPHANS_ALLOWED + store.count // 4:
            transfer.sweep(store)
        store.compact()
