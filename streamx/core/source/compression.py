"""gzip, bzip2, xz, Zstandard and HTTP's deflate: unpacking in bounded steps, and packing.

The standard library's file readers take a damaged second member of bzip2 or xz for the end of the
file, and httpx unpacks without bound and accepts a stream cut short. So this drives the
decompressors itself. It does no I/O, and serves files, downloads and asyncio alike.
"""

import os
from collections.abc import Generator, Iterable, Iterator
from typing import IO, Any

from streamx.core.base import patterns
from streamx.core.base.errors import LimitError, SourceError
from streamx.core.base.limits import Limits
from streamx.core.source import zstandard

CHUNK_SIZE = 1 << 17

_FORMATS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "Zstandard"}
COMPRESSED = tuple(_FORMATS)
_MAGIC = patterns.lazy(
    rb"(?s)(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh[1-9](?:1AY&SY|\x17rE8P\x90))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<Zstandard>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
    rb"|(?P<zip>PK\x03\x04)|(?P<RAR>Rar!\x1a\x07)|(?P<LZ4>\x04\x22\x4d\x18)"
    rb"|(?P<compress>\x1f\x9d)|(?P<tar>.{257}ustar[\0 ])"
)
_ARCHIVES = ("zip", "tar")
_PACKED_TAR = tuple(f".tar{suffix}" for suffix in COMPRESSED)
_LONGEST_MAGIC = 10  # Not counting tar's magic number, which is not waited for.
_FIRST_BYTES = b"\x1fB\xfd\x28"
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")
_SAMPLE = 32  # Enough bytes to distinguish a damaged header from text.
# https://mimesniff.spec.whatwg.org/#binary-data-byte
_BINARY = patterns.lazy(rb"[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_PADDING = b"\0\r\n"  # What tapes, xz and careless servers put after a member.
_STEP = 1 << 15  # A decompressor copies the input that it leaves, at each member.

# With the default `expansion` this allows 2,000 to 1, which is twice what gzip can reach.
_RATIO_PER_EXPANSION = 20
_FREE_INPUT = 1 << 14

# Why a layer is expected to be compressed: no reason, the file's name, or Content-Encoding.
UNKNOWN, NAMED, CODED, DEFLATE = "unknown", "named", "coded", "deflate"


class NotAPageError(SourceError):
    """The input is undamaged, but is packed in a format that streamx does not open."""


def is_compressed(start: bytes) -> bool:
    magic = _MAGIC.match(start)
    return magic is not None and magic.lastgroup in _FORMATS.values()


def not_a_page(name: str, format: str) -> NotAPageError:
    advice = "Unpack it first."
    if format in _ARCHIVES:
        advice = (
            "Unpack it first, or read its pages with streamx.extract_many or the command. They "
            f"take a file, or a URL that ends in .{format}."
        )
    return NotAPageError(f"Cannot read {name!r}: it is a {format} file. {advice}")


def layers_of_file(name: str) -> list[str]:
    """A server that compresses a compressed file leaves two layers in the copy that is saved."""
    return [NAMED if name.lower().endswith(COMPRESSED) else UNKNOWN, UNKNOWN]


def unpacked(
    pieces: Iterator[bytes], name: str, limits: Limits, may_be_archive: bool = False
) -> Generator[bytes, None, None]:
    """Yield a file's content, whether it is compressed or not."""
    first = next(pieces, b"")
    if first.startswith(b"<"):
        yield first
        yield from pieces
        return
    unpacker = Unpacker(name, limits, layers_of_file(name), may_be_archive)
    yield from unpacker.feed(first)
    yield from unpacker.drain(pieces)


def check_expansion(name: str, packed: int, unpacked: int, limits: Limits) -> None:
    ratio = limits.expansion * _RATIO_PER_EXPANSION
    if unpacked > ratio * (packed + _FREE_INPUT):
        raise LimitError(
            f"{name!r} unpacks to over {ratio:,} times its size, which passes the limit "
            f"expansion={limits.expansion:,}. If the input is sound, pass "
            "limits=streamx.Limits(expansion=...) with more."
        )


class Unpacker:
    """Undoes `layers`, the outermost first. Use up each result before the next call.

    A zip or tar file inside them is refused, unless the content `may_be_archive`.
    """

    def __init__(
        self, name: str, limits: Limits, layers: Iterable[str], may_be_archive: bool = False
    ) -> None:
        self._name = name
        self._limits = limits
        self._layers = [_Layer(name, known, may_be_archive) for known in layers]
        self._packed = 0

    def feed(self, data: bytes, is_last: bool = False) -> Iterator[bytes]:
        self._packed += len(data)
        pieces = iter([data] if data else [])
        for layer in self._layers:
            pieces = self._bounded(layer, layer.unpack(pieces, is_last))
        return pieces

    def drain(self, pieces: Iterable[bytes]) -> Generator[bytes, None, None]:
        """Feed all of `pieces`, and yield the unpacked data."""
        for piece in pieces:
            yield from self.feed(piece)
        yield from self.feed(b"", True)

    def _bounded(self, layer: "_Layer", pieces: Iterator[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            layer.size += len(piece)
            check_expansion(self._name, self._packed, layer.size, self._limits)
            yield piece


class _Layer:
    def __init__(self, name: str, known: str, may_be_archive: bool) -> None:
        self._name = name
        self._known = known
        self._may_be_archive = may_be_archive
        self._dictionary: Any = None  # Zstandard's, once a frame has given one.
        self._start = b""
        self._format: str | None = None  # Empty once the content is found not to be compressed.
        self._member: Any = None
        self.size = 0

    def unpack(self, pieces: Iterator[bytes], is_last: bool) -> Iterator[bytes]:
        for piece in pieces:
            if self._format is None:
                self._start += piece
                needed = _LONGEST_MAGIC if self._known == UNKNOWN else _SAMPLE
                if len(self._start) >= needed or self._starts_with_tag():
                    yield from self._begin()
            else:
                yield from self._pass_on(piece)
        if is_last and self._format is None:
            yield from self._begin()
        if is_last and self._member is not None:
            raise self._truncated(f"the {self._format} data ends too soon")

    def _starts_with_tag(self) -> bool:
        return self._known != DEFLATE and b"<" in self._start[:3]

    def _begin(self) -> Iterator[bytes]:
        self._format = self._recognise()
        if self._start.startswith(zstandard.DICTIONARY_FRAME):
            self._member = zstandard.DictionaryFrame()
        elif self._format:
            self._member = self._new_member(self._format)
        start, self._start = self._start, b""
        return self._pass_on(start)

    def _new_member(self, format: str) -> Any:
        if format == "Zstandard":
            return zstandard.decompressor(self._dictionary, is_file=self._known != CODED)
        return _decompressor(format)

    def _recognise(self) -> str:
        """Detect the format by content: browsers save plain pages as `.gz`, and the reverse."""
        start = self._start
        magic = _MAGIC.match(start)
        if magic and magic.lastgroup in _FORMATS.values():
            return str(magic.lastgroup)
        if self._known == DEFLATE and start:  # Servers send it with and without zlib's wrapper.
            is_wrapped = start[0] & 0x0F == 8 and int.from_bytes(start[:2]) % 31 == 0
            return "zlib" if is_wrapped else DEFLATE
        if self._starts_with_tag() or (not start and self._known != NAMED):
            return ""
        if magic and not (self._may_be_archive and magic.lastgroup in _ARCHIVES):
            raise not_a_page(self._name, str(magic.lastgroup))
        if self._may_be_archive and (magic or self._name.lower().endswith(_PACKED_TAR)):
            return ""
        if self._known == UNKNOWN or start.startswith(_WIDE_MARKS):
            return ""
        if len(start) < _LONGEST_MAGIC and start[:1] in _FIRST_BYTES:
            raise self._truncated("the compressed data ends in its header")
        if _BINARY.search(start[:_SAMPLE]):
            raise self._corrupt("it starts neither like compressed data nor like text")
        return ""

    def _pass_on(self, data: bytes) -> Iterator[bytes]:
        if self._format:
            for start in range(0, len(data), _STEP):
                yield from self._decompress(self._format, data[start : start + _STEP])
        elif data:
            yield data

    def _decompress(self, format: str, data: bytes) -> Iterator[bytes]:
        while True:
            if self._member is None:
                data = data.lstrip(_PADDING)
                if not data:
                    return
                self._member = self._new_member(format)
            try:
                piece = self._member.decompress(data, CHUNK_SIZE)
            except MemoryError:
                raise
            except Exception as error:  # Each library has a class of its own.
                raise self._corrupt(f"the {format} data is not valid ({error})") from error
            if piece:
                yield piece
            if self._member.eof:
                if isinstance(self._member, zstandard.DictionaryFrame):
                    self._dictionary = self._member.dictionary
                data, self._member = self._member.unused_data, None
            else:
                data = getattr(self._member, "unconsumed_tail", b"")  # Only zlib hands it back.
                if not (data or piece):
                    return

    def _truncated(self, cause: str) -> SourceError:
        return SourceError(
            f"Cannot read {self._name!r}: {cause}. It is truncated: get a whole copy."
        )

    def _corrupt(self, cause: str) -> SourceError:
        return SourceError(f"Cannot read {self._name!r}: {cause}. It is corrupt: get a new copy.")


def _decompressor(format: str) -> Any:
    if format == "bzip2":
        import bz2

        return bz2.BZ2Decompressor()
    if format == "xz":
        import lzma

        return lzma.LZMADecompressor(lzma.FORMAT_XZ)
    from zlib_ng import zlib_ng as zlib  # It unpacks in two thirds of the standard one's time.

    bits = {"gzip": zlib.MAX_WBITS + 16, "zlib": zlib.MAX_WBITS, DEFLATE: -zlib.MAX_WBITS}
    return zlib.decompressobj(bits[format])


def compressing(file: IO[bytes], path: str) -> Any:
    """Return a file that writes to `file` in the format that the path's suffix names."""
    format = _FORMATS.get(os.path.splitext(path)[1].lower())
    if format == "gzip":
        import gzip

        return gzip.GzipFile("", "wb", 6, file)
    if format == "bzip2":
        import bz2

        return bz2.open(file, "wb")
    if format == "xz":
        import lzma

        return lzma.open(file, "wb")
    if format == "Zstandard":  # The only one that has no checksum unless it is asked for.
        zstd = zstandard.library()
        return zstd.open(file, "wb", options={zstd.CompressionParameter.checksum_flag: True})
    return file
