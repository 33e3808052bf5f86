"""Selector candidates: the classes, ids and attributes that a selector could test.

Each is ranked by how likely it is to survive a change to the site.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from tinycss2 import serializer  # type: ignore[import-untyped]

from streamx import Element
from streamx.content.vocabulary import is_generated, is_hash


class Rank(IntEnum):
    DECLARED = 0  # Meant for programs to read, such as `itemprop`.
    MEANINGFUL = 1
    LAYOUT = 2  # It says how the element looks, or what state it is in.
    GENERATED = 3  # The site's next build may change it.


class Candidate(NamedTuple):
    rank: Rank
    css: str
    word: str


_DECLARING = (
    "itemprop", "property", "data-testid", "data-test", "data-qa", "data-cy", "data-field",
    "data-label", "data-th", "data-col", "data-role", "role", "rel",
)  # fmt: skip
_LAYOUT = re.compile(
    r"-?(?:[mp][trblxyse]?|[whz]|f[slrw]?|gap|col|span|grid|order|top|left|right)-?\d.*"
    r"|(?:text|font|bg|border|rounded|shadow|flex|items|justify|align|self|col|grid|space|leading"
    r"|tracking|overflow|object|float|pull|d|w|h|min|max|m[trblxy]?|fw|is|has|u|line-clamp|opacity"
    r"|divide|whitespace|position|hidden|visible|btn|ng|jquery)-.*|.*[:\[/].*|.*--.*"
    r"|flex|grid|block|inline(?:-.*)?|relative|absolute|border|rounded|shadow|truncate|italic|bold"
    r"|uppercase|underline|clearfix|clear|cf|fl|fr|left|right|center|small|large|muted|gr[ae]y|red"
    r"|green|blue|odd|even|alt|first|last|active|current|selected|on|lazy(?:load)?|group|col|btn",
    re.IGNORECASE,
)
_MODULE = re.compile(r"([A-Za-z][\w-]*?[A-Za-z]_{2,3})([\w-]{5,8})")  # `Card_title__x3Yz9`


def identifier(text: str) -> str:
    return str(serializer.serialize_identifier(text))


def quoted(text: str) -> str:
    return f'"{serializer.serialize_string_value(text)}"'


class CandidateIndex:
    """Ranks classes and ids by how they are used across all the sample pages."""

    def __init__(self, roots: Sequence[Element]) -> None:
        self._page_count = len(roots)
        self._pages_with: Counter[str] = Counter()
        self._uses: Counter[str] = Counter()
        for root in roots:
            uses = Counter(
                name for element in root.select("[class], [id]") for name in _names(element)
            )
            self._uses.update(uses)
            self._pages_with.update(uses.keys())
        self._known: dict[str, Candidate | None] = {}
        # If most classes of one length are hashes, treat the rest of that length as hashes too.
        classes = [name[1:] for name in self._uses if name[0] == "." and name[1:].isalnum()]
        lengths = Counter(map(len, classes))
        hashes = Counter(len(word) for word in classes if is_hash(word))
        self._hash_lengths = {n for n, count in hashes.items() if 1 < count >= lengths[n] / 2}

    def of(self, element: Element, attributes: dict[str, str]) -> tuple[Candidate, ...]:
        if not attributes:
            return ()
        candidates = {candidate for name in _names(element) if (candidate := self._candidate(name))}
        for name in attributes.keys() & _DECLARING:
            value = attributes[name]
            if 0 < len(value) <= 40 and value.isprintable() and not re.search(r"\d", value):
                rank = Rank.LAYOUT if name in ("role", "rel") else Rank.DECLARED
                candidates.add(Candidate(rank, f"[{name}={quoted(value)}]", value))
        return tuple(sorted(candidates))

    def _candidate(self, name: str) -> Candidate | None:
        if name not in self._known:
            self._known[name] = self._judge(name)
        return self._known[name]

    def _judge(self, name: str) -> Candidate | None:
        sign, word = name[0], name[1:]
        if len(word) > 60 or not word.isprintable():
            return None
        module = _MODULE.fullmatch(word) if sign == "." else None
        if module and (is_hash(module[2]) or re.fullmatch(r"[A-Z]\w*[a-z]_[a-z]\w*", module[1])):
            return Candidate(Rank.MEANINGFUL, f"[class*={quoted(module[1])}]", module[1])
        is_local = self._pages_with[name] == 1 < self._page_count
        css = sign + identifier(word)
        if sign == "#":
            is_passing = is_local or is_generated(word) or re.search(r"\d", word)
            return None if is_passing else Candidate(Rank.MEANINGFUL, css, word)
        if _LAYOUT.fullmatch(word):
            return Candidate(Rank.LAYOUT, css, word)
        if is_generated(word) or (not word.islower() and len(word) in self._hash_lengths):
            return (
                None if is_local or self._uses[name] == 1 else Candidate(Rank.GENERATED, css, word)
            )
        if is_local and self._uses[name] > 4:  # Common on one page only, so generated per page.
            return None
        return Candidate(Rank.MEANINGFUL, css, word)


def _names(element: Element) -> list[str]:
    names = ["." + name for name in element.classes]
    return [*names, "#" + id_] if (id_ := element.get("id")) else names
