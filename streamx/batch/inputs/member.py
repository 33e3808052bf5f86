"""A file in an archive."""

from __future__ import annotations

from dataclasses import dataclass

from streamx.batch.inputs.large_member import Opener
from streamx.core.base.errors import SourceError


@dataclass
class Member:
    """Call `read` at most once, before the archive is asked for its next member."""

    name: str
    read: Opener | None  # None if the archive marks it as not a page, such as a link.
    size: int = 0  # If the archive states it.
    packed_size: int | None = None  # Set if each member is compressed separately, as in zip.
    fault: SourceError | None = None  # Why it cannot be read, if that is known beforehand.
    media_type: str | None = None  # Set only if the member is known to be a page.
    encoding: str | None = None
    url: str | None = None


def plain_path(name: str) -> str:
    return "/".join(part for part in name.split("/") if part not in ("", "."))
