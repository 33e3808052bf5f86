"""Opens any source, and collects its name, media type, encoding and URL."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from streamx.core.base.errors import SourceError
from streamx.core.base.limits import Limits
from streamx.core.base.options import Options
from streamx.core.source import containers, rereading
from streamx.core.source.chunks import Chunk, Source, chunks_of
from streamx.core.source.http import Fetch
from streamx.core.source.rereading import Rereadable


@contextmanager
def open_source(source: Source, options: Options) -> Iterator[tuple[Iterator[Chunk], Options]]:
    """Yield the chunks and the options to parse them with. The caller's own options win.

    The chunks are `Rereadable` unless the source can be read only once.
    """
    if isinstance(source, Rereadable):
        yield source, options
        return
    duplicate = rereading.duplicator(source)
    with _open_once(source, options) as (chunks, known):
        if duplicate is not None:
            chunks = Rereadable(chunks, partial(_read_again, duplicate, options))
        elif isinstance(source, io.TextIOBase) and not source.closed and source.seekable():
            chunks = rereading.held_if_small(chunks)
        yield chunks, known


def _read_again(duplicate: Callable[[], Source], options: Options) -> Iterator[Chunk]:
    with _open_once(duplicate(), options) as (chunks, _):
        yield from chunks


@contextmanager
def _open_once(source: Source, options: Options) -> Iterator[tuple[Iterator[Chunk], Options]]:
    if isinstance(source, Fetch):
        with source.open(options.limits) as response:
            encoding = response.encoding if options.encoding is None else options.encoding
            base_url = response.url if options.base_url is None else options.base_url
            known = options.replace(
                encoding=encoding,
                base_url=base_url,
                content_type=options.content_type or response.media_type,
                source_name=response.url.partition("?")[0],
            )
            yield _as_page(response.body, known, options)
        return
    if isinstance(source, os.PathLike):
        path = os.fsdecode(source)
        options = options.replace(source_path=path, source_name=path)
    elif isinstance(name := getattr(source, "name", None), str):
        options = options.replace(source_name=name)
    with closing(chunks_of(source, options.limits)) as chunks:
        is_file = isinstance(source, os.PathLike) or hasattr(source, "read")
        yield _as_page(chunks, options, options) if is_file else (chunks, options)


def is_same_file(source: Source, out: object) -> bool:
    if not hasattr(out, "__fspath__"):
        return False
    path = source if isinstance(source, os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return False
    return os.path.isfile(out) and os.path.isfile(path) and os.path.samefile(path, out)


def refuse_to_replace_archive(path: os.PathLike[str], limits: Limits) -> None:
    """An MHTML file's main page must not overwrite the archive that it came from."""
    with closing(chunks_of(path, limits)) as chunks:
        if containers.recognise(chunks)[0] == containers.MHTML:
            raise SourceError(
                f"{os.fsdecode(path)!r} is an MHTML archive, and would be replaced by its main "
                "page alone. Write to another path."
            )


def _as_page(
    chunks: Iterator[Any], known: Options, given: Options
) -> tuple[Iterator[Chunk], Options]:
    """For an MHTML file, return its main page, with the options from that part's header."""
    format, _, chunks = containers.recognise(chunks)
    if format != containers.MHTML:
        return chunks, known
    from streamx.core.source import mhtml

    page = mhtml.main_part(chunks, known.source_name or "the file")
    return filter(None, page.body), known.replace(
        encoding=given.encoding or page.encoding,
        base_url=given.base_url or page.url,
        content_type=given.content_type or page.media_type,
    )
