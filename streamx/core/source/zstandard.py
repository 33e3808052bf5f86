"""What Zstandard files need beyond the library's defaults: long windows, and WARC's dictionary."""

import sys
from typing import Any

# https://iipc.github.io/warc-specifications/specifications/warc-zstd/
DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"

_FRAME = b"\x28\xb5\x2f\xfd"
_DICTIONARY = b"\x37\xa4\x30\xec"
_HEADER_SIZE = 8  # The magic number, then the size of the rest.
_LARGEST_DICTIONARY = 32 << 20


def library() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


def decompressor(dictionary: Any, is_file: bool) -> Any:
    """`zstd --long=31` writes files with a window of 2 GiB. HTTP's coding may not have one."""
    zstd = library()
    window = zstd.DecompressionParameter.window_log_max
    return zstd.ZstdDecompressor(dictionary, {window: window.bounds()[1]} if is_file else None)


class DictionaryFrame:
    """Reads a file's first frame as a decompressor would, and keeps the dictionary in it."""

    def __init__(self) -> None:
        self._data = bytearray()
        self.eof = False
        self.unused_data = b""
        self.dictionary: Any = None

    def decompress(self, data: bytes, max_length: int) -> bytes:
        self._data += data
        size = int.from_bytes(self._data[len(DICTIONARY_FRAME) : _HEADER_SIZE], "little")
        _check_size(size)
        end = _HEADER_SIZE + size
        if len(self._data) >= end:
            content = bytes(self._data[_HEADER_SIZE:end])
            if content.startswith(_FRAME):
                content = decompressor(None, True).decompress(content, _LARGEST_DICTIONARY + 1)
                _check_size(len(content))
            if content.startswith(_DICTIONARY):  # Other programs may use this frame otherwise.
                self.dictionary = library().ZstdDict(content)
            self.eof, self.unused_data = True, bytes(self._data[end:])
        return b""


def _check_size(size: int) -> None:
    if size > _LARGEST_DICTIONARY:
        raise ValueError(f"its dictionary has over {_LARGEST_DICTIONARY:,} bytes")
