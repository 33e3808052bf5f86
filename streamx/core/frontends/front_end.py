"""The interface between a session and a parser."""

from streamx.core.base.options import Options
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower


class FrontEnd:
    """Builds records under `document`, and never calls a handler itself.

    It sets `flags.OPEN` on each node that can still gain content, and closes the document last.
    A node that it has closed may be freed after any `build`.
    """

    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self.attach(arena, document, follower)

    def attach(self, arena: Arena, document: int, follower: Follower) -> None:
        self.arena = arena
        self.document = document
        self.follower = follower

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        """Take more input. With `is_text` it is the UTF-8 of a `str`, whatever it declares."""
        raise NotImplementedError

    def push_ascii(self, text: str, final: bool) -> bool:
        """Take an ASCII `str` as the first input, to read in place. Return False if it cannot."""
        return False

    def build(self) -> bool:
        """Build from a few kilobytes of input. Return False if none of it is left."""
        raise NotImplementedError

    def line(self) -> int:
        """Return the line that the parser has reached."""
        raise NotImplementedError

    def position(self) -> int:
        """Return an offset, in the input as UTF-8, up to which all markup has been built."""
        return 0

    def give_up_waiting(self) -> bool:
        """Stop holding nodes for a repair that is known to come. Return whether it was."""
        return False

    def may_repair_late(self, counts_tables: bool) -> bool:
        """Whether an element is open that handlers have stopped waiting for."""
        return False

    def let_go(self) -> None:
        """Break reference cycles, so that the arena is freed with its last node."""

    def retire(self) -> None:
        """Called after all input is read, when the caller will not use this object again."""
