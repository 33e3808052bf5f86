"""The encodings with one byte per character: Python's tables, amended to the Encoding Standard."""

import codecs
from functools import cache
from typing import Any

import webencodings  # type: ignore[import-untyped]

# Where an index of the standard differs from Python's table, besides the C1 controls.
_AMENDED = {"koi8-u": {0xAE: "\u045e", 0xBE: "\u040e"}, "windows-1255": {0xCA: "\u05ba"}}


class SingleByte(codecs.IncrementalDecoder):
    def __init__(self, table: str) -> None:
        self._table = table

    def decode(self, data: Any, final: bool = False) -> str:
        return codecs.charmap_decode(data, "strict", self._table)[0]


@cache
def single_byte_decoder(name: str, substitute: str) -> SingleByte:
    table = list(webencodings.lookup(name).codec_info.decode(bytes(range(256)), "replace")[0])
    for byte, character in enumerate(table):
        if character == "\ufffd":
            table[byte] = chr(byte) if 0x80 <= byte <= 0x9F else substitute
    for byte, character in _AMENDED.get(name, {}).items():
        table[byte] = character
    return SingleByte("".join(table))
