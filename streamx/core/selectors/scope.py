"""What a stream remembers of the elements it has passed, in place of the elements."""

from streamx.core.selectors.model import Test

NO_TESTS: frozenset[Test] = frozenset()


class Scope:
    """The context of the next child of one open element."""

    def __init__(self) -> None:
        self.previous: tuple[Test, ...] | None = None  # The tests that the last child passed.
        self.counts: dict[object, int] | None = None  # Of earlier children, by test or by type.
        self.type: object = None
        self.reset(0, 0, NO_TESTS, None)

    def reset(
        self, node: int, serial: int, lasting: frozenset[Test], passed: tuple[Test, ...] | None
    ) -> None:
        self.node = node
        self.serial = serial  # How many elements were matched before this one.
        self.holding = lasting  # The tests on ancestors that its children pass.
        self.lasting = lasting  # Those of them that deeper descendants pass too.
        self.index = 0
        self.counter_bytes = 0
        if not (self.previous is None and self.counts is None and self.type is None):
            self.previous = self.counts = self.type = None

        # Of the element itself, as it was parsed. So is `type`.
        self.passed = passed
        self.read_siblings = False

    def take_children_of(self, old: "Scope") -> None:
        """Continue the count of the children that a repair has moved here."""
        self.serial = old.serial
        self.index = old.index
        self.previous = old.previous
        self.counts = old.counts
        self.counter_bytes = old.counter_bytes
