"""A document's entities, and the size that each would expand to.

A reference is measured before it is expanded, so that a small document cannot fill the memory.
"""

import re
from typing import NamedTuple, TypeAlias

LONGEST_NAME = 256
DEEPEST = 40
REFERENCE = re.compile(rb"""[&%][^ \n\t\r&%#;<>"']++;""")

_PREDEFINED = (b"&amp;", b"&lt;", b"&gt;", b"&quot;", b"&apos;")
# In content, a reference inside a comment, an instruction or a CDATA section is only text.
_LIVE_REFERENCE = re.compile(
    rb"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|(&[^&#;<]++;)", re.DOTALL
)

# By an attribute's name: whether its value is a list of tokens, and its default.
DeclaredAttributes: TypeAlias = dict[bytes, tuple[bool, bytes | None]]


class Expansion(NamedTuple):
    size: int = 0
    depth: int = 0
    undefined: bytes = b""  # The first reference in it that has no declaration.


class Entities:
    """The key of an entity is its reference, such as `&name;` or `%name;`."""

    def __init__(self) -> None:
        self.texts: dict[bytes, bytes] = {}
        self.system_ids: dict[bytes, str] = {}  # Of the external entities, which are never read.
        self._expansions: dict[bytes, Expansion] = {}
        self._missed: set[bytes] = set()  # Measured while they were not declared yet.

    def declare(self, reference: bytes, text: bytes | None, system_id: str) -> None:
        """An external entity has no text. Expat reports only the first declaration of a name."""
        if text is None:
            self.system_ids[reference] = system_id
        elif reference not in _PREDEFINED:
            self.texts[reference] = text
        if reference in self._missed:
            self._expansions.clear()
            self._missed.clear()

    def expand(self, reference: bytes, level: int = 0) -> Expansion:
        """Measure a reference. A depth above `DEEPEST` means too deep, or a circle."""
        if reference not in self.texts:
            if reference in _PREDEFINED or reference in self.system_ids:
                return Expansion()
            if level:
                self._missed.add(reference)
            return Expansion(undefined=reference)
        if level > DEEPEST:
            return Expansion(depth=level)
        if reference not in self._expansions:
            self._expansions[reference] = self._measure(reference, level + 1)
        return self._expansions[reference]

    def _measure(self, reference: bytes, level: int) -> Expansion:
        text = self.texts[reference]
        if reference.startswith(b"&"):
            inner_references = _LIVE_REFERENCE.findall(text)
        else:  # In a DTD, general entities are expanded only in attributes' defaults.
            inner_references = REFERENCE.findall(text) if b"<!ENTITY" not in text else []
        size, depth, undefined = len(text), 0, b""
        for inner in (self.expand(found, level) for found in inner_references if found):
            size += inner.size
            depth = max(depth, inner.depth)
            undefined = undefined or inner.undefined
            if depth > DEEPEST:
                break
        return Expansion(size, depth + 1, undefined)


def hides_references(parameter_text: bytes) -> bool:
    """Whether a parameter entity could expand entities that cannot be measured beforehand."""
    signs = {found[:1] for found in REFERENCE.findall(parameter_text) if found not in _PREDEFINED}
    declares_and_uses = b"<!ENTITY" in parameter_text and b"<!ATTLIST" in parameter_text
    return b"%" in signs or (b"&" in signs and declares_and_uses)
