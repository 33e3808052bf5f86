"""Suggesting formats for a field from its sample values. `learning` then tests them."""

import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any

from streamx.content.vocabulary import words_in
from streamx.learn.labels import LABEL
from streamx.rules.formats.numbers import IN_DOUBT
from streamx.rules.formats.units import unit_around

Formats = list[Any]

_CURRENCY = (
    r"(?:[A-Z]{0,2}[$]|[€£¥￥₹₩₽₺₴₫]|元|円|zł|Kč|kr\.?|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|INR|SEK)"
)
_FIGURE = r"\d(?:[\d.,' ]*\d)?"
_PRICE = re.compile(rf"-?(?:({_CURRENCY}) ?-?{_FIGURE}|{_FIGURE} ?({_CURRENCY}))")
_DECIMAL = re.compile(r"[-+]?(?:0|[1-9]\d{0,8}|[1-9]\d{0,2}(?:[,. ]\d{3})+)(?:[.,]\d{1,8})?")
_OTHER_MARK = {".": ",", ",": "."}
_COUNTED = re.compile(r"(\D{0,20}?)([-+]?\d(?:[\d.,]*\d)?)(\D{0,20})")
_INEXACT = re.compile(r"(?i) ?\+|.*(?:\bago\b|前)")
# Languages by their decimal mark. It differs between the countries that speak Spanish.
_COMMA_LANGUAGE = re.compile(
    r"(?!(?:de|it|fr)-(?:ch|li))(?:af|az|be|bg|bs|ca|cs|da|de|el|et|eu|fi|fr|gl|hr|hu|hy|id|is|it"
    r"|ka|kk|lt|lv|mk|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|uz|vi|es-(?:es|ar|cl|co|uy))\b"
)
_POINT_LANGUAGE = re.compile(r"(?!en-za)(?:en|zh|ja|ko|hi|bn|ta|te|th|he|ms|fil|es-(?:mx|us))\b")
_DAY = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日"
    r"|(?:[A-Z][a-z]+,? )?(?:\d\d?(?:st|nd|rd|th)? [A-Z][a-z]+\.?|[A-Z][a-z]+\.? \d\d?"
    r"(?:st|nd|rd|th)?),? \d{4})"
)
_DATE = re.compile(_DAY)
_MOMENT = re.compile(
    rf"{_DAY}(?:T|,? | at )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?"
    r"(?: ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d))?"
)
_LEAD = re.compile(r"(?i)(?:(?:posted|published|written|updated|added|sold) )?(?:by|on) ")
_CODE_WORDS = {
    "id", "sku", "isbn", "zip", "postcode", "postal", "phone", "tel", "code", "version", "ver",
    "release", "title", "name",
}  # fmt: skip
_CODE_NAME = re.compile("号|码|电话|邮编|版本|名")


def is_price(text: str) -> bool:
    return _PRICE.fullmatch(text) is not None


def lead_of(samples: Sequence[str]) -> str:
    """Return the label, or the `by`, that all the samples begin with."""
    shared = commonprefix(list(samples))  # noqa: RUF071
    match = LABEL.match(shared) or _LEAD.match(shared)
    is_lead = match and match[0].isprintable() and len(set(samples)) > 1
    is_lead = is_lead and max(map(len, samples)) < 1000  # An article may begin with any words.
    return match[0].strip() if match and is_lead else ""


def unit_of(samples: Sequence[str]) -> tuple[str, str] | None:
    """Return the words before and after the number, if all samples have the same."""
    matches = [_COUNTED.fullmatch(sample) for sample in samples]
    units = {(m[1].strip(), re.sub(r"(?<=[a-z]{3})s\b", "", m[3].strip())) for m in matches if m}
    if not all(matches) or len(units) != 1 or len(set(samples)) < 2:
        return None
    before, after = unit = units.pop()
    is_code = re.search(r"(?:[A-Za-z]|[-#.,\u2212\u2013])$", matches[0][1] if matches[0] else "")
    is_usable = re.fullmatch(r"[\w .:\uff1a%°()\[\]]+|/\w+", before + after)
    is_scaled = _INEXACT.match(after) or (after[:1] != "%" and unit_around("", " " + after))
    return unit if is_usable and not (is_scaled or is_code) else None


def suggest_formats(samples: Sequence[str], name: str, language: str = "") -> Iterator[Formats]:
    """Yield lists of formats, best first. The last list cannot fail on any value.

    `language` is the language tag that the pages declare.
    """
    lead = lead_of(samples)
    trimming = [_trimmer(lead, "")] if lead else []
    values = [rest for sample in samples if (rest := sample.removeprefix(lead).strip())]
    is_code = not _CODE_WORDS.isdisjoint(words_in(name)[-1:]) or bool(_CODE_NAME.search(name))
    if any("\n" in sample for sample in samples):  # The patterns are for one line.
        trimming = []
    elif values and not is_code:
        yield from ([*trimming, conversion] for conversion in _conversions(values, language))
        yield from _amid_words(samples, language)
    yield trimming


def _amid_words(samples: Sequence[str], language: str) -> Iterator[Formats]:
    """Yield the formats of a number or a date that all samples wrap in the same words."""
    if (unit := unit_of(samples)) and not any(re.search(_CURRENCY, words) for words in unit):
        figures = [match[2] for sample in samples if (match := _COUNTED.fullmatch(sample))]
        for conversion in _numbers(figures, language):
            yield [_trimmer(*unit, has_plural=True), conversion]
    for name, pattern in (("datetime", _MOMENT), ("date", _DATE)):
        found = [match for sample in samples if (match := pattern.search(sample))]
        around = {(m.string[: m.start()].strip(), m.string[m.end() :].strip()) for m in found}
        if len(found) == len(samples) and len(around) == 1:
            before, after = around.pop()
            may_be_zone = name == "datetime" and any(map(str.isalpha, after))
            is_plain = re.fullmatch(r"\D{1,24}", before + after) and (before + after).isprintable()
            if is_plain and not may_be_zone:
                yield [_trimmer(before, after), _dated(name, [match[0] for match in found])]


def _trimmer(before: str, after: str, has_plural: bool = False) -> dict[str, str]:
    """Return a format that strips the given words. A text without them passes unchanged."""
    start = f"(?:{literal(before)} ?)?" if before else ""
    end = literal(after)
    if has_plural:
        end = re.sub(r"(?<=[a-z]{3})\b", "s?", end)
    return {"regexp": f"^{start}(.*?)(?: ?{end})?$" if after else f"^{start}(.*)"}


def literal(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")


def _conversions(samples: Sequence[str], language: str) -> Iterator[Any]:
    yield from _numbers(samples, language)
    prices = [_PRICE.fullmatch(sample) for sample in samples]
    if all(prices) and len({match[1] or match[2] for match in prices if match}) == 1:
        figures = [figure for sample in samples for figure in re.findall(_FIGURE, sample)]
        marks = _marks_shown(figures)
        # "€1,459" is thousands in Ireland, and a litre of petrol in the Netherlands.
        is_foreign = _COMMA_LANGUAGE.match(language) and any("," in each for each in figures)
        if marks == {","}:
            yield {"price": {"decimal": ","}}
        elif marks == {"."} or not (marks or is_foreign):
            yield "price"
    for name, pattern in (("date", _DATE), ("datetime", _MOMENT)):
        if all(map(pattern.fullmatch, samples)):
            yield _dated(name, samples)


def _numbers(samples: Sequence[str], language: str) -> Iterator[Any]:
    """Yield the number format, if any. It names the decimal mark, so a later `1.299` is clear."""
    if not all(map(_DECIMAL.fullmatch, samples)):
        return
    figures = [sample.lstrip("+-") for sample in samples]
    if all(map(str.isdecimal, figures)):
        yield "int"
        return
    marks = _marks_shown(figures) or _marks_by_language(figures, language)
    if len(marks) != 1:
        return
    [mark] = marks
    fractions = [figure.partition(mark)[2] for figure in figures if mark in figure]
    # If the field has both 1.9 and 1.10, these are version numbers.
    if len(set(map(len, fractions))) > 1 and any(re.search(".0$", f) for f in fractions):
        return
    name = "num" if fractions else "int"
    is_plain = mark == "." and not (fractions and any("," in figure for figure in figures))
    yield name if is_plain else {name: {"decimal": mark}}


def _marks_shown(figures: Sequence[str]) -> set[str]:
    """Return the decimal marks of the figures that can be read in one way only."""
    marks = set()
    for figure in figures:
        if not IN_DOUBT.fullmatch(figure) and (found := re.findall("[.,]", figure)):
            marks.add(found[-1] if found.count(found[-1]) == 1 else _OTHER_MARK[found[-1]])
    return marks


def _marks_by_language(figures: Sequence[str], language: str) -> set[str]:
    """Return the decimal mark of figures such as `15.310`, or none if it stays in doubt."""
    used = {mark for figure in figures for mark in ".," if mark in figure}
    if _COMMA_LANGUAGE.match(language):
        mark = ","
    elif _POINT_LANGUAGE.match(language) or (not language and used == {","}):
        mark = "."
    else:
        return set()
    # If an English page has both 87 and 15.310, the dot is probably a thousands separator.
    is_odd = mark in used and any(map(str.isdecimal, figures))
    return {mark} if used and not is_odd else set()


def _dated(name: str, samples: Sequence[str]) -> Any:
    """Return the date format, with `day_first` if a number above 12 shows which part is the day."""
    pairs = [m for sample in samples if (m := re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", sample))]
    if any(int(pair[1]) > 12 for pair in pairs):
        return {name: {"day_first": True}}
    if any(int(pair[2]) > 12 for pair in pairs):
        return {name: {"day_first": False}}
    return name
