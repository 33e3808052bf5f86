"""The Encoding Standard's labels and decoders, and the detector for pages that declare nothing."""

import codecs
from functools import lru_cache

import webencodings  # type: ignore[import-untyped]

from streamx.core.base.errors import SourceError
from streamx.core.source import decoders, detectors

UTF_8 = "utf-8"
FALLBACK = "windows-1252"
MARKS = ((b"\xef\xbb\xbf", "utf-8"), (b"\xff\xfe", "utf-16le"), (b"\xfe\xff", "utf-16be"))
# In all other encodings, `<` is a byte that is never part of another character.
NOT_ASCII = ("utf-16le", "utf-16be", "iso-2022-jp", "replacement")
UNMARKED = ((b"<\0", "utf-16le"), (b"\0<", "utf-16be"))

# Text in another encoding can be valid UTF-8 by chance: in Chinese, up to one character in five.
_SOUND_PER_FAULT = 4
_MULTI_BYTE = ("gbk", "big5", "euc-jp", "euc-kr", "shift_jis", "iso-2022-jp")


@lru_cache(maxsize=256)
def name_for(label: str) -> str | None:
    encoding = webencodings.lookup(label) if label.isascii() else None
    return str(encoding.name) if encoding else None


def name_for_any(label: str) -> str | None:
    """As `name_for`, but Python's names work too."""
    try:
        return name_for(label) or _name_for_codec(codecs.lookup(label).name)
    except (LookupError, ValueError):
        return None


@lru_cache(maxsize=256)
def name_for_option(label: str) -> str:
    """As `name_for_any`, but an unknown label is an error."""
    name = name_for_any(label)
    if name is None:
        raise SourceError(
            f"encoding={label!r} is not an encoding of the web. Pass a label such as 'utf-8' or "
            "'gbk', or none to use the page's own; or decode the input and pass a str."
        )
    return name


def _name_for_codec(codec: str) -> str | None:
    for name in dict.fromkeys(webencodings.LABELS.values()):
        if webencodings.lookup(name).codec_info.name == codec:
            return str(name)
    return name_for(codec.removesuffix("-sig").replace("_", "-"))


def wide_encoding_of(start: bytes, label: str | None) -> str | None:
    """Return the kind of UTF-16 that markup is in, if any."""
    name = None if label is None else name_for_option(label)
    for mark, marked in MARKS if name else MARKS + UNMARKED:
        if start.startswith(mark[:2]):
            name = marked
    return name if name in ("utf-16le", "utf-16be") else None


def decoder_for(name: str) -> codecs.IncrementalDecoder:
    return decoders.decoder_for(name, decoders.REPLACE)


def marking_decoder_for(name: str) -> codecs.IncrementalDecoder:
    """What it cannot decode becomes a lone surrogate, which no valid input gives."""
    return decoders.decoder_for(name, decoders.MARK)


def detect(sample: bytes, is_whole: bool) -> str:
    """Guess the encoding of a page from a sample that starts around its first non-ASCII byte."""
    sound, faults = _count_as_utf8(sample, is_whole)
    is_escaped = 0x1B in sample and b"\x1b$" in sample
    # The detector rules UTF-8 out at the first fault, such as a summary that was cut by bytes.
    if sound >= faults * _SOUND_PER_FAULT and not is_escaped:
        return UTF_8
    name = name_for_option(detectors.guess(sample, is_whole))
    return UTF_8 if sound > faults and name not in _MULTI_BYTE else name


def _count_as_utf8(sample: bytes, is_whole: bool) -> tuple[int, int]:
    """Count the non-ASCII characters and the errors. Valid UTF-8 is not counted."""
    text, _ = codecs.utf_8_decode(sample, "replace", is_whole)
    if "\ufffd" not in text:
        return 0, 0
    faults = text.count("\ufffd") - sample.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) - faults, faults
