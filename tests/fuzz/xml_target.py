"""The XML fuzz target: the scanner must agree with expat, however the input is cut."""

import random
import re
from xml.parsers import expat

import streamx
from fuzz.target import Difference
from support import chunks, xml_documents
from support.expat_oracle import by_expat, by_streamx, described

_TOKEN = re.compile(rb"[<>&;=\"' ]|[^<>&;=\"' ]+")
_PIECES = [
    *xml_documents.DAMAGE, *xml_documents.WORDS, *xml_documents.KEYS, "<a>", "</a>", "<a/>", "--",
    "<!--", "-->", "<?", "?>", "<?xml version='1.0'?>", "&#55357;", "&#56838;", "&#x80;", "&#1;",
    "&nbsp;", "\x0c", "\ufffe", "\ufeff", "😆", "x" * 17, "y" * 300, "<!ENTITY % p '<?p?>'>", "%p;",
]  # fmt: skip
# streamx refuses these on purpose, where expat leaves something out or sets no limit.
_OWN_REFUSALS = (
    "undefined-entity", "external-entity", "nested-parameter-entity", "entity-name-too-long",
)  # fmt: skip
# Expat takes the first for UTF-16, and does not know that the second declares HTML's entities.
_READ_DIFFERENTLY = re.compile(rb"\A(?:.?\0|\xff\xfe|\xfe\xff)|-//", re.DOTALL)


def seeds(count):
    chance = random.Random(0)
    return [xml_documents.document(chance) for _ in range(count)]


def mutate(data, seed):
    """Add, drop or copy a few tokens."""
    chance = random.Random(seed)
    tokens = _TOKEN.findall(data)
    start = chance.randint(0, len(tokens))
    span = slice(start, start + chance.randint(1, 6))
    match chance.randrange(4):
        case 0 | 1:
            tokens.insert(start, chance.choice(_PIECES).encode())
        case 2:
            del tokens[span]
        case 3:
            tokens.insert(chance.randint(0, len(tokens)), b"".join(tokens[span]))
    return b"".join(tokens)


def _require_equal(data, **results):
    first, second = results.values()
    if first != second:
        shown = [f"{name}: {result!r:.3000}" for name, result in results.items()]
        raise Difference("\n".join([f"input: {data!r}", *shown]))


def _fits_name_for_expat(character):
    try:
        expat.ParserCreate().Parse(f"<{character}/>", True)
    except expat.ExpatError:
        return False
    return True


def _is_refused_by_expat_alone(data, error):
    """Whether expat has met a fifth-edition name, or a colon in the DTD that streamx allows."""
    if not all(map(_fits_name_for_expat, re.findall("[^\0-\x7f]", data.decode()))):
        return error.code == expat.errors.codes[expat.errors.XML_ERROR_INVALID_TOKEN] or (
            b"<!DOCTYPE" in data
        )
    parser = expat.ParserCreate("utf-8")
    ends = []
    parser.EndDoctypeDeclHandler = lambda: ends.append(
        (parser.CurrentLineNumber, parser.CurrentColumnNumber)
    )
    try:
        parser.Parse(data, True)
    except expat.ExpatError:
        return False
    return any((error.lineno, error.offset) < end for end in ends)


def _compare_with_expat(data, found):
    is_refused = isinstance(found, tuple)
    try:
        expected = by_expat(data)
    except expat.ExpatError as error:
        if not is_refused and not _is_refused_by_expat_alone(data, error):
            _require_equal(data, streamx=found, expat=error)
    else:
        # Expat does not check the prefixes that a DTD's defaults declare.
        is_own = is_refused and (found[0] in _OWN_REFUSALS or re.search(rb"xmlns:[-.\d\s]", data))
        if not (is_own and b"<!DOCTYPE" in data):
            _require_equal(data, streamx=found, expat=expected)


def _streamed_with_repairs(pieces):
    seen = []

    def note(element):
        written = element.xml
        streamx.parse(written, parser="xml", strict=True)
        seen.append((written, element.line, list(described(element))))

    options = {"parser": "xml", "encoding": "utf-8", "on_error": lambda e: seen.append(str(e))}
    try:
        streamx.scan(pieces, {"b": note}, **options)
    except streamx.ParseError as error:
        if str(error) not in seen:  # Then it is from `note`.
            raise
    return seen


def check(data):
    """Raise on a difference, or on an exception that the manual does not promise."""
    pieces = chunks.at_random(data, len(data), 1 + len(data) % 64)
    try:
        found = by_streamx([data])
        _require_equal(data, whole=found, chunked=by_streamx(pieces))
        whole = _streamed_with_repairs([data])
        _require_equal(data, whole=whole, chunked=_streamed_with_repairs(pieces))
    except streamx.LimitError:
        return
    if not _READ_DIFFERENTLY.search(data):
        _compare_with_expat(data, found)
