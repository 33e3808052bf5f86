"""Date patterns with moment.js's tokens. Parsing is as lenient as there, but never guesses."""

import re
from datetime import UTC, datetime

from streamx.core.base.patterns import lazy
from streamx.rules.formats import clock

_MONTH_NAMES = (
    "January February March April May June July August September October November December"
)
_MONTHS = _MONTH_NAMES.split()
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_TOKEN = lazy(r"\[[^\]]*\]|YYYY|YY|M{1,4}|Do|DD?|d{3,4}|HH?|hh?|mm?|ss?|S{1,3}|ZZ?|[AaXx]|.", re.S)
MONTH = "(?<![a-z])(?:" + "|".join(f"{name}|{name[:3]}" for name in _MONTHS) + "|Sept)(?![a-z])"
_TWO = r"\d\d?"
# Each token's part of a date, and what it matches.
_READS = {
    "YYYY": ("year", r"\d{4}"),
    "YY": ("year", r"\d{4}|\d\d"),
    **dict.fromkeys(("MMMM", "MMM"), ("month", MONTH)),
    **dict.fromkeys(("MM", "M"), ("month", _TWO)),
    **dict.fromkeys(("DD", "D", "Do"), ("day", _TWO)),
    **dict.fromkeys(("HH", "H", "hh", "h"), ("hour", _TWO)),
    **dict.fromkeys(("mm", "m"), ("minute", _TWO)),
    **dict.fromkeys(("ss", "s"), ("second", _TWO)),
    **dict.fromkeys(("SSS", "SS", "S"), ("fraction", r"\d{1,9}")),
    **dict.fromkeys(("A", "a"), ("half", f"{clock.HALF_AFTER}|{clock.HALF_BEFORE}")),
    **dict.fromkeys(("ZZ", "Z"), ("zone", clock.ZONE)),
    "X": ("seconds", r"\d{9,10}"),
    "x": ("milliseconds", r"\d{12,13}"),
}
_DATE = ("year", "month", "day")
_CLOCK = lazy(r"(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\d:])")
_HALF_AFTER = lazy(rf"[\d:.]* ?({clock.HALF_AFTER})(?! ?\d\d?\.)", re.IGNORECASE)
_RANGE_END = lazy(rf"[\d:.]++\D{{1,7}}\d\d?(?:[:.]\d\d)? ?{clock.HALF_AFTER}", re.IGNORECASE)
_HALF_BEFORE = lazy(rf"({clock.HALF_BEFORE}|(?<!:\d\d )\b[AP]M) ?$")


class Pattern:
    """Any separators and any words around the date pass. A time that is absent is midnight."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self.parts = date_parts(pattern)
        pieces: list[str] = []
        optional = 0
        is_adjacent = False
        names: list[str] = []
        for token in _TOKEN.findall(pattern):
            if token not in _READS:
                is_adjacent = False
                continue
            name, expression = _READS[token]
            if name in names:
                raise ValueError(f"{pattern!r} has the {name} twice. Put plain words in [ ].")
            is_digits = expression.startswith(r"\d") and bool(names)
            gap = r"\D{0,12}?" if is_adjacent or not is_digits else r"(?:\D{1,12}?|(?<=\D))"
            if name not in _DATE and self.parts and self.parts <= {*names} and name != "minute":
                pieces.append("(?:")
                optional += 1
            pieces.append(f"{gap if names else ''}(?P<{name}>{expression})")
            names.append(name)
            is_adjacent = True
        if not names:
            raise ValueError(f"{pattern!r} has no token such as YYYY, MM or DD.")
        self._names = names
        body = "".join(pieces) + ")?" * optional
        self._expression = re.compile(rf"(?<!\d){body}(?!(?<=\d)\d)", re.IGNORECASE)

    def read(self, text: str) -> datetime:
        clocks = {at for time in _CLOCK.finditer(text) for at in range(*time.span())}
        match = self._expression.search(text)
        while match and any(match.start(name) in clocks for name in _DATE if name in self._names):
            match = self._expression.search(text, match.start() + 1)
        if match is None:
            raise ValueError(f"it holds no date of the pattern {self._pattern!r}.")
        found = {name: value for name, value in match.groupdict().items() if value}
        if clocks and "hour" in self._names and "hour" not in found:
            raise ValueError(f"its time is not where the pattern {self._pattern!r} has it.")
        if "seconds" in found or "milliseconds" in found:
            seconds = int(found.get("seconds", 0)) + int(found.get("milliseconds", 0)) / 1000
            return datetime.fromtimestamp(seconds, UTC)
        try:
            return datetime(
                _year(found.get("year", "2000")),
                _month(found.get("month", "1")),
                int(found.get("day", 1)),
                _hour(match, found) if "hour" in found else 0,
                int(found.get("minute", 0)),
                int(found.get("second", 0)),
                clock.microseconds(found.get("fraction", "")),
                clock.read_zone(found["zone"]) if "zone" in found else None,
            )
        except ValueError as error:
            raise ValueError(
                f"as {self._pattern!r} it is no date: {str(error).rstrip('.')}."
            ) from None


def date_parts(pattern: str) -> set[str]:
    """Return which of the year, month and day a pattern stands for."""
    tokens = _TOKEN.findall(pattern)
    if {"X", "x", "ddd", "dddd"} & {*tokens}:
        return {*_DATE}
    return {_READS[token][0] for token in tokens if token in _READS} & {*_DATE}


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year > 68 else 2000)


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return [name[:3] for name in _MONTHS].index(text[:3].title()) + 1


def _hour(match: re.Match[str], found: dict[str, str]) -> int:
    """Return the hour. A `pm` beside it counts even if the pattern has no token for that."""
    hour, text, start = int(found["hour"]), match.string, match.start("hour")
    beside = _HALF_AFTER.match(text, start) or _HALF_BEFORE.search(text, max(start - 4, 0), start)
    if beside is None and hour <= 12 and _RANGE_END.match(text, start):
        raise ValueError("only the end of its range of times says am or pm")
    return clock.hour_of_day(hour, beside[1] if beside else found.get("half", ""))


def write(when: datetime, pattern: str) -> str:
    return _TOKEN.sub(lambda token: _written(when, token[0]), pattern)


def _written(when: datetime, token: str) -> str:
    aware = when.replace(tzinfo=when.tzinfo or UTC)
    numbers = {"M": when.month, "D": when.day, "H": when.hour, "m": when.minute, "s": when.second}
    match token:
        case "YYYY" | "YY":
            return f"{when.year:04}"[-len(token) :]
        case "MMMM" | "MMM":
            return _MONTHS[when.month - 1][: 3 if token == "MMM" else None]
        case "dddd" | "ddd":
            return _WEEKDAYS[when.weekday()][: 3 if token == "ddd" else None]
        case "Do":
            endings = {} if 10 < when.day < 14 else {1: "st", 2: "nd", 3: "rd"}
            return f"{when.day}{endings.get(when.day % 10, 'th')}"
        case "hh" | "h":
            return str(when.hour % 12 or 12).zfill(len(token))
        case "SSS" | "SS" | "S":
            return f"{when.microsecond:06}"[: len(token)]
        case "A" | "a":
            half = "am" if when.hour < 12 else "pm"
            return half.upper() if token == "A" else half
        case "ZZ" | "Z":
            return aware.isoformat()[-6:].replace(":", ":" if token == "Z" else "")
        case "X" | "x":
            return str(round(aware.timestamp() * 1000) // (1000 if token == "X" else 1))
    if token[0] in numbers:
        return str(numbers[token[0]]).zfill(len(token))
    return token[1:-1] if len(token) > 1 else token
