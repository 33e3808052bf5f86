"""Opening any source, with what it knows about its content."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from streamx.base.options import Options
from streamx.source.chunks import Chunk, Source, chunks_of


@contextmanager
def open_source(source: Source, options: Options) -> Iterator[tuple[Iterator[Chunk], Options]]:
    with closing(chunks_of(source)) as chunks:
        yield chunks, options
