"""The Encoding Standard's decoders. Python's codecs do the bulk of the work.

Each puts `substitute` where the standard has an error, and gives the same text however its input
is cut. https://encoding.spec.whatwg.org/
"""

import codecs
from functools import cache
from typing import Any

import webencodings  # type: ignore[import-untyped]

REPLACE = "\ufffd"
MARK = "\udcff"  # A lone surrogate, which no valid input gives.

_ERRORS = {REPLACE: "replace", MARK: "streamx-mark"}
_MULTI_BYTE = ("gbk", "gb18030", "big5", "euc-jp", "shift_jis", "euc-kr")
# Where an index of the standard differs from Python's table, besides the C1 controls.
_AMENDED = {"koi8-u": {0xAE: "\u045e", 0xBE: "\u040e"}, "windows-1255": {0xCA: "\u05ba"}}


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return MARK, error.end


codecs.register_error(_ERRORS[MARK], _mark)


def decoder_for(name: str, substitute: str) -> codecs.IncrementalDecoder:
    if name.startswith("utf-"):
        return codecs.getincrementaldecoder(name)(_ERRORS[substitute])
    if name == "replacement":
        return _Replacement(substitute)
    if name in _MULTI_BYTE:
        from streamx.core.source.multi_byte import MultiByte

        return MultiByte(name, substitute)
    if name == "iso-2022-jp":
        from streamx.core.source.iso_2022_jp import Iso2022Jp

        return Iso2022Jp(substitute)
    return _single_byte(name, substitute)


class _Replacement(codecs.IncrementalDecoder):
    """Stands for the encodings that the web has banned: all input is one error."""

    def __init__(self, substitute: str) -> None:
        self._unsaid = substitute

    def decode(self, data: Any, final: bool = False) -> str:
        if not data:
            return ""
        text, self._unsaid = self._unsaid, ""
        return text


class SingleByte(codecs.IncrementalDecoder):
    def __init__(self, table: str) -> None:
        self._table = table

    def decode(self, data: Any, final: bool = False) -> str:
        return codecs.charmap_decode(data, "strict", self._table)[0]


@cache
def _single_byte(name: str, substitute: str) -> SingleByte:
    table = list(webencodings.lookup(name).codec_info.decode(bytes(range(256)), "replace")[0])
    for byte, character in enumerate(table):
        if character == REPLACE:
            table[byte] = chr(byte) if 0x80 <= byte <= 0x9F else substitute
    for byte, character in _AMENDED.get(name, {}).items():
        table[byte] = character
    return SingleByte("".join(table))
