"""Chooses each page's path in an output folder."""

import os
import re
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from streamx.batch.inputs.page import Page
from streamx.cli.messages import UsageError
from streamx.cli.sources import Sources
from streamx.core.source import kinds

_UNSAFE = re.compile(r'[\0-\x1f\x7f<>:"/\\|?*]|^\.')
_LONGEST_PART = 60  # Characters, which even at four bytes each fit in a file's name.


class Mirror:
    """A file keeps its path below the input folder or archive, and a URL becomes `host/path`."""

    def __init__(self, folder: str, sources: Sources, suffix: str | None = None) -> None:
        """With a `suffix`, each file gets that in place of its own."""
        self._suffix = suffix
        self._advice = "Write elsewhere." if suffix else "Write elsewhere, or pass --in-place."
        if os.path.exists(folder) and not os.path.isdir(folder):
            raise UsageError(f"Several pages need a folder, and {folder!r} is a file.")
        real = os.path.realpath(folder)
        for path in filter(os.path.isdir, sources.paths):
            if os.path.join(real, "").startswith(os.path.join(os.path.realpath(path), "")):
                raise UsageError(f"{folder!r} is in the input {path!r}. {self._advice}")
        self._folder = folder
        self._real_folder = os.path.join(real, "")
        self._inputs = {os.path.realpath(page.path) for page in sources.files() if page.path}
        self._uses: dict[str, int] = {}

    def place(self, page: Page) -> Page:
        if isinstance(page.content, Exception):
            return page
        name = _name_for(page)
        if self._suffix is not None:
            name = os.path.splitext(kinds.split_compression(name)[0])[0] + self._suffix
        path = os.path.join(self._folder, self._unused(name))
        real = os.path.realpath(path)
        if page.path is None and not real.startswith(self._real_folder):
            message = f"Its output {path!r} is a link out of the folder. Write to a new folder."
            return Page(page.name, UsageError(message))
        if real in self._inputs:
            message = f"Its output {path!r} is an input. {self._advice}"
            return Page(page.name, UsageError(message))
        return page.bound_for(path)

    def _unused(self, name: str) -> str:
        """Number a name that was used before, ignoring case as some file systems do."""
        bare, compression = kinds.split_compression(name)
        stem, suffix = os.path.splitext(bare)
        number = self._uses[name.casefold()] = self._uses.get(name.casefold(), 0) + 1
        return name if number == 1 else self._unused(f"{stem}-{number}{suffix}{compression}")


def _name_for(page: Page) -> str:
    """Return a relative path. Member names and URLs are untrusted, so they are sanitised."""
    if page.member is None:
        return page.place or (_place_of(page.url) if page.url else "index.html")
    if page.url is not None:
        return _place_of(page.url)
    name = os.path.join(*(_UNSAFE.sub("_", part) or "_" for part in (page.place or "").split("/")))
    return name + ".html" if page.media_type and not kinds.has_page_name(name) else name


def _place_of(url: str) -> str:
    parts = [url]
    with suppress(ValueError):
        split = urlsplit(url)
        parts = [split.netloc.rpartition("@")[2], *split.path.split("/")]
        parts[-1] = (parts[-1] or "index") + (split.query and "_" + split.query)
    *folders, name = [_UNSAFE.sub("_", unquote(part))[:_LONGEST_PART] for part in parts if part]
    return os.path.join(*folders, name if kinds.has_page_name(name) else name + ".html")
