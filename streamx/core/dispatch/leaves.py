"""Offering texts, comments and the other childless nodes."""

from streamx.core.base.options import Options
from streamx.core.dispatch.collapsing import Collapser
from streamx.core.dispatch.program import Program
from streamx.core.records import content, kinds
from streamx.core.records.arena import NO_ARENA, Arena
from streamx.core.syntax import tags

_NO_ARENA = NO_ARENA


class Leaves:
    """Applies `trim`, `ignore_blanks` and `COLLAPSE`, and picks the handlers."""

    def set_up(self, arena: Arena, program: Program, options: Options) -> None:
        self._arena = arena
        self._program = program
        self.trims = options.trim
        self._ignores_blanks = options.ignore_blanks
        self.collapser: Collapser | None = None
        if program.collapses:
            self.collapser = Collapser(arena, options.fragment, not _may_change_text(program))
        changes_data = self.trims or self._ignores_blanks or program.collapses
        self.ignores_text = not (changes_data or self._program.text or self._program.source)
        self.are_only_fed = program.only_feeds_leaves and not changes_data
        self._ignores_others = not (changes_data or self._program.has_leaf_steps)
        self._are_offered_anywhere = bool(program.text or program.comment or program.instruction)
        self._are_offered_anywhere |= arena.info.is_xml and len(program.source) > 0

    def let_go(self) -> None:
        self._arena, self.collapser = _NO_ARENA, None

    def are_offered_in(self, parent: int) -> bool:
        """Whether a handler could want any of the leaves inside this element."""
        is_source = self._arena.nodes[parent].name in (tags.SCRIPT, tags.STYLE)
        return self._are_offered_anywhere or (is_source and len(self._program.source) > 0)

    def is_idle_for(self, node: int) -> bool:
        is_text = self._arena.nodes[node].kind == kinds.TEXT
        return self.ignores_text if is_text else self._ignores_others

    def prepare(self, node: int) -> bool:
        """Return False if the node is to be ignored."""
        kind = self._arena.nodes[node].kind
        if self._ignores_blanks and kind == kinds.TEXT and content.is_blank(self._arena, node):
            return False
        if self.trims and kind != kinds.DOCTYPE:
            content.trim(self._arena, node)
        if self.collapser is not None:
            if kind == kinds.TEXT:
                return self.collapser.collapse(node)
            if kind == kinds.CDATA:
                self.collapser.end_run()
        return True


def _may_change_text(program: Program) -> bool:
    """Whether a function could change a text, or put one in the place of a comment."""
    for step in program.text + program.comment + program.instruction:
        if not (step.is_action or step.watches):
            return True
    return False
