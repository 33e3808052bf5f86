"""Reading dates. An incomplete or ambiguous date is an error, and is never guessed."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from streamx.core.base.patterns import lazy
from streamx.rules.formats import clock, moment

# ISO 8601, except for text that may be a range, such as "2020-03-04 09:00-11:00".
_ISO = lazy(
    r"\d{4}-\d\d-\d\d(?:(?! \d\d:\d\d-)[T ](?!24)\d\d:\d\d(?::\d\d(?:\.\d+)?)?"
    r"(?:Z|[-+](?:0\d|1[01]):?[0-5]\d)?)?"
)
_ZONED_DAY = lazy(r"(\d{4}-\d\d-\d\d)(?:Z|[-+](?:0\d|1[0-4]):[03]0)")  # As in XML Schema.
_EAST_ASIAN = lazy(
    r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]?"
    r"(?: ?\(?(?:(?:星期|周|週)[一二三四五六日天]|[月火水木金土日]曜日?|[월화수목금토일]요일)\)?"
    r"| ?\([月火水木金土日월화수목금토일]\))?"
)
# A time without colons: after a date in digits, or between a year and a word such as GMT.
_COMPACT_TIME = lazy(
    r"(^\d{8}[T ]?|^\d{4}-\d\d-\d\d[T ]|\d{4},? (?=\d{4} ?(?:[A-Z]{2}|hrs|[ap]m)))"
    r"(\d\d)(\d\d)?(\d\d)?(?=$|Z| ?[A-Z]{2}| ?hrs| ?[-+]\d|(?<=\d{4})(?:[.,]\d| ?[ap]m))"
)
_NUMERIC = lazy(r"(?<!\d)(\d\d?)\D+(\d\d?)\D+\d{4}")
_MONTH = lazy(moment.MONTH, re.IGNORECASE)
_LONGEST = 200
# A date is parsed with both defaults, which differ in every part, so a missing part shows. Both
# years are leap years, and both months have 31 days.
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
        return _strptime(text, pattern) if read is None else read(text)

    incomplete = ValueError(f"{pattern!r} lacks the year, month or day, which would be made up.")
    # `strptime` warns of a day without a year. The two years have the same calendar.
    if re.search("%[de]", pattern) and (
        sample.strftime(pattern) == sample.replace(year=2002).strftime(pattern)
    ):
        raise incomplete
    try:
        again = parse(sample.strftime(pattern) if read is None else moment.write(sample, pattern))
    except (ValueError, re.error) as error:
        raise ValueError(f"{pattern!r} is not a date pattern: {error}") from None
    if again.date() != sample.date():
        raise incomplete
    return parse


def _strptime(text: str, pattern: str) -> datetime:
    """Like `strptime`, which by itself drops the zone of `%Z` and ignores `%p` beside `%H`."""
    zone = None
    if "%Z" in pattern and (name := re.search(clock.ZONE_NAME, text)):
        text = f"{text[: name.start()]}UTC{text[name.end() :]}"
        zone = None if "%z" in pattern else clock.read_zone(name[0])
    when = datetime.strptime(text, pattern)
    if "%H" in pattern and "%p" in pattern and (half := re.search(clock.HALF_AFTER, text.lower())):
        when = when.replace(hour=clock.hour_of_day(when.hour, half[0]))
    return when if zone is None else when.replace(tzinfo=zone)


def _without_pattern(text: str, day_first: bool | None, has_time: bool) -> datetime:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if zoned := _ZONED_DAY.fullmatch(text):
        if has_time:
            raise ValueError(f"what follows its date may be a time or a zone. {_GIVE_A_PATTERN}")
        text = zoned[1]
    if len(text) > _LONGEST:
        raise ValueError(f"it is too long for a date. {_GIVE_A_PATTERN}")
    text = _COMPACT_TIME.sub(_with_colons, _EAST_ASIAN.sub(r"\1-\2-\3 ", text))
    # dateutil gets the date alone. It would let a second time overwrite the first, cut the
    # minutes off "10.30 a.m.", and invert an offset that follows a zone's name.
    text, time = clock.take_time(text, has_time)
    return datetime.combine(_day(text, day_first), time)


def _with_colons(match: re.Match[str]) -> str:
    date, hour, minute, second = match.groups()
    if not minute and date[-1] != "T":
        return match[0]
    date += "T" if date[-1].isdecimal() else ""
    return f"{date}{hour}:{minute or '00'}" + (f":{second}" if second else "")


def _day(text: str, day_first: bool | None) -> datetime:
    from dateutil import parser

    numbers = re.findall(r"\d+", text)
    months = _MONTH.findall(text)
    parts = sum(3 if len(number) > 4 else 1 for number in numbers) + len(months)
    if parts > 3 or any(len(number) > 8 for number in numbers):
        raise ValueError(f"it holds more than one date and time. {_GIVE_A_PATTERN}")
    numeric = None if months else _NUMERIC.search(text)
    if numeric is not None:
        first, second = int(numeric[1]), int(numeric[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise ValueError(
                "it is ambiguous: the day may come first or second. Write {date: {day_first: "
                "true}} or false, or give the pattern, as in {date: '%d/%m/%Y'}."
            )
        if day_first is not None and (second if day_first else first) > 12:
            raise ValueError(f"with day_first: {str(day_first).lower()}, its month is above 12.")
    text = re.sub(r"(?<=\d)\. ", " ", text).strip(" ,.@|·•-\u2013\u2014")
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(numeric and day_first), ignoretz=True)
            for default in _DEFAULTS
        )
    except (parser.ParserError, OverflowError):
        raise ValueError(f"it is not a date. {_GIVE_A_PATTERN}") from None
    if one != other or f"{one.year:04}" not in text:
        raise ValueError(f"it lacks a day, a month or a year of four digits. {_GIVE_A_PATTERN}")
    return one
