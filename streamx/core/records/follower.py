"""What a front end tells whoever reads the arena behind it."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.records import flags
from streamx.core.syntax import tags
from streamx.core.syntax.screen import Screen

NAME_SLOTS = tags.COUNT + 256  # The size of `flags_by_name` in an XML document.
_block = memory.new_block()
_NO_FLAGS = memory.resize_ints(_block, NAME_SLOTS)


def xml_name_slot(data: Bytes, start: int, end: int) -> int:
    """Return the index in `flags_by_name` of an XML name without its prefix.

    It is a hash that ignores case. Names that share a slot get each other's flags, which costs
    time but changes no result.
    """
    code = (data[start] | 0x20) * 31 + (data[end - 1] | 0x20) * 7 + (end - start) * 57
    return tags.COUNT + (code & 255)


class Follower:
    """Follows nothing. The cursor overrides these; each may run handlers or raise.

    Only the HTML standard's repairs need them. `line` is that of the markup that causes one.
    """

    def __init__(self) -> None:
        self.follow_nothing()

    def follow_nothing(self) -> None:
        self.active = self.is_past_window = self.sees_comments = False
        self.awaits_attributes = False  # A repeated `<html>` or `<body>` is still waited for.
        self.awaits_base = False  # Handlers wait at `head` until its `<base>` is known.
        self.needs_root_attributes = False  # It must have all of them at the start tag.
        self.notices_any_stray = False  # Otherwise only the elements that it needs matter.
        self.rework = 0  # Bytes of nodes that the last repair makes it read again.
        self.flags_by_name = _NO_FLAGS  # The flags that a new element gets.
        self.content_flags = flags.READ_CONTENT  # Those of them that any content could get.
        self.screen: Screen | None = None  # It rules out more of those that `IS_SUBJECT` marks.

    def note_repair(self, opened_at: int, now: int) -> None:
        """The element whose start tag is at this offset is about to be moved or replaced."""

    def note_stray(self, table: int, is_element: bool, opened_at: int, now: int) -> None:
        """A node is about to go in front of the table whose start tag is at this offset."""

    def catch_up(self) -> None:
        """Go over every settled node."""

    def before_fostering(self, table: int, is_element: bool, line: int) -> None:
        """Past the window, a node is about to go in front of a table."""

    def after_adoption(
        self, formatting: int, block: int, old_parent: int, heir: int, line: int
    ) -> None:
        """Past the window, a block has left `formatting`, and its children now stand in `heir`."""

    def after_merge(self, node: int, name: int, values: dict[str, str], line: int) -> None:
        """The `html` or `body` element has gained attributes."""

    def before_frameset(self, body: int, line: int) -> None:
        """The body is about to be removed."""
