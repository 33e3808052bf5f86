"""The client's own errors."""

import httpx

from streamx import SourceError, StreamxError


class DeclarationError(StreamxError, TypeError):
    """A client class is not valid. This is raised when the class is defined.

    >>> class Shop(streamx.client.Client, base_url="shop.example"): ...
    Traceback (most recent call last):
    streamx.client.errors.DeclarationError: Shop: base_url must be a whole http or https URL, ...
    """


class StatusError(SourceError):
    """The server answered with a `status` outside 200 to 299.

    `response` is the httpx response, with the first 64 KiB of its body.

    >>> import httpx
    >>> error = streamx.client.StatusError("Not found.", httpx.Response(404, text="Sold out"))
    >>> error.status, error.response.text
    (404, 'Sold out')
    """

    def __init__(self, message: str, response: httpx.Response) -> None:
        super().__init__(message, response)
        self.response = response
        self.status = response.status_code

    def __str__(self) -> str:
        return str(self.args[0])


class DecodeError(StreamxError):
    """A response's body does not fit the method's return type.

    >>> import httpx
    >>> class Shop(streamx.client.Client, base_url="https://shop.example"):
    ...     @streamx.client.get("/count")
    ...     def count(self) -> int: ...
    >>> mock = httpx.MockTransport(lambda request: httpx.Response(200, json="many"))
    >>> Shop(http=httpx.Client(transport=mock)).count()
    Traceback (most recent call last):
    streamx.client.errors.DecodeError: ...
    """
