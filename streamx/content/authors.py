"""The people or the organisation that a page names as the author of its text."""

import re
from collections.abc import Iterable, Iterator

from streamx import Element
from streamx.content.evidence import MOST_TEXTS, Evidence
from streamx.content.person_names import BY, LONGEST_BYLINE, is_phrase, names_in, without_prefix

_METAS = """
    citation_author author article:author og:article:author dc.creator dcterms.creator
    parsely-author sailthru.author byl
"""
_DECLARED = "[itemprop~=author], [rel~=author]"
_NAMED = (
    "[class*=author i], [class*=autor i], [class*=auteur i], [class*=byline i], #author, "
    "a[href*='/author/'], a[href*='/autor']"
)
# `_NAMED` also matches `authority` and `autorotate`, and the author of a picture.
_AUTHOR_WORD = re.compile(r"(?i)(?:author|autor|auteur)(?!i[stz]|[aeo][a-z]{3})|byline")
_PICTURE_WORD = re.compile(r"(?i)(?:photo|foto|image|img|picture)[-_]*(?:aut|byline)")
_NAME_INSIDE = "[itemprop~=name], .fn, [class*=name i]"
_BYLINE = re.compile(rf"(?im)(?:\A|(?<=[\d|·•/,\u2013-]) | (?=作者|记者))({BY})\s*(\S.*)")
_MOST_AUTHORS = 100


def author_of(evidence: Evidence, language: str) -> str | None:
    """Several authors are joined by `; `. The site's own name counts only if no other is given."""
    site = "".join(evidence.declared("og:site_name")).casefold()
    fallback = None
    for names in _candidates(evidence, language):
        author = "; ".join(dict.fromkeys(names))
        if author and author.casefold() not in site:
            return author
        fallback = fallback or author or None
    return fallback


def _candidates(evidence: Evidence, language: str) -> Iterator[list[str]]:
    """Yield the names from each place that may have the authors, the most reliable first."""
    for texts in evidence.linked_data.names("author"):
        yield _names_among(texts, is_declared=True)
    for name in _METAS.split():
        if name in evidence.metas:  # A paper has one `meta` for each of its authors.
            selector = f"meta:is([name='{name}' i], [property='{name}' i])::attr(content)"
            texts = evidence.page.document.values(selector)[:_MOST_AUTHORS]
            yield _names_among(texts, is_declared=True)
    for element in evidence.elements(_DECLARED):
        yield _names_among(_texts_of(evidence, element), is_declared=True)
    for element in filter(_is_named_as_author, evidence.elements(_NAMED)):
        yield _names_among(_texts_of(evidence, element), is_declared=False)
    for text in evidence.short_texts():
        yield _names_in_plain_text(text, language)


def _names_among(texts: Iterable[str], *, is_declared: bool) -> list[str]:
    return [name for text in texts for name in names_in(text, is_declared)]


def _is_named_as_author(element: Element) -> bool:
    names = " ".join(element.get(attribute, "") for attribute in ("class", "id", "href"))
    return bool(_AUTHOR_WORD.search(names)) and not _PICTURE_WORD.search(names)


def _texts_of(evidence: Evidence, element: Element) -> list[str]:
    if len(evidence.page.index.span_of(element)) >= MOST_TEXTS:
        return []
    named = element.select(_NAME_INSIDE) or element.select("a[href*=aut]") or [element]
    texts = (each.get("content") or each.readable_text() for each in named)
    return [without_prefix(text.strip()[: 2 * LONGEST_BYLINE]).partition("\n")[0] for text in texts]


def _names_in_plain_text(text: str, language: str) -> list[str]:
    """No markup says that this is a byline, and many phrases start with "By"."""
    found = _BYLINE.search(text)
    if found is None or found.start() > text.index("\n"):
        return []
    if found[1].lower() == "door" and not language.startswith("nl"):
        return []
    names = names_in(found[2], False)
    if not names or names[0].islower() or is_phrase(names[0]):
        return []
    # "By Monday" and "BY TRAIN" are no bylines, but "By Ann, 2 May" is one.
    is_lone_word = " " not in found[2] and (found[2].istitle() or found[2].isupper())
    return [] if is_lone_word and not found[1].endswith(":") else names
