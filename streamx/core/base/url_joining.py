"""Resolves the ordinary URLs, which only need a part of the base put before them.

All others are left to `urls.py`, which has the standard's algorithm and gives the same results.
"""

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes


class UrlJoiner:
    """A base URL as bytes. It never changes, so parses and threads can share one."""

    def __init__(self, origin: str, path: str, query: str) -> None:
        """Take the normal form of an HTTP URL, or with three empty parts no URL at all."""
        self._base = buffer.encode(origin + path + query)
        self._scheme_end = origin.find(":") + 1
        self._origin_end = len(buffer.encode(origin))
        self._path_end = self._origin_end + len(buffer.encode(path))
        self._folder_end = self._base.rfind(b"/", 0, self._path_end) + 1

    def write(self, out: Buffer, data: Bytes, start: int, end: int) -> bool:
        """Append a trimmed URL, resolved. Return False if it is not ordinary and relative."""
        base = memory.pointer(self._base)
        kept = self._folder_end
        if start == end or data[start] == ord("#"):
            kept = len(self._base)
        elif data[start] == ord("?"):
            kept = self._path_end
        elif _has_two_slashes(data, start, end):
            size = out.size
            out.write(base, 0, self._scheme_end)
            if self._scheme_end and _write_with_host(out, data, start, start + 2, end):
                return True
            out.size = size
            return False
        elif data[start] == ord("/"):
            kept = self._origin_end
        elif scheme_end(data, start, end):
            return False
        else:
            while kept and start + 2 < end and data[start] == ord("."):
                if data[start + 1] == ord("/"):
                    start += 2
                elif data[start + 1] == ord(".") and data[start + 2] == ord("/"):
                    start += 3
                    kept -= kept > self._origin_end + 1
                    while base[kept - 1] != ord("/"):
                        kept -= 1
                else:
                    break
        if not _stays_as_written(data, start, end):
            return False
        out.write(base, 0, kept)
        out.write(data, start, end)
        return True


def write_absolute(out: Buffer, data: Bytes, start: int, end: int) -> bool:
    """Append a trimmed URL in its normal form. Return False if it is not ordinary and absolute."""
    after = scheme_end(data, start, end)
    if _is_word(data, start, after, b"https:") or _is_word(data, start, after, b"http:"):
        has_host = _has_two_slashes(data, after, end)
        return has_host and _write_with_host(out, data, start, after + 2, end)
    is_opaque = (
        _is_word(data, start, after, b"javascript:")
        or _is_word(data, start, after, b"mailto:")
        or _is_word(data, start, after, b"tel:")
        or _is_word(data, start, after, b"data:")
    )
    if not is_opaque or (after < end and data[after] == ord("/")):
        return False
    at = memory.find_url_stop(data, after, end)
    while at < end and data[at] >= ord(" "):
        at = memory.find_url_stop(data, at + 1, end)
    if at == end:
        out.write(data, start, end)
    return at == end


def scheme_end(data: Bytes, start: int, end: int) -> int:
    """Return the offset after the colon of the URL's scheme, or 0 if it has none."""
    at = start
    while at < end and (
        ord("a") <= data[at] | 0x20 <= ord("z") or (at > start and data[at] in b"0123456789+-.")
    ):
        at += 1
    return at + 1 if start < at < end and data[at] == ord(":") else 0


def _is_word(data: Bytes, start: int, end: int, word: bytes) -> bool:
    return end - start == len(word) and memory.equals(memory.pointer(word), 0, data, start, end)


def _has_two_slashes(data: Bytes, at: int, end: int) -> bool:
    return at + 1 < end and data[at] == ord("/") and data[at + 1] == ord("/")


def _write_with_host(out: Buffer, data: Bytes, start: int, host: int, end: int) -> bool:
    at = last_label = host
    while at < end and (ord("a") <= data[at] <= ord("z") or ord("-") <= data[at] <= ord("9")):
        if data[at] == ord("/"):
            break
        at += 1
        if data[at - 1] == ord("."):
            last_label = at
    # An IP address has many spellings, and its last label starts with a digit.
    if last_label == at or data[last_label] < ord("a") or (at < end and data[at] not in b"/?#"):
        return False
    if not _stays_as_written(data, at, end):
        return False
    if at == end or data[at] != ord("/"):
        out.write(data, start, at)
        out.write_byte(ord("/"))
        start = at
    out.write(data, start, end)
    return True


def _stays_as_written(data: Bytes, start: int, end: int) -> bool:
    """Whether there is no control, no backslash, and no segment that starts like `.` or `%2e`."""
    at = memory.find_url_stop(data, start, end)
    while at < end:
        if data[at] not in b".%":
            return False
        if at == start or data[at - 1] == ord("/"):  # noqa: SIM102
            if data[at] == ord(".") or (at + 1 < end and data[at + 1] == ord("2")):
                return False
        at = memory.find_url_stop(data, at + 1, end)
    return True


def joined(url: str, joiner: UrlJoiner | None) -> str | None:
    """Return an ordinary URL, resolved. Without a `joiner`, only an absolute one is ordinary."""
    if not memory.is_ascii(url):
        return None
    data = memory.ascii_pointer(url)
    end = len(url)
    if end and (data[0] <= ord(" ") or data[end - 1] <= ord(" ")):
        return None
    out = buffer.with_room(end + 128)
    if write_absolute(out, data, 0, end) or (
        joiner is not None and joiner.write(out, data, 0, end)
    ):
        return out.to_str()
    return None
