"""An EPUB's chapters, in the order that its package file gives: https://www.w3.org/TR/epub-33/."""

from __future__ import annotations

import posixpath
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

from streamx.batch.inputs.member import Member
from streamx.core.base.errors import SourceError
from streamx.core.source import headers

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_LARGEST_LIST = 16 << 20


def in_reading_order(members: list[Member], name: str) -> list[Member]:
    """In a book, only the chapters are pages. Any other archive is returned as it is."""
    files = {member.name: member for member in members}
    packages = [_path_of(root.get("full-path")) for root in _find(files, _CONTAINER, "rootfile")]
    if not packages:
        return members
    folder = posixpath.dirname(packages[0])
    items = {item.get("id"): item for item in _find(files, packages[0], "item")}
    spine = [entry.get("idref") for entry in _find(files, packages[0], "itemref")]
    if not spine:
        return members
    locked = {_path_of(data.get("URI")) for data in _find(files, _ENCRYPTION, "CipherReference")}
    chapters: dict[str, Member] = {}
    for key in spine:
        item = items.get(key, ElementTree.Element("item", href=str(key)))
        path = _path_of(item.get("href"), folder)
        media_type = item.get("media-type", "application/xhtml+xml").lower()
        if headers.is_page_type(media_type):
            chapter = replace(files.get(path) or Member(path, None), media_type=media_type)
            if path not in files or path in locked:
                cause = "the book lists this chapter, but does not have it. Get an undamaged copy"
                if path in locked:
                    cause = "the book is encrypted (DRM). Get a copy without DRM"
                chapter.fault = SourceError(f"Cannot read {f'{name}/{path}'!r}: {cause}.")
            chapters[path] = chapter
    return [*chapters.values(), *(Member(path, None) for path in files if path not in chapters)]


def _path_of(link: str | None, folder: str = "") -> str:
    path = unquote((link or "").partition("#")[0])
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


def _find(files: dict[str, Member], path: str, tag: str) -> list[ElementTree.Element]:
    """Treat a missing or malformed file as empty, so that the book's pages are still read."""
    member = files.get(path)
    if member and member.read and not member.fault and member.size <= _LARGEST_LIST:
        with suppress(ElementTree.ParseError, ValueError, LookupError):
            return ElementTree.fromstring(b"".join(member.read()).strip()).findall(f".//{{*}}{tag}")
    return []
