"""Opening a source, and feeding all of it to a session."""

from collections.abc import Iterable
from typing import Any

from streamx.core.base.limits import FOR_EVER, Limits
from streamx.core.base.options import Options
from streamx.core.dispatch import session as sessions
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.session import Session
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.nodes import access
from streamx.core.nodes.node import Document, Element
from streamx.core.records.arena import View
from streamx.core.source import whole
from streamx.core.source.chunks import Chunk, Source, refuse_foreign, refuse_name
from streamx.core.source.opening import open_source

_ONLY_FOR_MARKUP = (
    "strict", "dtd", "validate", "xinclude", "scripting", "encoding", "content_type", "fragment",
    "parser",
)  # fmt: skip


def check_source(source: Source, options: Options) -> None:
    if isinstance(source, str):
        if options.fragment is None and "<" not in source:
            refuse_name(source)
    elif isinstance(source, View):
        _check_node(source, options)
    elif not isinstance(source, bytes):
        refuse_foreign(type(source))


def _check_node(node: View, options: Options) -> None:
    if not isinstance(node, (Document, Element)):
        raise TypeError(f"A parsed source must be a Document or an Element, not {node!r:.60}.")
    for name in _ONLY_FOR_MARKUP:
        if getattr(options, name):
            raise TypeError(f"{name}= is for markup, and this source is already parsed.")


class OpenSource:
    """A source's chunks, and the options that suit it. `close` closes what was opened for it."""

    def set_up(self, source: Source, options: Options) -> None:
        if not isinstance(source, (bytes, str, View)):
            source, options = whole.whole_of(source, options)
        self._context: Any = None
        self.options = options
        self._source: Any = source
        if isinstance(source, (bytes, str)):  # Opening would take longer than parsing a snippet.
            self.chunks: Iterable[Chunk] = (source,)
        elif isinstance(source, View):
            self._open_node(source)
        elif whole.needs_no_opening(source):
            self.chunks = source
        else:
            context = open_source(source, options)
            self.chunks, self.options = context.__enter__()
            self._context, self._source = context, self.chunks

    def _open_node(self, node: View) -> None:
        """The session's front end copies the node, so there are no chunks."""
        self.chunks = ()
        access.check_content(node._arena, node._index)
        info = node._arena.info
        if isinstance(node, Element) and info.is_xml:
            self._source = node.__copy__()  # The copy declares the prefixes that it uses.
        self.options = self.options.replace(
            parser="xml" if info.is_xml else "html",
            base_url=self.options.base_url or info.base_url,
            fragment=info.context if isinstance(node, Document) else None,
            limits=Limits(buffer=FOR_EVER),  # All of it is in memory already.
        )

    def new_session(self, binding: Binding | None, sink: Sink | None) -> Session:
        return sessions.new_session(self._source, binding, self.options, sink)

    def close(self) -> None:
        if self._context is not None:
            context, self._context = self._context, None
            context.__exit__(None, None, None)


def opened(source: Source, options: Options) -> OpenSource:
    result = OpenSource.__new__(OpenSource)
    result.set_up(source, options)
    return result


def run(source: Source, binding: Binding | None, options: Options, sink: Sink | None) -> Session:
    """Parse all of `source`. Return the closed session."""
    check_source(source, options)
    reader = opened(source, options)
    try:
        session = reader.new_session(binding, sink)
        feed_all(session, reader.chunks)
    finally:
        reader.close()
    return session


def feed_all(session: Session, chunks: Iterable[Chunk]) -> None:
    """Parse until the chunks end or a handler stops the parse, and close the session."""
    try:
        if not push_if_whole(session, chunks):
            for chunk in chunks:
                session.feed(chunk)
                if session.stopped:
                    break
        session.close()
    except BaseException:
        session.abandon()
        raise


def push_if_whole(session: Session, chunks: Any) -> bool:
    """Push a source that is all in memory. Its end can follow at once, which saves two rounds."""
    is_whole = type(chunks) is tuple and len(chunks) == 1
    if is_whole:
        session.push(chunks[0])
    return is_whole
