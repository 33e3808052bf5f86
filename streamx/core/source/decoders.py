"""The Encoding Standard's decoders. Python's codecs do the bulk of the work.

Each decoder writes `substitute` where the standard has an error, and gives the same text however
its input is split into chunks. https://encoding.spec.whatwg.org/
"""

import codecs
from typing import Any

from streamx.core.source.single_byte import single_byte_decoder

REPLACE = "\ufffd"
MARK = "\udcff"  # A lone surrogate, which no valid input gives.

_ERRORS = {REPLACE: "replace", MARK: "streamx-mark"}
MULTI_BYTE = ("gbk", "gb18030", "big5", "euc-jp", "shift_jis", "euc-kr")


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return MARK, error.end


codecs.register_error(_ERRORS[MARK], _mark)


def decoder_for(name: str, substitute: str) -> codecs.IncrementalDecoder:
    if name.startswith("utf-"):
        return codecs.getincrementaldecoder(name)(_ERRORS[substitute])
    if name == "replacement":
        return _Replacement(substitute)
    if name in MULTI_BYTE:
        from streamx.core.source.multi_byte import MultiByte

        return MultiByte(name, substitute)
    if name == "iso-2022-jp":
        from streamx.core.source.iso_2022_jp import Iso2022Jp

        return Iso2022Jp(substitute)
    return single_byte_decoder(name, substitute)


class _Replacement(codecs.IncrementalDecoder):
    """Stands for the encodings that the web has banned: all input is one error."""

    def __init__(self, substitute: str) -> None:
        self._pending = substitute

    def decode(self, data: Any, final: bool = False) -> str:
        if not data:
            return ""
        text, self._pending = self._pending, ""
        return text
