"""Changes names and text, as little as possible, so that XML can hold them.

https://html.spec.whatwg.org/multipage/parsing.html#coercing-an-html-dom-into-an-infoset
"""

import re
from functools import lru_cache

from streamx.core.base import patterns

_PLAIN_NAME = patterns.lazy(r"[A-Za-z_][-.\w]*", re.ASCII)
_FORBIDDEN = patterns.lazy("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HYPHEN_NEEDING_SPACE = patterns.lazy(r"-(?=-|\Z)")
_NOT_IN_PUBLIC_ID = patterns.lazy(r"[^-a-zA-Z0-9 '()+,./:=?;!*#@$_%]")


def local_name(name: str) -> str:
    """Replace each colon, and each character not allowed in a name, by U and six hex digits."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return "".join(
        character if _fits_name(character, at == 0) else f"U{ord(character):06X}"
        for at, character in enumerate(name)
    )


def qualified_name(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{local_name(prefix)}:{local_name(local)}" if prefix and local else local_name(name)


@lru_cache(maxsize=4096)
def _fits_name(character: str, is_first: bool) -> bool:
    name = character if is_first else "a" + character
    if character.isascii():
        return _PLAIN_NAME.fullmatch(name) is not None
    # Editions of XML differ on these. Expat follows the narrowest, which all parsers accept.
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(f"<{name}/>", True)
    except expat.ExpatError:
        return False
    return True


def characters(text: str) -> str:
    return _FORBIDDEN.sub("\ufffd", text.replace("\f", " "))


def _verbatim(text: str) -> str:
    """For places where a CR cannot be written as a reference. A parser reads it there as LF."""
    return characters(text).replace("\r\n", "\n").replace("\r", "\n")


def comment(data: str) -> str:
    return _HYPHEN_NEEDING_SPACE.sub("- ", _verbatim(data))


def instruction(target: str, data: str) -> tuple[str, str]:
    if target.lower() == "xml":
        target = f"U{ord(target[0]):06X}{target[1:]}"
    return local_name(target), _verbatim(data).lstrip(" \t\n").replace("?>", "? >")


def doctype(name: str, public_id: str, system_id: str) -> tuple[str, str, str]:
    system_id = _verbatim(system_id)
    if "'" in system_id:
        system_id = system_id.replace('"', "%22")
    public_id = " ".join(_NOT_IN_PUBLIC_ID.sub(" ", public_id).split())
    return qualified_name(name or "html"), public_id, system_id
