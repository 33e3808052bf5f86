"""A URL as a source."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from streamx.base.errors import SourceError
from streamx.source import chunks, encodings

if TYPE_CHECKING:
    import httpx

_TIMEOUT = 30.0


def fetch(
    url: str | httpx.URL,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    client: httpx.Client | None = None,
) -> Fetch:
    """Return a source that streams `url`. The request is made each time that a call reads it.

    `timeout` is how many seconds to wait for the connection and for each part of the response;
    by default 30, or the `client`'s own. A `client` is left open.
    """
    import httpx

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
    if not _is_http(target):
        advice = "Pass a whole URL; to read a file, pass its pathlib.Path in place of fetch()."
        raise _failure(target, "only http and https URLs are fetched", advice)
    return Fetch(target, headers, timeout, client)


class Response:
    def __init__(self, body: Iterator[chunks.Chunk], encoding: str | None, url: str) -> None:
        self.body = body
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
        return f"streamx.fetch({_shown(self.url)!r})"

    def __iter__(self) -> Iterator[chunks.Chunk]:
        with self.open() as response:
            yield from response.body

    @contextmanager
    def open(self) -> Iterator[Response]:
        import httpx

        with ExitStack() as opened:
            client = self.client or opened.enter_context(httpx.Client(timeout=_TIMEOUT))
            response = opened.enter_context(closing(self._follow_redirects(client)))
            if not response.is_success:
                status = f"{response.status_code} {response.reason_phrase}".strip()
                advice = "Check the URL, and any headers that the server needs."
                raise _failure(response.url, f"the server answered {status}", advice)
            body = chunks.unpacked(_body_of(response), _shown(response.url))
            yield Response(
                opened.enter_context(closing(body)),
                encodings.name_for(response.charset_encoding or ""),
                str(response.url.copy_with(userinfo=b"")),
            )

    def _follow_redirects(self, client: httpx.Client) -> httpx.Response:
        """httpx would read each redirect's whole body, and leave the scheme to the transport."""
        import httpx

        headers = httpx.Headers(self.headers)
        headers.setdefault("Accept-Encoding", "gzip")
        timeout = client.timeout if self.timeout is None else self.timeout
        request = client.build_request("GET", self.url, headers=headers, timeout=timeout)
        for _ in range(client.max_redirects + 1):
            auth = client.auth if _may_share_credentials(self.url, request.url) else None
            with _explained(request.url):
                response = client.send(request, stream=True, auth=auth, follow_redirects=False)
            if response.next_request is None:
                return response
            response.close()
            request = response.next_request
            if not _is_http(request.url):
                reason = (
                    f"it redirects to {request.url.scheme}:, and only http and https are fetched"
                )
                raise _failure(response.url, reason, "Check the URL.")
        reason = f"it redirects more than {client.max_redirects} times"
        raise _failure(self.url, reason, "Check whether it needs a cookie or a login.")


def _may_share_credentials(first: httpx.URL, url: httpx.URL) -> bool:
    return url.netloc == first.netloc and url.scheme in (first.scheme, "https")


def _body_of(response: httpx.Response) -> Generator[bytes, None, None]:
    """Leave gzip packed: httpx unpacks it without bound, and accepts it cut short."""
    coding = response.headers.get("Content-Encoding", "").lower()
    is_read = response.is_stream_consumed  # By a hook or a transport of the user's client.
    if "br" in coding.replace(",", " ").split() and not is_read:
        advice = "Leave 'br' out of the Accept-Encoding header."
        raise _failure(response.url, "the body is packed with Brotli", advice)
    with _explained(response.url):
        yield from response.iter_bytes() if is_read or "deflate" in coding else response.iter_raw()


@contextmanager
def _explained(url: httpx.URL) -> Iterator[None]:
    import httpx

    try:
        yield
    except httpx.TimeoutException as error:
        raise _failure(url, "it timed out", "Try again, or pass a longer timeout=.") from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        reason = str(error).rstrip(".") or type(error).__name__
        raise _failure(url, reason, "Check the URL and the connection, and try again.") from error


def _is_http(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.host)


def _failure(url: httpx.URL, reason: str, advice: str) -> SourceError:
    return SourceError(f"Cannot fetch {_shown(url)!r}: {reason}. {advice}")


def _shown(url: httpx.URL) -> str:
    """Leave out the parts that may hold a password or a key."""
    address, mark, _ = str(url).partition("#")[0].partition("?")
    return chunks.without_password(address) + (mark and "?...")
