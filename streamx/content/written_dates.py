"""Finding a whole date in a short text, in the many ways that pages write one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from streamx.content.calendar_words import MONTH_NUMBERS

_MONTH = rf"(?P<name>{'|'.join(MONTH_NUMBERS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_PATTERNS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)",
        rf"{_DAY}[ -]?(?:de |of )?{_MONTH},?[ -](?:del? )?{_YEAR}",
        rf"\b{_MONTH} {_DAY},? {_YEAR}",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        r"(?<!\.)(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>[0-3]\d)(?!\.\d)",
        rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}",
        rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
    )
]
_DAY_FIRST_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ru")


class WrittenDate(NamedTuple):
    day: date
    before: str  # The text between it and the previous date, which may say what it is the date of.


def dates_in(text: str, language: str) -> Iterator[WrittenDate]:
    """Yield the whole dates in the text, in order, apart from those that can be read two ways."""
    matches = [match for pattern in _PATTERNS for match in pattern.finditer(text)]
    end = 0
    for match in sorted(matches, key=re.Match.start):
        if match.start() >= end:
            with suppress(ValueError):
                day = _day_of(match.groupdict(), language.lower())
                yield WrittenDate(day, text[end : match.start()])
                end = match.end()


def _day_of(parts: dict[str, str], language: str) -> date:
    year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
    if "first" in parts:
        return date(year, *_month_and_day(int(parts["first"]), int(parts["second"]), language))
    name = parts.get("name")
    month = MONTH_NUMBERS.get(name.lower(), 0) if name else int(parts["month"])
    return date(year, month, int(parts["day"]))


def _month_and_day(first: int, second: int, language: str) -> tuple[int, int]:
    """Return zeros for `03/04` in English, where templates say `en-US` in every country."""
    if second > 12 or first == second:
        return first, second
    is_day_first = language == "en-gb" or language.partition("-")[0] in _DAY_FIRST_LANGUAGES
    return (second, first) if first > 12 or is_day_first else (0, 0)
