"""What the fuzzer's bytes mean: a header that picks a call and its options, and then the page."""

import functools
import itertools
import re
from typing import NamedTuple

import streamx
from support import chunks, css

_KEYS = [
    *css.NAMES,
    *("*", "html", "head", "script", "style", "pre", "svg", "math", "template", "textarea", "br"),
    *("select", "option", "selectedcontent", "form", "frameset", "meta", "title", "caption"),
    *("a[href]", "#a", "*.k", "body.late p", "b > div p", "table tr:has(td)", "td + td", "p ~ *"),
    *("p:contains(word)", ":not(:contains(a))", ":lang(en)", "[lang|=en]", "[title='' i]", ":link"),
    *(":checked", ":disabled", ":enabled", ":required", ":optional", "svg|*", "|*", ":scope > *"),
]
_GENERAL_KEYS = [".startElement", ".text", ".text", ".cdata", ".comment", ".processingInstruction"]
_PARSERS = [*["html"] * 28, "xml", "xml", "xml", "lxml"]
_CONTEXTS = [
    *[None] * 48,
    *("div", "table", "tbody", "tr", "td", "colgroup", "select", "template", "html", "frameset"),
    *("textarea", "script", "plaintext", "svg path", "svg desc", "math mi"),
]
_ENCODINGS = [
    *(["utf-8"] * 9 + [None] * 3 + ["latin1", "gbk", "utf-16le", "iso-2022-jp"]),
    *(["utf-8"] * 9 + [None] * 3 + ["big5", "shift_jis", "euc-jp", "euc-kr"]),
]
_WINDOWS = [None, None, None, None, 0, 5, 20, 90]
_LIMITS = [*[{}] * 28, {"depth": 6}, {"token": 24}, {"expansion": 1}, {"buffer": 1500}]
_SWITCHES = ["trim", "ignore_blanks", "parent_first", "scripting"]
_CHUNK_SIZES = [1, 2, 5, 11, 24, 70, 300, 2000]
_MOST_CHUNKS = 400
# Tables grow, input is released and garbage is compacted only past sizes that no mutation reaches.
_REPEATS = [*[1] * 240, 2, 3, 4, 5, 9, 14, 20, 35, 70, 130, 300, 600, 1200, 3000, 9000, 40_000]
_MOST_WORK = 400_000  # In bytes of plain text.
_TOKEN_WORK = 100
_SLOW_BYTE = re.compile(rb"[<&\x00-\x08\x0b-\x1f\x7f-\xff]")  # Starts a token or a parse error.
_PADDINGS = {234: 3, 235: 3, 236: 3, 237: 6, 238: 12, 239: 16}  # In place of no repeats.
_PADDING = b"p" * 50_000
_HANDLERS = 4


def pick(choices, number):
    return choices[number % len(choices)]


class _Header(NamedTuple):
    """One byte each, so that a mutation changes one choice and leaves the rest."""

    job: int
    variant: int
    parser: int
    context: int
    encoding: int
    window: int
    limits: int
    switches: int
    reports_errors: int
    chunk_type: int
    chunk_size: int
    seed: int
    repeats: int
    repeat_start: int
    repeat_length: int


_FIXED = len(_Header._fields)
HEADER_SIZE = _FIXED + 3 * _HANDLERS
_selector = functools.cache(css.selector)


def _key(kind, number):
    if kind < 140:
        return pick(_KEYS, number)
    return pick(_GENERAL_KEYS, number) if kind < 180 else _selector(kind << 8 | number)


def _padded(page, start, count):
    """Lengthen whatever tokens are at these places, which costs little even uncompiled."""
    places = [0, *(start + (len(page) - start) * step // count for step in range(count)), len(page)]
    return _PADDING.join(page[begin:end] for begin, end in itertools.pairwise(places))


def _enlarged(page, header):
    start = len(page) * header.repeat_start // 256
    if header.repeats in _PADDINGS:
        return _padded(page, start, _PADDINGS[header.repeats])
    part = page[start : start + 1 + header.repeat_length]
    most = _MOST_WORK // (1 + len(part) + _TOKEN_WORK * len(_SLOW_BYTE.findall(part)))
    return page[:start] + part * (min(_REPEATS[header.repeats], most) - 1) + page[start:]


def _options(header):
    parser = pick(_PARSERS, header.parser)
    options = {
        "parser": parser,
        "encoding": pick(_ENCODINGS, header.encoding),
        "limits": streamx.Limits(**pick(_LIMITS, header.limits)),
    }
    for place, name in enumerate(_SWITCHES):
        options[name] = header.switches >> 2 * place & 3 == 3
    if parser == "html":
        options["fragment"] = pick(_CONTEXTS, header.context)
    else:
        del options["scripting"]
    if (window := pick(_WINDOWS, header.window)) is not None:
        options["window"] = window
    return options


class Case:
    """Any bytes are a case."""

    def __init__(self, data):
        head = data[:HEADER_SIZE].ljust(HEADER_SIZE, b"\0")
        self.header = header = _Header(*head[:_FIXED])
        self.page = _enlarged(data[HEADER_SIZE:], header)
        self.options = _options(header)
        self.actions = {
            _key(head[at], head[at + 1]): head[at + 2] for at in range(_FIXED, HEADER_SIZE, 3)
        }
        self.selectors = [key for key in self.actions if key not in _GENERAL_KEYS] or ["*"]
        self._chunk_type = pick([*[bytes] * 5, bytearray, memoryview, str], header.chunk_type)

    def whole(self):
        # In a list, because a bare `str` that looks like a path is refused.
        return [self.page.decode(errors="replace")] if self._chunk_type is str else self.page

    def chunked(self):
        size = max(pick(_CHUNK_SIZES, self.header.chunk_size), len(self.page) // _MOST_CHUNKS)
        whole = self.whole()[0] if self._chunk_type is str else self.page
        return list(map(self._chunk_type, chunks.at_random(whole, self.header.seed, size)))
