"""Checks that each element will keep its namespace when the serialised HTML is parsed again.

If one will not, such as an HTML `style` moved into an `svg`, its text needs different escaping.
"""

from streamx.core.base import memory
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import names, rawtext, tags, tokens

# The states besides 0 for HTML, `flags.SVG` and `flags.MATHML`.
_UNSURE = 8
_MISTAKES_TEXT = 9
# SVG and MathML in a tree that no parser could build, where even parsed text is unsafe.
_MISPLACED = 10
_MISTAKES_ANY_TEXT = 11


class RoundTripCheck:
    """Follows the open elements from the outermost `svg`, `math`, `noscript` or foreign one."""

    def __init__(self) -> None:
        self.depth = 0  # The caller decrements it at each end tag.
        self._capacity = 0
        self._block = memory.new_block()
        # The depth of the outermost element of each name whose content a parser may read as text.
        self._may_be_raw: dict[int, int] = {}

    def enter(self, arena: Arena, node: int, is_top: bool) -> None:
        """Follow a start tag. With `is_top`, assume that the element's context suits it."""
        namespace = arena.nodes[node].flags & flags.FOREIGN
        name = arena.nodes[node].name
        if namespace == flags.XML:
            name = names.IDS.get(names.ascii_lower(content.name_of(arena, node)), 0)
        around = namespace & ~flags.XML if is_top else self._state()
        if not around and name in (tags.SVG, tags.MATH):
            around = flags.SVG if name == tags.SVG else flags.MATHML
        if rawtext.content_state(name, True) != tokens.DATA_STATE or self._may_be_raw:
            self._note_raw(name)
        if around != namespace:
            is_literal = rawtext.content_state(name, False) > tokens.RCDATA_STATE
            mistakes_text = is_literal or around in (_MISTAKES_TEXT, _MISTAKES_ANY_TEXT)
            if around >= _MISPLACED or self._was_misplaced(arena, node, around):
                inside = _MISTAKES_ANY_TEXT if mistakes_text else _MISPLACED
            else:
                inside = _MISTAKES_TEXT if mistakes_text else _UNSURE
        elif not namespace and name in (tags.MGLYPH, tags.MALIGNMARK):
            inside = _UNSURE
        elif namespace == flags.SVG:
            inside = 0 if name in (tags.FOREIGNOBJECT, tags.DESC, tags.TITLE) else namespace
        elif namespace == flags.MATHML and name == tags.ANNOTATION_XML:
            inside = _UNSURE
        else:
            inside = 0 if name in (tags.MI, tags.MO, tags.MN, tags.MS, tags.MTEXT) else namespace
        if self.depth == self._capacity:
            self._states = memory.resize_ints(self._block, self.depth * 2 + 8)
            self._capacity = self.depth * 2 + 8
        self._states[self.depth] = inside
        self.depth += 1

    def _was_misplaced(self, arena: Arena, node: int, around: int) -> bool:
        """Whether an edit has made an HTML element the child or the root of SVG or MathML."""
        if arena.nodes[node].flags & flags.FOREIGN or around not in (flags.SVG, flags.MATHML):
            return False
        return self._state() == around or arena.nodes[node].flags & flags.EDITED != 0

    def _note_raw(self, name: int) -> None:
        self._may_be_raw = {raw: at for raw, at in self._may_be_raw.items() if at < self.depth}
        if rawtext.content_state(name, True) != tokens.DATA_STATE:
            self._may_be_raw.setdefault(name, self.depth)

    def ended_by(self, data: str) -> str:
        """Return the name of an open element that unescaped `data` might end, or ""."""
        for name, depth in self._may_be_raw.items():
            if depth < self.depth and f"</{names.NAMES[name]}" in data.lower():
                return names.NAMES[name]
        return ""

    def _state(self) -> int:
        return self._states[self.depth - 1] if self.depth else 0

    def is_unsure(self) -> bool:
        return self._state() >= _UNSURE

    def mistakes_text(self) -> bool:
        return self._state() in (_MISTAKES_TEXT, _MISTAKES_ANY_TEXT)

    def mistakes_any_text(self) -> bool:
        return self._state() == _MISTAKES_ANY_TEXT
