"""The base class of the front ends that run another library's parser: lxml and html5lib."""

from collections.abc import Callable

from streamx.core.base import lock
from streamx.core.base.errors import ParseError
from streamx.core.base.options import Options
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.frontends.writer import RecordWriter
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.source.text import TextReader


class LibraryFrontEnd(FrontEnd):
    """A subclass is plain Python. Its `step` reads from `reader`, and writes to `writer`."""

    def __init__(
        self, arena: Arena, document: int, follower: Follower, options: Options, reader: TextReader
    ) -> None:
        FrontEnd.__init__(self, arena, document, follower, options)
        self.options = options
        self.info = self.arena.info
        self.reader = reader
        self.writer = RecordWriter(arena, document, follower, options)
        self._recovered: list[ParseError] = []
        self._fault: ParseError | None = None

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        self.reader.push(chunk, is_text, final)

    def build(self) -> bool:
        # An error is raised on the next call, so that handlers first get the nodes before it.
        for error in self._recovered:
            _tell(self.options.on_error, error)
        self._recovered = []
        if self._fault is not None:
            _tell(self.options.on_fatal_error, self._fault)
            raise self._fault
        if self.writer.depth < 0:
            return False
        try:
            return self.step()
        except ParseError as fault:
            fault.is_fatal = True
            self._fault = fault
            return True

    def step(self) -> bool:
        """Work like `build`, and close the document at the end. A `ParseError` ends the parse."""
        raise NotImplementedError

    def report(self, error: ParseError) -> None:
        """Pass on an error that the parser has recovered from."""
        self._recovered.append(error)

    def line(self) -> int:
        return self.writer.line

    def let_go(self) -> None:
        self._fault = None
        self.release()

    def release(self) -> None:
        """Drop the library's parser. Its callbacks refer to this object, which makes a cycle."""


def _tell(on_error: Callable[[ParseError], object] | None, error: ParseError) -> None:
    if on_error is not None:
        with lock.Released():
            on_error(error)
