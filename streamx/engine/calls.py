"""The public calls."""

from __future__ import annotations

from typing import TypeVar, Unpack, cast

from streamx.base.options import Keywords, Options, read_options
from streamx.dispatch.handler_set import Handlers, compile_handlers
from streamx.engine.session import Session
from streamx.nodes.node import Document
from streamx.source.chunks import Chunk, Source, refuse_name
from streamx.source.opening import open_source

_Handlers = TypeVar("_Handlers", bound=Handlers)


def parse(
    source: Source, handlers: Handlers | None = None, **options: Unpack[Keywords]
) -> Document:
    """Return the document that `handlers` leave: what each returns takes its node's place."""
    return cast(Document, _run(source, handlers, read_options(options), True))


def scan(source: Source, handlers: _Handlers, **options: Unpack[Keywords]) -> _Handlers:
    """Call `handlers`, holding only the elements that one is waiting for. Return `handlers`."""
    _run(source, handlers, read_options(options), False)
    return handlers


class Parser:
    """The push form of `parse` (with `keep_tree=True`) and of `scan`."""

    def __init__(
        self, handlers: Handlers | None = None, *, keep_tree: bool, **options: Unpack[Keywords]
    ) -> None:
        self._session = _start(handlers, read_options(options), keep_tree)

    def feed(self, chunk: Chunk) -> None:
        """Parse a chunk, and call the handlers of the nodes that it completes."""
        self._session.feed(chunk)

    def close(self) -> Document | None:
        """End the input. Return the document, if the tree is kept."""
        return self._session.close()

    @property
    def stopped(self) -> bool:
        """Whether a handler has returned `STOP`, after which `feed` ignores its input."""
        return self._session.stopped


def _start(handlers: Handlers | None, options: Options, keep_tree: bool) -> Session:
    if handlers is None and keep_tree:
        if not (options.trim or options.ignore_blanks):
            return Session(None, options, keep_tree)
        handlers = {}
    program = compile_handlers(cast(Handlers, handlers), options.use_dot_names)
    return Session(program, options, keep_tree)


def _run(
    source: Source, handlers: Handlers | None, options: Options, keep_tree: bool
) -> Document | None:
    if isinstance(source, str) and options.fragment is None:
        refuse_name(source)
    if isinstance(source, (str, bytes)):
        session = _start(handlers, options, keep_tree)
        session.feed(source)
        return session.close()
    with open_source(source, options) as (chunks, options):
        session = _start(handlers, options, keep_tree)
        try:
            for chunk in chunks:
                session.feed(chunk)
                if session.stopped:
                    break
        except BaseException:
            session.abandon()
            raise
    return session.close()
