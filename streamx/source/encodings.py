"""The Encoding Standard's labels and decoders, and the detector for pages that declare nothing."""

import codecs
from functools import lru_cache

import webencodings  # type: ignore[import-untyped]

from streamx.base.errors import SourceError
from streamx.source import decoders

UTF_8 = "utf-8"
FALLBACK = "windows-1252"
MARKS = ((b"\xef\xbb\xbf", "utf-8"), (b"\xff\xfe", "utf-16le"), (b"\xfe\xff", "utf-16be"))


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


def decoder_for(name: str) -> codecs.IncrementalDecoder:
    return decoders.decoder_for(name, decoders.REPLACE)


def marking_decoder_for(name: str) -> codecs.IncrementalDecoder:
    """What it cannot decode becomes a lone surrogate, which no valid input gives."""
    return decoders.decoder_for(name, decoders.MARK)


def detect(sample: bytes, is_whole: bool) -> str:
    """Guess the encoding of a page from a sample that starts around its first non-ASCII byte."""
    if 0x1B not in sample or b"\x1b$" not in sample:
        try:  # The detector says the same of valid UTF-8, at a fiftieth of the speed.
            codecs.utf_8_decode(sample, "strict", is_whole)
        except UnicodeDecodeError:
            pass
        else:
            return UTF_8
    import chardetng_py  # type: ignore[import-untyped]

    detector = chardetng_py.EncodingDetector()
    detector.feed(sample, last=is_whole)
    name = name_for_option(detector.guess(tld=None, allow_utf8=True))
    return "gbk" if name == "gb18030" else name  # The binding renames it after Python's codec.
