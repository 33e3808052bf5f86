"""The insertion modes before the body. Each returns whether the token must be reprocessed."""

from streamx.core.records import flags, kinds
from streamx.core.syntax import forms, tags, tokens
from streamx.core.tree import groups, modes
from streamx.core.tree.state import TreeState


def initial(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
    if kind == tokens.TEXT and not tree.take_space(False):
        return False
    tree.error("missing-doctype")
    tree.arena.info.quirks = True
    tree.mode = modes.BEFORE_HTML
    return True


def _is_ignored_end_tag(tree: TreeState, kind: int, head_counts: bool) -> bool:
    name = tree.token.name
    if kind != tokens.END_TAG or name in (tags.BODY, tags.HTML, tags.BR):
        return False
    if head_counts and name == tags.HEAD:
        return False
    tree.unexpected(kind)
    return True


def before_html(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#the-before-html-insertion-mode
    token = tree.token
    if kind == tokens.TEXT and not tree.take_space(False):
        return False
    if _is_ignored_end_tag(tree, kind, True):
        return False
    is_explicit = kind == tokens.START_TAG and token.name == tags.HTML
    start = token.start if is_explicit else token.begin
    end = token.end if is_explicit else token.begin
    node = tree.arena.new(kinds.ELEMENT, tags.HTML, 0, start, end, forms.ATTRIBUTE)
    tree.place(node, tree.document, 0)
    if tree.tracer is not None and is_explicit:
        tree.tracer.element(node, tree.document, 0)
    elif tree.tracer is not None:
        tree.tracer.implied(node, tree.document, 0)
    tree.remember_root(tree.open(node, tags.HTML, tree.groups[tags.HTML], ""))
    tree.mode = modes.BEFORE_HEAD
    return not is_explicit


def before_head(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#the-before-head-insertion-mode
    if kind == tokens.TEXT and not tree.take_space(False):
        return False
    if _is_ignored_end_tag(tree, kind, True) or _merged_html(tree, kind):
        return False
    is_explicit = kind == tokens.START_TAG and tree.token.name == tags.HEAD
    entry = tree.insert() if is_explicit else tree.insert_implied(tags.HEAD)
    tree.head = tree.stack.entries[entry].node
    _hold_head_for_base(tree)
    tree.mode = modes.IN_HEAD
    return not is_explicit


def _hold_head_for_base(tree: TreeState) -> None:
    if tree.follower.awaits_base:
        tree.arena.nodes[tree.head].flags |= flags.UNSETTLED


def _merged_html(tree: TreeState, kind: int) -> bool:
    if kind != tokens.START_TAG or tree.token.name != tags.HTML:
        return False
    tree.merge_attributes()
    return True


def in_head(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead
    name = tree.token.name
    if (kind == tokens.TEXT and not tree.take_space(True)) or _merged_html(tree, kind):
        return False
    if kind == tokens.START_TAG:
        if tree.groups[name] & groups.HEAD_CONTENT or (name == tags.NOSCRIPT and tree.scripting):
            start_head_content(tree)
            return False
        if name == tags.NOSCRIPT:
            tree.insert()
            tree.mode = modes.IN_HEAD_NOSCRIPT
            return False
        if name == tags.HEAD:
            tree.unexpected(kind)
            return False
    elif kind == tokens.END_TAG and name == tags.TEMPLATE:
        end_template(tree)
        return False
    elif _is_ignored_end_tag(tree, kind, True):
        return False
    _suspend_head(tree, tree.stack.top)
    tree.mode = modes.AFTER_HEAD
    return kind != tokens.END_TAG or name != tags.HEAD


def _suspend_head(tree: TreeState, entry: int) -> None:
    tree.stack.remove(entry)
    tree.arena.nodes[tree.head].flags |= flags.OPEN  # It can gain content until the body starts.
    _hold_head_for_base(tree)


def start_head_content(tree: TreeState) -> None:
    """Process a start tag that follows the rules of "in head" wherever it stands."""
    name = tree.token.name
    if name in (tags.BASE, tags.BASEFONT, tags.BGSOUND, tags.LINK, tags.META):
        tree.insert_self_closing()
        if name == tags.META and tree.decoder is not None and tree.decoder.on_meta():
            tree.decoder = None
        elif name == tags.BASE:
            tree.note_base()
    elif name == tags.TEMPLATE:
        tree.insert()
        tree.formatting.push_marker()
        tree.rule_out_frameset()
        tree.mode = modes.IN_TEMPLATE
        tree.template_modes.append(modes.IN_TEMPLATE)
    else:
        tree.insert_raw()


def end_template(tree: TreeState) -> None:
    stack = tree.stack
    if not stack.named[tags.TEMPLATE]:
        tree.unexpected(tokens.END_TAG)
        return
    while stack.current_is(groups.IMPLIED_END | groups.TABLE_PART):
        stack.pop()
    if stack.current_name() != tags.TEMPLATE:
        tree.error("unclosed-elements")
    close_template(tree)


def close_template(tree: TreeState) -> None:
    tree.stack.pop_through(tree.stack.named[tags.TEMPLATE])
    tree.clear_to_marker()
    tree.template_modes.pop()
    tree.reset_mode()


def in_head_noscript(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inheadnoscript
    name = tree.token.name
    if (kind == tokens.TEXT and not tree.take_space(True)) or _merged_html(tree, kind):
        return False
    if kind == tokens.START_TAG and name in (
        tags.BASEFONT, tags.BGSOUND, tags.LINK, tags.META, tags.NOFRAMES, tags.STYLE,
    ):  # fmt: skip
        start_head_content(tree)
        return False
    is_closed = kind == tokens.END_TAG and name == tags.NOSCRIPT
    if not is_closed:
        tree.error("unexpected-content-in-noscript")
        if kind == tokens.START_TAG and name in (tags.HEAD, tags.NOSCRIPT):
            return False
        if kind == tokens.END_TAG and name != tags.BR:
            return False
    tree.stack.pop()
    tree.mode = modes.IN_HEAD
    return not is_closed


def after_head(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#the-after-head-insertion-mode
    name = tree.token.name if kind == tokens.START_TAG else tags.UNKNOWN
    if (kind == tokens.TEXT and not tree.take_space(True)) or _merged_html(tree, kind):
        return False
    if _is_ignored_end_tag(tree, kind, False):
        return False
    if name == tags.HEAD:
        tree.unexpected(kind)
        return False
    if tree.groups[name] & groups.HEAD_CONTENT:
        tree.unexpected(kind)
        if tree.tracer is not None:
            tree.tracer.reenter_head(tree.head)
        entry = tree.open(tree.head, tags.HEAD, tree.groups[tags.HEAD], "")
        start_head_content(tree)
        _suspend_head(tree, entry)
        return False
    tree.stop_awaiting_base()
    tree.stack.close(tree.head)
    if name == tags.FRAMESET:
        tree.insert()
        tree.mode = modes.IN_FRAMESET
        return False
    tree.remember_root(tree.insert() if name == tags.BODY else tree.insert_implied(tags.BODY))
    tree.mode = modes.IN_BODY
    tree.frameset_ok = name != tags.BODY
    if tree.frameset_ok:
        tree.arena.nodes[tree.body()].flags |= flags.UNSETTLED
    return name != tags.BODY


def in_text(tree: TreeState, kind: int) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incdata
    token = tree.token
    if kind == tokens.TEXT:
        tree.insert_text(token.start, token.end, token.form)
        return False
    if kind == tokens.END_OF_FILE:
        tree.error("unexpected-end-of-file")
        source = tree.arena.nodes[tree.stack.entries[tree.stack.top].node].first
        if source:
            tree.arena.nodes[source].flags |= flags.UNCLOSED
    tree.stack.pop()
    tree.mode = tree.original_mode
    return kind == tokens.END_OF_FILE
