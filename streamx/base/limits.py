"""How much a parse may hold or build before it is refused."""

from dataclasses import dataclass, fields

from streamx.base.errors import LimitError

MIB = 1 << 20
DEFAULT_WINDOW = 4 * MIB
LARGEST_TOKEN = 2**31 - 1  # A record's span has a 32-bit length.


@dataclass(frozen=True, slots=True)
class Limits:
    """Passing a limit raises `LimitError`; the document is never cut short.

    depth: elements open at once.
    token: bytes in a tag, text or comment that must be held whole.
    buffer: bytes held for unfinished or undecided nodes, outside `parse`.
    expansion: bytes of nodes that the standard's repairs copy, per byte of input.
    """

    depth: int = 1_000_000
    token: int = 256 * MIB
    buffer: int = 512 * MIB
    expansion: int = 100

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, int) or value < 1:
                raise ValueError(f"Limits.{field.name} must be a positive integer, not {value!r}")


DEFAULT_LIMITS = Limits()


def exceeded(name: str, limit: int, what: str, line: int, advice: str = "") -> LimitError:
    return LimitError(
        f"{what} at line {line} passes the limit {name}={limit:,}. "
        f"{advice}If the input is sound, pass limits=streamx.Limits({name}=...) with more."
    )


def late_repair_advice(window: int) -> str:
    return (
        f"streamx waits window={window:,} bytes for such a repair. "
        "Pass a larger window, or parse without handlers and walk the finished tree."
    )
