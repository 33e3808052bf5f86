"""Parsing a source bit by bit, as the caller takes the results."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from streamx.core.base.options import Options
from streamx.core.dispatch import running
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.running import OpenSource
from streamx.core.dispatch.session import Session
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.source.chunks import Chunk, Source

_END: Any = object()


class Batches:
    """An iterator of lists of results. A generator would take longer than parsing a snippet.

    A list has `least` results or more, unless it comes before a wait for input or before an error.
    """

    def set_up(self, least: int) -> None:
        self._least = least
        self._call: tuple[Source, Binding, Options, Sink] | None = None  # Until it is opened.
        self._reader: OpenSource | None = None
        self._session: Session | None = None
        self._chunks: Iterator[Chunk] | None = None  # None once the end has been pushed.
        self._batch: list[Any] = []
        self._error: Exception | None = None
        self._has_more = self._is_running = False

    def start(self, session: Session, chunks: Iterable[Chunk]) -> None:
        self._session = session
        self._has_more = running.push_if_whole(session, chunks)
        if self._has_more:
            session.push_end()
        else:
            self._chunks = iter(chunks)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[Any]:
        if self._is_running:
            raise ValueError("These results are already being read, by a handler or a thread.")
        error, self._error = self._error, None
        if error is not None:
            self.close()
            raise error
        self._batch = []
        self._is_running = True
        try:
            self._fill()
        except Exception as fault:
            self._error = fault
            if self._session is not None:
                self._batch += self._session.take_results()  # These were complete before it.
        except BaseException:
            self._is_running = False
            self.close()
            raise
        self._is_running = False
        if not self._batch and self._error is None:
            self.close()
            raise StopIteration
        return self._batch or next(self)

    def _fill(self) -> None:
        if self._call is not None:
            (source, binding, options, sink), self._call = self._call, None
            self._reader = running.opened(source, options)
            self.start(self._reader.new_session(binding, sink), self._reader.chunks)
        session = self._session
        while session is not None and (self._has_more or self._push_next(session)):
            self._has_more = session.advance()
            self._batch += session.take_results()
            if len(self._batch) >= (self._least if self._has_more else 1):
                return

    def _push_next(self, session: Session) -> bool:
        if self._chunks is None or session.stopped:
            return False
        chunk = next(self._chunks, _END)
        if chunk is _END:
            self._chunks = None
            session.push_end()
        else:
            session.push(chunk)
        return True

    def close(self) -> None:
        """End the parse, and close the files that were opened for it."""
        if self._is_running:
            raise ValueError("These results are being read, so they cannot be closed now.")
        session, reader = self._session, self._reader
        self._call = self._reader = self._session = self._chunks = self._error = None
        self._batch = []
        try:
            if session is not None:
                session.abandon()
        finally:
            if reader is not None:
                reader.close()

    def __del__(self) -> None:
        self.close()


def batches_from(session: Session, chunks: Iterable[Chunk], least: int = 1) -> Batches:
    batches = Batches.__new__(Batches)
    batches.set_up(least)
    batches.start(session, chunks)
    return batches


def batches_of(
    source: Source, binding: Binding, options: Options, sink: Sink, least: int = 1
) -> Batches:
    """The source is opened when the first batch is asked for."""
    batches = Batches.__new__(Batches)
    batches.set_up(least)
    batches._call = (source, binding, options, sink)
    return batches
