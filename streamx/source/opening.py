"""Opening any source, with what it knows about its content."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from streamx.base.options import Options
from streamx.source.chunks import Chunk, Source, chunks_of
from streamx.source.http import Fetch


@contextmanager
def open_source(source: Source, options: Options) -> Iterator[tuple[Iterator[Chunk], Options]]:
    """Yield the chunks and the options to parse them with. The caller's own options win."""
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
            yield response.body, known
        return
    if isinstance(source, os.PathLike):
        path = os.fsdecode(source)
        options = options.replace(source_path=path, source_name=path)
    elif isinstance(name := getattr(source, "name", None), str):
        options = options.replace(source_name=name)
    with closing(chunks_of(source, options.limits)) as chunks:
        yield chunks, options
