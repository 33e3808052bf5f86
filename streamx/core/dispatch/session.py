"""One parse: runs a front end and the cursor in turn, from the first chunk to the result."""

from streamx.core.base import buffer, lock, memory
from streamx.core.base.errors import HandlerError, SourceError, StreamxError
from streamx.core.base.options import Options
from streamx.core.dispatch import look_ahead
from streamx.core.dispatch.actions import STOP
from streamx.core.dispatch.cursor import Cursor, Stopped
from streamx.core.dispatch.look_ahead import LookAhead
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.rewriter import Output, Writer
from streamx.core.frontends import choice, sniffing
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.nodes import node as nodes
from streamx.core.nodes import splice
from streamx.core.nodes.node import Document, Element
from streamx.core.records import flags, late_tags, sizes, transfer
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.records.follower import Follower
from streamx.core.source.chunks import Chunk

_PIECE = 1 << 20  # How much of a huge chunk is copied at once, if it must be copied.
_ALWAYS_RELEASED = 8 << 20  # Held bytes that are cheap to copy under any limit.
_RETIRED = FrontEnd.__new__(FrontEnd)


class Session:
    """`feed` and `close` do all the work. A caller that must pause uses `push` and `advance`."""

    def set_up(
        self,
        source: object,
        binding: Binding | None,
        options: Options,
        keep_tree: bool,
        output: Output | None,
    ) -> None:
        """`source` is what will be fed, so that it can be read ahead if it allows that."""
        info = DocumentInfo()
        info.is_complete = False
        info.base_url = options.base_url
        info.is_xml = options.parser is not None and options.parser in ("xml", "xhtml")
        arena = self._arena = Arena.__new__(Arena)
        arena.set_up(info, 64, 0)
        arena.parsing = True
        self._document = splice.new_document(arena)
        self._keep_tree = keep_tree
        self._max_held = options.max_held
        self._writer = None if output is None else Writer(arena, output)
        self._cursor: Cursor | None = None
        self._look_ahead: LookAhead | None = None
        if binding is not None:
            self._cursor = Cursor.__new__(Cursor)
            self._cursor.set_up(arena, binding, options, keep_tree, self._writer)
            self._cursor.attach(self._document)
            info.foresight = self._look_ahead = look_ahead.for_source(
                source, options, binding.program, self._cursor.notices_any_stray
            )
        follower = Follower() if self._cursor is None else self._cursor
        self._front_end = choice.new_front_end(arena, self._document, follower, options)
        self._is_fragment = options.fragment is not None
        self._chunk: str | memoryview | None = None  # What is left of it starts at `_taken`.
        self._taken = 0
        self._has_started = self._has_content = self._is_text = self._is_running = False
        self.stopped = self._is_ending = self._owes_end = self._is_closed = self.has_failed = False
        self._has_given_up = False
        self._fault: StreamxError | None = None
        self._result: Document | None = None
        self._sniffer = sniffing.sniffer_for(options)
        self._source, self._binding, self._options, self._output = source, binding, options, output

    def feed(self, chunk: object) -> None:
        self.push(chunk)
        while self.advance():
            pass

    def close(self) -> Document | None:
        if not self._is_closed:
            self.push_end()
            while self.advance():
                pass
        return self._result

    def push(self, chunk: object) -> None:
        self._check_usable()
        if not isinstance(chunk, (bytes, str, bytearray, memoryview)):
            raise TypeError(f"A chunk of input must be bytes or a str, not {type(chunk).__name__}.")
        if self.stopped or not len(chunk):
            return
        if self._has_content and isinstance(chunk, str) != self._is_text:
            raise TypeError("The chunks of one input must be all bytes or all str.")
        if self._sniffer is None:
            self._take(chunk)
        else:
            self._has_content, self._is_text = True, isinstance(chunk, str)
            self._sniff(self._sniffer, chunk)

    def _sniff(self, sniffer: sniffing.Sniffer, chunk: object) -> None:
        """Hold a chunk, or with None end the input. No handler runs until the parser is known."""
        try:
            parser = sniffer.finish() if chunk is None else sniffer.feed(chunk)
        except StreamxError:
            self.abandon()
            raise
        if parser is None:
            return
        if parser != "html":
            self._release_all()
            options = self._options.replace(parser=parser)
            self.set_up(self._source, self._binding, options, self._keep_tree, self._output)
        self._sniffer = None
        self._has_content = False
        if len(sniffer.held):
            self._take(sniffer.held)

    def _take(self, chunk: Chunk) -> None:
        self._taken = 0
        if isinstance(chunk, bytes):
            self._front_end.push(bytes(chunk), False, False)
        elif isinstance(chunk, str):
            self._is_text = True
            self._chunk = chunk
            if chunk[0] == "\ufeff" and not (self._has_content or self._is_fragment):
                self._taken = 1  # The byte-order mark of a file that was read as plain UTF-8.
        else:
            self._chunk = memoryview(chunk).cast("B")
        self._has_content = True

    def push_end(self) -> None:
        self._check_usable()
        self._is_ending = True
        if self._sniffer is not None:
            self._sniff(self._sniffer, None)
            self._is_ending = self._owes_end = True  # What was held is built first.
        elif not self.stopped:
            self._front_end.push(b"", self._is_text, True)

    def hand_over(self, result: object) -> None:
        """Add a handler's result to what `take_matches` returns."""
        if self._cursor is not None:
            self._cursor.hand_over(result)

    def hand_over_and_stop(self, result: object) -> object:
        """The result is the call's last. From a pipe, a repair could yet put another before it."""
        self.hand_over(result)
        if self._cursor is not None and self._is_unconfirmed(self._cursor):
            self._cursor.outlast_stop()
        else:
            self.stopped = True
        return STOP

    def _is_unconfirmed(self, cursor: Cursor) -> bool:
        if not cursor.is_past_window or (self._look_ahead is not None and not self._has_given_up):
            return False
        return self._front_end.may_repair_late(cursor.may_notice_strays())

    def take_matches(self) -> list[Element]:
        """Return the complete elements that `select` has found since the last call."""
        return [] if self._cursor is None else self._cursor.take_matches()

    def take_text(self) -> str:
        """Return what `rewrite` has made and not written anywhere."""
        return "" if self._writer is None else self._writer.take()

    def _check_usable(self) -> None:
        if self._is_running:
            raise HandlerError(
                "This Parser is already running: a handler or another thread may not feed or "
                "close it. To end the parse from a handler, return streamx.STOP."
            )
        if self._is_closed or self.has_failed:
            how = "is closed" if self._is_closed else "ended with an error"
            raise SourceError(f"This Parser {how}. Make a new one for the next document.")

    def advance(self) -> bool:
        """Do a little work. Return False once all that was pushed is dealt with."""
        if self._sniffer is not None:
            return False
        self._is_running = True
        try:
            lock.acquire()
            has_more = self._advance()
            lock.release()
        except BaseException:  # Not `finally`: uncompiled, Ctrl-C could come at its very start.
            lock.release()
            raise
        finally:
            self._is_running = False
        return has_more

    def _advance(self) -> bool:
        try:
            has_more = self._work()
            if not has_more:
                self._chunk = None
                if self._is_ending:
                    self._finish()
                self._flush(True)
            return has_more
        except Exception as error:
            if self._cursor is not None:
                self._cursor.add_note(error)
            self.abandon()
            raise
        except BaseException:
            self._end_where_interrupted()
            raise

    def _flush(self, is_idle: bool) -> None:
        if self._writer is not None and self._cursor is not None:
            self._writer.flush(is_idle, self._cursor.awaits_attributes and not self._is_closed)

    def _work(self) -> bool:
        cursor = self._cursor
        if cursor is None:
            memory.check_signals()
            return self._front_end.build() or self._push_piece()
        if not self._has_started:
            self._has_started = True
            self.stopped = not cursor.start()
        if self.stopped:
            return False
        transfer.release_passed(self._arena)
        self._arena.compact()
        if cursor.held() > self._max_held and not (self._keep_tree or cursor.paused):
            if not self._front_end.give_up_waiting():
                raise cursor.buffer_error(self._front_end.line())
            self._has_given_up = True
        try:
            if not cursor.paused and not self._build(cursor):
                return False
            self._flush(False)
            self.stopped |= not cursor.advance(True)
            self.stopped |= cursor.is_past_stop() and not self._is_unconfirmed(cursor)
        except Stopped:
            self.stopped = True
        memory.check_signals()
        return not self.stopped

    def _build(self, cursor: Cursor) -> bool:
        if self._fault is not None:
            raise self._fault
        try:
            return self._front_end.build() or self._push_piece()
        except StreamxError as fault:
            if cursor.has_failed():
                raise
            self._fault = fault  # What came before it is delivered first, however it was cut.
            return True

    def _push_piece(self) -> bool:
        chunk = self._chunk
        if chunk is None or self._taken >= len(chunk):
            if not self._owes_end:
                return False
            self._owes_end = False
            self._front_end.push(b"", self._is_text, True)
            return True
        piece = chunk[self._taken : self._taken + _PIECE]
        self._taken += _PIECE
        data = buffer.encode(piece) if isinstance(piece, str) else piece.tobytes()
        if self._look_ahead is not None:
            self._look_ahead.take_encoded(piece, data)
        self._front_end.push(data, self._is_text, False)
        return True

    def _finish(self) -> None:
        # After `STOP`, as `rewrite` would give them; but a huge input is not read on for that.
        if self.stopped and self._keep_tree and self._look_ahead and self._look_ahead.is_small():
            late_tags.complete_roots(self._arena, self._document)
        if self._cursor is not None:
            self._cursor.finish()
        if self._keep_tree:
            self._result = self._finished_document()
            self._let_go()
        else:
            self._release_all()
        self._is_closed = True
        if not self.stopped:
            front_end, self._front_end = self._front_end, _RETIRED
            front_end.retire()
        if self._cursor is not None:
            self._cursor.announce_end()

    def _finished_document(self) -> Document:
        arena = self._arena
        root = self._document
        size = arena.input.size + arena.own.size + arena.count * sizes.RECORD
        # What handlers kept must not pin the input, or the records of what they dropped.
        if self._cursor is not None and arena.held * 2 < size:
            arena = Arena(arena.info, arena.held // sizes.RECORD + 2)
            root = transfer.copy_tree(self._arena, root, arena, True)
        document: Document = nodes.view_of(arena, root)
        return document

    def abandon(self) -> None:
        """End without a result. The nodes that handlers kept stay valid."""
        if not self._is_closed and not self.has_failed:
            self.has_failed = True
            self._chunk = self._fault = None
            with lock.HELD:
                if self._arena.held > max(self._max_held // 8, _ALWAYS_RELEASED):
                    self._leave_nodes_in_place()
                else:
                    self._release_all()

    def _leave_nodes_in_place(self) -> None:
        """An arena of its own for each node that is still referred to would multiply the peak."""
        self._arena.focus = 0
        transfer.release_passed(self._arena)
        transfer.sweep(self._arena)
        self._let_go()

    def _end_where_interrupted(self) -> None:
        """Uncompiled, Ctrl-C can come between two links, so the arena must not be walked."""
        self.has_failed = not self._is_closed
        self._arena.focus = 0
        self._arena.orphans.clear()
        self._let_go()

    def _release_all(self) -> None:
        self._arena.focus = 0
        self._arena.nodes[self._document].flags |= flags.PARTIAL
        transfer.release_passed(self._arena)
        transfer.sweep(self._arena)
        transfer.release(self._arena, self._document)
        self._let_go()

    def _let_go(self) -> None:
        self._arena.parsing = False
        self._arena.info.end_parse()
        self._source = self._look_ahead = None
        self._front_end.let_go()


def new_session(
    source: object,
    binding: Binding | None,
    options: Options,
    keep_tree: bool,
    output: Output | None,
) -> Session:
    session = Session.__new__(Session)
    session.set_up(source, binding, options, keep_tree, output)
    return session
