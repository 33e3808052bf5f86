"""The front end for XML and XHTML. It never reads a file or a URL that the document names."""

from collections.abc import Iterator

from streamx.core.base.errors import LimitError, ParseError
from streamx.core.base.options import Options
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.frontends.xml import faults
from streamx.core.frontends.xml.faults import Fault, Malformed
from streamx.core.frontends.xml.scanner import Scanner
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.records.follower import Follower
from streamx.core.source.xml_text import XmlReader

_BATCH = 1 << 18  # The most bytes that are built between runs of the cursor.
_STEP = 1 << 18  # Bytes of a chunk taken at once. Old input is dropped from a quarter of that.
_FAULTS_OF_TAG_SOUP = ("invalid-token", "mismatched-tag")


class XmlFrontEnd(FrontEnd):
    """Moves the input into the arena as UTF-8, and runs the scanner over it."""

    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        FrontEnd.__init__(self, arena, document, follower, options)
        self.arena.attach_input()
        self.info = arena.info
        self.info.is_xml = True
        self.options = options
        self.reader = XmlReader(options.encoding, options.strict)
        if self.arena.origins is not None:
            self.reader.original = self.arena.origins.original
        self._scanner = Scanner(arena, document, follower, self.reader, options)
        self.writer = self._scanner.writer
        self._batch = min(_BATCH, options.max_held // 64 + 1)  # The limit is checked between.
        self._chunk = b""
        self._taken = 0
        self._has_tokens = self._is_final = False

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        self.reader.push(chunk, is_text, final)

    def read(self) -> bytes:
        """Return more UTF-8 for the scanner, or nothing if there is no more for now."""
        data: bytes = self.reader.read()
        self.info.encoding = self.reader.encoding
        return data

    def use_tag_lines(self, lines: Iterator[int]) -> None:
        """Give the start tags these lines, in order. For a 0, lines are counted on."""
        self._scanner.spans.tag_lines = lines

    def build(self) -> bool:
        if self.writer.depth < 0:
            return False
        last = self.arena.child_before(self.writer.parent, 0)
        if self.writer.growing != last and not self._scanner.in_cdata:
            self.writer.growing = 0  # A long text has been written as far as it went.
        try:
            if not self._has_tokens and not self._take_input():
                if not self.reader.is_at_end:
                    return False
                self._is_final = True
        except ParseError as error:
            self._scanner.reporter.tell_fatal(error)
            raise
        try:
            self._has_tokens = self._scanner.run(self._batch, self._is_final)
        except Malformed as malformed:
            raise self._report(malformed.fault, malformed.at) from None
        return True

    def _take_input(self) -> bool:
        if self._taken == len(self._chunk):
            self._chunk = self.read()
            self._taken = 0
            if not self._chunk:
                return False
        source = self.arena.input
        is_long = self.follower.active and self._scanner.reporter.position >= _STEP // 4
        if is_long and not source.continues_in(self._chunk, self._taken):
            self._scanner.reporter.discard_input()
        end = min(self._taken + _STEP, len(self._chunk))
        source.append(self._chunk, self._taken, end)
        if self.arena.origins is not None:
            self.arena.origins.source.append(self._chunk, self._taken, end)
        self._taken = end
        return True

    def _report(self, fault: Fault, at: int) -> ParseError:
        if fault is faults.MISMATCHED_TAG:
            fault = faults.not_closing(self.writer.describe_parent())
        elif fault is faults.NO_END and self.writer.depth > 0:
            fault = faults.cut_inside(self.writer.describe_parent())
        # HTML's rules would corrupt any other XML, so they are suggested only for a page.
        if self._scanner.documents.may_be_html and fault.code in _FAULTS_OF_TAG_SOUP:
            fault = Fault(fault.code, f"{fault.advice}; if this is HTML, pass parser='html'")
        error = self._scanner.reporter.error(fault, at)
        self._scanner.reporter.tell_fatal(error)
        return error

    def line(self) -> int:
        return self._scanner.reporter.line_at(self._scanner.reporter.position)


def is_readable(data: bytes, is_text: bool, is_whole: bool, options: Options) -> bool:
    """Whether the front end reads `data` without raising. No node is kept."""
    front_end = XmlFrontEnd(Arena(DocumentInfo(), 2), 0, Follower(), options)
    front_end.push(data, is_text, is_whole)
    try:
        while front_end.build():
            pass
    except (ParseError, LimitError):
        return False
    return True
