"""The seven formats of `crawler.plugin.html`."""

import math
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from streamx.core.base.suggestions import unknown
from streamx.rules.formats import json_paths, moment, native_formats, urls
from streamx.rules.formats.javascript import SPACE, Expression
from streamx.rules.model.extraction import MISSING, Extraction
from streamx.rules.model.place import Place
from streamx.rules.model.values import Format

Settings: TypeAlias = dict[str, Any]
OfText: TypeAlias = Callable[[str, Extraction], Any]

_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_INTEGER = re.compile(r"0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+")
_LITERAL = re.compile(r"/(.+)/([gimsuy]+)", re.S)
_EXACT_INTEGERS = 2**53
_WITHOUT_SPACE = dict.fromkeys(map(ord, SPACE))


def read_format(rule: Settings, place: Place) -> Format | None:
    name = rule.get("key")
    settings = rule.get("settings") or {}
    if name == "str" or (name is None and "str" in rule):
        return None
    if not isinstance(name, str) or name not in _FORMATS:
        place.warn(f"{unknown('format', name, _FORMATS)} It does nothing.")
        return None
    if not isinstance(settings, dict):
        raise place.at("settings").error(f"expected a mapping, not {settings!r:.60}.")
    with place.at("settings").checking():
        convert = _FORMATS[name](settings)

    def apply(value: Any, extraction: Extraction) -> Any:
        if isinstance(value, str):
            return convert(value, extraction)
        if name in ("num", "date") and not isinstance(value, bool):
            is_lone = isinstance(value, list) and len(value) == 1
            return convert(str(value[0] if is_lone else value), extraction)
        place.warn(f"{name} takes text, so it passes a {type(value).__name__} on unchanged.")
        return value

    return apply


def _text(settings: Settings, name: str, default: str) -> str:
    value = settings.get(name)
    if value is not None and not isinstance(value, str):
        raise ValueError(f"`{name}` must be text, not {value!r:.60}.")
    return default if value is None else value


def _whole(settings: Settings, name: str) -> int | None:
    value = settings.get(name)
    if value is None or value == "":
        return None
    if not re.fullmatch(r"-?[0-9]{1,9}(\.0)?", str(value)):
        raise ValueError(f"`{name}` must be a whole number, not {value!r:.60}.")
    return int(float(value))


def _trim(settings: Settings) -> OfText:
    is_bare = not {"start", "end", "middle"} & {*settings}

    def trim(text: str, _: Extraction) -> str:
        words = text.strip(SPACE)
        lead = text[: len(text) - len(text.lstrip(SPACE))]
        tail = text[len(lead) + len(words) :]
        if is_bare or (not words and (settings.get("start") or settings.get("end"))):
            return words
        return (
            ("" if settings.get("start") else lead)
            + (words.translate(_WITHOUT_SPACE) if settings.get("middle") else words)
            + ("" if settings.get("end") else tail)
        )

    return trim


def _regexp(settings: Settings) -> OfText:
    source = _text(settings, "regexp", "")
    if not source:
        raise ValueError("`regexp` is missing.")
    flags = _text(settings, "scope", "")
    if literal := _LITERAL.fullmatch(source):
        source, flags = literal[1], flags + literal[2]
    else:
        source = source.removeprefix("/")
        source = source if source.endswith("\\/") else source.removesuffix("/")
    expression = Expression(source, flags or "i")
    index = _whole(settings, "index") or 0
    if index < 0:
        raise ValueError("`index` cannot be negative.")
    number, group = (index, 0) if "g" in flags else (0, index)

    def search(text: str, extraction: Extraction) -> Any:
        match = expression.match_number(text, number, extraction.deadline)
        if match is None or group > len(match.groups()):
            return ""
        return MISSING if match[group] is None else match[group]

    return search


def _number(text: str, _: Extraction) -> int | float:
    text = text.strip(SPACE)
    if _INTEGER.fullmatch(text):
        return int(text, 0)
    if not _DECIMAL.fullmatch(text) or not math.isfinite(number := float(text)):
        raise ValueError("it is not a number. Cut the number out with the regexp format.")
    if text.lstrip("+-").isdecimal():
        return int(text)
    return int(number) if number.is_integer() and abs(number) < _EXACT_INTEGERS else number


def _date(settings: Settings) -> OfText:
    both = _text(settings, "format", "") or "YYYY-MM-DD"
    pattern = moment.Pattern(_text(settings, "input", both))
    output = _text(settings, "output", both)
    if lacking := moment.date_parts(output) - pattern.parts:
        raise ValueError(f"the output has a {min(lacking)}, which the input pattern lacks.")
    return lambda text, _: moment.write(pattern.read(text), output)


def _json(settings: Settings) -> OfText:
    return lambda text, _: native_formats.parse_json(text) if settings.get("parse") else text


def _query(settings: Settings) -> OfText:
    pointer = settings.get("pointer")
    pick = json_paths.pointer_reader(pointer if isinstance(pointer, str) else "")
    return lambda text, extraction: urls.query_value(text, pick, extraction.encoding())


def _split(settings: Settings) -> OfText:
    separator = _text(settings, "splitOf", " ")
    kept = slice(_whole(settings, "start"), _whole(settings, "end"))
    join = None if settings.get("join") is None else _text(settings, "join", "")

    def split(text: str, _: Extraction) -> Any:
        parts = (text.split(separator) if separator else list(text))[kept]
        return parts if join is None else join.join(parts)

    return split


_FORMATS: dict[str, Callable[[Settings], OfText]] = {
    "trim": _trim,
    "regexp": _regexp,
    "num": lambda _: _number,
    "date": _date,
    "json": _json,
    "qs": _query,
    "split": _split,
}
