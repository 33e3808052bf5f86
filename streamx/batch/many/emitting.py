"""Turns handlers that report through a callback into an iterator of results."""

from collections.abc import Callable, Iterator
from typing import Any

from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.calls import batches_from
from streamx.core.dispatch.handler_set import Handlers, compile_for_nodes
from streamx.core.dispatch.session import new_session
from streamx.core.source.chunks import Source
from streamx.core.source.opening import open_source

_BATCH = 256


def emitted(
    handlers_for: Callable[[Callable[[Any], None]], Handlers], source: Source, keywords: Keywords
) -> Iterator[list[Any]]:
    """Scan with the handlers that `handlers_for(emit)` returns; yield what they emit, in lists."""
    program = compile_for_nodes(handlers_for(lambda result: session.hand_over(result)), None)
    with open_source(source, read_options(keywords)) as (chunks, options):
        session = new_session(chunks, program, options, False, None)
        yield from batches_from(session, chunks, _BATCH)
