"""Writing new markup into a page that is in an encoding other than UTF-8."""

import codecs
import re
from functools import lru_cache

from streamx.core.base import patterns
from streamx.core.base.errors import MarkupError
from streamx.core.source import encodings

# For the encodings that are not a table of single bytes: Python's codec nearest to the standard's.
_CODECS = {
    "big5": "cp950", "euc-jp": "euc_jp", "euc-kr": "cp949", "gb18030": "gb18030", "gbk": "gbk",
    "iso-2022-jp": "iso2022_jp", "shift_jis": "cp932", "replacement": "ascii",
}  # fmt: skip
_MAY_BE_LACKING = patterns.lazy("[^\0-\x0d\x10-\x1a\x1c-\x7f]")  # ISO-2022-JP lacks 3 controls.


def encode(utf8: bytes, encoding: str, allows_references: bool, xml_label: str | None) -> bytes:
    """Return new markup in `encoding`, with a reference for each character that the encoding lacks.

    `xml_label` is the name that an XML document gives its encoding, and is None for HTML.
    """
    text = utf8.decode("utf-8", "replace")

    def spelling_of(found: re.Match[str]) -> str:
        character = found[0]
        if _has(encoding, xml_label, character):
            return character
        if allows_references and _has_reference(character, xml_label is not None):
            return f"&#{ord(character)};"
        around = text[max(found.start() - 20, 0) : found.end() + 20]
        raise MarkupError(
            f"The page is in {xml_label or encoding}, which lacks {character!r} "
            f"(U+{ord(character):04X}), and a character reference would not work in {around!r}. "
            "Leave the character out, or pass normalize=True to write the page as UTF-8."
        )

    if encoding.startswith("utf-"):
        return text.encode(encoding)
    return _encoded(_MAY_BE_LACKING.sub(spelling_of, text), encoding)


def is_plain(utf8: bytes) -> bool:
    """Whether it is the same in UTF-8 and in every encoding that a page may declare."""
    return utf8.isascii() and not _MAY_BE_LACKING.search(utf8.decode())


def with_references(utf8: bytes) -> bytes:
    """Return HTML with a reference wherever one can make it independent of the encoding."""

    def spelling_of(found: re.Match[str]) -> str:
        return f"&#{ord(found[0])};" if _has_reference(found[0], False) else found[0]

    return _MAY_BE_LACKING.sub(spelling_of, utf8.decode("utf-8", "replace")).encode()


def _has_reference(character: str, is_xml: bool) -> bool:
    """HTML reads a reference to a C1 control as a character of windows-1252."""
    return is_xml or not "\x80" <= character <= "\x9f"


def _encoded(text: str, encoding: str) -> bytes:
    if encoding in _CODECS:
        return text.encode(_CODECS[encoding])
    return codecs.charmap_encode(text, "strict", _bytes_by_code_point(encoding))[0]


@lru_cache(maxsize=64)
def _bytes_by_code_point(encoding: str) -> dict[int, int]:
    characters = encodings.decoder_for(encoding).decode(bytes(range(256)))
    return {ord(character): byte for byte, character in enumerate(characters)}


@lru_cache(maxsize=1 << 14)
def _has(encoding: str, xml_label: str | None, character: str) -> bool:
    """Whether the character can be written so that it reads back the same."""
    try:
        data = _encoded(character, encoding)
        if xml_label is not None and _is_codec(xml_label):
            # Other XML parsers take ISO-8859-1 or US-ASCII literally, and not for windows-1252.
            character.encode(xml_label)
    except UnicodeEncodeError:
        return False
    return encodings.decoder_for(encoding).decode(data, True) == character


def _is_codec(label: str) -> bool:
    try:
        codecs.lookup(label)
    except LookupError:
        return False
    return True
