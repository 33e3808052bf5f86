"""Taking the names of authors out of a byline, without their jobs, places and dates."""

import html
import re
from itertools import takewhile

from streamx.content.calendar_words import MONTH_NUMBERS, WEEKDAYS
from streamx.content.vocabulary import word_set

# The words that introduce an author.
BY = (
    r"(?:(?:written|posted|published|words|story|text|geschrieben|verfasst|veröffentlicht|erstellt"
    r"|gepostet|(?:ein )?(?:artikel|beitrag|gastbeitrag|kommentar)"
    r"|escrito|publicado|publié|écrit) )?"
    r"(?:by|von|par|por|door)\b:?"
    r"|(?:all|more|alles?|mehr|weitere) (?:\w+ )?(?:by|from|von)\b"
    r"|(?:author|autor(?:in|en|a|e)?|auteur|text|автор|作者|记者) ?[:\uff1a]|文 ?[/|\uff0f]"
)
_PREFIX = re.compile(
    rf"(?i)^\W*(?:{BY}|(?:about|über) (?:the|den|die) aut\w+:?|aut(?:h)?or(?:in)?\b)\s*"
)
_END = re.compile(
    rf"\s*(?:[|·•(\[@\d]|\s[-\u2013\u2014/]\s|\s(?:on|am|in|at|for|from|für|le|el|vom)(?:\s|$)"
    rf"|\b(?i:updated|published|posted|aktualisiert|veröffentlicht)\b"
    rf"|\s(?i:{'|'.join(MONTH_NUMBERS)})\.? \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
)
# These would be cut short, as if a person's employer or a date followed the first word.
_ORGANISATION = re.compile(
    r"(?:The )?[A-Z][^\W\d]+(?: (?:for|on|in|für)(?: [^\W\d]+){2,6}| \d{1,3}(?:/\D+)?)"
    r"|\d{1,3}[A-Za-z][A-Za-z ]*|\D+ (?:&|and) Co\b\D*"
)
_BETWEEN = re.compile(r"\s*(?:[,;、]|\s(?:and|und|et|y|&)\s)\s*")
_ADDRESS = re.compile(r"(?i)https?:|www\.|\w@\w|^/|[{}<>]")
# Labels, and what a site's software fills in when nobody is named.
_NOT_A_NAME = re.compile(
    r"(?i)admin(?:istrator)?|authors?|autor\w{0,2}|by|von|unknown|anonym\w*|none|null|undefined|n/a"
    r"|(?:super )?user|webmaster|publisher|your name|profile?|posted|publiziert|written|last"
    r"|(?:about|afficher|all|alle|breaking|copyright|follow|mehr|more|read|share|view|über)\b.*"
    r"|©.*|.*[:?!].*"
)
_JOB_OR_PLACE = re.compile(
    r"(?i)\b(?:agency|correspondent|daily|editor|journal|korrespondent\w*|magazine?|news|press"
    r"|redakt\w+|reporter|sports|staff|the|times|today|university|writer|zeitung)\b"
    r"|^(?:new|los|las|san|hong) "
)
_PARTICLES = word_set("al bin da de del den der di dos du la le ten ter van von zu")
# The words that show "By Appointment Only" or "Von Anfang An" to be a phrase.
_PHRASE_WORDS = word_set("""
    all any each every its my of only or our the these this your
    accident air boat bus car category chance courier default demand design email far fax mail
    means name now numbers order phone popular price public rail request telephone topic train
    transport type way year christmas easter midnight noon today tomorrow tonight
    anfang aus bis das dem die gemacht heute hier nach oder uns
    avion courrier correo ejemplo exemple favor
""")
_ABSTRACT_NOUN = re.compile(r"\w{4,}(?:tions?|sions?|ments?|ness|heit|keit|ción|ção)")
_LONGEST_NAME = 60
_MOST_WORDS = 5
LONGEST_BYLINE = 200


def without_prefix(text: str) -> str:
    return _PREFIX.sub("", text)


def names_in(text: str, is_declared: bool) -> list[str]:
    """A text that `is_declared` to programs as the author need not look like a person's name."""
    text = without_prefix(" ".join(html.unescape(text).split()))
    if len(text) > LONGEST_BYLINE or _ADDRESS.search(text) or not text.isprintable():
        return []
    if is_declared and _ORGANISATION.fullmatch(text) and not _NOT_A_NAME.fullmatch(text):
        return [text]
    text = _END.split(text, maxsplit=1)[0].strip(" ,:;-\u2013")
    if _NOT_A_NAME.fullmatch(text) or (not is_declared and _is_day(text)):
        return []
    parts = [part for part in _BETWEEN.split(text) if part]
    if parts and _is_full_name(parts[0]):
        others = takewhile(lambda part: not _JOB_OR_PLACE.search(part), parts[1:])
        return [parts[0], *filter(_is_full_name, others)]
    is_short = 1 < len(text) <= _LONGEST_NAME and len(text.split()) <= _MOST_WORDS
    is_name = is_short and any(map(str.isalpha, text)) and text[-1] not in "*+"
    return [text] if is_name and (is_declared or " " not in text) else []


def is_phrase(name: str) -> bool:
    """Whether it has a word that is common after "By", and rare in a name."""
    words = name.lower().split()
    return not _PHRASE_WORDS.isdisjoint(words) or any(map(_ABSTRACT_NOUN.fullmatch, words))


def _is_day(text: str) -> bool:
    return len(text) > 3 and text.lower() in WEEKDAYS


def _is_full_name(text: str) -> bool:
    words = text.split()
    is_capitalised = all(word[0].isupper() or word in _PARTICLES for word in words)
    return 1 < len(words) <= _MOST_WORDS and is_capitalised and len(text) <= _LONGEST_NAME
