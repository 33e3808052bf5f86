"""One parse: runs a front end and the cursor in turn, from the first chunk to the result."""

from typing import Any

from streamx.core.base import lock
from streamx.core.base.errors import HandlerError, SourceError, StreamxError
from streamx.core.base.options import Options
from streamx.core.dispatch import buffer_limit, states
from streamx.core.dispatch import cursor as cursors
from streamx.core.dispatch.actions import STOP
from streamx.core.dispatch.cursor import Cursor, Stopped
from streamx.core.dispatch.late import look_ahead
from streamx.core.dispatch.late.look_ahead import LookAhead
from streamx.core.dispatch.pieces import Pieces
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.frontends import choice, sniffing
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.frontends.parsed_tree import ParsedTreeFrontEnd
from streamx.core.nodes import node as nodes
from streamx.core.nodes import splice
from streamx.core.nodes.node import Document
from streamx.core.records import flags, late_tags, sizes, transfer
from streamx.core.records.arena import Arena, DocumentInfo, View
from streamx.core.records.follower import Follower

_ALWAYS_RELEASED = 8 << 20  # Held bytes that are cheap to copy under any limit.
_QUICK_ROUNDS = 3
_RETIRED = FrontEnd.__new__(FrontEnd)


class Session:
    """`feed` and `close` do all the work. A caller that must pause uses `push` and `advance`."""

    def set_up(
        self, source: object, binding: Binding | None, options: Options, sink: Sink | None
    ) -> None:
        """With no `binding` and `sink`, it builds the whole tree and calls nothing.

        `source` is what will be fed, so that it can be read ahead if it allows that.
        """
        info = DocumentInfo()
        info.is_complete = False
        info.base_url = options.base_url
        info.is_xml = options.parser is not None and options.parser in ("xml", "xhtml")
        arena = self._arena = Arena.__new__(Arena)
        arena.set_up(info, 64, 0)
        arena.parsing = True
        self._document = splice.new_document(arena)
        self._source, self._binding, self._options, self._sink = source, binding, options, sink
        self._keeps_tree = sink is None or sink.top_content() == states.KEPT
        self._cursor: Cursor | None = None
        self._look_ahead: LookAhead | None = None
        if binding is not None and sink is not None:
            cursor = self._cursor = cursors.for_parse(arena, self._document, binding, options, sink)
            info.foresight = self._look_ahead = look_ahead.for_source(
                source, options, binding.program, cursor.notices_any_stray
            )
        follower = Follower() if self._cursor is None else self._cursor
        if isinstance(source, View):
            tree = ParsedTreeFrontEnd(arena, self._document, follower, options)
            tree.set_source(source)
            self._front_end: FrontEnd = tree
        else:
            self._front_end = choice.new_front_end(arena, self._document, follower, options)
        self._sniffer = sniffing.sniffer_for(options)
        self._pieces = Pieces.__new__(Pieces)
        self._pieces.set_up(options.fragment is not None)
        self._has_started = self._has_content = self._is_text = self._is_running = False
        self.stopped = self._is_ending = self._owes_end = self._is_closed = self.has_failed = False
        self._rounds = 0
        self._has_given_up = False  # It has stopped waiting for a repair that is known to come.
        self._fault: StreamxError | None = None
        self._result: Document | None = None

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
        if not self._has_content and self._sink is not None and isinstance(chunk, str):
            self._sink.note_text_input(chunk[0] == "\ufeff" and self._options.fragment is None)
        if self._sniffer is None:
            self._pieces.take(chunk)
        else:
            self._sniff(self._sniffer, chunk)
        self._has_content, self._is_text = True, isinstance(chunk, str)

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
            self.set_up(self._source, self._binding, options, self._sink)
        self._sniffer = None
        self._pieces.take(sniffer.held)

    def push_end(self) -> None:
        self._check_usable()
        if self._sniffer is not None:
            self._sniff(self._sniffer, None)
        self._is_ending = self._owes_end = True

    def hand_over(self, result: object) -> None:
        """Add a handler's result to what `take_results` returns."""
        if self._sink is not None:
            self._sink.add_result(result)

    def hand_over_and_stop(self, result: object) -> object:
        """The result is the call's last. From a pipe, a repair could yet put another before it."""
        self.hand_over(result)
        if self._sink is not None and self._may_be_overturned():
            self._sink.caller.outlasts_stop = True
        else:
            self.stopped = True
        return STOP

    def _may_be_overturned(self) -> bool:
        cursor = self._cursor
        is_foreseen = self._look_ahead is not None and not self._has_given_up
        if cursor is None or not cursor.is_past_window or is_foreseen:
            return False
        notices_strays = cursor.notices_any_stray or not cursor.program.needs_only_tables
        return self._front_end.may_repair_late(notices_strays)

    def take_results(self) -> list[Any]:
        """Return the matches or records that have become complete since the last call."""
        return [] if self._sink is None else self._sink.take_results()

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
            if self._cursor is None or self._sink is None:
                self._give_way()
                has_more = self._build()
            else:
                has_more = self._build_and_walk(self._cursor, self._sink)
            if not has_more:
                self._pieces.drop()
                if self._is_ending:
                    self._finish()
                self._flush(True)
                if self._is_closed and self._cursor is not None:
                    cursor, self._cursor = self._cursor, None
                    cursor.retire()
            return has_more
        except Exception as error:
            if self._sink is not None:
                self._sink.caller.add_note(error)
            self.abandon()
            raise
        except BaseException:
            self._end_where_interrupted()
            raise

    def _flush(self, is_idle: bool) -> None:
        if self._sink is not None and self._cursor is not None:
            self._sink.flush(is_idle, self._cursor.awaits_attributes and not self._is_closed)

    def _build_and_walk(self, cursor: Cursor, sink: Sink) -> bool:
        if not self._has_started:
            self._has_started = True
            sink.caller.announce(cursor.program.start_document)
            self.stopped = sink.caller.stopped
        if self.stopped:
            return False
        transfer.release_passed(self._arena)
        self._arena.compact()
        if not (self._keeps_tree or cursor.paused):
            self._check_buffer(cursor, sink)
        try:
            if not cursor.paused and not self._build_up_to_fault(cursor):
                return False
            self._flush(False)
            self.stopped |= not cursor.advance(True)
            self.stopped |= sink.caller.is_muted and not self._may_be_overturned()
        except Stopped:
            self.stopped = True
        self._give_way()
        return not self.stopped

    def _give_way(self) -> None:
        """A small page is done in the first rounds, and the caller's own code then gives way."""
        self._rounds += 1
        if self._rounds > _QUICK_ROUNDS:
            lock.give_way()

    def _check_buffer(self, cursor: Cursor, sink: Sink) -> None:
        if buffer_limit.held(self._arena, cursor, sink) > self._options.max_held:
            if not self._front_end.give_up_waiting():
                limit = self._options.limits.buffer
                raise buffer_limit.error(self._arena, cursor, limit, self._front_end.line())
            self._has_given_up = True

    def _build_up_to_fault(self, cursor: Cursor) -> bool:
        if self._fault is not None:
            raise self._fault
        try:
            return self._build()
        except StreamxError as fault:
            if cursor.is_busy:
                raise
            self._fault = fault  # What came before it is delivered first, however it was cut.
            return True

    def _build(self) -> bool:
        """Build from a few kilobytes of input. Return False if none is left."""
        if self._front_end.build():
            return True
        text = self._pieces.ascii
        if text is not None and self._front_end.push_ascii(text, self._owes_end):
            self._pieces.drop()
            self._owes_end = False
            return self._front_end.build()
        data = self._pieces.next()
        if data is None and not self._owes_end:
            return False
        if data and self._look_ahead is not None and self._pieces.whole_text is not None:
            self._look_ahead.take_encoded(self._pieces.whole_text, data)
        # The end goes with the last piece, unless `Limits.buffer` must be checked in between.
        is_short = data is None or len(data) < self._options.max_held // 64
        is_last = self._owes_end and is_short and self._pieces.is_used_up()
        self._owes_end &= not is_last
        self._front_end.push(data or b"", self._pieces.is_text, is_last)
        self._front_end.build()
        return True

    def _finish(self) -> None:
        # After `STOP`, as `rewrite` would give them; but a huge input is not read on for that.
        if self.stopped and self._keeps_tree and self._look_ahead and self._look_ahead.is_small():
            late_tags.complete_roots(self._arena, self._document)
        if self._cursor is not None:
            self._cursor.finish(self.stopped)
        if self._keeps_tree:
            self._result = self._finished_document()
            self._let_go()
        else:
            self._release_all()
        self._is_closed = True
        if not self.stopped:
            front_end, self._front_end = self._front_end, _RETIRED
            front_end.retire()
        if self._cursor is not None and self._sink is not None:
            if self._sink.caller.feed is not None:
                self._sink.caller.feed.flush(True)
            self._sink.caller.announce(self._cursor.program.end_document)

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
            self._fault = None
            self._pieces.drop()
            with lock.HELD:
                if self._arena.held > max(self._options.max_held // 8, _ALWAYS_RELEASED):
                    self._leave_nodes_in_place()
                else:
                    self._release_all()

    def _leave_nodes_in_place(self) -> None:
        """Keep the arena. Copying each held node to a new one would multiply the peak memory."""
        self._arena.focus = 0
        transfer.release_passed(self._arena)
        transfer.sweep(self._arena)
        self._let_go()

    def _end_where_interrupted(self) -> None:
        """Uncompiled, Ctrl-C can leave the records half linked, so they must not be walked."""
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
    source: object, binding: Binding | None, options: Options, sink: Sink | None
) -> Session:
    session = Session.__new__(Session)
    session.set_up(source, binding, options, sink)
    return session
