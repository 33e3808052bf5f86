"""Reading and storing numbers. As in `memory.py`, each function has an inline C twin."""

import struct

from streamx.core.base.memory import Bytes


def to_float(data: Bytes, start: int, end: int) -> float:
    """Read digits with one point at most among them, as `float` does. There are 63 at most."""
    return float(data[start:end])


def put_int64(target: bytearray, at: int, value: int) -> None:
    """Store eight bytes, in the machine's byte order."""
    struct.pack_into("=q", target, at, value)


def put_float(target: bytearray, at: int, value: float) -> None:
    struct.pack_into("=d", target, at, value)
