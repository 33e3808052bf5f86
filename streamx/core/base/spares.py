"""Objects that one parse leaves for the next, as making them takes longer than a small page."""

from typing import Any

_MOST = 4


class Spares:
    def __init__(self) -> None:
        self._objects: list[Any] = []

    def take(self) -> Any:
        """Return one of them, or None."""
        try:
            return self._objects.pop() if self._objects else None
        except IndexError:  # Another thread was first.
            return None

    def keep(self, spare: object) -> None:
        """It must no longer refer to anything of its parse."""
        if len(self._objects) < _MOST:
            self._objects.append(spare)
