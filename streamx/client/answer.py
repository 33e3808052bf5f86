"""Turning a response into values: check its status, decompress it, then decode the body."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, Self

import httpx

from streamx import ExtractError, StreamxError
from streamx.client.errors import StatusError
from streamx.client.results import Count, Result, with_body
from streamx.core.source import compression, exchange

_ABSENT = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_LONGEST_ERROR_BODY = 1 << 16


class AbsentError(Exception):
    """The server has nothing, and the return type allows None."""


class Answer:
    """Decodes one response. In its `with` block, `feed` each raw chunk, then b"" with `is_last`."""

    def __init__(self, result: Result, response: httpx.Response) -> None:
        self._result = result
        self._response = response
        self._fault = None if result.is_raw else exchange.status_fault(response)
        self._error_body = b""
        self._has_value = False
        if result.is_optional and response.status_code in _ABSENT:
            raise AbsentError
        layers = exchange.layers_of(response)
        if self._fault is None:
            self._reader = result.reader(response)
            layers += compression.layers_of_file(response.url.path) * result.is_markup
        self._unpacker = compression.Unpacker(exchange.shown(response.url), result.limits, layers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Report a bad status in preference to any fault in the error response's body."""
        if self._fault is not None and isinstance(error, StreamxError | _StopReadingError):
            advice = "The error's `response` has what it said."
            message = str(exchange.failure(self._response.url, self._fault, advice))
            body = self._error_body[:_LONGEST_ERROR_BODY]
            raise StatusError(message, with_body(self._response, body)) from None

    def feed(self, data: bytes, is_last: bool = False) -> Iterator[Any]:
        if self._fault is not None:
            self._read_error_body(data, is_last)
            return
        for chunk in self._unpacker.feed(data, is_last):
            yield from self._noted(self._reader.feed(chunk))
        if is_last:
            yield from self._noted(self._reader.close())
            if self._result.count is Count.ONE and not self._has_value:
                raise AbsentError if self._result.is_optional else self._no_record()

    def _noted(self, values: Iterator[Any]) -> Iterator[Any]:
        try:
            for value in values:
                self._has_value = True
                yield value
        except StreamxError as error:
            if (url := repr(exchange.shown(self._response.url))) not in str(error):
                error.add_note(f"In the response from {url}.")
            raise

    def _no_record(self) -> ExtractError:
        return ExtractError(
            f"{exchange.shown(self._response.url)!r} has no record that matches __css__. "
            "Where a page may have none, add `| None` to the return type."
        )

    def _read_error_body(self, data: bytes, is_last: bool) -> None:
        for chunk in self._unpacker.feed(data, is_last):
            self._error_body += chunk
            if len(self._error_body) >= _LONGEST_ERROR_BODY:
                raise _StopReadingError
        if is_last:
            raise _StopReadingError


class _StopReadingError(Exception):
    """Stops the reading of an error response's body."""
