"""The insertion modes of tables and templates. Each returns whether to reprocess the token."""

from streamx.core.records import flags
from streamx.core.syntax import tags, text, tokens
from streamx.core.tree import body, controls, foreign, groups, head, modes
from streamx.core.tree.state import TreeState


def in_table(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable
    stack = tree.stack
    name = tree.token.name
    if kind == tokens.END_OF_FILE:
        return body.in_body(tree, kind)
    if kind == tokens.TEXT:
        if not stack.current_is(groups.FOSTERS) and stack.current_name() != tags.TEMPLATE:
            return _foster(tree, kind)
        tree.original_mode = tree.mode
        tree.mode = modes.IN_TABLE_TEXT
        return in_table_text(tree)
    if name == tags.TABLE:
        in_scope = stack.in_table_scope(tags.TABLE)
        if kind == tokens.START_TAG or not in_scope:
            tree.unexpected(kind)
        if in_scope:
            stack.pop_through(stack.named[tags.TABLE])
            tree.reset_mode()
        return in_scope and kind == tokens.START_TAG
    if kind == tokens.START_TAG:
        return _start_in_table(tree, name)
    if tree.groups[name] & groups.TABLE_PART or name in (tags.BODY, tags.HTML):
        tree.unexpected(kind)
    elif name == tags.TEMPLATE:
        head.end_template(tree)
    else:
        return _foster(tree, kind)
    return False


def _start_in_table(tree: TreeState, name: int) -> bool:
    if tree.groups[name] & groups.TABLE_PART:
        _clear_back_to(tree, tree.stack.named[tags.TABLE])
        return _start_table_part(tree, name)
    if name in (tags.STYLE, tags.SCRIPT, tags.TEMPLATE):
        head.start_head_content(tree)
    elif name == tags.INPUT and controls.is_hidden_input(tree):
        tree.unexpected(tokens.START_TAG)
        tree.insert_self_closing()
    elif name == tags.FORM:
        controls.start_form_in_table(tree)
    else:
        return _foster(tree, tokens.START_TAG)
    return False


def _start_table_part(tree: TreeState, name: int) -> bool:
    if name == tags.CAPTION:
        tree.formatting.push_marker()
        tree.mode = modes.IN_CAPTION
    elif name in (tags.COLGROUP, tags.COL):
        tree.mode = modes.IN_COLUMN_GROUP
    else:
        tree.mode = modes.IN_TABLE_BODY
    if name in (tags.COL, tags.TD, tags.TH, tags.TR):
        tree.insert_implied(tags.COLGROUP if name == tags.COL else tags.TBODY)
        return True
    tree.insert()
    return False


def _clear_back_to(tree: TreeState, entry: int) -> None:
    stack = tree.stack
    while stack.top != entry and stack.current_name() not in (tags.TEMPLATE, tags.HTML):
        stack.pop()


def _foster(tree: TreeState, kind: int) -> bool:
    if kind != tokens.TEXT or not tree.continues_text:
        tree.error("misplaced-in-table")
    tree.fostering = True
    again = body.in_body(tree, kind)
    tree.fostering = False
    return again


def in_table_text(tree: TreeState) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intabletext
    # Only white space is held back: one other character decides where all of the text goes.
    token = tree.token
    if not tree.stray_text and text.is_blank(token.data, token.start, token.end, token.form):
        if tree.diagnostics is not None:
            foreign.report_nuls(tree)
        while not tree.pending_space and token.start < token.end and token.data[token.start] == 0:
            token.start += 1
        if token.start < token.end and (tree.tracer is not None or _may_be_wanted(tree)):
            tree.hold_space()
        return False
    tree.fostering = True
    if not tree.stray_text:
        tree.error("misplaced-in-table")
        tree.reconstruct()
        _mark_stray(tree, _place_pending_space(tree))
    _mark_stray(tree, body.insert_text(tree, token.end))
    tree.fostering = False
    return False


def _may_be_wanted(tree: TreeState) -> bool:
    """Whether the table's text can end up somewhere that is read."""
    nodes = tree.arena.nodes
    current = tree.stack.entries[tree.stack.top].node
    entry = tree.stack.higher(tree.stack.named[tags.TEMPLATE], tree.stack.named[tags.TABLE])
    host = tree.stack.entries[entry].node or tree.document
    bits = nodes[current].flags | nodes[host].flags | nodes[nodes[host].parent].flags
    return bits & flags.KEEPS_CONTENT != 0 or tree.formatting.items[tree.formatting.last].token != 0


def _mark_stray(tree: TreeState, node: int) -> None:
    tree.stray_text = node or tree.stray_text or -1
    if node:
        tree.arena.nodes[node].flags |= flags.OPEN


def end_table_text(tree: TreeState) -> None:
    if tree.stray_text > 0:
        tree.stack.close(tree.stray_text)
    tree.stray_text = 0
    _place_pending_space(tree)
    tree.mode = tree.original_mode


def _place_pending_space(tree: TreeState) -> int:
    """Return the text node that the white space became part of, or 0."""
    arena = tree.arena
    space = tree.pending_space
    if not space:
        return 0
    tree.pending_space = 0
    parent = tree.find_place(tree.stack.top, False)
    node = tree.growing_text(parent, tree.before)
    if tree.tracer is not None:
        tree.tracer.place_space(node or space, not node, parent, tree.before)
    if not node:
        arena.link(parent, space, tree.before)
        return space
    start = arena.nodes[space].start
    arena.extend_text(
        node, arena.bytes_of(space), start, arena.end_of(space), arena.nodes[space].form
    )
    arena.free(space)
    return node


def in_caption(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incaption
    name = tree.token.name
    if not _is_table_structure(tree, kind):
        return body.in_body(tree, kind)
    closes = kind == tokens.START_TAG or name in (tags.CAPTION, tags.TABLE)
    if not closes or not tree.stack.in_table_scope(tags.CAPTION):
        tree.unexpected(kind)
        return False
    tree.close_through(tree.stack.named[tags.CAPTION], tags.UNKNOWN)
    tree.clear_to_marker()
    tree.mode = modes.IN_TABLE
    return kind == tokens.START_TAG or name == tags.TABLE


def _is_table_structure(tree: TreeState, kind: int) -> bool:
    """Whether the token is one that captions and cells do not leave to "in body"."""
    name = tree.token.name
    if kind == tokens.END_TAG and name in (tags.TABLE, tags.BODY, tags.HTML):
        return True
    is_tag = kind in (tokens.START_TAG, tokens.END_TAG)
    return is_tag and tree.groups[name] & groups.TABLE_PART != 0


def in_column_group(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incolgroup
    token = tree.token
    name = token.name
    in_group = tree.stack.current_name() == tags.COLGROUP
    if kind == tokens.TEXT:
        while tree.take_space(True):
            if in_group:
                break
            tree.skip_misplaced_text()
        if token.start == token.end:
            return False
    elif kind == tokens.END_OF_FILE or name == tags.TEMPLATE:
        return body.in_body(tree, kind)
    elif kind == tokens.START_TAG and name == tags.HTML:
        tree.merge_attributes()
        return False
    elif kind == tokens.START_TAG and name == tags.COL:
        tree.insert_self_closing()
        return False
    elif name == tags.COL or not in_group:
        tree.unexpected(kind)
        return False
    tree.stack.pop()
    tree.mode = modes.IN_TABLE
    return kind != tokens.END_TAG or name != tags.COLGROUP


def _open_section(tree: TreeState) -> int:
    stack = tree.stack
    entry = stack.higher(stack.named[tags.THEAD], stack.named[tags.TFOOT])
    return stack.higher(entry, stack.named[tags.TBODY])


def in_table_body(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intbody
    stack = tree.stack
    name = tree.token.name
    if not _is_table_structure(tree, kind):
        return in_table(tree, kind)
    if kind == tokens.START_TAG and name in (tags.TR, tags.TD, tags.TH):
        _clear_back_to(tree, _open_section(tree))
        tree.mode = modes.IN_ROW
        if name == tags.TR:
            tree.insert()
            return False
        tree.unexpected(kind)
        tree.insert_implied(tags.TR)
        return True
    again = kind == tokens.START_TAG or name == tags.TABLE
    section = stack.named[name] if name in (tags.TBODY, tags.TFOOT, tags.THEAD) else 0
    if again:
        section = _open_section(tree)
    if not stack.entry_in_table_scope(section):
        tree.unexpected(kind)
        return False
    stack.pop_through(section)
    tree.mode = modes.IN_TABLE
    return again


def in_row(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intr
    stack = tree.stack
    name = tree.token.name
    if not _is_table_structure(tree, kind):
        return in_table(tree, kind)
    if kind == tokens.START_TAG and name in (tags.TD, tags.TH):
        _clear_back_to(tree, stack.named[tags.TR])
        tree.insert()
        tree.formatting.push_marker()
        tree.mode = modes.IN_CELL
        return False
    closes = kind == tokens.START_TAG or name in (tags.TR, tags.TABLE)
    if not closes and name in (tags.TBODY, tags.TFOOT, tags.THEAD):
        closes = stack.in_table_scope(name)
    if not closes or not stack.in_table_scope(tags.TR):
        tree.unexpected(kind)
        return False
    close_row(tree)
    return kind == tokens.START_TAG or name != tags.TR


def close_row(tree: TreeState) -> None:
    tree.stack.pop_through(tree.stack.named[tags.TR])
    tree.mode = modes.IN_TABLE_BODY


def in_cell(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intd
    stack = tree.stack
    name = tree.token.name
    if not _is_table_structure(tree, kind):
        return body.in_body(tree, kind)
    if kind == tokens.END_TAG and (
        name in (tags.BODY, tags.CAPTION, tags.COL, tags.COLGROUP, tags.HTML)
        or not stack.in_table_scope(name)
    ):
        tree.unexpected(kind)
        return False
    close_cell(tree)
    return kind == tokens.START_TAG or name not in (tags.TD, tags.TH)


def close_cell(tree: TreeState) -> None:
    cell = tree.stack.higher(tree.stack.named[tags.TD], tree.stack.named[tags.TH])
    tree.close_through(cell, tags.UNKNOWN)
    tree.clear_to_marker()
    tree.mode = modes.IN_ROW


def template_mode_for(name: int) -> int:
    """Return the insertion mode that a template's first start tag chooses for its content."""
    if name in (tags.CAPTION, tags.COLGROUP, tags.TBODY, tags.TFOOT, tags.THEAD):
        return modes.IN_TABLE
    if name == tags.COL:
        return modes.IN_COLUMN_GROUP
    if name == tags.TR:
        return modes.IN_TABLE_BODY
    return modes.IN_ROW if name in (tags.TD, tags.TH) else modes.IN_BODY


def in_template(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate
    name = tree.token.name
    if kind == tokens.END_TAG and name != tags.TEMPLATE:
        tree.unexpected(kind)
        return False
    if kind != tokens.START_TAG or tree.groups[name] & groups.HEAD_CONTENT:
        return body.in_body(tree, kind)
    tree.mode = tree.template_modes[len(tree.template_modes) - 1] = template_mode_for(name)
    if tree.tracer is not None and not tree.stack.named[tags.TEMPLATE]:
        tree.tracer.choose_mode(tree.mode)
    return True
