"""What a document's entities expand to, worked out before expat expands them.

Expat builds an attribute's whole value, passes over an undefined entity if the DTD is not all
there, and (before 2.7) recurses on nested entities.
"""

import re
from functools import cache
from html.entities import html5
from typing import NamedTuple

LONGEST_NAME = 256
DEEPEST = 40
REFERENCE = re.compile(rb"""[&%%][^ \n\t\r&%%#;<>"']{1,%d};""" % LONGEST_NAME)

PREDEFINED = {b"&amp;": b"&", b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&apos;": b"'"}
_LIVE_REFERENCE = re.compile(
    rb"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|(&[^&#;<]+;)", re.DOTALL
)
# https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents, and RSS 0.91.
_HAVE_HTML_ENTITIES = (
    "-//W3C//DTD XHTML",
    "-//W3C//DTD MathML",
    "-//WAPFORUM//DTD XHTML",
    "-//Netscape Communications//DTD RSS 0.91",
)


class Expansion(NamedTuple):
    size: int = 0
    depth: int = 0
    undefined: bytes = b""  # The first reference in it that has no declaration.


class Entities:
    """An entity goes by its reference, such as `&name;` or `%name;`."""

    def __init__(self) -> None:
        self.texts: dict[bytes, bytes] = {}
        self._has_html_entities = False
        self._expansions: dict[bytes, Expansion] = {}
        self._missed: set[bytes] = set()

    def declare(self, reference: bytes, text: bytes) -> None:
        if reference not in PREDEFINED:
            self.texts.setdefault(reference, text)
        if reference in self._missed:
            self._expansions.clear()
            self._missed.clear()

    def built_in_dtd(self, public_id: str | None) -> bytes:
        """Return what stands in for a well-known DTD, the first time that one is named."""
        if self._has_html_entities or not (public_id or "").startswith(_HAVE_HTML_ENTITIES):
            return b""
        self.add_html_entities()
        return _html_entities()

    def add_html_entities(self) -> None:
        self._has_html_entities = True
        self._expansions.clear()

    def from_html(self, reference: bytes) -> bytes | None:
        """Return the characters that a well-known DTD gives the reference."""
        text = html5.get(reference[1:].decode("latin-1")) if self._has_html_entities else None
        return text.encode() if text else None

    def expand(self, reference: bytes, level: int = 0) -> Expansion:
        """Measure a reference. A depth above `DEEPEST` means too deep, or a circle."""
        if reference not in self.texts:
            if reference in PREDEFINED or self.from_html(reference):
                return Expansion()
            if level:
                self._missed.add(reference)
            return Expansion(undefined=reference)
        if level > DEEPEST:
            return Expansion(depth=level)
        if reference not in self._expansions:
            self._expansions[reference] = self.measure(self.texts[reference], level + 1)
        return self._expansions[reference]

    def measure(self, text: bytes, level: int = 0) -> Expansion:
        size, depth, undefined = len(text), 0, b""
        for reference in filter(None, _LIVE_REFERENCE.findall(text)):
            inner = self.expand(reference, level)
            size += inner.size
            depth = max(depth, inner.depth)
            undefined = undefined or inner.undefined
            if depth > DEEPEST:
                break
        return Expansion(size, depth + 1, undefined)


def hides_references(parameter_text: bytes) -> bool:
    """Whether expanding a parameter entity would expand others, with no chance to measure them."""
    signs = {found[:1] for found in REFERENCE.findall(parameter_text) if found not in PREDEFINED}
    return b"%" in signs or (b"&" in signs and b"<!ATTLIST" in parameter_text)


@cache
def _html_entities() -> bytes:
    declarations = []
    for name, text in html5.items():
        if name.endswith(";") and f"&{name}".encode() not in PREDEFINED:
            # Escaped twice, because an entity's text is parsed again where it is used.
            value = "".join(f"&#38;#{ord(character)};" for character in text)
            declarations.append(f'<!ENTITY {name[:-1]} "{value}">')
    return "".join(declarations).encode()
