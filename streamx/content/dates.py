"""The day on which a page's text was published."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from streamx import Element
from streamx.content.evidence import MOST_TEXTS, Evidence
from streamx.content.phrases import PUBLISHED, UPDATED
from streamx.content.written_dates import WrittenDate, dates_in

_PUBLISHED_METAS = """
    article:published_time og:article:published_time og:published_time article:published
    citation_publication_date citation_date dc.date.issued dcterms.issued dc.date.created
    dcterms.created parsely-pub-date sailthru.date pubdate publishdate publish-date publish_date
    publication_date published_time datepublished
"""
_DATE_METAS = "date dc.date dcterms.date"
_MARKED = "[itemprop~=datePublished], [property$=datePublished], time[pubdate], .published"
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

_IN_URL = re.compile(r"[/_-]((?:19|20)\d\d)([/-]?)(\d\d)\2(\d\d)(?:[/_.-]|$)")
# The end of a label that gives the date of something else.
_OTHER_LABEL = re.compile(
    r"(?i)\b(?:accessed|anmeld\w+|ab|beginn|begins|bis|born|call|closes|deadline|died|due|ends"
    r"|events?|expire\w*|founded|\w*frist|geboren|gültig|hasta|isbn|jusqu|meeting|next|opens"
    r"|retrieved|seit|since|starts?|tel|termine?|till|until|valid|version|wann|when)\b"
    r"[^|·•]{0,12}$"
)
# What comes before the last day of a range: "2 - 9 May 2024", or a whole date and then a dash.
_RANGE_START = re.compile(r"(?<![\d:])\d\d?\.? ?(?:[-\u2013]|to) ?$")
_RANGE_DASH = re.compile(r"\s*(?:[-\u2013]|to|bis)\s*")


def date_of(evidence: Evidence, language: str) -> str | None:
    for text in _declared(evidence):
        if dates := _dates_in(text, language, _FIRST_DECLARED):
            return dates[0].day.isoformat()
    update = None
    for text in _undeclared(evidence):
        dates = _dates_in(text, language, _FIRST_SHOWN)
        if _is_range(dates):
            continue
        for found in dates:
            if UPDATED.search(found.before):
                update = update or found.day.isoformat()
            elif PUBLISHED.search(found.before) or not _OTHER_LABEL.search(found.before):
                return found.day.isoformat()
    return update


def _dates_in(text: str, language: str, first: date) -> list[WrittenDate]:
    # NFKC makes the wide digits of Chinese and Japanese ordinary.
    text = unicodedata.normalize("NFKC", " ".join(text.split())[:_LONGEST_DATELINE])
    dates = dates_in(text, language)
    return [each for each in dates if each.day >= first and each.day not in _UNSET_CLOCK]


def _is_range(dates: list[WrittenDate]) -> bool:
    if len(dates) > 1 and dates[0].day < dates[1].day and _RANGE_DASH.fullmatch(dates[1].before):
        return True
    return bool(dates and _RANGE_START.search(dates[0].before))


def _declared(evidence: Evidence) -> Iterator[str]:
    """Yield the texts that are marked as the date of publication, the most reliable first."""
    yield from evidence.linked_data.texts("datePublished")
    yield from evidence.declared(_PUBLISHED_METAS)
    yield from evidence.linked_data.texts("dateCreated")
    for element in evidence.elements(_MARKED):
        yield from _values_of(evidence, element)


def _undeclared(evidence: Evidence) -> Iterator[str]:
    """Yield the texts that may have the date, each after any label that the page gives it."""
    for url in evidence.page.urls():
        if found := _IN_URL.search(url):
            yield "-".join(found.group(1, 3, 4))
    for selector in ("time", _NAMED):
        for element in evidence.elements(selector):
            if not evidence.is_in_prose(element):
                label = _label_of(evidence, element)
                yield from (f"{label} {text}" for text in _values_of(evidence, element))
    yield from evidence.short_texts()
    yield from evidence.declared(_DATE_METAS)


def _label_of(evidence: Evidence, element: Element) -> str:
    if element.name == "time" and UPDATED.search(element.get("class", "")):
        return "updated"
    label = evidence.label_of(element)
    return label if len(label) <= _LONGEST_LABEL and not re.search(r"\d", label) else ""


def _values_of(evidence: Evidence, element: Element) -> Iterator[str]:
    yield element.get("datetime") or element.get("content") or ""
    if len(evidence.page.index.span_of(element)) < MOST_TEXTS:
        text = element.get_text(" ")
        if len(" ".join(text.split())) <= _LONGEST_DATELINE:
            yield text
