"""Inserts a user's nodes, text and markup into a tree."""

from collections.abc import Sequence

from streamx.core.base import buffer, memory
from streamx.core.base.options import read_options
from streamx.core.nodes import access, xml_markup
from streamx.core.nodes.markup import Markup
from streamx.core.records import content, flags, kinds, namespaces, transfer
from streamx.core.records.arena import Arena, DocumentInfo, View
from streamx.core.records.follower import Follower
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


def check_items(arena: Arena, parent: int, items: Sequence[object]) -> None:
    """Raise, before anything is changed, if an item cannot become a child of `parent`."""
    for item in items:
        if not is_item(item):
            raise TypeError(f"a child must be a node, a str or Markup, not {type(item).__name__}")
        if isinstance(item, View):
            view: View = item
            transfer.release_passed(view._arena)
            access.check_move(view._arena, view._index)
            if view._arena is arena and _contains(arena, view._index, parent):
                raise ValueError(f"{content.describe(arena, view._index)} cannot be put in itself")


def _contains(arena: Arena, root: int, node: int) -> bool:
    while node and node != root and arena.nodes[root].first:
        node = arena.nodes[node].parent
    return node == root


def hold_place(arena: Arena, parent: int, before: int) -> int:
    """Insert and return a placeholder, which marks a position while nearby nodes move."""
    marker = arena.new(kinds.COMMENT, 0, flags.OWNED, 0, 0, forms.LITERAL)
    arena.link(parent, marker, before)
    return marker


def fill_place(arena: Arena, marker: int, items: Sequence[object], copy_placed: bool) -> None:
    """Replace the placeholder `marker` with `items`.

    With `copy_placed`, a node that has a parent or predates the running handler is copied instead
    of moved, unless it is in the subtree that the handler may edit.
    """
    try:
        for item in items:
            if isinstance(item, View):
                _put_view(arena, marker, item, copy_placed)
            elif isinstance(item, Markup):
                _put_markup(arena, marker, item.html)
            else:
                arena.link(
                    arena.nodes[marker].parent, new_leaf(arena, kinds.TEXT, str(item)), marker
                )
    finally:
        transfer.release(arena, marker)


def _put_view(arena: Arena, marker: int, view: View, copy_placed: bool) -> None:
    source = view._arena
    node = view._index
    if source.nodes[node].kind == kinds.DOCUMENT:
        _put_copies_of_children(arena, marker, source, node)
        return
    is_older = source is not arena and source.serial <= arena.focus_since
    is_placed = source.nodes[node].parent != 0 or is_older
    if copy_placed and is_placed and not (source is arena and access.is_movable(arena, node)):
        node = transfer.copy_tree(source, node, arena, False)
    else:
        node = transfer.move_tree(source, node, arena)
    parent = arena.nodes[marker].parent
    arena.link(parent, node, marker)
    if _is_xml(arena, parent):
        namespaces.adopt(arena, node)


def _is_xml(arena: Arena, parent: int) -> bool:
    if arena.nodes[parent].kind == kinds.DOCUMENT:
        return arena.info.is_xml
    return arena.nodes[parent].flags & flags.XML != 0


def _put_copies_of_children(arena: Arena, marker: int, source: Arena, holder: int) -> None:
    copy = transfer.copy_tree(source, holder, arena, False)
    arena.move_children(copy, arena.nodes[marker].parent, marker)
    arena.free(copy)


def _put_markup(arena: Arena, marker: int, markup: str) -> None:
    source = Arena(DocumentInfo(), 16)
    source.attach_input()
    holder = new_document(source)
    parent = arena.nodes[marker].parent
    if _is_xml(arena, parent):
        is_whole = arena.nodes[parent].kind == kinds.DOCUMENT
        holder = xml_markup.parse(
            source, holder, markup, namespaces.in_force(arena, parent), is_whole
        )
    else:
        options = read_options({"fragment": _context_in(arena, parent), "parser": "html"})
        builder = TreeBuilder()
        builder.set_up(source, holder, Follower(), options)
        source.info.quirks = arena.info.quirks
        data = buffer.encode(markup)
        source.input.append(data, 0, len(data))
        builder.run(_WHOLE_INPUT, True)
        if (options.fragment or "html") == "html":
            _drop_implied_sections(source, holder, markup.lower())
    _put_copies_of_children(arena, marker, source, holder)


def _drop_implied_sections(source: Arena, holder: int, markup: str) -> None:
    """Remove the empty `html`, `head` and `body` that the parser added but `markup` lacks."""
    node = source.nodes[holder].first
    while node:
        following = source.nodes[node].next
        inner = node
        while inner and _is_implied(source, inner, markup):
            inner = source.following(inner, node)
        if not inner:
            transfer.release(source, node)
        node = following


def _is_implied(source: Arena, node: int, markup: str) -> bool:
    is_section = source.nodes[node].name in (tags.HTML, tags.HEAD, tags.BODY)
    return is_section and f"<{content.name_of(source, node)}" not in markup


def _context_in(arena: Arena, parent: int) -> str | None:
    if arena.nodes[parent].kind == kinds.DOCUMENT:
        return arena.info.context
    bits = arena.nodes[parent].flags
    prefix = "svg " if bits & flags.SVG else "math " if bits & flags.MATHML else ""
    name = content.name_of(arena, parent)
    return prefix + (name if name[0].isascii() and name[0].isalpha() and "," not in name else "x")


def new_document(arena: Arena) -> int:
    bits = flags.OWNED | flags.OPEN | flags.READ_CONTENT
    return arena.new(kinds.DOCUMENT, 0, bits, 0, 0, forms.LITERAL)


def new_element(arena: Arena, name: str, values: dict[str, str], namespace: str | None) -> int:
    node = arena.new(kinds.ELEMENT, 0, flags.OWNED | flags.EDITED, 0, 0, forms.WRITTEN_ATTRIBUTE)
    if namespace is None:
        arena.nodes[node].flags |= flags.UNQUALIFIED
    elif namespace in names.NAMESPACES and ":" not in name:
        arena.nodes[node].flags |= names.NAMESPACES.index(namespace)
    else:
        content.set_xml_tag(arena, node, namespace, name, values)
        return node
    content.set_tag(arena, node, name, values)
    return node


def new_leaf(arena: Arena, kind: int, text: str) -> int:
    data = buffer.encode(text)
    return arena.new_from(kind, 0, flags.EDITED, memory.pointer(data), 0, len(data), forms.LITERAL)


def tidy(arena: Arena) -> None:
    """Free the memory left by earlier edits. This may move detached nodes to other arenas."""
    transfer.release_passed(arena)
    if not arena.parsing:
        if len(arena.orphans) > _ORPHANS_ALLOWED + arena.count // 4:
            transfer.sweep(arena)
        arena.compact()
