"""Copies of parsed nodes, for rules that need a changed tree and must leave the page alone."""

from streamx.core.records import flags, kinds, lineage, transfer
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, tags

TOP = 1  # The index of the copied node in its new arena.


def new_run(arena: Arena, parent: int) -> Arena:
    """Return an empty copy of `parent`, under its ancestors, to put a run of its children in."""
    run = Arena(arena.info, 16)
    if arena.nodes[parent].kind == kinds.DOCUMENT:  # The parent is the root of a fragment.
        run.new_from(kinds.ELEMENT, tags.BODY, 0, arena.bytes_of(parent), 0, 0, forms.ATTRIBUTE)
        return run
    transfer.copy_record(arena, parent, run, False)
    ancestor = 0 if arena.parsing else parent
    while ancestor:
        ancestor = lineage.parent_of(arena, ancestor)  # Gives a kept branch its ancestors back.
    run.outer = lineage.lineage_of(arena, arena.nodes[parent].parent)
    if run.outer is not None:
        run.nodes[TOP].flags |= flags.CUT
    return run


def add_to_run(run: Arena, arena: Arena, node: int) -> None:
    if not run.nodes[TOP].first:
        run.nodes[TOP].line = arena.line_of(node)
    run.link(TOP, transfer.copy_tree(arena, node, run, False), 0)


def without(arena: Arena, root: int, unwanted: set[int]) -> Arena:
    pruned = Arena(arena.info, 16)
    copy = transfer.copy_tree(arena, root, pruned, False)
    twins = []
    node = root
    while node:
        if node in unwanted and node != root:
            twins.append(copy)
        node = arena.following(node, root)
        copy = pruned.following(copy, TOP)
    for copy in twins:
        pruned.unlink(copy)
    return pruned
