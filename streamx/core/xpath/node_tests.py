"""The part of a step that asks for a kind of node or a name."""

from streamx.core.records import content, flags, kinds, namespaces
from streamx.core.selectors import model, ops
from streamx.core.syntax import names, tags
from streamx.core.xpath import codes, data_model
from streamx.core.xpath.data_model import Tree
from streamx.core.xpath.node_sets import NodeStack

# A page that is read as XHTML must answer `//a` as it would if it were read as HTML.
_WITHOUT_PREFIX = frozenset(["", *names.NAMESPACES])


class NodeTest:
    """In XML, a name must be in `namespace`. If that is None, names match as they are written.

    In HTML they always match as they are written, in any case, as they do in CSS.
    """

    def __init__(
        self, kind: int, prefix: str = "", local: str = "", namespace: str | None = None
    ) -> None:
        self.kind = kind
        self._local = local  # An instruction's target, or "*" in `prefix:*`.
        self._namespace = namespace
        self._written = f"{prefix}:{local}" if prefix else local
        self._element = model.named(local)
        self._attribute = model.attribute(local, ops.EXISTS, "", ops.NEVER, False, False)
        self.is_plain_name = kind == codes.NAMED and not prefix

    def passes(self, tree: Tree, node: int) -> bool:
        kind = tree.arena.nodes[node].kind
        if self.kind == codes.NAMED:
            if kind != kinds.ELEMENT:
                return False
            name = tree.arena.nodes[node].name
            if name != tags.UNKNOWN and self.is_plain_name and name != self._element.tag:
                return False
            return self._has_name(tree, node)
        if self.kind == codes.ANY_NAME:
            return kind == kinds.ELEMENT
        if self.kind == codes.COMMENT:
            return kind == kinds.COMMENT
        if self.kind == codes.INSTRUCTION:
            return kind == kinds.PROCESSING_INSTRUCTION and self._has_target(tree, node)
        if kind in (kinds.TEXT, kinds.CDATA):
            return data_model.starts_text(tree.arena, node)
        return self.kind == codes.ANY_NODE and kind != kinds.DOCTYPE

    def _has_target(self, tree: Tree, node: int) -> bool:
        return self._local == "*" or content.instruction_of(tree.arena, node)[0] == self._local

    def _has_name(self, tree: Tree, node: int) -> bool:
        is_strict = tree.arena.nodes[node].flags & flags.XML != 0 and self._namespace is not None
        if self.is_plain_name:
            return tree.tag.has_name(self._element, node) and (
                not is_strict or content.namespace_of(tree.arena, node) in _WITHOUT_PREFIX
            )
        if is_strict and not self._has_local_name(tree, node):
            return False
        if content.namespace_of(tree.arena, node) == self._namespace:
            return self._has_local_name(tree, node)
        return not is_strict and self._is_written(tree, node, content.name_of(tree.arena, node))

    def _has_local_name(self, tree: Tree, node: int) -> bool:
        return self._local == "*" or tree.tag.has_name(self._element, node)

    def _is_written(self, tree: Tree, node: int, name: str) -> bool:
        wanted = self._written
        if not tree.arena.nodes[node].flags & flags.XML:
            name, wanted = names.ascii_lower(name), names.ascii_lower(wanted)
        return name.startswith(wanted.removesuffix("*")) if self._local == "*" else name == wanted

    def find_attribute(self, tree: Tree, node: int) -> bool:
        """Stop the tree's scanner at the attribute that a plain name asks for."""
        if tree.arena.nodes[node].kind != kinds.ELEMENT:
            return False
        if tree.arena.nodes[node].flags & flags.XML and self._local == "xmlns":
            return False
        tree.complete_attributes(node, self._local)
        return tree.tag.find_attribute(self._attribute, node)

    def push_attributes(self, tree: Tree, stack: NodeStack, node: int) -> None:
        if self.is_plain_name:
            if self.find_attribute(tree, node):
                stack.push(tree.scanned_attribute(node))
        elif tree.arena.nodes[node].kind == kinds.ELEMENT and self.kind <= codes.NAMED:
            tree.complete_attributes(node, None)
            self._push_each_attribute(tree, stack, node)

    def _push_each_attribute(self, tree: Tree, stack: NodeStack, node: int) -> None:
        arena = tree.arena
        scanner = tree.tag.scanner
        scanner.position = content.attributes_start(arena, node)
        seen = set()  # Of two attributes with one name, the first counts.
        while scanner.next(arena.bytes_of(node), arena.end_of(node)):
            name = scanner.name(arena.bytes_of(node), arena.nodes[node].form)
            if name not in seen and self._wants_attribute(tree, node, name):
                stack.push(tree.scanned_attribute(node))
            seen.add(name)

    def _wants_attribute(self, tree: Tree, node: int, name: str) -> bool:
        is_xml = tree.arena.nodes[node].flags & flags.XML
        if is_xml and namespaces.is_declaration(name):
            return False
        if self.kind != codes.NAMED:
            return True
        if not is_xml or self._namespace is None:
            return self._is_written(tree, node, name)
        prefix, _, local = name.rpartition(":")
        if not prefix or self._local not in ("*", local):
            return False
        return namespaces.look_up(tree.arena, node, prefix) == self._namespace

    def push_namespaces(self, tree: Tree, stack: NodeStack, node: int) -> None:
        if tree.arena.nodes[node].kind != kinds.ELEMENT or self.kind > codes.NAMED:
            return
        item = data_model.item_of(node)
        for prefix, _ in tree.namespaces_of(node):
            item += 1
            if self.kind != codes.NAMED or prefix == self._written:
                stack.push(item)
