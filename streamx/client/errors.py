"""The client's own errors."""

import httpx

from streamx import SourceError, StreamxError


class DeclarationError(StreamxError, TypeError):
    """A client class is not valid. It is raised when the class is defined."""


class StatusError(SourceError):
    """The server did not answer with success. `response` has the start of the body."""

    def __init__(self, message: str, response: httpx.Response) -> None:
        super().__init__(message, response)
        self.response = response
        self.status = response.status_code

    def __str__(self) -> str:
        return str(self.args[0])


class DecodeError(StreamxError):
    """A response's body does not fit the method's return type."""
