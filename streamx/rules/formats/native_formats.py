"""The formats of native rules and record classes."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from streamx.rules.formats import dates, json_paths, numbers, urls
from streamx.rules.model.extraction import MISSING, Extraction
from streamx.rules.model.place import Place
from streamx.rules.model.values import Format

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True, slots=True)
class OfText:
    """A format that converts one text. Given a list, it converts each member."""

    name: str
    convert: Callable[..., Any]  # For `qs`, it also takes the page's encoding.
    needs_raw_text: bool = False
    # For a value that is already a number, whose point is always the decimal mark.
    convert_number: Callable[[str], Any] | None = None
    reads_plain_number: bool = False  # It reads `12.5` as Python does.

    def __call__(self, value: Any, extraction: Extraction) -> Any:
        if isinstance(value, list):
            members = [self(member, extraction) for member in value if member is not None]
            return [member for member in members if member is not MISSING]
        if not isinstance(value, str):
            if isinstance(value, dict):
                raise ValueError(f"the format {self.name} takes text, and got a mapping.")
            if self.convert_number is not None and type(value) in (float, Decimal):
                return self.convert_number(f"{Decimal(str(value)):f}")
            value = str(value)
        if not value or value.isspace():
            return MISSING
        if self.name == "url":
            return extraction.resolve(value)
        return (
            self.convert(value, extraction.encoding()) if self.name == "qs" else self.convert(value)
        )


class JmesPath:
    """Queries what an earlier format has parsed. Text is parsed as JSON first."""

    def __init__(self, expression: str) -> None:
        import jmespath
        from jmespath.exceptions import JMESPathError

        try:
            self._query = jmespath.compile(expression)
        except JMESPathError as error:
            reason = str(error).partition("\n")[0].rstrip(":").removesuffix(", for expression")
            if re.search(r'(?<!")@\w', expression):
                reason += '. Put a name such as "@type" in double quotes'
            raise ValueError(f"{expression!r} is not a JMESPath expression: {reason}.") from None

    def __call__(self, value: Any, extraction: Extraction) -> Any:
        if isinstance(value, str):
            if not value.strip():
                return MISSING
            value = parse_json(value)
        result = self._query.search(value)
        return MISSING if result is None else result


def read_formats(rule: Any, place: Place, is_exact: bool = False) -> list[Format]:
    """With `is_exact`, a number is a `Decimal`."""
    if not isinstance(rule, list):
        return [_read_format(rule, place, is_exact)]
    names = [next(iter(member), "") if isinstance(member, dict) else member for member in rule]
    last_script = max((at for at, name in enumerate(names) if name == "js"), default=0)
    return [
        _read_format(member, place.at(at), is_exact, cuts_script=at < last_script)
        for at, member in enumerate(rule)
    ]


def reads_urls(formats: Iterable[Format]) -> bool:
    return any(isinstance(each, OfText) and each.name == "url" for each in formats)


def reads_number(first: Format) -> bool:
    return isinstance(first, OfText) and first.convert_number is not None


def plain_number(formats: Sequence[Format]) -> str:
    """Return "int", "num" or "price" if that is the only format, with a point as decimal mark."""
    only = formats[0] if len(formats) == 1 else None
    return only.name if isinstance(only, OfText) and only.reads_plain_number else ""


def needs_raw_text(first: Format) -> bool:
    return isinstance(first, JmesPath) or (isinstance(first, OfText) and first.needs_raw_text)


def _read_format(rule: Any, place: Place, is_exact: bool, cuts_script: bool = False) -> Format:
    """A format that `cuts_script` for `js` must keep its strings and its comments' line ends."""
    if callable(rule):
        return lambda value, _: rule(value)
    [(name, settings)] = [(rule, None)] if isinstance(rule, str) else rule.items()
    with place.checking():
        if name == "jmespath":
            return JmesPath(settings or "")
        if name == "regexp" and cuts_script:
            return OfText(name, _regexp(re.DOTALL, **_named(settings, "pattern")), True)
        convert = _converter(name, settings, is_exact)
    separator = settings.get("on") if isinstance(settings, dict) else settings
    splits_lines = name == "split" and bool({*str(separator)} & {"\n", "\t"})
    of_number = numbers.reader(name, ".", is_exact) if name in ("num", "int", "price") else None
    is_plain = of_number is not None and not is_exact and (settings or {}).get("decimal") != ","
    is_raw = name in ("json", "js") or splits_lines or cuts_script
    return OfText(name, convert, is_raw, of_number, is_plain)


def _converter(name: str, settings: Any, is_exact: bool) -> Callable[..., Any]:
    match name:
        case "trim":
            return lambda text: text.strip(settings)
        case "regexp":
            return _regexp(re.NOFLAG, **_named(settings, "pattern"))
        case "num" | "int" | "price":
            return numbers.reader(name, (settings or {}).get("decimal"), is_exact)
        case "bool":
            return _truth
        case "date" | "datetime":
            return dates.reader(name == "datetime", **_named(settings, "input"))
        case "json":
            pick = json_paths.reader(settings or "")
            return lambda text: pick(parse_json(text))
        case "js":
            from streamx.rules.formats.js_literals import first_literal

            pick = json_paths.reader(settings or "")
            return lambda text: pick(first_literal(text))
        case "qs":
            pick = json_paths.reader(settings or "")
            return lambda text, encoding: urls.query_value(text, pick, encoding)
        case "split":
            return _split(**_named(settings, "on"))
    return str


def _named(settings: Any, main: str) -> dict[str, Any]:
    return {main: settings} if isinstance(settings, str) else settings or {}


def _regexp(
    flags: re.RegexFlag, pattern: str, group: int | str | None = None, all: bool = False
) -> Callable[[str], Any]:
    if "\b" in pattern:
        raise ValueError("the pattern holds a backspace. Write \\b in single quotes, or as \\\\b.")
    try:
        expression = re.compile(pattern, flags)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}.") from None
    if group is not None and group not in (*range(expression.groups + 1), *expression.groupindex):
        raise ValueError(f"{pattern!r} has no group {group!r}.")

    def part(match: re.Match[str] | None) -> Any:
        if match is None:
            return MISSING
        taken = match.groups() or (match[0],) if group is None else (match[group],)
        return next((text for text in taken if text is not None), MISSING)

    if all:
        return lambda text: [p for p in map(part, expression.finditer(text)) if p is not MISSING]
    return lambda text: part(expression.search(text))


def _truth(text: str) -> bool:
    truth = _TRUTHS.get(text.strip().lower())
    if truth is None:
        raise ValueError(
            f"it is none of {', '.join(_TRUTHS)}. To ask whether an element is there, end the "
            "selector in ::exists."
        )
    return truth


def parse_json(text: str) -> Any:
    def refuse(name: str) -> None:
        raise ValueError(f"it is not JSON, which has no {name}.")

    try:
        return json.loads(text, strict=False, parse_constant=refuse)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error}).") from None


def _split(
    on: str | None = None,
    index: int | None = None,
    start: int | None = None,
    end: int | None = None,
    join: str | None = None,
) -> Callable[[str], Any]:
    if index is not None and (start, end, join) != (None, None, None):
        raise ValueError("`index` picks one part, so it goes without `start`, `end` and `join`.")

    def split(text: str) -> Any:
        parts = [part.strip() for part in text.split(on)]
        if index is not None:
            return (parts[index] if -len(parts) <= index < len(parts) else "") or MISSING
        parts = [part for part in parts[start:end] if part]
        return parts if join is None else join.join(parts)

    return split
