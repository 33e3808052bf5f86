"""What a return type asks for, and the readers that make it from a body. They do no I/O."""

from __future__ import annotations

import enum
import io
import re
import types
import typing
from collections import abc
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Protocol

import httpx
from pydantic import PydanticUserError, TypeAdapter, ValidationError

import streamx
from streamx.client import hints
from streamx.client.errors import DeclarationError, DecodeError
from streamx.client.xml_values import XmlShape
from streamx.core.base.options import Keywords
from streamx.core.source import encodings, exchange
from streamx.rules.notations.validation import is_record_class

_XML = re.compile(r"(?:text|application)/(?!xhtml\+)(?:.+\+)?xml")
_JSON = re.compile(r"(?:text|application)/(?:.+\+)?json")
_MOST_FAULTS = 3


class Count(enum.Enum):
    ONE = enum.auto()
    LIST = enum.auto()
    STREAM = enum.auto()
    ASYNC_STREAM = enum.auto()


_COUNTS: dict[object, Count] = {
    **dict.fromkeys([list, abc.Sequence], Count.LIST),
    **dict.fromkeys([abc.Iterator, abc.Iterable, abc.Generator], Count.STREAM),
    **dict.fromkeys([abc.AsyncIterator, abc.AsyncIterable, abc.AsyncGenerator], Count.ASYNC_STREAM),
}
STREAMS = (Count.STREAM, Count.ASYNC_STREAM)


class Reader(Protocol):
    def feed(self, chunk: bytes) -> Iterator[Any]: ...
    def close(self) -> Iterator[Any]: ...


class Result:
    """A method's return type. `reader(response)` yields its values, and `count` says how many."""

    def __init__(self, hint: Any, options: Keywords) -> None:
        self._options = options
        self.limits = options.get("limits") or streamx.Limits()
        wanted = [option for option in hints.alternatives(hint) if option is not types.NoneType]
        self.is_optional = 0 < len(wanted) < len(hints.alternatives(hint))
        main = wanted[0] if len(wanted) == 1 else None
        self.is_raw = main is httpx.Response
        self.is_markup = False
        self.count = Count.ONE
        self.accept = "*/*"
        self.reader: Callable[[httpx.Response], Reader]
        count = _COUNTS.get(typing.get_origin(main) or main, Count.ONE)
        if not wanted:
            self.reader = lambda response: _Ignoring()
        elif main in (httpx.Response, bytes, str):
            convert = {httpx.Response: with_body, bytes: _as_bytes, str: self._as_text}[main]
            self.reader = partial(_Whole, self.limits, convert)
        elif main is streamx.Document:
            self._expect_markup(lambda response: _Tree(self._parser_options(response)))
        elif any(isinstance(part, streamx.Css) for part in hints.parts(hint)):
            self._expect_records(main, count)
        elif count in STREAMS:
            raise DeclarationError(
                "only records with Css fields can be streamed. For JSON or XML, return a list."
            )
        else:
            self.accept = "application/json, application/xml;q=0.9, */*;q=0.1"
            self.reader = partial(_Whole, self.limits, _Typed(hint, self._parser_options).read)

    def _expect_markup(self, reader: Callable[[httpx.Response], Reader]) -> None:
        self.is_markup = True
        self.accept = "text/html, application/xml;q=0.9, */*;q=0.1"
        self.reader = reader

    def _expect_records(self, main: Any, count: Count) -> None:
        record = main if count is Count.ONE else typing.get_args(main)[0]
        if not is_record_class(record):
            raise DeclarationError(
                "a record with Css fields is returned alone, or in a list or an iterator."
            )
        if self.is_optional and count in STREAMS:
            raise DeclarationError("an iterator is made before the request, so it is never None.")
        if count is not Count.ONE and getattr(record, "__css__", None) is None:
            raise DeclarationError(f"give {record.__name__} a __css__ that matches each record.")
        rules = streamx.compile_rules(record)
        self.count = count
        self._expect_markup(lambda response: _Records(rules, self._parser_options(response)))

    def _parser_options(self, response: httpx.Response) -> Keywords:
        media = exchange.media_type_of(response)
        known = Keywords(
            encoding=exchange.charset_of(response), base_url=exchange.public(response.url)
        )
        if self._options.keys().isdisjoint({"parser", "fragment", "scripting"}):
            if _JSON.fullmatch(media):
                raise _unfit(response, f"it is {media}, and the return type reads markup")
            known["content_type"] = media
        return known | self._options

    def _as_text(self, response: httpx.Response, body: bytes) -> str:
        label = self._options.get("encoding") or exchange.charset_of(response)
        media = exchange.media_type_of(response)
        if label is None and (media == "text/html" or _XML.fullmatch(media)):
            # The body may declare its encoding. The HTML parser also finds an XML declaration, and
            # never fails.
            label = streamx.parse(
                body, {"html": streamx.DROP}, parser="html", limits=self.limits
            ).encoding
        return _decoded(body, label)


def _decoded(body: bytes, label: str | None) -> str:
    for mark, name in encodings.MARKS:
        if body.startswith(mark):
            body, label = body[len(mark) :], name
            break
    return encodings.decoder_for(encodings.name_for_option(label or "utf-8")).decode(body, True)


def _as_bytes(response: httpx.Response, body: bytes) -> bytes:
    return body


def with_body(response: httpx.Response, body: bytes) -> httpx.Response:
    """Return a copy that has been read, whose body httpx does not unpack a second time."""
    copy = httpx.Response(
        response.status_code,
        stream=httpx.ByteStream(body),
        request=response.request,
        extensions=response.extensions,
    )
    copy.read()
    copy.headers = response.headers
    return copy


def _unfit(response: httpx.Response, reason: str) -> DecodeError:
    return DecodeError(
        f"Cannot decode {exchange.shown(response.url)!r}: {reason}. To see what the server "
        "sends, return httpx.Response."
    )


class _Ignoring:
    def feed(self, chunk: bytes) -> Iterator[Any]:
        yield from ()

    def close(self) -> Iterator[Any]:
        yield None


class _Whole:
    def __init__(
        self,
        limits: streamx.Limits,
        convert: Callable[[httpx.Response, bytes], object],
        response: httpx.Response,
    ) -> None:
        self._most = limits.buffer
        self._convert = convert
        self._response = response
        self._body = io.BytesIO()

    def feed(self, chunk: bytes) -> Iterator[Any]:
        self._body.write(chunk)
        if self._body.tell() > self._most:
            raise streamx.LimitError(
                f"The body of {exchange.shown(self._response.url)!r} is held whole, and passes "
                f"the limit buffer={self._most:,}. If it is sound, pass "
                "limits=streamx.Limits(buffer=...) with more to the method's decorator."
            )
        yield from ()

    def close(self) -> Iterator[Any]:
        yield self._convert(self._response, self._body.getvalue())


class _Tree:
    def __init__(self, options: Keywords) -> None:
        self._parser = streamx.Parser(keep_tree=True, **options)

    def feed(self, chunk: bytes) -> Iterator[Any]:
        self._parser.feed(chunk)
        yield from ()

    def close(self) -> Iterator[Any]:
        yield self._parser.close()


class _Records:
    def __init__(self, rules: streamx.Rules[Any], options: Keywords) -> None:
        self._found: list[Any] = []
        self._parser = streamx.Parser(rules.handlers(self._found.append), **options)

    def feed(self, chunk: bytes) -> Iterator[Any]:
        return self._found_by(partial(self._parser.feed, chunk))

    def close(self) -> Iterator[Any]:
        return self._found_by(self._parser.close)

    def _found_by(self, step: Callable[[], object]) -> Iterator[Any]:
        try:
            step()
        except Exception:
            yield from self._found  # These records were complete before the fault.
            raise
        yield from self._found
        self._found.clear()


class _Typed:
    """JSON or XML, as the response's Content-Type says, into any type that pydantic takes."""

    def __init__(self, hint: Any, parser_options: Callable[[httpx.Response], Keywords]) -> None:
        try:
            self._adapter: TypeAdapter[Any] = TypeAdapter(hint)
            self._adapter.rebuild()
        except PydanticUserError as error:
            cause = error.message.partition(". ")[0]
            raise DeclarationError(f"no body can become the return type: {cause}.") from None
        self._parser_options = parser_options

    @cached_property
    def _xml(self) -> XmlShape:
        return XmlShape(self._adapter.json_schema())

    def read(self, response: httpx.Response, body: bytes) -> object:
        media = exchange.media_type_of(response)
        try:
            if not (_XML.fullmatch(media) or _decoded(body[:16], None).startswith("<?xml")):
                return self._adapter.validate_json(_json_text(response, body))
            options = self._parser_options(response) | Keywords(parser="xml")
            root = typing.cast("streamx.Element", streamx.parse(body, **options).root)
            return self._adapter.validate_python(self._xml.read(root), strict=False)
        except RecursionError:
            raise _unfit(response, "it is nested too deeply") from None
        except ValidationError as error:
            # pydantic's own message quotes the body, which may hold a token.
            faults = [
                f"{'.'.join(map(str, fault['loc'])) or 'the body'}: {fault['msg']}"
                for fault in error.errors()[:_MOST_FAULTS]
            ]
            kind = media or "body"
            reason = f"this {kind} does not fit the return type ({'; '.join(faults)})"
            raise _unfit(response, reason) from None


def _json_text(response: httpx.Response, body: bytes) -> str:
    """JSON is UTF-8, whatever its label says, unless it plainly is not."""
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        label = exchange.charset_of(response)
        if label == "utf-8" or (label is None and not body.startswith((b"\xff\xfe", b"\xfe\xff"))):
            raise _unfit(response, "it is not UTF-8, and names no other charset") from None
        return _decoded(body, label)
