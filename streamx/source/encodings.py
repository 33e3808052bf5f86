"""The Encoding Standard's labels and decoders, and the detector for pages that declare nothing."""

import codecs
from functools import lru_cache

import webencodings  # type: ignore[import-untyped]

from streamx.base.errors import SourceError

UTF_8 = "utf-8"
FALLBACK = "windows-1252"

# Where the standard's decoder takes more than Python's codec of the same name.
_WIDER_CODECS = {"gbk": "gb18030", "iso-2022-jp": "iso2022_jp_ext"}


@lru_cache(maxsize=256)
def name_for(label: str) -> str | None:
    encoding = webencodings.lookup(label) if label.isascii() else None
    return str(encoding.name) if encoding else None


def name_for_option(label: str) -> str:
    """As `name_for`, but Python's names work too, and an unknown one is an error."""
    try:
        name = name_for(label) or _name_for_codec(codecs.lookup(label).name)
    except (LookupError, ValueError):
        name = None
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


def _c1_or_replace(error: UnicodeError) -> tuple[str, int]:
    """In the standard, the gaps from 0x80 to 0x9F in Windows code pages are C1 controls."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start]
    return chr(byte) if 0x80 <= byte <= 0x9F else "\ufffd", error.end


def _euro_or_replace(error: UnicodeError) -> tuple[str, int]:
    """In the standard's gb18030, as in Windows' GBK, 0x80 is the euro sign."""
    assert isinstance(error, UnicodeDecodeError)
    return ("€", error.start + 1) if error.object[error.start] == 0x80 else ("\ufffd", error.end)


codecs.register_error("streamx-c1", _c1_or_replace)
codecs.register_error("streamx-euro", _euro_or_replace)


def decoder_for(name: str) -> codecs.IncrementalDecoder:
    wider = _WIDER_CODECS.get(name)
    codec = codecs.lookup(wider) if wider else webencodings.lookup(name).codec_info
    errors = "streamx-euro" if name.startswith("gb") else "replace"
    return codec.incrementaldecoder("streamx-c1" if name.startswith("windows-") else errors)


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
    return "gbk" if name == "gb18030" else name  # The binding renames it for Python's codec.
