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
    """A parameter of the URL. A list repeats it, and a mapping gives several."""


class Header(Marker):
    """A header. By default its name is the parameter's, with hyphens for underscores."""


class Cookie(Marker):
    """A cookie, which is sent beside those that the server has set."""


class Form(Marker):
    """A field of a form. A list repeats it, and a mapping gives several."""


class File(Marker):
    """An `Upload` or a list of them. The form becomes `multipart/form-data`."""


class Json(Marker):
    """With a name, that member of a JSON object; without one, the whole JSON body."""


class Body(Marker):
    """The whole body, as it is: `bytes`, or a `str` that is sent in UTF-8."""

    def __init__(self, content_type: str = "application/octet-stream") -> None:
        super().__init__(content_type)
