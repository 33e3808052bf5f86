"""The iterator that users get from the calls that stream their results."""

from collections.abc import Generator, Iterator
from itertools import chain
from typing import Self, TypeVar

from streamx.core.dispatch.batches import Batches

_Item = TypeVar("_Item")


class Matches(chain[_Item]):
    """The lazy iterator that `select` and `extract_all` return.

    Closing it, dropping it or leaving its `with` block closes the files that it opened.

    >>> with streamx.select("<p>one<p>two", "p") as matches:
    ...     next(matches).text
    'one'
    """

    __slots__ = ("_batches",)
    _batches: "Generator[list[_Item], None, None] | Batches"

    @classmethod
    def of(cls, batches: "Generator[list[_Item], None, None] | Batches") -> Self:
        """Return an iterator over the items of all `batches`."""
        matches: Self = cls.from_iterable(batches)  # type: ignore[assignment]
        matches._batches = batches
        return matches

    def batches(self) -> Iterator[list[_Item]]:
        """Take the items a list at a time instead. No list waits for more input to fill it."""
        return self._batches

    def close(self) -> None:
        """End the parse, and close the files that it opened."""
        self._batches.close()
        for _ in self:  # What is left of the last batch.
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
