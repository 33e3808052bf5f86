"""Whether a parser that reads written HTML will give each element the namespace it has.

Where it will not, as for an HTML `style` put in an `svg`, text is escaped by the wrong rules.
"""

from streamx.base import memory
from streamx.store import content, flags
from streamx.store.store import Store
from streamx.syntax import names, rawtext, tags, tokens

# The states besides 0 for HTML, `flags.SVG` and `flags.MATHML`.
_UNSURE = 8
_MISTAKES_TEXT = 9


class Rereading:
    """Follows the open elements from the outermost `svg`, `math` or other foreign one down."""

    def __init__(self) -> None:
        self.depth = 0  # The caller takes one off at each end tag.
        self._capacity = 0
        self._block = memory.new_block()

    def enter(self, store: Store, node: int, is_top: bool) -> None:
        """With `is_top`, the element is taken to be written where it belongs."""
        namespace = store.nodes[node].flags & flags.FOREIGN
        name = store.nodes[node].name
        if namespace == flags.XML:
            name = names.IDS.get(names.ascii_lower(content.name_of(store, node)), 0)
        around = namespace & ~flags.XML if is_top else self._state()
        if not around and name in (tags.SVG, tags.MATH):
            around = flags.SVG if name == tags.SVG else flags.MATHML
        if around != namespace:
            is_literal = rawtext.content_state(name, False) > tokens.RCDATA_STATE
            inside = _MISTAKES_TEXT if is_literal or around == _MISTAKES_TEXT else _UNSURE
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

    def _state(self) -> int:
        return self._states[self.depth - 1] if self.depth else 0

    def is_unsure(self) -> bool:
        return self._state() >= _UNSURE

    def mistakes_text(self) -> bool:
        return self._state() == _MISTAKES_TEXT
