"""One HTTP request with its redirects, and what the response says about its body.

httpx would read each redirect's whole body, leave the scheme to the transport, hand every header
but two to any host, and forget a `Cookie` header even on the way to the same one.
"""

import re
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager, suppress
from http.cookiejar import Cookie, CookieJar
from typing import Any

import httpx

from streamx.core.base.errors import SourceError
from streamx.core.base.urls import resolve_url
from streamx.core.source import compression, headers
from streamx.core.source.chunks import without_password

_TIMEOUT = 30.0

# Any other header may be a credential, such as X-Api-Key.
_FOR_ANY_ORIGIN = re.compile(
    r"accept(?:-.*)?|user-agent|host|connection|range|cache-control|pragma|content-length"
)


class _Jar(CookieJar):
    """httpx fails on a request that has a cookie beyond ASCII, so only `Exchange` sees those."""

    def __iter__(self) -> Iterator[Cookie]:
        return (c for c in super().__iter__() if f"{c.name}{c.value}".isascii())


def new_client(kind: type[Any]) -> Any:
    """Return an httpx client of our own. It reads its proxies and certificates as it is made."""
    try:
        return kind(timeout=_TIMEOUT, cookies=_Jar())
    except ImportError:
        fault = "names a SOCKS proxy. Run: pip install 'httpx[socks]'"
    except (ValueError, httpx.InvalidURL):  # Their messages may quote a part of a password.
        fault = (
            "has a proxy setting that is not valid. Check HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and "
            "NO_PROXY, in upper and lower case. A proxy is written as http://HOST:PORT."
        )
    except OSError as error:
        fault = (
            f"names certificates that cannot be loaded ({error.strerror}). "
            "Check SSL_CERT_FILE and SSL_CERT_DIR."
        )
    raise SourceError(f"Cannot make a request: the environment {fault}")


class Exchange:
    """`build` holds more arguments for `build_request`. `auth` overrides the client's own."""

    def __init__(
        self,
        client: httpx.Client | httpx.AsyncClient,
        method: str,
        url: httpx.URL,
        fields: Mapping[str, str],
        auth: Any = None,
        **build: Any,
    ) -> None:
        self._client = client
        self._first_url = url
        self._auth = client.auth if auth is None else auth
        self._is_at_home = True
        self._redirects = 0
        sent = httpx.Headers(fields)
        sent.setdefault("Accept-Encoding", "gzip")
        cookies = sent.get("Cookie", client.headers.get("Cookie", "")).split(";")
        self._cookies = [cookie.strip() for cookie in cookies if cookie.strip()]
        with explained(url):
            self._request = client.build_request(method, url, headers=sent, **build)
        if client.params and url.query:  # httpx has put them in the place of the URL's own.
            others = {k: client.params.get_list(k) for k in client.params if k not in url.params}
            query = filter(None, [url.query, str(httpx.QueryParams(others)).encode()])
            self._request.url = url.copy_with(query=b"&".join(query))
        self._set_cookies()

    def send(self, client: httpx.Client) -> httpx.Response:
        """Return the last response, with its body unread."""
        while True:
            with explained(self._request.url):
                response = client.send(self._request, **self._settings())
            if response.next_request is None:
                return response
            response.close()
            self._follow(response, response.next_request)

    async def send_async(self, client: httpx.AsyncClient) -> httpx.Response:
        while True:
            with explained(self._request.url):
                response = await client.send(self._request, **self._settings())
            if response.next_request is None:
                return response
            await response.aclose()
            self._follow(response, response.next_request)

    def _settings(self) -> dict[str, Any]:
        auth = self._auth if self._is_at_home else None
        return {"stream": True, "follow_redirects": False, "auth": auth}

    def _follow(self, response: httpx.Response, request: httpx.Request) -> None:
        self._redirects += 1
        if self._redirects > self._client.max_redirects:
            reason = f"it redirects more than {self._client.max_redirects} times"
            raise failure(self._first_url, reason, "Check whether it needs a cookie or a login.")
        if not is_http(request.url):
            reason = f"it redirects to {request.url.scheme}:, and only http and https are fetched"
            raise failure(response.url, reason, "Check the URL.")
        request.url = _redirect_target(response, request.url)
        if request.method != self._request.method:
            request.headers.pop("Content-Type", None)
        # Never restore credentials: another origin must not choose what they are sent with.
        self._is_at_home &= _is_same_origin(response.url, request.url)
        if not self._is_at_home:
            size = request.headers.get("Content-Length", "0")
            if size != "0" or "Transfer-Encoding" in request.headers:
                reason = f"it asks for the request's body to be sent on to {shown(request.url)!r}"
                raise failure(response.url, reason, "If you trust that origin, call it directly.")
            for name in list(request.headers):
                if not _FOR_ANY_ORIGIN.fullmatch(name):
                    del request.headers[name]
        renewed = {cookie.name for cookie in response.cookies.jar}
        self._cookies = [c for c in self._cookies if self._is_at_home and _name(c) not in renewed]
        self._request = request
        self._set_cookies()

    def _set_cookies(self) -> None:
        jar = httpx.Cookies()
        for cookie in list(CookieJar.__iter__(self._client.cookies.jar)):
            if self._is_at_home or cookie.domain:  # One with no domain would go to every host.
                jar.jar.set_cookie(cookie)
        fields = self._request.headers
        fields.encoding = "utf-8"
        fields.pop("Cookie", None)
        jar.set_cookie_header(self._request)
        if self._cookies:
            given = set(map(_name, self._cookies))
            kept = [c for c in fields.get("Cookie", "").split("; ") if c and _name(c) not in given]
            fields["Cookie"] = "; ".join(self._cookies + kept)


def _redirect_target(response: httpx.Response, joined: httpx.URL) -> httpx.URL:
    """httpx joins URLs with `urljoin`, which drops the empty segments of a path."""
    with suppress(ValueError, httpx.InvalidURL):
        target = httpx.URL(resolve_url(response.headers["Location"], str(response.url)))
        if (target.scheme, target.netloc) == (joined.scheme, joined.netloc):
            return joined.copy_with(raw_path=target.raw_path)
    return joined


def _name(cookie: str) -> str:
    return cookie.partition("=")[0]


def _is_same_origin(old: httpx.URL, new: httpx.URL) -> bool:
    """A move from http to https on the default ports counts too."""
    is_upgrade = new.scheme == "https" and new.port is None
    return new.netloc == old.netloc and (new.scheme == old.scheme or is_upgrade)


def status_fault(response: httpx.Response) -> str | None:
    """Return why the status makes the response unusable, or None if it is usable."""
    answer = f"the server answered {response.status_code} {response.reason_phrase}".strip()
    if not response.is_success:
        return answer
    is_part = headers.is_part(response.status_code, response.headers.get("Content-Range", ""))
    return f"{answer}, unasked" if is_part and "Range" not in response.request.headers else None


def media_type_of(response: httpx.Response) -> str:
    return headers.content_type(response.headers.get_list("Content-Type"))[0]


def charset_of(response: httpx.Response) -> str | None:
    return headers.content_type(response.headers.get_list("Content-Type"))[1]


def layers_of(response: httpx.Response) -> list[str]:
    """Return the compression that `raw_body` still has from its transfer."""
    if response.is_stream_consumed:
        return []
    layers = []
    for coding in headers.codings(response.headers.get_list("Content-Encoding")):
        if coding == "br":
            advice = "Leave 'br' out of the Accept-Encoding header."
            raise failure(response.url, "the body is packed with Brotli", advice)
        layers.append(compression.DEFLATE if coding == "deflate" else compression.CODED)
    return layers


def raw_body(response: httpx.Response) -> Iterator[bytes]:
    with explained(response.url):
        # A hook or a transport of the user's client may have read it.
        yield from [response.content] if response.is_stream_consumed else response.iter_raw()


async def raw_body_async(response: httpx.Response) -> AsyncGenerator[bytes, None]:
    if response.is_stream_consumed:
        yield response.content
        return
    with explained(response.url):
        async for data in response.aiter_raw():
            yield data


@contextmanager
def explained(url: httpx.URL) -> Iterator[None]:
    try:
        yield
    except httpx.TimeoutException as error:
        raise failure(url, "it timed out", "Try again, or pass a longer timeout=.") from error
    except httpx.LocalProtocolError:  # Its message quotes the header, which may be a credential.
        raise failure(url, "HTTP cannot carry the request", "Check its headers.") from None
    except httpx.ProxyError as error:
        reason = f"the proxy refused it ({str(error).rstrip('.')})"
        raise failure(url, reason, "Check the proxy's address, user and password.") from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        is_lost = isinstance(error, httpx.ReadError | httpx.WriteError)
        reason = str(error).rstrip(".") or ("the connection was lost" if is_lost else repr(error))
        raise failure(url, reason, "Check the URL and the connection, and try again.") from error


def is_http(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.host)


def failure(url: httpx.URL, reason: str, advice: str) -> SourceError:
    return SourceError(f"Cannot fetch {shown(url)!r}: {reason}. {advice}")


def public(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b""))


def shown(url: httpx.URL) -> str:
    """Leave out the parts that may hold a password or a key."""
    address, mark, _ = str(url).partition("#")[0].partition("?")
    return without_password(address) + (mark and "?...")
