"""The forms in which a page reaches a parser. A peer's time includes any change that it needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import streamx

CHUNK_SIZE = 4096
SNIPPET_SIZES = range(180, 221)
_SNIPPETS_PER_PAGE = 10

_MARKUP_OR_WORD = re.compile(r"(?is)<(script|style).*?</\1|<[^>]*>|&#?\w+|((?a:[a-z]{2})+)")
_TO_HIGH_BYTES = bytes(byte | 0x80 for byte in range(256))


@dataclass(frozen=True, slots=True)
class Page:
    """streamx is given `source`. Each peer calls the method for what it reads fastest."""

    name: str
    size: int
    source: bytes | str | Path | list[bytes]
    encoding: str = "utf-8"

    def whole(self) -> bytes | str:
        source = self.source
        if type(source) is bytes or type(source) is str:
            return source
        return b"".join(source) if type(source) is list else source.read_bytes()

    def data(self) -> bytes:
        whole = self.whole()
        return whole if type(whole) is bytes else whole.encode()

    def text(self) -> str:
        whole = self.whole()
        return whole if type(whole) is str else whole.decode(self.encoding)

    def utf8(self) -> bytes:
        return self.data() if self.encoding == "utf-8" else self.text().encode()

    def text_or_utf8(self) -> bytes | str:
        return self.whole() if self.encoding == "utf-8" else self.text()

    def as_bytes(self) -> "Page":
        return Page(self.name, self.size, self.utf8())  # The size stays, so times compare.

    def renewed(self) -> "Page":
        """A `str` caches its UTF-8, so each round needs one that no parser has seen."""
        if type(self.source) is not str:
            return self
        return Page(self.name, self.size, self.source.encode().decode())


class Material(NamedTuple):
    pages: dict[str, bytes]
    scratch: Path  # An empty folder.
    huge_size: int


@dataclass(frozen=True)
class Form:
    name: str
    make: Callable[[Material], list[Page]]
    every: int = 1  # It is timed on every n-th page.
    rounds: int = 5
    is_like_bytes: bool = False  # It has the same content, so it should take about as long.


def _each(make: Callable[[bytes], bytes | str | list[bytes]]) -> Callable[[Material], list[Page]]:
    return lambda material: [
        Page(name, len(data), make(data)) for name, data in material.pages.items()
    ]


def _chunks(data: bytes) -> list[bytes]:
    return [data[start : start + CHUNK_SIZE] for start in range(0, len(data), CHUNK_SIZE)]


def _files(material: Material) -> list[Page]:
    paths = (material.scratch / f"{number}.html" for number in range(len(material.pages)))
    pairs = zip(material.pages.items(), paths, strict=True)
    return [Page(name, path.write_bytes(data), path) for (name, data), path in pairs]


def _folder(material: Material) -> list[Page]:
    """One folder of copies, large enough for a program's start to count for little."""
    size = 0
    for number, data in enumerate(cycle(material.pages.values())):
        size += (material.scratch / f"{number:07}.html").write_bytes(data)
        if size >= material.huge_size:
            break
    return [Page("the folder", size, material.scratch)]


def _in_gbk(material: Material) -> list[Page]:
    """Each pair of letters in the text becomes a Chinese character, which is as long."""

    def translated(found: re.Match[str]) -> str:
        word = found[2]
        return word.upper().encode().translate(_TO_HIGH_BYTES).decode("gbk") if word else found[0]

    pages = []
    for name, data in material.pages.items():
        text = _MARKUP_OR_WORD.sub(translated, data.decode())
        encoded = text.encode("gbk", "xmlcharrefreplace")
        pages.append(Page(name, len(encoded), encoded, "gbk"))
    return pages


def _snippets(material: Material) -> list[Page]:
    """The first elements of each page that have the right size."""
    pages = []
    for name, data in material.pages.items():
        elements = streamx.parse(data, encoding="utf-8").select("p, li, div:not(:has(div))")
        markup = (element.html.encode() for element in elements)
        fitting = [snippet for snippet in markup if len(snippet) in SNIPPET_SIZES]
        for number, snippet in enumerate(fitting[:_SNIPPETS_PER_PAGE]):
            # Out of its page, an element with a namespace can pass for an XML document.
            if b" xmlns=" in snippet.partition(b">")[0]:
                snippet = b"<body>" + snippet
            pages.append(Page(f"{name}, snippet {number}", len(snippet), snippet))
    return pages


BYTES = Form("bytes", _each(bytes), rounds=7)
SNIPPETS = Form("snippets", _snippets, rounds=7)
FOLDER = Form("folder", _folder, rounds=3)
FILES = Form("files", _files)
VARIANTS = (
    Form("str", _each(bytes.decode), every=3, is_like_bytes=True),
    Form("file", _files, every=3, is_like_bytes=True),
    Form("chunks", _each(_chunks), every=3, is_like_bytes=True),
    Form("GBK", _in_gbk, every=3),
)
