"""The sets of pages to time, in UTF-8."""

import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import webencodings

import streamx
from generated import article
from shared import SHARED

_SUFFIXES = (".html", ".htm", ".xhtml")
_ARCHIVE = ".tar.xz"
HALVES = {"reporting": slice(1, None, 2), "tuning": slice(0, None, 2), "both": slice(None)}


@dataclass(frozen=True, eq=False)
class PageSet:
    name: str
    pages: dict[str, bytes]

    def part(self, positions: slice) -> "PageSet":
        """The pages at those positions, in the order of their names."""
        return PageSet(self.name, dict(sorted(self.pages.items())[positions]))


def page_sets(folder: Path | None) -> list[PageSet]:
    """The pages under `folder` are one set, and each archive of pages in it is another."""
    if folder is None:
        archives = [SHARED / "pages" / (name + _ARCHIVE) for name in ("served", "rendered")]
        if all(archive.exists() for archive in archives):
            return [_from_archive(archive) for archive in archives]
        return [_page_set("generated", ((f"{seed}.html", article(seed)) for seed in range(100)))]
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and _is_page(path.name))
    loose = ((str(path.relative_to(folder)), path.read_bytes()) for path in files)
    sets = [_page_set(folder.resolve().name, loose)]
    sets += map(_from_archive, sorted(folder.glob("*" + _ARCHIVE)))
    return [page_set for page_set in sets if page_set.pages]


def _is_page(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def _from_archive(path: Path) -> PageSet:
    with tarfile.open(path) as archive:
        members = (member for member in archive if member.isfile() and _is_page(member.name))
        pages = ((member.name, archive.extractfile(member).read()) for member in members)
        return _page_set(path.name.removesuffix(_ARCHIVE), pages)


def _page_set(name: str, pages: Iterable[tuple[str, bytes]]) -> PageSet:
    return PageSet(name, {page_name: _as_utf8(page) for page_name, page in pages if page})


def _as_utf8(page: bytes) -> bytes:
    text, _ = webencodings.decode(page, streamx.parse(page).encoding)
    return text.encode()
