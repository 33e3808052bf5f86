"""Turns handlers that report through a callback into an iterator of results."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.batches import batches_from
from streamx.core.dispatch.handler_set import Handlers, compile_for_nodes
from streamx.core.dispatch.running import opened
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.source.chunks import Source

_BATCH = 256


def emitted(
    sink: RecordSink, handlers: Handlers, source: Source, keywords: Keywords
) -> Iterator[list[Any]]:
    """Scan with handlers that call `sink.emit`, and yield what they emit, in lists."""
    program = compile_for_nodes(handlers, None)
    with closing(opened(source, read_options(keywords))) as reader:
        session = reader.new_session(program, sink)
        yield from batches_from(session, reader.chunks, _BATCH)
