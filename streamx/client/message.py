"""A request as it is put together. Each value is escaped for its place, or refused."""

import io
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import quote, urlencode

from pydantic import Secret, SecretBytes, SecretStr, TypeAdapter
from pydantic_core import PydanticSerializationError, to_jsonable_python

from streamx.core.source import headers

# https://www.rfc-editor.org/rfc/rfc6265#section-4.1.1
_COOKIE_VALUE = re.compile(r'("?)[!#-+\--:<-\[\]-~]*\1')
_MASK = "*" * 10  # What pydantic writes for a secret.


def as_plain(value: object) -> Any:
    try:
        plain = to_jsonable_python(value, by_alias=True)
        if _MASK not in repr(plain):
            return plain
        return _unmasked(plain, TypeAdapter[Any](Any).dump_python(value, by_alias=True))
    except PydanticSerializationError as error:
        raise TypeError(str(error)) from None


def _unmasked(plain: Any, twin: Any) -> Any:
    """Restore the secrets that pydantic masked. `twin` is the same value dumped in Python mode."""
    if isinstance(twin, Secret | SecretStr | SecretBytes) and plain == _MASK:
        return as_plain(twin.get_secret_value())
    if isinstance(plain, dict) and isinstance(twin, Mapping) and len(plain) == len(twin):
        return dict(zip(plain, map(_unmasked, plain.values(), twin.values()), strict=True))
    if isinstance(plain, list) and len(plain) == len(twins := members(twin)):
        return list(map(_unmasked, plain, twins))
    return plain


def as_text(value: object) -> str:
    plain = as_plain(value)
    if plain is None or isinstance(plain, list | dict):
        raise TypeError(f"Only a text, number, date or the like fits, not {type(value).__name__}.")
    return plain if isinstance(plain, str) else json.dumps(plain)


def members(value: object) -> list[object]:
    is_many = isinstance(value, Sequence | Set) and not isinstance(value, str | bytes | bytearray)
    return list(value) if is_many else [value]  # type: ignore[call-overload]


def _pairs(name: str, value: object) -> list[tuple[str, str]]:
    named = value if isinstance(value, Mapping) else {name: value}
    return [
        (as_text(key), as_text(member))
        for key, values in named.items()
        for member in members(values)
        if member is not None
    ]


def cookie(name: str, value: str) -> str:
    if not (re.fullmatch(headers.TOKEN, name) and _COOKIE_VALUE.fullmatch(value)):
        raise ValueError(
            f"The cookie {name!r} can hold only printable ASCII, with no space, comma, semicolon, "
            "quote or backslash. Encode the value as the server expects."
        )
    return f"{name}={value}"


class Message:
    def __init__(self) -> None:
        self.headers: dict[str, str] = {}
        self.cookies: dict[str, str] = {}
        self._query: list[tuple[str, str]] = []
        self._form: list[tuple[str, str]] = []
        self._files: list[tuple[str, str, Any, str | None]] = []
        self._json: dict[str, Any] = {}
        self._content: tuple[str, bytes] | None = None

    def add_query(self, name: str, value: object) -> None:
        self._query += _pairs(name, value)

    def add_header(self, name: str, value: object) -> None:
        field = {name: ", ".join(map(as_text, members(value)))}
        headers.check(field)
        self.headers |= field

    def add_cookie(self, name: str, value: object) -> None:
        self.cookies[name] = cookie(name, as_text(value))

    def add_field(self, name: str, value: object) -> None:
        self._form += _pairs(name, value)

    def add_files(self, name: str, value: object) -> None:
        is_one = isinstance(value, tuple) and any(isinstance(first, str) for first in value[:1])
        for upload in [value] if is_one else members(value):
            self._files.append((name, *_read_upload(upload)))

    def add_member(self, name: str, value: object) -> None:
        self._json[name] = as_plain(value)
        self.set_json(name, self._json)

    def set_json(self, name: str, value: object) -> None:
        text = json.dumps(as_plain(value), ensure_ascii=False, allow_nan=False)
        self.set_body("application/json", text)

    def set_body(self, content_type: str, value: object) -> None:
        if not isinstance(value, str | bytes):
            raise TypeError(f"A body is bytes or a str, not {type(value).__name__}.")
        self._content = content_type, value.encode() if isinstance(value, str) else value

    def query(self) -> str:
        return urlencode(self._query, quote_via=quote)

    @contextmanager
    def body(self) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
        """Yield the body's headers, and its arguments for httpx. Files are open meanwhile."""
        if self._files:
            with ExitStack() as opened:
                parts: list[Any] = [(name, (None, text.encode())) for name, text in self._form]
                for name, file_name, content, media_type in self._files:
                    if isinstance(content, os.PathLike):
                        content = opened.enter_context(open(content, "rb"))
                    parts.append((name, (file_name, _repeatable(content), media_type)))
                yield {}, {"files": parts}
        elif self._form:
            form = urlencode(self._form).encode()
            yield {"Content-Type": "application/x-www-form-urlencoded"}, {"content": form}
        elif self._content is not None:
            yield {"Content-Type": self._content[0]}, {"content": self._content[1]}
        else:
            yield {}, {}


def _read_upload(upload: Any) -> tuple[str, Any, str | None]:
    if not isinstance(upload, tuple):
        path = upload if isinstance(upload, os.PathLike) else getattr(upload, "name", None)
        is_named = isinstance(path, str | os.PathLike)
        upload = os.path.basename(path or "") if is_named else "upload", upload
    file_name, content, *rest = upload
    media_type = rest[0] if rest else None
    is_binary_file = hasattr(content, "read") and not isinstance(content, io.TextIOBase)
    if not (is_binary_file or isinstance(content, os.PathLike | bytes)):
        raise TypeError(f"A file is a Path, bytes or a binary file, not {type(content).__name__}.")
    headers.check({"Content-Type": media_type or ""})  # httpx escapes only the name.
    return file_name, content, media_type


def _repeatable(content: Any) -> Any:
    """httpx rewinds a file before it sends it, and after a redirect would send a pipe empty."""
    if isinstance(content, bytes):
        return content
    can_rewind = hasattr(content, "seekable") and content.seekable() and content.tell() == 0
    # It takes the length from the descriptor, which under `gzip.open` is another file's.
    is_stored = isinstance(content, io.BufferedReader | io.BufferedRandom | io.FileIO)
    return content if can_rewind and is_stored else content.read()
