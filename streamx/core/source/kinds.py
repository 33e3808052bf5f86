"""What a file's name, its media type and its first bytes say about its kind.

`frontends/sniffing.py` weighs them, and chooses the parser.
"""

import os
import re

from streamx.core.source import containers
from streamx.core.source.compression import COMPRESSED
from streamx.core.source.encodings import MARKS

HTML, XHTML, XML = "html", "xhtml", "xml"  # Each is the name of its parser.

_PAGES = {
    **dict.fromkeys((".html", ".htm", ".shtml"), HTML),
    **dict.fromkeys((".xhtml", ".xht"), XHTML),
    **dict.fromkeys((".xml", ".rss", ".atom", ".rdf", ".opml", ".nxml", ".gpx", ".kml"), XML),
}
_OTHER_XML = (".svg", ".xsd", ".xsl", ".xslt", ".wsdl", ".opf", ".ncx", ".fb2", ".dita", ".xlf")
_BY_SUFFIX = _PAGES | dict.fromkeys(_OTHER_XML, XML)
_BY_MEDIA_TYPE = {
    "text/html": HTML,
    "application/xhtml+xml": XHTML,
    "application/vnd.wap.xhtml+xml": XHTML,
    "application/xml": XML,
    "text/xml": XML,
}
# In lower case. These formats are often written with neither a declaration nor a namespace.
XML_ROOTS = frozenset(
    b"rss feed rdf:rdf opml urlset sitemapindex mediawiki gpx kml osm tei pmc-articleset".split()
)

LONGEST_PROLOGUE = 4096

# https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type, and XML.
_MARKUP = (
    r"(?i)\s*<(?:\?xml|!--|"
    r"(?:!doctype|html|head|meta|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|"
    rf"{b'|'.join(sorted(XML_ROOTS)).decode()})[\s>])"
)

LONGEST_LEAD = 1024
_SIGNATURES = {
    "a PNG image": rb"\x89PNG\r\n",
    "a JPEG image": rb"\xff\xd8\xff",
    "a GIF image": rb"GIF8[79]a.{,8}?[\0-\x08\x80-\xff]",
    "a PDF file": rb"%PDF-\d\.\d\s*[\r\n%]",
    "compressed with gzip": rb"\x1f\x8b\x08",
}
_FIRST_TAG = rb"<[A-Za-z!?/\0]"  # With a NUL, it is UTF-16 that lacks its mark.
# https://mimesniff.spec.whatwg.org/#binary-data-byte, without NUL.
_CONTROL = rb"[\x01-\x08\x0b\x0e-\x1a\x1c-\x1f]"
_STRAY_CONTROLS = 3
_STRAY_NULS = 15


def split_compression(name: str) -> tuple[str, str]:
    stem, suffix = os.path.splitext(name)
    return (stem, suffix) if suffix.lower() in COMPRESSED else (name, "")


def suffix_of(name: str) -> str:
    """Return the suffix that names the format: `.xml` for `dump.XML.bz2`."""
    return os.path.splitext(split_compression(name)[0])[1].lower()


def has_page_name(name: str) -> bool:
    return suffix_of(name) in _PAGES


def by_suffix(name: str) -> str | None:
    # The first lookup settles most names, and `suffix_of` is slow beside parsing a small page.
    return _BY_SUFFIX.get(name[name.rfind(".") :]) or _BY_SUFFIX.get(suffix_of(name))


def by_media_type(content_type: str) -> str | None:
    """Return None for a type such as `text/plain`, which servers give to any file."""
    media = content_type.partition(";")[0].strip().lower()
    return _BY_MEDIA_TYPE.get(media, XML if media.endswith("+xml") else None)


def looks_like_markup(start: bytes) -> bool:
    return re.match(_MARKUP, _as_text(start)) is not None


def binary_format(start: bytes, is_whole: bool) -> str | None:
    """Say what a binary file is. Return "" for text, and None if more of it must be seen.

    Only the bytes in front of the first tag count, so a page may hold any stray byte.
    """
    if archive := containers.format_of(start):
        return f"{'an' if archive == containers.MHTML else 'a'} {archive} archive"
    if not is_whole and containers.needs_more(start):
        return None
    tag = re.search(_FIRST_TAG, start[:LONGEST_LEAD])
    if tag is None and len(start) < LONGEST_LEAD and not is_whole:
        return None
    lead = start[: tag.start() if tag else LONGEST_LEAD]
    for description, signature in _SIGNATURES.items():
        if re.match(signature, lead, re.DOTALL):
            return description
    has_controls = len(re.findall(_CONTROL, lead)) > _STRAY_CONTROLS
    is_padding = tag is not None or not lead.strip(b"\0 \t\r\n")  # Some servers send NULs first.
    has_nuls = lead.count(0) > _STRAY_NULS and not is_padding
    return "binary data" if has_controls or has_nuls else ""


def _as_text(start: bytes) -> str:
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return start[len(mark) : LONGEST_PROLOGUE].decode(encoding, "ignore")
    return start[:LONGEST_PROLOGUE].decode("latin-1")
