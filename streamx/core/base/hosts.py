"""The host of a URL, with its user and port: https://url.spec.whatwg.org/#host-parsing"""

import re
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import unquote

from streamx.core.base.patterns import lazy

_HOST_AND_PORT = lazy(r"(\[[0-9A-Fa-f:.]+\]|[^\0 #/:<>?@\[\\\]^|]*)(?::(?:0*([0-9]{1,5}))?)?")
_NOT_IN_DOMAIN = lazy(r"[\0- #/:<>?@\[\\\]^|%\x7f]")
_ENDS_IN_NUMBER = lazy(r"(?:^|\.)(?:[0-9]+|0x[0-9a-f]*)\.?\Z")
_IPV4_PART = lazy(r"0x([0-9a-f]*)|0([0-7]*)|([1-9][0-9]{0,9})")


@lru_cache(maxsize=256)
def normal_authority(text: str, scheme: str, is_special: bool, default_port: int | None) -> str:
    """Return `user:password@host:port` in the standard's spelling, or raise `ValueError`."""
    credentials, at, address = text.rpartition("@")
    match = _HOST_AND_PORT.fullmatch(address)
    if match is None:
        raise ValueError(f"{address!r} is not a host, or a host and a port.")
    host, port = match[1], match[2] and int(match[2])
    if scheme == "file" and host != text:
        raise ValueError(f"a file URL has no user or port, and {text!r} has.")
    if not host and (text or (is_special and scheme != "file")):
        raise ValueError("the URL has no host.")
    if port and port > 0xFFFF:
        raise ValueError(f"the port {port} is above 65535.")
    if host[:1] == "[":
        host = _ipv6(host[1:-1])
    elif is_special:
        host = _domain(host)
    if scheme == "file" and host == "localhost":
        return ""
    user, _, password = credentials.partition(":")
    credentials = credentials if password else user
    port_text = "" if port in (None, default_port) else f":{port}"
    return (credentials + at if credentials else "") + host + port_text


def _domain(host: str) -> str:
    host = unquote(host, errors="strict")
    if _NOT_IN_DOMAIN.search(normalize("NFKC", host)):
        raise ValueError(f"{host!r} is not a host.")
    # Outside ASCII, `lower` and IDNA disagree.
    host = re.sub("[A-Z]+", lambda letters: letters[0].lower(), host)
    return _ipv4(host) if _ENDS_IN_NUMBER.search(host) else host


def _ipv4(host: str) -> str:
    """Its parts may be octal or hexadecimal, and the last one fills the bytes that are left."""
    numbers = []
    for part in host.removesuffix(".").split("."):
        if (match := _IPV4_PART.fullmatch(part)) is None:
            raise ValueError(f"{host!r} is not an IP address.")
        group = match.lastindex or 0
        numbers.append(int(match[group] or "0", (16, 8, 10)[group - 1]))
    *first, last = numbers
    if len(first) > 3 or max(first, default=0) > 255 or last >= 256 ** (4 - len(first)):
        raise ValueError(f"{host!r} is not an IP address.")
    return ".".join(map(str, bytes(first) + last.to_bytes(4 - len(first))))


def _ipv6(host: str) -> str:
    from ipaddress import IPv6Address

    address = IPv6Address(host)
    if address.ipv4_mapped is None:
        return f"[{address}]"
    return "[::ffff:{:x}:{:x}]".format(*divmod(int(address.ipv4_mapped), 0x10000))
