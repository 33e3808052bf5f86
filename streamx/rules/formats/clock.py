"""Times of day and their zones, as they are written beside a date."""

import re
from datetime import time, timedelta, timezone

from streamx.core.base.patterns import lazy

# The hours east of UTC that each name stands for: those of RFC 822, and other common ones.
_ZONES: dict[str, tuple[float, ...]] = {
    **dict.fromkeys(("Z", "UT", "UTC", "GMT", "WET"), (0,)),
    "EST": (-5,), "EDT": (-4,), "CDT": (-5,), "MST": (-7,), "MDT": (-6,),
    "PST": (-8,), "PDT": (-7,), "AKST": (-9,), "AKDT": (-8,), "HST": (-10,),
    "WEST": (1,), "CET": (1,), "CEST": (2,), "EET": (2,), "EEST": (3,),
    "HKT": (8,), "SGT": (8,), "JST": (9,), "KST": (9,), "AWST": (8,),
    "AEST": (10,), "AEDT": (11,), "NZST": (12,), "NZDT": (13,),
    "CST": (-6, 8, -5), "IST": (5.5, 1, 2), "BST": (1, 6),
}  # fmt: skip
_UNIVERSAL = ("UT", "UTC", "GMT")
_RFC_822 = lazy(
    r"(?:[A-Z][a-z]{2}, ?|(?=.*:\d\d:))\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d(?::\d\d)? CST"
)
_OFFSET = r"[-+]\d\d?(?::?\d\d)?(?![\d:])"
_NO_ZONE = "[AP]M|ON|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|MON|TUE|WED|THU|FRI|SAT|SUN"
_NAME = rf"(?:(?!{_NO_ZONE})(?-i:[A-Z]{{2,5}})|z|gmt|utc)(?![a-z])"
ZONE_NAME = rf"(?<![A-Za-z])(?-i:{'|'.join(_ZONES)})(?![^\W\d])"
ZONE = rf"(?:{ZONE_NAME} ?)?{_OFFSET}|{ZONE_NAME}|(?<=\d)z\b"
HALF_AFTER = r"(?<![a-z])[ap]\.?\s?m(?![a-z])\.?"
HALF_BEFORE = "上午|下午|中午|晚上|傍晚|早上|凌晨|午前|午後|오전|오후"

_CLOCK = lazy(
    rf"""
    (?:(?P<before>{HALF_BEFORE})\ ?|(?P<t>(?<=\d)T))?
    (?:
        (?<!\d)(?P<hour>\d\d?)
        (?:
            (?P<mark>[:.])(?P<minute>\d\d|(?<=:)\d)
            (?:(?P=mark)(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?)?(?![.:]?\d)
          | \ ?(?:h(?![a-z])|[时時点點시])
            (?:\ ?(?P<minutes>\d\d?)(?!\d)\ ?(?:m(?:in)?(?![a-z])|[分분])?
                (?:\ ?(?P<seconds>\d\d?)\ ?[s秒초])?)?
          | (?=\ ?{HALF_AFTER}|[ap]\b|\ noon\b)
        )
      | (?P<noon>\bnoon\b)
    )
    (?:\ ?(?P<after>{HALF_AFTER}|(?<=\d)[ap]\b|noon\b)|\ ?(?:h|hrs?|hours|uhr)\b\.?)?
    (?:
        (?:,?\ ?(?P<open>\()?(?P<name>{_NAME}))?
        (?:(?P<gap>\ ?)(?P<offset>{_OFFSET})(?!\ ?{HALF_AFTER}|[./-]\d)
            (?P<comment>\ \([^\d()]+\)|\ {_NAME})?)?
        (?(open)\))
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DOTTED_DATE = lazy(
    r"(?<![\d.:])(?:\d\d?\. ?\d\d?[. ] ?\d{4}(?![/-]\d\d?[/-])|\d{4}\. ?\d\d?\. ?\d\d?)(?!\d)"
)
_RANGE_START = lazy(r"(?<=[ ,])\d\d? ?(?:[-\u2013\u2014~]|to) ?$")
_RANGE_MARK = lazy(r" ?(?:[-\u2013\u2014~\u301c至到/]|to|until) ?", re.IGNORECASE)
_ZONE_AT_END = lazy(rf"(?<=\d),? \(?((?![-+]\d\d?$)(?:{ZONE}))\)?$")  # "10:30, 4 May 2020 (UTC)"
_TIME_FOLLOWS = lazy(r"(?<=\d{4}):(?=\d\d:\d\d:)")  # As in a web server's log.


def take_time(text: str, is_wanted: bool) -> tuple[str, time]:
    """Return the text without its time, and the time. A range is an error only if `is_wanted`."""
    text = _TIME_FOLLOWS.sub(" ", text.replace("\N{MINUS SIGN}", "-"))
    masked = _DOTTED_DATE.sub(lambda date: "#" * len(date[0]), text)
    clocks = list(_CLOCK.finditer(masked))
    if not clocks:
        return text, time()
    before, after = text[: clocks[0].start()], text[clocks[-1].end() :]
    # In "March 4, 2020, 9-5pm", and not in "2020 March 4 - 5pm".
    start = _RANGE_START.search(before)
    if start is not None and len(re.findall(r"\d+", before)) > 2:
        before = before[: start.start()]
    elif len(clocks) == 1:
        when = _time(clocks[0]) if is_wanted else time()
        if when.tzinfo is None and (last := _ZONE_AT_END.search(after)):
            after = after[: last.start()]
            when = when.replace(tzinfo=read_zone(last[1])) if is_wanted else when
        return f"{before} {after}", when
    between = text[clocks[0].end() : clocks[-1].start()]
    if is_wanted or len(clocks) > 2 or (between and not _RANGE_MARK.fullmatch(between)):
        raise ValueError("it holds a range of times, or several. Cut one out with a regexp.")
    return f"{before} {after}", time()


def _time(clock: re.Match[str]) -> time:
    hour = hour_of_day(int(clock["hour"] or 12), clock["after"] or clock["before"] or "")
    return time(
        hour,
        int(clock["minute"] or clock["minutes"] or 0),
        int(clock["second"] or clock["seconds"] or 0),
        microseconds(clock["fraction"] or ""),
        _zone_after(clock, hour),
    )


def microseconds(fraction: str) -> int:
    return int(fraction.ljust(6, "0")[:6])


def hour_of_day(hour: int, half: str) -> int:
    """Return the hour on the 24-hour clock. `half` is a word such as `p.m.`, or empty."""
    if not half:
        return hour
    if half[0] in "aA" or half in ("上午", "早上", "凌晨", "午前", "오전"):
        meant = hour % 12 if hour <= 12 else None
    elif half == "中午":  # Around noon.
        meant = {11: 11, 12: 12, 1: 13, 13: 13}.get(hour)
    elif half == "晚上":  # The night runs into the next day.
        meant = hour % 12 + 12 if 5 <= hour < 12 or 17 <= hour < 24 else None
    elif half.lower() == "noon":
        meant = 12 if hour == 12 else None
    else:
        meant = hour + 12 if hour < 12 else hour
    if meant is None:
        raise ValueError(f"the hour {hour} does not go with {half!r}.")
    return meant


def _zone_after(clock: re.Match[str], hour: int) -> timezone | None:
    name, offset = clock["name"], clock["offset"]
    if name == "CST" and _RFC_822.fullmatch(clock.string):  # In RFC 822, CST is US Central Time.
        offset = "-0600"
    if offset and not name and _may_be_range(clock, hour):
        raise ValueError(
            f"{clock[0]} may be two times, or a time and its zone. Cut one time out with a "
            "regexp, or give the pattern, as in {datetime: '%Y-%m-%d %H:%M%z'}."
        )
    return _zone(name, offset) if name or offset else None


def _may_be_range(clock: re.Match[str], hour: int) -> bool:
    offset = clock["offset"]
    if len(offset.partition(":")[0]) == 2:  # "-5:00" is a time, and "+1" the next day.
        return offset[0] == "-" or ":" not in offset
    if offset[0] == "+" or clock["t"] or clock["second"] or re.fullmatch(r"-\d{4}", offset):
        return False
    end = int(offset[1:3])
    if hour <= end or ":" not in offset:
        return True
    if clock["gap"]:
        return False
    is_iso = re.fullmatch(r"\d{4}-\d\d-\d\d ", clock.string[: clock.start()])
    return not is_iso or bool(clock["comment"]) or end + 24 - hour <= 12


def read_zone(text: str) -> timezone:
    """Read what `ZONE` matches."""
    name = re.split("[-+ ]", text)[0]
    return _zone(name, text.removeprefix(name).strip())


def _zone(name: str | None, offset: str | None) -> timezone:
    """Return the zone. An offset counts from UTC even after a name: `CST+08:00` is UTC+8."""
    meanings = _ZONES.get((name or "").upper(), ())
    if not offset:
        if len(meanings) != 1:
            raise ValueError(
                f"the time zone {name} has no single meaning. Cut it off with a regexp, or use a "
                "function."
            )
        return timezone(timedelta(hours=meanings[0]))
    digits = offset[1:].replace(":", "")
    has_minutes = len(digits) > 2
    hours, minutes = divmod(int(digits), 100) if has_minutes else (int(digits), 0)
    east = (hours + minutes / 60) * (-1 if offset[0] == "-" else 1)
    if minutes > 59 or not -12 <= east <= 14:
        raise ValueError(f"{offset} is not the offset of a time zone. Cut it off with a regexp.")
    # POSIX writes China's zone as CST-8, and in Russia MSK+2 counts from Moscow.
    agrees = east in meanings if meanings else has_minutes
    if name and name.upper() not in _UNIVERSAL and not agrees:
        raise ValueError(f"{name}{offset} has no single meaning. Cut it off with a regexp.")
    return timezone(timedelta(hours=east))
