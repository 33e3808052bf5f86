"""The "in body" insertion mode, and those after the body.

https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
"""

from streamx.core.records import flags, transfer
from streamx.core.syntax import forms, tags, text, tokens
from streamx.core.tree import adoption, controls, foreign, groups, head, modes
from streamx.core.tree.state import TreeState


def in_body(tree: TreeState, kind: int) -> bool:
    """Return whether the token must be reprocessed."""
    if kind == tokens.TEXT:
        insert_text(tree, tree.token.end)
    elif kind == tokens.START_TAG:
        start_tag(tree, tree.token.name)
    elif kind == tokens.END_TAG:
        return _end_tag(tree, tree.token.name)
    elif tree.template_modes:
        return end_of_file_in_template(tree)
    else:
        _report_unclosed(tree)
    return False


def insert_text(tree: TreeState, end: int) -> int:
    """Insert the text token up to `end`. Return the text node, or 0."""
    start = tree.token.start
    if tree.diagnostics is not None and end == tree.token.end:
        foreign.report_nuls(tree)
    starts_with_nul = start < end and tree.token.data[start] == 0
    if starts_with_nul and tree.token.form & forms.DROP_NUL and not _continues_source(tree):
        while start < end and tree.token.data[start] == 0:
            start += 1
    if start == end:
        return 0
    tree.reconstruct()
    if tree.frameset_ok and not text.is_blank(tree.token.data, start, end, tree.token.form):
        tree.rule_out_frameset()
    return tree.insert_text(start, end, tree.token.form)


def _continues_source(tree: TreeState) -> bool:
    """Whether only a chunk's end cuts the token off from a text that `rewrite` copies."""
    if tree.arena.origins is None or not tree.continues_text:
        return False
    is_next = tree.arena.origins.covered == tree.arena.input.offset + tree.token.start
    return is_next and tree.growing_text(tree.find_place(tree.stack.top, False), tree.before) != 0


def end_of_file_in_template(tree: TreeState) -> bool:
    if not tree.stack.named[tags.TEMPLATE]:
        return False
    tree.error("unexpected-end-of-file")
    head.close_template(tree)
    return True


def _report_unclosed(tree: TreeState) -> None:
    if tree.diagnostics is not None and tree.stack.lacks_end_tags():
        tree.error("unclosed-elements")


def start_tag(tree: TreeState, name: int) -> None:
    bits = tree.groups[name]
    if bits & groups.CLOSES_P:
        tree.close_p()
        tree.insert()
    elif bits & groups.FORMATTING:
        _start_formatting(tree, name)
    elif bits & groups.SPECIAL:
        _start_special(tree, name, bits)
    elif name in (tags.OPTION, tags.OPTGROUP):
        controls.start_option_or_group(tree)
    elif name == tags.SELECTEDCONTENT:
        controls.start_selectedcontent(tree)
    elif name in (tags.RB, tags.RTC, tags.RP, tags.RT):
        _start_ruby_part(tree, name)
    elif name in (tags.SVG, tags.MATH):
        tree.reconstruct()
        foreign.insert(tree, flags.SVG if name == tags.SVG else flags.MATHML)
    elif name == tags.IMAGE:
        tree.unexpected(tokens.START_TAG)
        tree.token.name = tags.IMG
        _start_void(tree)
    else:
        tree.reconstruct()
        tree.insert()


def _start_special(tree: TreeState, name: int, bits: int) -> None:
    if name in (tags.LI, tags.DD, tags.DT):
        _start_item(tree, name)
    elif name in (tags.AREA, tags.BR, tags.EMBED, tags.IMG, tags.KEYGEN, tags.WBR):
        _start_void(tree)
    elif bits & groups.HEAD_CONTENT:
        head.start_head_content(tree)
    elif bits & groups.HEADING:
        _start_heading(tree)
    elif name == tags.INPUT:
        controls.start_input(tree)
    elif name == tags.BUTTON:
        controls.start_button(tree)
    elif name == tags.FORM:
        controls.start_form(tree)
    elif name == tags.SELECT:
        controls.start_select(tree)
    elif name == tags.TABLE:
        _start_table(tree)
    elif name in (tags.PARAM, tags.SOURCE, tags.TRACK):
        tree.insert_self_closing()
    elif name == tags.HR:
        tree.close_p()
        controls.close_options(tree, tags.UNKNOWN)
        tree.insert_self_closing()
        tree.rule_out_frameset()
    elif name in (tags.APPLET, tags.MARQUEE, tags.OBJECT):
        tree.reconstruct()
        tree.insert()
        tree.formatting.push_marker()
        tree.rule_out_frameset()
    elif name == tags.NOSCRIPT and not tree.scripting:
        tree.reconstruct()
        tree.insert()
    elif name in (tags.HTML, tags.BODY):
        tree.merge_attributes()
        if name == tags.BODY and tree.body() and not tree.stack.named[tags.TEMPLATE]:
            tree.rule_out_frameset()
    elif name == tags.FRAMESET:
        _start_frameset(tree)
    elif bits & groups.TABLE_PART or name in (tags.FRAME, tags.HEAD):
        tree.unexpected(tokens.START_TAG)
    else:
        _start_preformatted(tree, name)


def _start_preformatted(tree: TreeState, name: int) -> None:
    """pre, listing, plaintext, textarea, xmp, iframe, noembed, and noscript with scripting."""
    if name in (tags.PRE, tags.LISTING, tags.PLAINTEXT, tags.XMP):
        tree.close_p()
    if name == tags.XMP:
        tree.reconstruct()
    if name not in (tags.PLAINTEXT, tags.NOEMBED, tags.NOSCRIPT):
        tree.rule_out_frameset()
    tree.skip_newline = name in (tags.PRE, tags.LISTING, tags.TEXTAREA)
    if name not in (tags.PRE, tags.LISTING, tags.PLAINTEXT):
        tree.insert_raw()
        return
    tree.insert()
    if name == tags.PLAINTEXT:
        tree.token.switch_to(tokens.PLAINTEXT_STATE, b"")


def _start_void(tree: TreeState) -> None:
    tree.reconstruct()
    tree.insert_self_closing()
    tree.rule_out_frameset()


def _start_heading(tree: TreeState) -> None:
    tree.close_p()
    if tree.stack.current_is(groups.HEADING):
        tree.unexpected(tokens.START_TAG)
        tree.stack.pop()
    tree.insert()


def _start_item(tree: TreeState, name: int) -> None:
    stack = tree.stack
    tree.rule_out_frameset()
    entry = stack.named[tags.LI]
    if name != tags.LI:
        entry = stack.higher(stack.named[tags.DD], stack.named[tags.DT])
    if entry and stack.entries[entry].order == stack.entries[stack.top].item_stop:
        tree.close_through(entry, stack.entries[entry].name)
    tree.close_p()
    tree.insert()


def _start_formatting(tree: TreeState, name: int) -> None:
    if name == tags.A and tree.formatting.find(tags.A):
        _close_enclosing_link(tree)
    tree.reconstruct()
    if name == tags.NOBR and tree.stack.in_scope(tags.NOBR):
        tree.unexpected(tokens.START_TAG)
        if not adoption.adopt(tree, name):
            _end_other(tree, name)
        tree.reconstruct()
    tree.insert_formatting()


def _close_enclosing_link(tree: TreeState) -> None:
    tree.unexpected(tokens.START_TAG)
    item = tree.formatting.find(tags.A)
    stack = tree.stack
    entry = tree.formatting.items[item].entry
    closes_another = stack.current_name() == tags.A and not stack.entries[stack.top].format
    survives = closes_another or (entry != 0 and not stack.entry_in_scope(entry))
    adoption.adopt(tree, tags.A)
    if survives:
        tree.forget_formatting(item)
        if entry:
            stack.remove(entry)


def _start_ruby_part(tree: TreeState, name: int) -> None:
    stack = tree.stack
    spared = tags.RTC if name in (tags.RP, tags.RT) else tags.UNKNOWN
    if stack.in_scope(tags.RUBY):
        stack.pop_implied(spared)
        if stack.current_name() != tags.RUBY and not (spared and stack.current_name() == spared):
            tree.unexpected(tokens.START_TAG)
    tree.insert()


def _start_table(tree: TreeState) -> None:
    if not tree.arena.info.quirks:
        tree.close_p()
    entry = tree.insert()
    tree.arena.nodes[tree.stack.entries[entry].node].flags |= flags.UNSETTLED
    tree.rule_out_frameset()
    tree.mode = modes.IN_TABLE


def _start_frameset(tree: TreeState) -> None:
    tree.unexpected(tokens.START_TAG)
    body = tree.body()
    if not body or not tree.frameset_ok:
        return
    tree.follower.note_repair(tree.stack.entries[tree.stack.named[tags.BODY]].opened_at, tree.now)
    tree.catch_up()
    tree.follower.before_frameset(body, tree.line())
    tree.stack.pop_through(tree.stack.named[tags.BODY])
    if tree.tracer is not None:
        tree.tracer.remove(body)
    transfer.release(tree.arena, body)
    tree.insert()
    tree.mode = modes.IN_FRAMESET


def _end_tag(tree: TreeState, name: int) -> bool:
    stack = tree.stack
    bits = tree.groups[name]
    if bits & groups.BLOCK_END:
        _end_in_scope(tree, stack.named[name], tags.UNKNOWN)
    elif bits & groups.FORMATTING:
        if not adoption.adopt(tree, name):
            _end_other(tree, name)
    elif name == tags.P:
        if not stack.in_button_scope(tags.P):
            tree.unexpected(tokens.END_TAG)
            tree.insert_implied(tags.P)
        tree.close_through(stack.named[tags.P], tags.P)
    elif name == tags.LI:
        _end_in_scope(tree, stack.named[name] if stack.in_list_item_scope(name) else 0, name)
    elif name in (tags.DD, tags.DT):
        _end_in_scope(tree, stack.named[name], name)
    elif bits & groups.HEADING:
        _end_heading(tree, name)
    elif name == tags.FORM:
        controls.end_form(tree)
    elif name == tags.TEMPLATE:
        head.end_template(tree)
    elif name in (tags.APPLET, tags.MARQUEE, tags.OBJECT):
        if _end_in_scope(tree, stack.named[name], tags.UNKNOWN):
            tree.clear_to_marker()
    elif name in (tags.BODY, tags.HTML):
        return _end_body(tree) and name == tags.HTML
    elif name == tags.BR:
        tree.unexpected(tokens.END_TAG)
        tree.token.end = tree.token.start
        _start_void(tree)
    else:
        _end_other(tree, name)
    return False


def _end_in_scope(tree: TreeState, entry: int, spared: int) -> bool:
    if not tree.stack.entry_in_scope(entry):
        tree.unexpected(tokens.END_TAG)
        return False
    tree.close_through(entry, spared)
    return True


def _end_heading(tree: TreeState, name: int) -> None:
    stack = tree.stack
    entry = 0
    for heading in range(tags.H1, tags.H6 + 1):
        entry = stack.higher(entry, stack.named[heading])
    if stack.entry_in_scope(entry):
        stack.pop_implied(tags.UNKNOWN)
        if entry == stack.top and stack.current_name() != name:
            tree.unexpected(tokens.END_TAG)
    _end_in_scope(tree, entry, tags.UNKNOWN)


def _end_body(tree: TreeState) -> bool:
    if not tree.stack.in_scope(tags.BODY):
        tree.unexpected(tokens.END_TAG)
        return False
    _report_unclosed(tree)
    tree.mode = modes.AFTER_BODY
    return True


def _end_other(tree: TreeState, name: int) -> None:
    stack = tree.stack
    entry = stack.named[name]
    if name == tags.UNKNOWN:
        entry = stack.labelled.get(tree.token.label, 0)
    if entry and stack.entries[entry].order >= stack.entries[stack.top].special:
        tree.close_through(entry, name)
    else:
        tree.unexpected(tokens.END_TAG)


def after_body(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody
    # https://html.spec.whatwg.org/multipage/parsing.html#the-after-after-body-insertion-mode
    token = tree.token
    if kind == tokens.END_OF_FILE:
        return False
    if kind == tokens.TEXT:
        if text.skip_space(token.data, token.start, token.end, token.form) == token.end:
            return in_body(tree, kind)
    elif token.name == tags.HTML and kind == tokens.START_TAG:
        return in_body(tree, kind)
    elif token.name == tags.HTML and tree.mode == modes.AFTER_BODY:
        if tree.context >= 0:
            tree.unexpected(kind)
        else:
            tree.mode = modes.AFTER_AFTER_BODY
        return False
    tree.error("content-after-body")
    tree.mode = modes.IN_BODY
    return True


def around_frameset(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inframeset
    # The two modes after the frameset differ from it only where `mode` is tested.
    stack = tree.stack
    name = tree.token.name
    inside = tree.mode == modes.IN_FRAMESET
    if kind == tokens.TEXT:
        _keep_only_space(tree)
    elif kind == tokens.END_OF_FILE:
        if inside and stack.depth > 1:
            tree.error("unexpected-end-of-file")
    elif kind == tokens.START_TAG and name in (tags.HTML, tags.NOFRAMES):
        start_tag(tree, name)
    elif kind == tokens.START_TAG and name == tags.FRAMESET and inside:
        tree.insert()
    elif kind == tokens.START_TAG and name == tags.FRAME and inside:
        tree.insert_self_closing()
    elif kind == tokens.END_TAG and name == tags.FRAMESET and inside and stack.depth > 1:
        stack.pop()
        if tree.context < 0 and stack.current_name() != tags.FRAMESET:
            tree.mode = modes.AFTER_FRAMESET
    elif kind == tokens.END_TAG and name == tags.HTML and tree.mode == modes.AFTER_FRAMESET:
        tree.mode = modes.AFTER_AFTER_FRAMESET
    else:
        tree.unexpected(kind)
    return False


def _keep_only_space(tree: TreeState) -> None:
    token = tree.token
    while token.start < token.end:
        if tree.mode == modes.AFTER_AFTER_FRAMESET:
            end = text.skip_space(token.data, token.start, token.end, token.form)
            insert_text(tree, end)
            token.start = end
        else:
            tree.take_space(True)
        if token.start < token.end:
            tree.skip_misplaced_text()
