"""What a front end tells whoever reads the store behind it."""

from streamx.base import memory
from streamx.syntax import tags

_block = memory.new_block()
_NOTHING_WANTED = memory.resize_ints(_block, tags.COUNT)


class Follower:
    """Follows nothing. The cursor overrides these; each may run handlers or raise.

    Only the HTML standard's repairs need them. `line` is that of the markup that causes one.
    """

    def __init__(self) -> None:
        self.follow_nothing()

    def follow_nothing(self) -> None:
        self.active = self.is_past_window = self.sees_comments = False
        self.awaits_attributes = False  # A repeated `<html>` or `<body>` is still waited for.
        self.rework = 0  # Bytes of nodes that the last repair makes it read again.
        self.wanted = _NOTHING_WANTED  # By tag name: the `WANTED` and `NEEDED` flags it gets.

    def catch_up(self) -> None:
        """Go over every settled node."""

    def before_fostering(self, table: int, is_element: bool, line: int) -> None:
        """Past the window, a node is about to go in front of a table."""

    def after_adoption(
        self, formatting: int, block: int, old_parent: int, heir: int, line: int
    ) -> None:
        """Past the window, a block has left `formatting`, and its children now stand in `heir`."""

    def after_merge(self, node: int, name: str, values: dict[str, str], line: int) -> None:
        """The `html` or `body` element has gained attributes."""

    def before_frameset(self, body: int, line: int) -> None:
        """The body is about to be removed."""
