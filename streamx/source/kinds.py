"""Telling pages, XML and archives apart, by name and by their first bytes."""

import codecs
import os
import re

from streamx.source.compression import COMPRESSED
from streamx.source.encodings import MARKS

_XML = (".xml", ".rss", ".atom")
_PAGES = (".html", ".htm", ".xhtml", ".shtml", ".warc", *_XML)
_XML_ROOTS = ("rss", "feed", "rdf:rdf", "urlset", "sitemapindex", "mediawiki")

ARCHIVE_START = b"WARC/"
LONGEST_PROLOGUE = 4096

# https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type
_MARKUP = (
    r"(?i)\s*<(?:\?xml|!--|"
    r"(?:!doctype\s+html|html|head|meta|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)"
    r"[\s>])"
)
_ROOT = r"(?s)(?:\s|<\?[^>]*+>|<!--.*?-->|<!(?!--)[^>]*+>|\]>)*+<([^\s/>!?]+)[\s/>]"


def split_compression(name: str) -> tuple[str, str]:
    stem, suffix = os.path.splitext(name)
    return (stem, suffix) if suffix.lower() in COMPRESSED else (name, "")


def suffix_of(name: str) -> str:
    """Return the suffix that names the format: `.xml` for `dump.XML.bz2`."""
    return os.path.splitext(split_compression(name)[0])[1].lower()


def has_page_name(name: str) -> bool:
    return suffix_of(name) in _PAGES


def has_archive_name(name: str) -> bool:
    return suffix_of(name) == ".warc"


def looks_like_markup(start: bytes) -> bool:
    return re.match(_MARKUP, _as_text(start)) is not None


def is_xml(name: str, start: bytes) -> bool | None:
    """Return None if it depends on what follows `start`."""
    if suffix_of(name) in _XML:
        return True
    text = _as_text(start).lstrip().lower()
    if text.startswith(("<!doctype html", "<html")) or text[:1] not in ("<", ""):
        return None if len(start) < len(codecs.BOM_UTF8) else False
    root = re.match(_ROOT, text)
    is_declared = text.startswith("<?xml")
    if root is None:
        return is_declared if len(start) >= LONGEST_PROLOGUE else None
    return root[1] != "html" if is_declared else root[1] in _XML_ROOTS


def _as_text(start: bytes) -> str:
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return start[len(mark) : LONGEST_PROLOGUE].decode(encoding, "ignore")
    return start[:LONGEST_PROLOGUE].decode("latin-1")
