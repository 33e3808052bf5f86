"""The rules of "in body" for forms and their controls.

https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
"""

from streamx.core.base import limits
from streamx.core.records import content, foresight
from streamx.core.syntax import names, tags, tokens
from streamx.core.tree.selects import Select
from streamx.core.tree.state import TreeState


def _is_in_template(tree: TreeState) -> bool:
    # https://html.spec.whatwg.org/multipage/parsing.html#parsing-template-contents
    return tree.stack.named[tags.TEMPLATE] != 0 or tree.context == tags.TEMPLATE


def start_form_in_table(tree: TreeState) -> None:
    tree.unexpected(tokens.START_TAG)
    if _is_in_template(tree):
        tree.insert_void(0)
    elif not tree.has_form:
        tree.insert_void(0)
        tree.has_form = True


def start_form(tree: TreeState) -> None:
    in_template = _is_in_template(tree)
    if tree.has_form and not in_template:
        tree.unexpected(tokens.START_TAG)
        return
    tree.close_p()
    entry = tree.insert()
    if not in_template:
        tree.has_form = True
        tree.stack.form = entry


def end_form(tree: TreeState) -> None:
    stack = tree.stack
    in_template = _is_in_template(tree)
    entry = stack.named[tags.FORM] if in_template else stack.form
    if not in_template:
        tree.has_form = False
        stack.form = 0
    if not stack.entry_in_scope(entry):
        tree.unexpected(tokens.END_TAG)
        if entry and not in_template and tree.tracer is not None:
            tree.tracer.abandon_form(stack.entries[entry].node)
    elif in_template:
        tree.close_through(entry, tags.UNKNOWN)
    else:
        stack.pop_implied(tags.UNKNOWN)
        if stack.top != entry:
            tree.error("unclosed-elements")
        stack.remove(entry)


def start_button(tree: TreeState) -> None:
    if tree.stack.in_scope(tags.BUTTON):
        tree.unexpected(tokens.START_TAG)
        tree.stack.pop_through(tree.stack.named[tags.BUTTON])
    tree.reconstruct()
    tree.insert()
    tree.rule_out_frameset()


def is_hidden_input(tree: TreeState) -> bool:
    return names.ascii_lower(tree.token.attribute(b"type") or "") == "hidden"


def start_input(tree: TreeState) -> None:
    if _ends_select(tree) and tree.context == tags.SELECT:
        return
    tree.reconstruct()
    tree.insert_self_closing()
    if tree.frameset_ok and not is_hidden_input(tree):
        tree.rule_out_frameset()


def _ends_select(tree: TreeState) -> bool:
    if tree.context != tags.SELECT and not tree.stack.in_scope(tags.SELECT):
        return False
    tree.unexpected(tokens.START_TAG)
    if tree.context != tags.SELECT:
        tree.stack.pop_through(tree.stack.named[tags.SELECT])
    return True


def start_select(tree: TreeState) -> None:
    stack = tree.stack
    if _ends_select(tree):
        return
    tree.reconstruct()
    outer = max(
        stack.order_of(tags.SELECT),
        stack.order_of(tags.OPTION),
        stack.order_of(tags.SELECTEDCONTENT),
    )
    entry = tree.insert()
    enabled = outer <= stack.order_of(tags.TEMPLATE)
    node = stack.entries[entry].node
    stack.selects.append(Select(tree.arena, node, enabled, tree.window, tree.charge))
    tree.rule_out_frameset()


def close_options(tree: TreeState, spared: int) -> bool:
    """Inside a `select`, end the open option, and the open group unless it is `spared`."""
    stack = tree.stack
    if not stack.in_scope(tags.SELECT):
        return False
    stack.pop_implied(spared)
    if stack.in_scope(tags.OPTION) or (spared != tags.OPTGROUP and stack.in_scope(tags.OPTGROUP)):
        tree.unexpected(tokens.START_TAG)
    return True


def start_option_or_group(tree: TreeState) -> None:
    stack = tree.stack
    is_option = tree.token.name == tags.OPTION
    in_select = close_options(tree, tags.OPTGROUP if is_option else tags.UNKNOWN)
    if not in_select and stack.current_name() == tags.OPTION:
        stack.pop()
    tree.reconstruct()
    select = _enclosing_select(tree)
    # https://html.spec.whatwg.org/multipage/form-elements.html#option-element-nearest-ancestor-select
    floor = stack.order_of(tags.SELECT)
    group = stack.named[tags.OPTGROUP] if stack.order_of(tags.OPTGROUP) > floor else 0
    barrier = max(stack.order_of(tags.OPTION), stack.order_of(tags.DATALIST))
    if group:
        barrier = max(barrier, stack.entries[stack.entries[group].same_below].order)
    entry = tree.insert()
    if is_option and select is not None and barrier < floor:
        in_disabled_group = (
            group != 0
            and content.attribute_of(tree.arena, stack.entries[group].node, "disabled") is not None
        )
        select.add_option(stack.entries[entry].node, in_disabled_group)


def start_selectedcontent(tree: TreeState) -> None:
    stack = tree.stack
    tree.reconstruct()
    select = _enclosing_select(tree)
    barrier = max(stack.order_of(tags.OPTION), stack.order_of(tags.SELECTEDCONTENT))
    enabled = barrier < stack.order_of(tags.SELECT)
    entry = tree.insert()
    if select is not None and enabled:
        tree.follower.note_repair(foresight.SELECTS, limits.FOR_EVER)
        select.add_mirror(stack.entries[entry].node, tree.now)


def _enclosing_select(tree: TreeState) -> Select | None:
    select = tree.stack.innermost_select()
    if select is None or tree.stack.order_of(tags.TEMPLATE) > tree.stack.order_of(tags.SELECT):
        return None
    return select if select.enabled else None
