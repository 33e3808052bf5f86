"""HTTP's header fields, whether they come from a server or from an archive."""

import re
from collections.abc import Iterable, Mapping

from streamx.core.source import encodings

TOKEN = r"[-!#$%&'*+.^_`|~0-9A-Za-z]+"

_VALUE = r"(?:[!-~](?:[\t -~]*[!-~])?)?"
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_PARAMETER = rf";\s*([^;=]*)=({_QUOTED}|[^;]*)"
_CODINGS = ("gzip", "x-gzip", "deflate", "br", "zstd")
_MOST_CODINGS = 4  # Each costs a decompressor. No server uses more than two.
_PARTIAL_CONTENT = 206


def check(fields: Mapping[str, str]) -> None:
    """Raise for a header that cannot be sent safely. The message omits its value."""
    for name, value in fields.items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise TypeError(f"The header {name!r} needs a str as its name and as its value.")
        if not re.fullmatch(TOKEN, name):
            raise ValueError(f"{name!r} cannot name a header. Use letters, digits and hyphens.")
        if not re.fullmatch(_VALUE, value):
            raise ValueError(
                f"The header {name!r} can hold only printable ASCII, with no line break and no "
                "space at either end. Strip the value, or encode it as the server expects."
            )


def content_type(values: Iterable[str]) -> tuple[str, str | None]:
    """Return the media type and the encoding. Of several, the last counts, as in a browser."""
    # https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
    media, encoding = "", None
    for value in re.findall(rf'(?:[^,"]|{_QUOTED})++', ",".join(values)):
        found = value.partition(";")[0].strip().lower()
        if found == "*/*" or not re.fullmatch(f"{TOKEN}/{TOKEN}", found):
            continue
        labels = [text for key, text in re.findall(_PARAMETER, value) if key.lower() == "charset"]
        if labels or found != media:
            encoding = encodings.name_for(labels[0].strip('"')) if labels else None
        media = found
    return media, encoding


def is_page_type(media_type: str) -> bool:
    return re.fullmatch(r"text/html|(?:text|application)/(?:.+\+)?xml", media_type) is not None


def codings(values: Iterable[str]) -> list[str]:
    """Return the content codings in the order to undo them. Like browsers, skip unknown ones."""
    names = ",".join(values).lower().replace(",", " ").split()
    return [name for name in reversed(names) if name in _CODINGS][:_MOST_CODINGS]


def is_part(status: int, content_range: str) -> bool:
    whole = re.fullmatch(r"(?i)bytes 0-(\d{1,20})/(\d{1,20})", content_range.strip())
    return status == _PARTIAL_CONTENT and not (whole and int(whole[1]) + 1 == int(whole[2]))
