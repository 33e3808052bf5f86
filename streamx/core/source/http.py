"""A URL as a source."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from streamx.core.base.errors import SourceError
from streamx.core.base.limits import DEFAULT_LIMITS, Limits
from streamx.core.source import compression

if TYPE_CHECKING:
    import httpx


def fetch(
    url: str | httpx.URL,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    client: httpx.Client | None = None,
) -> Fetch:
    """Return a source that streams `url`. The request is made each time that a call reads it.

    `headers` are added to the request.
    `timeout` is how many seconds to wait for the connection and for each part of the response.
    The default is 30, or the `client`'s own timeout.
    `client` is an `httpx.Client` to send the request with. It is left open.

    >>> source = streamx.fetch("https://example.org/", timeout=10)
    >>> source  # Nothing is requested until you pass it to a call such as `select`.
    streamx.fetch('https://example.org/')
    """
    import httpx

    from streamx.core.source import exchange
    from streamx.core.source.headers import check

    if client is not None and not isinstance(client, httpx.Client):
        raise TypeError(
            f"client must be an httpx.Client, not {type(client).__name__}. "
            "With an asynchronous client, feed the chunks to a streamx.Parser."
        )
    try:
        target = httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError):
        # The library's message may quote a part of a password.
        raise SourceError(
            "fetch() was given a URL that is not valid. Check its host and port, and "
            "percent-encode any special character in a password."
        ) from None
    if not exchange.is_http(target):
        advice = "Pass a whole URL; to read a file, pass its pathlib.Path in place of fetch()."
        raise exchange.failure(target, "only http and https URLs are fetched", advice)
    check(headers or {})
    return Fetch(target, headers, timeout, client)


class Response:
    def __init__(
        self, body: Iterator[bytes], media_type: str, encoding: str | None, url: str
    ) -> None:
        self.body = body
        self.media_type = media_type
        self.encoding = encoding
        self.url = url


class Fetch:
    """What `fetch` returns. Iterating over it gives the body's chunks."""

    def __init__(
        self,
        url: httpx.URL,
        headers: Mapping[str, str] | None,
        timeout: float | None,
        client: httpx.Client | None,
    ) -> None:
        self.url = url
        self.headers = headers
        self.timeout = timeout
        self.client = client

    def __repr__(self) -> str:
        from streamx.core.source import exchange

        return f"streamx.fetch({exchange.shown(self.url)!r})"

    def __iter__(self) -> Iterator[bytes]:
        with self.open() as response:
            yield from response.body

    @contextmanager
    def open(
        self, limits: Limits = DEFAULT_LIMITS, may_be_archive: bool = False
    ) -> Iterator[Response]:
        import httpx

        from streamx.core.source import exchange

        with ExitStack() as opened:
            client = self.client or opened.enter_context(exchange.new_client(httpx.Client))
            timeout = client.timeout if self.timeout is None else self.timeout
            request = exchange.Exchange(
                client, "GET", self.url, self.headers or {}, timeout=timeout
            )
            response = opened.enter_context(closing(request.send(client)))
            if fault := exchange.status_fault(response):
                advice = "Check the URL, and any headers that the server needs."
                raise exchange.failure(response.url, fault, advice)
            layers = exchange.layers_of(response) + compression.layers_of_file(response.url.path)
            unpacker = compression.Unpacker(
                exchange.shown(response.url), limits, layers, may_be_archive
            )
            yield Response(
                opened.enter_context(closing(unpacker.drain(exchange.raw_body(response)))),
                exchange.media_type_of(response),
                exchange.charset_of(response),
                exchange.public(response.url),
            )
