"""XPath's rules for numbers and strings, which need no tree."""

import math
from typing import Any

from streamx.core.base import buffer, memory, patterns

_NAN = math.nan
# The exponent is not in XPath 1.0, but lxml reads it.
NUMERAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER = patterns.lazy(rf"[ \t\r\n]*-?{NUMERAL}[ \t\r\n]*")


def to_number(text: str) -> float:
    return float(text) if _NUMBER.fullmatch(text) else _NAN


def to_string(number: float) -> str:
    """Fractions are rounded as lxml rounds them, so 0.1 + 0.2 is 0.3. There is no exponent."""
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    if number == math.floor(number):
        return str(math.floor(number))
    magnitude = math.trunc(math.log10(abs(number)))
    places = max(14 - magnitude, 1) if magnitude > 0 else 15 - magnitude
    return format(number, f".{places}f").rstrip("0").rstrip(".")


def as_text(value: Any) -> str:
    """Convert a result that is no node-set, as `string()` does."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else to_string(value)


def divide(dividend: float, divisor: float) -> float:
    if divisor != 0:
        return dividend / divisor
    return dividend * math.copysign(math.inf, divisor)


def remainder(dividend: float, divisor: float) -> float:
    return _NAN if divisor == 0 or math.isinf(dividend) else math.fmod(dividend, divisor)


def floor(number: float) -> float:
    return math.copysign(math.floor(number), number) if math.isfinite(number) else number


def rounded(number: float) -> float:
    """A half rounds towards positive infinity."""
    below = floor(number)
    return math.copysign(below + 1, number) if number - below >= 0.5 else below


def substring(text: str, first: float, end: float) -> str:
    """Return the characters whose position, counted from 1, is from `first` up to `end`."""
    if not (first < end and first <= len(text) and end > 1):  # NaN fails each of these.
        return ""
    return text[int(max(first, 1.0)) - 1 : int(min(end, len(text) + 1.0)) - 1]


def normalize_space(text: str) -> str:
    encoded = buffer.encode(text)
    data = memory.pointer(encoded)
    out = buffer.with_room(len(encoded))
    size = 0
    for at in range(len(encoded)):
        if data[at] not in b" \t\r\n":
            out.data[size] = data[at]
            size += 1
        elif size and out.data[size - 1] != ord(" "):
            out.data[size] = ord(" ")
            size += 1
    out.size = size - 1 if size and out.data[size - 1] == ord(" ") else size
    return out.to_str()


def translation(old: str, new: str) -> dict[int, str | None]:
    """Return the table for `str.translate`. A repeated character keeps its first meaning."""
    table: dict[int, str | None] = {}
    for at in range(len(old)):
        table.setdefault(ord(old[at]), new[at] if at < len(new) else None)
    return table


def has_word(text: str, word: str) -> bool:
    at = text.find(word) if word else -1
    while at >= 0:
        end = at + len(word)
        if _is_gap(text, at - 1) and _is_gap(text, end):
            return True
        at = text.find(word, at + 1)
    return False


def _is_gap(text: str, at: int) -> bool:
    return at < 0 or at == len(text) or text[at] in " \t\r\n\f"
