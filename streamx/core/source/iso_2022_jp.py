"""ISO-2022-JP, whose escapes switch between four character sets.

https://encoding.spec.whatwg.org/#iso-2022-jp-decoder
"""

import codecs
import re
from typing import Any

from streamx.core.source.multi_byte import MultiByte
from streamx.core.source.single_byte import SingleByte

_ESCAPE = re.compile(rb"\x1b(\([BJI]|\$[@B])?")
ESCAPES = (b"\x1b(B", b"\x1b(J", b"\x1b(I", b"\x1b$@", b"\x1b$B")  # The first selects ASCII.
_UNFINISHED_ESCAPE = (b"\x1b", b"\x1b(", b"\x1b$")
# EUC-JP has the same pairs with the high bit set, and treats 0xFF as this does any other byte.
_AS_EUC_JP = bytes(byte + 0x80 if 0x21 <= byte <= 0x7E else 0xFF for byte in range(256))


class Iso2022Jp(codecs.IncrementalDecoder):
    def __init__(self, substitute: str) -> None:
        plain = "".join(
            chr(b) if b < 0x80 and b not in (14, 15) else substitute for b in range(256)
        )
        roman = plain.replace("\\", "\u00a5").replace("~", "\u203e")
        kana = "".join(chr(0xFF40 + b) if 0x21 <= b <= 0x5F else substitute for b in range(256))
        pairs = self._pairs = _Pairs(substitute)
        self._sets = (SingleByte(plain), SingleByte(roman), SingleByte(kana), pairs, pairs)
        self._set = 0  # An index of `_sets` and of `ESCAPES`.
        self._substitute = substitute
        self._has_just_switched = False
        self._unfinished = b""

    def decode(self, data: Any, final: bool = False) -> str:
        data = self._unfinished + data
        end = data.rfind(b"\x1b") if data.endswith(_UNFINISHED_ESCAPE) and not final else len(data)
        self._unfinished = data[end:]
        parts = []
        start = 0
        for escape in _ESCAPE.finditer(data, 0, end):
            parts.append(self._run(data[start : escape.start()], True))
            if escape[1] is None or self._has_just_switched:
                parts.append(self._substitute)
            self._has_just_switched = escape[1] is not None
            if self._has_just_switched:
                self._set = ESCAPES.index(escape[0])
            start = escape.end()
        return "".join([*parts, self._run(data[start:end], final)])

    def _run(self, data: bytes, is_whole: bool) -> str:
        self._has_just_switched &= not data
        return self._sets[self._set].decode(data, is_whole)

    def getstate(self) -> tuple[bytes, int]:
        """The number is twice the index of the last escape, plus one if nothing has followed it."""
        lead = self._pairs.getstate()[0]
        return lead + self._unfinished, self._set * 2 + self._has_just_switched

    def setstate(self, state: tuple[bytes, int]) -> None:
        self._pairs.setstate((b"", 0))
        self._unfinished = state[0]
        self._set = state[1] // 2
        self._has_just_switched = state[1] % 2 == 1


class _Pairs(codecs.IncrementalDecoder):
    def __init__(self, substitute: str) -> None:
        self._euc_jp = MultiByte("euc-jp", substitute)

    def getstate(self) -> tuple[bytes, int]:
        return bytes(byte & 0x7F for byte in self._euc_jp.getstate()[0]), 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        self._euc_jp.setstate((state[0].translate(_AS_EUC_JP), 0))

    def decode(self, data: Any, final: bool = False) -> str:
        return self._euc_jp.decode(data.translate(_AS_EUC_JP), final)
