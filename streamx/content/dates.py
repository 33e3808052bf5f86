"""The day on which a page's text was published."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from streamx import Element
from streamx.content.evidence import MOST_TEXTS, Evidence

_PUBLISHED_METAS = """
    article:published_time og:article:published_time og:published_time article:published
    citation_publication_date citation_date dc.date.issued dcterms.issued dc.date.created
    dcterms.created parsely-pub-date sailthru.date pubdate publishdate publish-date publish_date
    publication_date published_time datepublished
"""
_DATE_METAS = "date dc.date dcterms.date"
_PUBLISHED = "[itemprop~=datePublished], [property$=datePublished], time[pubdate], .published"
_NAMED = ", ".join(
    f"[class*={word} i]"
    for word in ("date", "datum", "fecha", "time", "publish", "posted", "meta", "byline")
)
_LONGEST_DATELINE = 200
_LONGEST_LABEL = 25
# An earlier date in the page's text is history, but an archive may well declare one.
_FIRST_SHOWN = date(1990, 1, 1)
_FIRST_DECLARED = date(1900, 1, 2)
_UNSET_CLOCK = (date(1969, 12, 31), date(1970, 1, 1))

# The months in English, German, French, Spanish, Italian, Portuguese, Dutch and Polish.
_MONTHS = (
    "january januar jänner janvier enero gennaio janeiro januari stycznia",
    "february februar février febrero febbraio fevereiro februari lutego",
    "march märz mrz mars marzo março maart marca",
    "april avril abril aprile kwietnia",
    "may mai mayo maggio maio mei maja",
    "june juni juin junio giugno junho czerwca",
    "july juli juillet julio luglio julho lipca",
    "august août agosto augustus sierpnia",
    "september septembre septiembre settembre setembro września",
    "october oktober octobre octubre ottobre outubro października",
    "november novembre noviembre novembro listopada",
    "december dezember décembre diciembre dicembre dezembro grudnia",
)
# Each name, with its abbreviations.
_MONTH_NUMBERS = {
    name[:size]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for size in (3, 4, len(name))
    if name[:size] != "jui"  # June or July.
}
_MONTH = rf"(?P<name>{'|'.join(_MONTH_NUMBERS)})\.?"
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
_IN_URL = re.compile(rf"[/_-]{_YEAR}([/-]?)(?P<month>\d\d)\2(?P<day>\d\d)(?:[/_.-]|$)")
_UPDATED = re.compile(r"(?i)updat|modifi|aktualis|geändert|actualiz|mis à jour|更新")


def date_of(evidence: Evidence, language: str | None) -> str | None:
    for texts, first in ((_declared, _FIRST_DECLARED), (_undeclared, _FIRST_SHOWN)):
        for text in texts(evidence):
            if day := _day_in(" ".join(text.split()), language or "", first):
                return day.isoformat()
    return None


def _declared(evidence: Evidence) -> Iterator[str]:
    """Yield the texts that are marked as the date of publication, the most reliable first."""
    yield from evidence.linked_data.texts("datePublished")
    yield from evidence.declared(_PUBLISHED_METAS)
    yield from evidence.linked_data.texts("dateCreated")
    yield from _values(evidence, _PUBLISHED)


def _undeclared(evidence: Evidence) -> Iterator[str]:
    for url in evidence.page.urls():
        if found := _IN_URL.search(url):
            yield "-".join(found.group("year", "month", "day"))
    updates = []
    for text in _shown(evidence):
        if _UPDATED.search(re.split(r"\d", text, maxsplit=1)[0]):
            updates.append(text)
        else:
            yield text
    yield from evidence.declared(_DATE_METAS)
    yield from updates


def _shown(evidence: Evidence) -> Iterator[str]:
    for time in evidence.elements("time"):
        label = f"{time.get('class', '')} {evidence.label_of(time)[-_LONGEST_LABEL:]}"
        for text in _values_of(evidence, time):
            yield f"updated {text}" if _UPDATED.search(label) else text
    yield from _values(evidence, _NAMED)
    yield from evidence.short_texts()


def _values(evidence: Evidence, selector: str) -> Iterator[str]:
    for element in evidence.elements(selector):
        yield from _values_of(evidence, element)


def _values_of(evidence: Evidence, element: Element) -> Iterator[str]:
    yield element.get("datetime") or element.get("content") or ""
    if len(evidence.page.index.span_of(element)) < MOST_TEXTS:
        text = element.get_text(" ")
        if len(" ".join(text.split())) <= _LONGEST_DATELINE:
            yield text


def _day_in(text: str, language: str, first: date) -> date | None:
    """Return the first whole date in the text, unless it can be read in two ways."""
    matches = filter(None, (pattern.search(text, 0, _LONGEST_DATELINE) for pattern in _PATTERNS))
    for match in sorted(matches, key=re.Match.start):
        parts = match.groupdict()
        year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
        if "first" in parts:
            month, day = _month_and_day(int(parts["first"]), int(parts["second"]), language.lower())
        else:
            name = parts.get("name")
            month = _MONTH_NUMBERS.get(name.lower(), 0) if name else int(parts["month"])
            day = int(parts["day"])
        with suppress(ValueError):
            if (found := date(year, month, day)) >= first and found not in _UNSET_CLOCK:
                return found
    return None


def _month_and_day(first: int, second: int, language: str) -> tuple[int, int]:
    """Return zeros for `03/04` in English, where templates say `en-US` in every country."""
    if second > 12 or first == second:
        return first, second
    is_day_first = language == "en-gb" or language[:2] in ("de", "es", "fr", "it", "nl", "pl", "pt")
    return (second, first) if first > 12 or is_day_first else (0, 0)
