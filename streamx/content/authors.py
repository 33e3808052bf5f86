"""The people or the organisation that a page names as the author of its text."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from streamx import Element
from streamx.content.evidence import MOST_TEXTS, Evidence

_METAS = """
    citation_author author article:author og:article:author dc.creator dcterms.creator
    parsely-author sailthru.author byl
"""
_DECLARED = "[itemprop~=author], [rel~=author]"
_NAMED = (
    "[class*=author i], [class*=autor i], [class*=auteur i], [class*=byline i], #author, "
    "a[href*='/author/'], a[href*='/autor']"
)
_NAME_INSIDE = "[itemprop~=name], .fn, [class*=name i]"
_BY = (
    r"(?:(?:written|posted|published|words|story|text|geschrieben|verfasst|veröffentlicht|erstellt"
    r"|gepostet|(?:ein )?(?:artikel|beitrag|gastbeitrag|kommentar)"
    r"|escrito|publicado|publié|écrit) )?"
    r"(?:by|von|par|por|door)\b:?"
    r"|(?:all|more|alles?|mehr|weitere) (?:\w+ )?(?:by|from|von)\b"
    r"|(?:author|autor(?:in|en|a)?|auteur|text|作者|记者) ?[:\uff1a]"
)
_PREFIX = re.compile(
    rf"(?i)^\W*(?:{_BY}|(?:about|über) (?:the|den|die) aut\w+:?|aut(?:h)?or(?:in)?\b)\s*"
)
_BYLINE = re.compile(rf"(?im)(?:\A|(?<=[\d|·•/,\u2013-]) )(?:{_BY})\s*(\S.*)")
_END = re.compile(
    r"\s*(?:[|·•(\[@\d]|\s[-\u2013\u2014/]\s|\s(?:on|am|in|at|for|für|le|el|vom)(?:\s|$)"
    r"|\b(?i:updated|published|posted|aktualisiert|veröffentlicht)\b)"
)
# These would be cut short, as if a person's employer or a date followed the first word.
_ORGANISATION = re.compile(
    r"(?:The )?[A-Z][^\W\d]+ (?:for|on|in|für)(?: [^\W\d]+){2,6}|\d{1,3}[A-Za-z][A-Za-z ]*"
)
_BETWEEN = re.compile(r"\s*(?:[,;、]|\s(?:and|und|et|&)\s)\s*")
_ADDRESS = re.compile(r"(?i)https?:|www\.|\w@\w|^/|[{}<>]")
_NOT_A_NAME = re.compile(
    r"(?i)admin(?:istrator)?|authors?|autor\w{0,2}|by|von|unknown|anonym\w*|none|null|user|posted"
    r"|publiziert|written|last|(?:about|all|alle|follow|mehr|more|read|share|view|über)\b.*|.*[:?!].*"
)
_JOB_OR_EMPLOYER = re.compile(
    r"(?i)\b(?:agency|correspondent|daily|editor|journal|korrespondent\w*|magazine?|news|press"
    r"|redakt\w+|reporter|sports|staff|the|times|today|university|writer|zeitung)\b"
)
_PARTICLES = frozenset({"al", "da", "de", "del", "der", "di", "du", "la", "le", "van", "von", "zu"})
_LONGEST_NAME = 60
_MOST_WORDS = 5
_MOST_AUTHORS = 100
_LONGEST_BYLINE = 200


def author_of(evidence: Evidence) -> str | None:
    """Several authors are joined by `; `. The site's own name counts only if no other is given."""
    site = "".join(evidence.declared("og:site_name")).casefold()
    fallback = None
    for texts, is_declared in _bylines(evidence):
        names = [name for text in texts for name in _names_in(text, is_declared)]
        author = "; ".join(dict.fromkeys(names))
        if author and author.casefold() not in site:
            return author
        fallback = fallback or author or None
    return fallback


def _bylines(evidence: Evidence) -> Iterator[tuple[list[str], bool]]:
    """Yield groups of texts that may name the authors, and whether they are meant for programs."""
    for names in evidence.linked_data.names("author"):
        yield names, True
    for name in _METAS.split():
        if name in evidence.metas:  # A paper has one `meta` for each of its authors.
            selector = f"meta:is([name='{name}' i], [property='{name}' i])::attr(content)"
            yield evidence.page.document.values(selector)[:_MOST_AUTHORS], True
    for selector in (_DECLARED, _NAMED):
        for element in evidence.elements(selector):
            if len(evidence.page.index.span_of(element)) < MOST_TEXTS:
                yield _texts_of(element), selector == _DECLARED
    for text in evidence.short_texts():
        if (found := _BYLINE.search(text)) and found.start() < text.index("\n"):
            words = found[1].split()
            # "By the way" and "By Monday" are no bylines.
            if not words[0].islower() and (len(words) > 1 or not words[0].istitle()):
                yield [found[1]], False


def _texts_of(element: Element) -> list[str]:
    named = element.select(_NAME_INSIDE) or element.select("a[href*=aut]") or [element]
    texts = (each.get("content") or each.readable_text() for each in named)
    return [_first_line(text) for text in texts]


def _first_line(text: str) -> str:
    return _PREFIX.sub("", text.strip()[: 2 * _LONGEST_BYLINE]).partition("\n")[0]


def _names_in(text: str, is_declared: bool) -> list[str]:
    text = _PREFIX.sub("", " ".join(html.unescape(text).split()))
    if len(text) > _LONGEST_BYLINE or _ADDRESS.search(text) or not text.isprintable():
        return []
    if is_declared and _ORGANISATION.fullmatch(text):
        return [text]
    text = _END.split(text, maxsplit=1)[0].strip(" ,:;-\u2013")
    if _NOT_A_NAME.fullmatch(text):
        return []
    parts = [part for part in _BETWEEN.split(text) if part]
    if parts and _is_full_name(parts[0]):
        # A name is often followed by a job, an employer or a place.
        others = takewhile(lambda part: not _JOB_OR_EMPLOYER.search(part), parts[1:])
        return [parts[0], *filter(_is_full_name, others)]
    is_short = 1 < len(text) <= _LONGEST_NAME and len(text.split()) <= _MOST_WORDS
    is_name = is_short and any(map(str.isalpha, text)) and text[-1] not in "*+"
    return [text] if is_name and (is_declared or " " not in text) else []


def _is_full_name(text: str) -> bool:
    words = text.split()
    is_capitalised = all(word[0].isupper() or word in _PARTICLES for word in words)
    return 1 < len(words) <= _MOST_WORDS and is_capitalised and len(text) <= _LONGEST_NAME
