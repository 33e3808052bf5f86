"""A declarative HTTP client: a class's annotated methods say what to send and what comes back."""

from streamx.client.clients import AsyncClient, Client
from streamx.client.errors import DeclarationError, DecodeError, StatusError
from streamx.client.markers import Body, Cookie, File, Form, Header, Json, Query, Upload
from streamx.client.verbs import delete, get, head, options, patch, post, put

__all__ = [
    "AsyncClient",
    "Body",
    "Client",
    "Cookie",
    "DeclarationError",
    "DecodeError",
    "File",
    "Form",
    "Header",
    "Json",
    "Query",
    "StatusError",
    "Upload",
    "delete",
    "get",
    "head",
    "options",
    "patch",
    "post",
    "put",
]
