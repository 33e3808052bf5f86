"""How another library's parser gets its input."""

from typing import Protocol


class TextReader(Protocol):
    """Turns chunks into UTF-8, in short steps however long a chunk is."""

    @property
    def is_at_end(self) -> bool:
        """Whether the input has ended, once `read` has returned nothing."""

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        """Take a chunk, after `read` has used up the one before."""

    def read(self) -> bytes:
        """Return more UTF-8, or nothing if another chunk is needed."""
