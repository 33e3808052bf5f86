"""The two base classes. They share all but the loops that wait for the network."""

from __future__ import annotations

import inspect
from collections.abc import AsyncGenerator, Generator, Iterator, Mapping
from contextlib import aclosing, closing, contextmanager, suppress
from typing import Any, ClassVar, Generic, Self, TypeVar

import httpx

from streamx.client import message
from streamx.client.answer import AbsentError, Answer
from streamx.client.endpoint import Call, Declaration, check_timeout
from streamx.client.errors import DeclarationError
from streamx.client.results import STREAMS, Count
from streamx.core.source import exchange
from streamx.core.source.headers import check as check_headers

DECLARATION = "__streamx_declaration__"

_Http = TypeVar("_Http", bound=httpx.Client | httpx.AsyncClient)


def _base_url(text: str | httpx.URL) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):  # These errors' messages may quote a password.
        if exchange.is_http(url := httpx.URL(text)):
            return url.copy_with(fragment=None)
    raise ValueError("base_url must be a whole http or https URL, such as 'https://example.com'.")


def _merged(fields: httpx.Headers, more: Mapping[str, str] | None) -> httpx.Headers:
    check_headers(more or {})
    merged = fields.copy()
    merged.update(more)
    return merged


class BaseClient(Generic[_Http]):
    """What both clients share. Private names are mangled, so a subclass's own cannot clash."""

    __default_url: ClassVar[httpx.URL | None] = None
    __default_headers: ClassVar[httpx.Headers] = httpx.Headers()
    _http_class: ClassVar[type[Any]]

    def __init_subclass__(
        cls, base_url: str | None = None, headers: Mapping[str, str] | None = None, **rest: Any
    ) -> None:
        super().__init_subclass__(**rest)
        try:
            cls.__default_url = cls.__default_url if base_url is None else _base_url(base_url)
            cls.__default_headers = _merged(cls.__default_headers, headers)
        except (TypeError, ValueError) as error:
            raise DeclarationError(f"{cls.__qualname__}: {error}") from None
        for owner in cls.__mro__:
            for name, member in vars(owner).items():
                declaration = getattr(getattr(member, "__func__", member), DECLARATION, None)
                if isinstance(declaration, Declaration):
                    declaration.names = dict(vars(owner))
                    _check_method(cls, name, member, declaration)

    def __init__(
        self,
        base_url: str | httpx.URL | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        cookies: Mapping[str, str] | None = None,
        auth: httpx.Auth | tuple[str, str] | None = None,
        timeout: float | None = None,
        http: _Http | None = None,
    ) -> None:
        """`http` is an httpx client to send with, for proxies, TLS or retries. It is left open."""
        if http is not None and not isinstance(http, self._http_class):
            wanted = self._http_class.__name__
            raise TypeError(f"http must be an httpx.{wanted}, not {type(http).__name__}.")
        url = self.__default_url if base_url is None else _base_url(base_url)
        if url is None:
            raise TypeError(f"{type(self).__name__} needs a base_url, here or in its class line.")
        check_timeout(timeout)
        self.__url = url
        self.__headers = _merged(self.__default_headers, headers)
        self.__cookies = {
            name: message.cookie(name, text) for name, text in (cookies or {}).items()
        }
        self.__auth = auth
        self.__timeout = timeout
        self._owns_http = http is None
        self._http: _Http = http or exchange.new_client(self._http_class)

    def _perform(self, call: Call) -> Any:
        raise NotImplementedError

    @contextmanager
    def _exchange(self, call: Call) -> Iterator[exchange.Exchange]:
        endpoint, http = call.endpoint, self._http
        with call.message.body() as (about_body, body):
            fields = self.__headers.copy()
            if http.headers.get("Accept") == "*/*":
                fields.setdefault("Accept", endpoint.result.accept)
            fields.pop("Content-Type", None)  # A client-wide type would be wrong for a form.
            for more in about_body, endpoint.headers, call.message.headers:
                fields.update(more)
            if cookies := self.__cookies | call.message.cookies:
                fields["Cookie"] = "; ".join([*fields.get_list("Cookie"), *cookies.values()])
            timeout = endpoint.timeout or self.__timeout or http.timeout
            url = self.__url_of(call)
            yield exchange.Exchange(
                http, endpoint.verb, url, fields, self.__auth, timeout=timeout, **body
            )

    def __url_of(self, call: Call) -> httpx.URL:
        path, _, query = self.__url.raw_path.decode().partition("?")
        if call.path:
            path = f"{path.rstrip('/')}/{call.path.removeprefix('/')}"
        query = "&".join(filter(None, [query, call.query]))
        try:
            return self.__url.copy_with(raw_path=(path + (query and "?" + query)).encode())
        except httpx.InvalidURL as error:
            raise ValueError(f"The arguments give no valid URL: {error}.") from None


class Client(BaseClient[httpx.Client]):
    """The base class of an HTTP client. Declare its methods with `@get`, `@post` and so on.

    `base_url` is the start of every URL. `headers`, `cookies` and `auth` go with every request.
    `base_url` and `headers` may also be given in the class line. `timeout` is in seconds. `http` is
    an httpx client to send with, for proxies, TLS or retries; it is left open.

    >>> import httpx
    >>> class Shop(streamx.client.Client, base_url="https://shop.example"):
    ...     @streamx.client.get("/stock/{name}")
    ...     def stock(self, name: str) -> int: ...
    >>> mock = httpx.MockTransport(lambda request: httpx.Response(200, json=7))
    >>> with Shop(http=httpx.Client(transport=mock)) as shop:
    ...     shop.stock("tea")
    7
    """

    _http_class = httpx.Client

    def close(self) -> None:
        """Close the connections, unless the caller supplied `http`. A `with` block does this."""
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _perform(self, call: Call) -> Any:
        count, values = call.endpoint.result.count, self.__values(call)
        if count in STREAMS:
            return values
        with closing(values), suppress(AbsentError):
            return list(values) if count is Count.LIST else next(values)
        return None

    def __values(self, call: Call) -> Generator[Any, None, None]:
        with (
            self._exchange(call) as request,
            closing(request.send(self._http)) as response,
            Answer(call.endpoint.result, response) as answer,
        ):
            for data in exchange.raw_body(response):
                yield from answer.feed(data)
            yield from answer.feed(b"", is_last=True)


class AsyncClient(BaseClient[httpx.AsyncClient]):
    """A `Client` for asyncio, with the same arguments and `async def` methods.

    A method that returns an `AsyncIterator` is a plain `def`.

    >>> import asyncio, httpx
    >>> class Shop(streamx.client.AsyncClient, base_url="https://shop.example"):
    ...     @streamx.client.get("/stock/{name}")
    ...     async def stock(self, name: str) -> int: ...
    >>> mock = httpx.MockTransport(lambda request: httpx.Response(200, json=7))
    >>> asyncio.run(Shop(http=httpx.AsyncClient(transport=mock)).stock("tea"))
    7
    """

    _http_class = httpx.AsyncClient

    async def aclose(self) -> None:
        """Close the connections, unless the caller supplied `http`. `async with` does this."""
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    def _perform(self, call: Call) -> Any:
        count, values = call.endpoint.result.count, self.__values(call)
        return values if count in STREAMS else _gathered(values, count)

    async def __values(self, call: Call) -> AsyncGenerator[Any, None]:
        with self._exchange(call) as request:
            async with aclosing(await request.send_async(self._http)) as response:
                with Answer(call.endpoint.result, response) as answer:
                    async with aclosing(exchange.raw_body_async(response)) as body:
                        async for data in body:
                            for value in answer.feed(data):
                                yield value
                    for value in answer.feed(b"", is_last=True):
                        yield value


async def _gathered(values: AsyncGenerator[Any, None], count: Count) -> Any:
    async with aclosing(values):
        with suppress(AbsentError):
            return [value async for value in values] if count is Count.LIST else await anext(values)
    return None


def _check_method(cls: type[Any], name: str, member: object, declaration: Declaration) -> None:
    if isinstance(member, staticmethod | classmethod):
        raise declaration.error("it needs an instance, so it cannot be a static or class method.")
    if hasattr(Client, name) or hasattr(AsyncClient, name):
        raise declaration.error(f"a client has a {name!r} of its own. Choose another name.")
    count = declaration.endpoint.result.count
    is_coroutine = inspect.iscoroutinefunction(declaration.function)
    if cls._http_class is httpx.Client:
        if is_coroutine or count is Count.ASYNC_STREAM:
            raise declaration.error(
                f"it is asynchronous, so {cls.__name__} must be an AsyncClient."
            )
    elif count is Count.STREAM:
        raise declaration.error("in an AsyncClient, return an AsyncIterator.")
    elif count is Count.ASYNC_STREAM and is_coroutine:
        raise declaration.error("write `def`, so that `async for` can take it with no `await`.")
    elif count is not Count.ASYNC_STREAM and not is_coroutine:
        raise declaration.error("in an AsyncClient, write `async def`.")
