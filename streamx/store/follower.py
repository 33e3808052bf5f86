"""What a front end tells whoever reads the store behind it."""

from streamx.base import memory
from streamx.syntax import tags

_block = memory.new_block()
_NOTHING_WANTED = memory.resize_ints(_block, tags.COUNT)


class Follower:
    """Follows nothing. The cursor overrides these; each may run handlers or raise."""

    def __init__(self) -> None:
        self.active = self.is_past_window = False
        self.repair_line = 0  # Where the markup is that causes a late repair.
        self.wanted = _NOTHING_WANTED  # By tag name: the `WANTED` and `NEEDED` flags it gets.

    def catch_up(self) -> None:
        """Go over every settled node."""

    def before_fostering(self, table: int) -> None:
        """A node is about to go in front of a table that has been visited."""

    def after_adoption(self, block: int, old_parent: int, heir: int) -> None:
        """A visited block has left `old_parent`, and its children now stand in `heir`."""

    def before_frameset(self, body: int) -> None:
        """A visited body is about to be removed."""
