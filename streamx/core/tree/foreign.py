"""SVG and MathML.

https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
"""

from streamx.core.base import memory
from streamx.core.records import flags
from streamx.core.syntax import forms, names, tags, text, tokens
from streamx.core.tree import groups
from streamx.core.tree.state import TreeState


def groups_of(name: int, namespace: int) -> int:
    boundary = groups.FOREIGN | groups.SPECIAL | groups.SCOPE | groups.ITEM_STOP
    if namespace == flags.SVG:
        if name in (tags.FOREIGNOBJECT, tags.DESC, tags.TITLE):
            return boundary | groups.HTML_POINT
    elif name in (tags.MI, tags.MO, tags.MN, tags.MS, tags.MTEXT):
        return boundary | groups.TEXT_POINT
    elif name == tags.ANNOTATION_XML:
        return boundary | groups.ANNOTATION
    return groups.FOREIGN


def insert(tree: TreeState, namespace: int) -> None:
    token = tree.token
    node = tree.insert_void(namespace)
    if token.is_self_closing():
        tree.acknowledged = True
        return
    bits = groups_of(token.name, namespace)
    if bits & groups.ANNOTATION:
        encoding = names.ascii_lower(token.attribute(b"encoding") or "")
        if encoding in ("text/html", "application/xhtml+xml"):
            bits |= groups.HTML_POINT
    tree.open(node, token.name + tags.FOREIGN, bits, _label(tree))


def _label(tree: TreeState) -> str:
    """Unknown foreign names are chained apart from HTML's; no name starts with a space."""
    return " " + tree.token.label if tree.token.name == tags.UNKNOWN else ""


def process(tree: TreeState, kind: int) -> bool:
    """Process a token whose adjusted current node is foreign. Return whether HTML's rules must."""
    token = tree.token
    stack = tree.stack
    if kind == tokens.END_OF_FILE or (kind != tokens.END_TAG and _is_integrated(tree, kind)):
        return True
    if kind == tokens.TEXT:
        _insert_text(tree)
        return False
    if _leaves_foreign_content(tree, kind):
        tree.unexpected(kind)
        while stack.depth > 1 and stack.current_is(groups.FOREIGN):
            if stack.current_is(groups.HTML_POINT | groups.TEXT_POINT):
                break
            stack.pop()
        return True
    if kind == tokens.START_TAG:
        insert(tree, tree.arena.nodes[stack.entries[stack.top].node].flags & flags.FOREIGN)
        return False
    entry = stack.named[token.name + tags.FOREIGN]
    if token.name == tags.UNKNOWN:
        entry = stack.labelled.get(_label(tree), 0)
    if entry != stack.top:
        tree.unexpected(kind)
    if stack.entries[entry].order <= stack.entries[stack.top].html:
        return stack.depth > 1
    stack.pop_through(entry)
    return False


def _is_integrated(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher
    name = tree.token.name
    if tree.stack.current_is(groups.TEXT_POINT):
        return kind == tokens.TEXT or name not in (tags.MGLYPH, tags.MALIGNMARK)
    if tree.stack.current_is(groups.ANNOTATION) and kind == tokens.START_TAG and name == tags.SVG:
        return True
    return tree.stack.current_is(groups.HTML_POINT)


def _leaves_foreign_content(tree: TreeState, kind: int) -> bool:
    token = tree.token
    if kind == tokens.END_TAG:
        return token.name in (tags.BR, tags.P)
    if token.name == tags.FONT:
        return not token.attributes().keys().isdisjoint(("color", "face", "size"))
    return tree.groups[token.name] & groups.LEAVES_FOREIGN != 0


def _insert_text(tree: TreeState) -> None:
    token = tree.token
    report_nuls(tree)
    if tree.frameset_ok and not text.is_blank(token.data, token.start, token.end, token.form):
        tree.rule_out_frameset()
    tree.insert_text(token.start, token.end, token.form & ~forms.DROP_NUL | forms.REPLACE_NUL)


def report_nuls(tree: TreeState) -> None:
    token = tree.token
    if tree.diagnostics is not None and token.form & forms.DROP_NUL:
        for _ in range(memory.to_bytes(token.data, token.start, token.end).count(0)):
            tree.error("null-character-in-content")
