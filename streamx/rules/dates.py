"""Dates. One that lacks a part, or could be read in two ways, is refused, never completed."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from streamx.rules import moment

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)")
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?")
_NUMERIC = re.compile(r"(?<![\d:])(\d\d?)[^\w:]+(\d\d?)[^\w:]+\d{4}")
_SPAN = re.compile(r"(?<![\d:T])(\d\d?):\d\d-(\d\d?):\d\d")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# They differ in each part. Both years are leap years, and both months have 31 days.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 9))
_GIVE_A_PATTERN = "Give the pattern, as in {date: '%d/%m/%Y'}, or cut the date out with a regexp."


def reader(
    has_time: bool,
    input: str | None = None,
    output: str | None = None,
    day_first: bool | None = None,
) -> Callable[[str], str]:
    parse = None if input is None else _pattern_reader(input)

    @lru_cache(maxsize=1024)
    def read(text: str) -> str:
        text = " ".join(unicodedata.normalize("NFKC", text).split())
        when = _without_pattern(text, day_first, has_time) if parse is None else parse(text)
        if output is not None:
            return when.strftime(output) if "%" in output else moment.write(when, output)
        return (when if has_time else when.date()).isoformat()

    return read


def _pattern_reader(pattern: str) -> Callable[[str], datetime]:
    """The pattern is `strptime`'s if it has a `%`, and otherwise moment.js's."""
    read = moment.Pattern(pattern).read if "%" not in pattern else None
    sample = datetime(2013, 11, 24, tzinfo=UTC)

    def parse(text: str) -> datetime:
        return datetime.strptime(text, pattern) if read is None else read(text)

    try:
        again = parse(sample.strftime(pattern) if read is None else moment.write(sample, pattern))
    except (ValueError, re.error) as error:
        raise ValueError(f"{pattern!r} is not a date pattern: {error}") from None
    if again.date() != sample.date():
        raise ValueError(f"{pattern!r} lacks the year, month or day, which would be made up.")
    return parse


def _without_pattern(text: str, day_first: bool | None, has_time: bool) -> datetime:
    from dateutil import parser

    if has_time and (span := _SPAN.search(text)) and int(span[1]) <= int(span[2]):
        raise ValueError(f"{span[0]} may be two times, or a time and its zone. {_GIVE_A_PATTERN}")
    if _ISO.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    text = _NAMED_OFFSET.sub("", _EAST_ASIAN.sub(r"\1-\2-\3 ", text))  # dateutil inverts GMT+1.
    numeric = _NUMERIC.search(_TIME.sub("", text))
    if numeric is not None:
        first, second = int(numeric[1]), int(numeric[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise ValueError(
                "it is ambiguous: the day may come first or second. Write {date: {day_first: "
                "true}} or false, or give the pattern, as in {date: '%d/%m/%Y'}."
            )
        if day_first is not None and (second if day_first else first) > 12:
            raise ValueError(f"with day_first: {str(day_first).lower()}, its month is above 12.")
    try:
        one, other = (
            parser.parse(
                text,
                default=default,
                dayfirst=bool(numeric and day_first),
                ignoretz=not has_time,
                tzinfos=_zone,
            )
            for default in _DEFAULTS
        )
    except (parser.ParserError, OverflowError):
        raise ValueError(f"it is not a date. {_GIVE_A_PATTERN}") from None
    if one != other or f"{one.year:04}" not in _TIME.sub("", text):
        raise ValueError(f"it lacks a day, a month or a year of four digits. {_GIVE_A_PATTERN}")
    return one


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name is not None:
        raise ValueError(f"the time zone {name} has no single meaning. {_GIVE_A_PATTERN}")
    return None if offset is None else timezone(timedelta(seconds=offset))
