"""How much a parse may hold or build before it is refused."""

from streamx.core.base.errors import LimitError
from streamx.core.base.frozen import Frozen

MIB = 1 << 20
DEFAULT_WINDOW = 4 * MIB
FOR_EVER = 1 << 62  # Stands for no limit. It is larger than any count, yet fits a C integer.
LARGEST_TOKEN = 2**31 - 1  # A record's span has a 32-bit length.


class Limits(Frozen):
    """Bounds on a parse. Exceeding one raises `LimitError`; the document is never cut short.

    depth: the number of elements that are open at once.
    token: the bytes in one tag, text or comment that must be held whole.
    buffer: the bytes held for unfinished or undecided nodes, in every call but `parse`.
    expansion: the bytes of nodes that repairs and XML entities create, per byte of input.
        Compressed input may unpack to 20 times this ratio.

    >>> streamx.parse("<p>Tea", limits=streamx.Limits(depth=100)).text
    'Tea'
    """

    __slots__ = ("depth", "token", "buffer", "expansion")  # noqa: RUF023
    depth: int
    token: int
    buffer: int
    expansion: int

    def __init__(
        self,
        depth: int = 1_000_000,
        token: int = 256 * MIB,
        buffer: int = 512 * MIB,
        expansion: int = 100,
    ) -> None:
        super().__init__(depth, token, buffer, expansion)
        for name in self.__slots__:
            value = getattr(self, name)
            if not isinstance(value, int) or value < 1:
                raise ValueError(f"Limits.{name} must be a positive integer, not {value!r}")


DEFAULT_LIMITS = Limits()


def exceeded(name: str, limit: int, what: str, line: int, advice: str = "") -> LimitError:
    return LimitError(
        f"{what} at line {line} passes the limit {name}={limit:,}. "
        f"{advice}If the input is sound, pass limits=streamx.Limits({name}=...) with more."
    )
