"""Writing plain text in which a gap appears only once there is text on both sides of it."""

from collections.abc import Callable


class Lines:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self.pieces = 0  # How many were written.
        # What is owed to the next piece.
        self.breaks = 0
        self.tabs = 0
        self.space = False
        self.marker = ""  # In place of the indent: a list item's bullet or number.

    def end_line(self, breaks: int = 1) -> None:
        """With 2, leave a blank line. Neighbours share a gap, as CSS margins do."""
        if breaks > self.breaks:
            self.breaks = breaks

    def write(self, piece: str, indent: str) -> None:
        gap = "\t" * self.tabs
        if self.breaks or not self.pieces:
            gap = "\n" * (self.breaks if self.pieces else 0) + (self.marker or indent) + gap
        elif gap or self.marker:
            gap += self.marker.lstrip()
        elif self.space:
            gap = " "
        self.pieces += 1
        self.breaks = self.tabs = 0
        self.space = False
        self.marker = ""
        self._write(gap + piece)

    def close(self) -> None:
        if self.pieces:
            self._write("\n")
