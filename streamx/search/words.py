"""A record's words, as the index holds them. A change here needs a new format version.

SQLite's tokenizers take a run of Chinese for one word, or need three characters. So the terms are
made here, and SQLite only splits them at spaces. A script without spaces gives each character and
each pair as a term, and a longer word is a phrase of pairs.
"""

import operator
import re
import unicodedata
from collections.abc import Iterator, Mapping

import regex

from streamx.batch.outputs.values import as_json

# No word holds one of these marks.
IN_TITLE, WHOLE_TITLE, WHOLE_FIELD, _FIELD_END = "^", "#", "=", "|"
TOKENIZER = f"ascii tokenchars '{IN_TITLE}{WHOLE_TITLE}{WHOLE_FIELD}{_FIELD_END}'"

# Ranges, unlike script names, mean the same under every version of Unicode.
UNSPACED = re.compile(
    "([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar, Khmer
    "\u1100-\u11ff\uac00-\ud7ff"  # Korean, whose particles are joined to the word
    "\u3005-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+)"  # Chinese, Japanese
)
_IGNORED = regex.compile(r"[\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef\p{Cf}]+")
_NOT_IN_WORDS = regex.compile(r"[^\0\p{L}\p{M}\p{N}]+")
_ASCII_FOLDED = re.sub(rb"[^\0a-z0-9]", b" ", bytes(range(256)).lower())
_LINK = re.compile(r"[a-z]+://|\.*/|\S+\.[a-z]{3,5}(?:\?\S*)?$")
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER_WITH_UNITS = re.compile(r"(?:\W*+\d++\s*+[年月日时分秒元TZ]?)++\W*")

_TITLE_FIELDS = ("title", "name", "headline", "question", "标题", "名称")
_LONGEST_TITLE = 150
_LONGEST_WHOLE_FIELD = 50


def folded(text: str) -> str:
    """Return the words without case, accents or width, a space apart. A NUL starts a new line."""
    if text.isascii():
        text = text.encode().translate(_ASCII_FOLDED).decode()
    else:
        text = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
        text = unicodedata.normalize("NFC", _IGNORED.sub("", text))
        text = " ".join(UNSPACED.split(_NOT_IN_WORDS.sub(" ", text)))
    return "\n".join([" ".join(line.split()) for line in text.split("\0")])


def is_unspaced(word: str) -> bool:
    return UNSPACED.match(word) is not None


def title_field(record: Mapping[str, object]) -> str | None:
    """Return the field that is the record's title: by its name, or else the first with words."""
    short = {
        name: value
        for name, value in record.items()
        if isinstance(value, str) and 0 < len(value) <= _LONGEST_TITLE
    }
    for name in short:
        if name.lower() in _TITLE_FIELDS:
            return name
    for name, value in short.items():
        if _LETTER.search(value) and not (
            _LINK.match(value) or _NUMBER_WITH_UNITS.fullmatch(value)
        ):
            return name
    return None


def text_of(record: Mapping[str, object]) -> str:
    """Return a record's folded text: a line for the title (maybe empty), then one per value."""
    title = title_field(record)
    others = [value for name, value in record.items() if name != title]
    return folded("\0".join(leaves(["" if title is None else record[title], *others])))


def leaves(value: object) -> Iterator[str]:
    """Yield the texts and numbers in a value, at any depth."""
    for member in value.values() if isinstance(value, dict) else _listed(value):
        if isinstance(member, str):
            yield member
        elif isinstance(member, list | dict):
            yield from leaves(member)
        elif member is not None and not isinstance(member, bool):
            yield as_json(member).decode() if type(member) is int else str(member)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def terms_of(text: str) -> str:
    """Return what is indexed for a result of `text_of`."""
    lines = text.split("\n")
    terms = text if text.isascii() else UNSPACED.sub(_pairs_and_characters, text)
    marked = [
        whole(line, WHOLE_FIELD) for line in lines[1:] if 0 < len(line) <= _LONGEST_WHOLE_FIELD
    ]
    if lines[0]:
        marked.append(whole(lines[0], WHOLE_TITLE))
        marked.append(with_mark(terms.partition("\n")[0], IN_TITLE))
    return " ".join([terms.replace("\n", f" {_FIELD_END} "), *marked])


def whole(line: str, mark: str) -> str:
    return mark + line.replace(" ", "")


def with_mark(terms: str, mark: str) -> str:
    return mark + terms.replace(" ", " " + mark)


def pairs(run: str) -> list[str]:
    return list(map(operator.add, run, run[1:]))


def _pairs_and_characters(run: re.Match[str]) -> str:
    """The characters come last, so that no phrase of pairs reaches into the next run."""
    return " ".join([*pairs(run[0]), *run[0]])
