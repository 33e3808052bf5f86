"""Where an argument goes, as in `Annotated[str, Header("X-Api-Key")]`."""

import os
from dataclasses import dataclass
from typing import IO, TypeAlias

_Content: TypeAlias = os.PathLike[str] | bytes | IO[bytes]
# A file's content, alone or after its name, and then perhaps its media type.
Upload: TypeAlias = _Content | tuple[str, _Content] | tuple[str, _Content, str]


@dataclass(frozen=True)
class Marker:
    name: str | None = None


class Query(Marker):
    """Sends an argument in the URL's query, under `name` or else the parameter's own name.

    A list repeats the name, and a mapping gives several query parameters.

    >>> from typing import Annotated
    >>> def search(self, words: Annotated[str, streamx.client.Query("q")]) -> str: ...
    """


class Header(Marker):
    """Sends an argument as the header `name`.

    By default the name is the parameter's, with hyphens for underscores.

    >>> from typing import Annotated
    >>> def orders(self, key: Annotated[str, streamx.client.Header("X-Api-Key")]) -> str: ...
    """


class Cookie(Marker):
    """Sends an argument as the cookie `name`, beside the cookies that the server has set.

    >>> from typing import Annotated
    >>> def basket(self, session: Annotated[str, streamx.client.Cookie("sid")]) -> str: ...
    """


class Form(Marker):
    """Sends an argument as a form field, under `name` or else the parameter's own name.

    A list repeats the field, and a mapping gives several fields.

    >>> from typing import Annotated
    >>> def log_in(self, user: Annotated[str, streamx.client.Form()]) -> None: ...
    """


class File(Marker):
    """Sends an `Upload`, or a list of them, as the field `name` of a multipart form.

    >>> from typing import Annotated
    >>> from streamx.client import File, Upload
    >>> def add_photo(self, photo: Annotated[Upload, File()]) -> None: ...
    """


class Json(Marker):
    """Sends an argument as the member `name` of a JSON object, or with no name as the whole body.

    >>> from typing import Annotated
    >>> def order(self, items: Annotated[list[int], streamx.client.Json("items")]) -> None: ...
    """


class Body(Marker):
    """Sends `bytes`, or a `str` in UTF-8, as the whole body, with the given `content_type`.

    >>> from typing import Annotated
    >>> def submit(self, feed: Annotated[str, streamx.client.Body("text/xml")]) -> None: ...
    """

    def __init__(self, content_type: str = "application/octet-stream") -> None:
        super().__init__(content_type)
