"""GB18030, Big5, EUC-JP, Shift_JIS and EUC-KR: Python's codec, amended to the standard.

Python's codecs differ from the standard in three ways. They lack some characters, and they consume
a different number of bytes at an error: an error handler corrects both. They also give a few wrong
characters, which are replaced after decoding.
"""

import codecs
import re
from functools import cache
from typing import Any, NamedTuple

from streamx.core.source import indexes


class _Encoding(NamedTuple):
    codec: str
    # How much an error takes, if more than one byte. ASCII after a lead byte is read again.
    error: bytes


_GB18030 = _Encoding(
    "gb18030", rb"[\x81-\xfe](?:[0-9][\x81-\xfe][0-9]|[0-9][\x81-\xfe]?\Z|[\x80-\xff])"
)
_ENCODINGS = {
    "gbk": _GB18030,
    "gb18030": _GB18030,
    "big5": _Encoding("big5hkscs", rb"[\x81-\xfe][\x80-\xff]"),
    "euc-jp": _Encoding("euc_jp", rb"\x8f[\xa1-\xfe][\x80-\xff]?|[\x8e\x8f\xa1-\xfe][\x80-\xff]"),
    "shift_jis": _Encoding("cp932", rb"[\x81-\x9f\xe0-\xfc][\x80-\xff]"),
    "euc-kr": _Encoding("cp949", rb"[\x81-\xfe][\x80-\xff]"),
}


class MultiByte(codecs.IncrementalDecoder):
    def __init__(self, name: str, substitute: str) -> None:
        self._amendments = _amendments(_ENCODINGS[name], substitute)
        self._codec = codecs.getincrementaldecoder(self._amendments.codec)(self._amendments.errors)
        self._unfinished = b""

    def decode(self, data: Any, final: bool = False) -> str:
        amendments = self._amendments
        data = self._unfinished + data
        self._codec.reset()
        text = self._codec.decode(data)
        if any(character in text for character in amendments.suspects):
            text = self._amended(data)
        self._unfinished = self._codec.getstate()[0]
        if final:  # At the end an incremental codec stops after one error, and drops the rest.
            text += self._unfinished.decode(amendments.codec, amendments.errors)
            self._unfinished = b""
        return text

    def getstate(self) -> tuple[bytes, int]:
        return self._unfinished, 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        self._unfinished = state[0]

    def _amended(self, data: bytes) -> str:
        """Correct by byte sequence, as the same character may be right for other bytes."""
        self._codec.reset()
        parts = []
        start = 0
        for found in self._amendments.misread.finditer(data):
            wrong, right = self._amendments.corrections[found[0]]
            text = self._codec.decode(data[start : found.end()])
            parts.append(text[:-1] + right if text.endswith(wrong) else text)
            start = found.end()
        return "".join([*parts, self._codec.decode(data[start:])])


class _Amendments:
    def __init__(self, encoding: _Encoding, substitute: str) -> None:
        self.codec = encoding.codec
        self.errors = f"streamx-{encoding.codec}-{ord(substitute):x}"
        self._substitute = substitute
        self._error = re.compile(encoding.error)
        self._lacking: dict[bytes, str] = {}
        self.corrections: dict[bytes, tuple[str, str]] = {}
        for code, right in indexes.differences(encoding.codec).items():
            try:
                given = code.decode(encoding.codec)
            except UnicodeDecodeError:
                self._lacking[code] = right or substitute
            else:
                if given != right:
                    self.corrections[code] = given, right or substitute
        self.suspects = [wrong for wrong, _ in self.corrections.values()]
        self.misread = re.compile(b"|".join(map(re.escape, self.corrections)))
        codecs.register_error(self.errors, self._recover)

    def _recover(self, error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        data, start = error.object, error.start
        for end in (start + 1, start + 2):
            if character := self._lacking.get(data[start:end]):
                return character, end
        taken = self._error.match(data, start)
        return self._substitute, taken.end() if taken else start + 1


_amendments = cache(_Amendments)
