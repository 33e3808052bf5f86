"""One parse: joins the decoder, the tree rules and the cursor, and keeps the input short."""

from streamx.base import buffer, memory
from streamx.base.errors import HandlerError, LimitError, SourceError
from streamx.base.options import Options
from streamx.dispatch.cursor import Cursor, Stopped
from streamx.dispatch.program import Program
from streamx.nodes import node as nodes
from streamx.nodes import splice
from streamx.nodes.node import Document
from streamx.source.decoder import Decoder
from streamx.store import transfer
from streamx.store.follower import Follower
from streamx.store.store import DocumentInfo, Store
from streamx.tree.builder import TreeBuilder

_BATCH = 1 << 13  # Bytes built between runs of the cursor: few enough to stay in the CPU's cache.
_STEP = 1 << 17  # Bytes of a chunk taken at once, and of old input kept.
_RECORD_BYTES = 48


class Session:
    def __init__(self, program: Program | None, options: Options, keep_tree: bool) -> None:
        store = self._store = Store(DocumentInfo(options.base_url), 64)
        store.attach_input()
        store.parsing = True
        self._document = splice.new_document(store)
        self._keep_tree = keep_tree
        self._max_held = min(options.limits.buffer, 1 << 62)
        self._program = program
        self._cursor = None
        if program is not None:
            self._cursor = Cursor(store, self._document, program, options, keep_tree)
        self._builder = TreeBuilder(store, self._document, self._cursor or Follower(), options)
        self._decoder = Decoder(store.info, options.encoding, self._builder.tree.token)
        self._builder.tree.on_meta = self._decoder.on_meta
        self._is_fragment = options.fragment is not None
        self._has_started = self._has_content = self._is_text = self._is_running = False
        self.stopped = self._is_closed = self._has_failed = False
        self._result: Document | None = None

    def feed(self, chunk: object) -> None:
        if self._is_closed:
            raise SourceError("This Parser is closed. Make a new one for the next document.")
        self._advance(chunk, False)

    def close(self) -> Document | None:
        if not self._is_closed:
            self._advance("" if self._is_text else b"", True)
        return self._result

    def _advance(self, chunk: object, final: bool) -> None:
        if self._is_running:
            raise HandlerError(
                "This Parser is already running: a handler or another thread may not feed or "
                "close it. To end the parse from a handler, return streamx.STOP."
            )
        if self._has_failed:
            raise SourceError("This Parser ended with an error. Make a new one.")
        self._is_running = True
        try:
            self._read(chunk, final)
            if final:
                self._finish()
        except BaseException:
            self.abandon()
            raise
        finally:
            self._is_running = False

    def _read(self, chunk: object, final: bool) -> None:
        if not self._has_started:
            self._has_started = True
            if self._cursor is not None and self._program is not None:
                self._cursor.caller.announce(self._program.start_document)
                self.stopped = self._cursor.caller.stopped
        try:
            if not self.stopped:
                self._read_chunk(chunk, final)
        except Stopped:
            self.stopped = True

    def _read_chunk(self, chunk: object, final: bool) -> None:
        if not isinstance(chunk, (str, bytes, bytearray, memoryview)):
            raise TypeError(f"A chunk of input must be bytes or a str, not {type(chunk).__name__}.")
        if len(chunk) and self._has_content and isinstance(chunk, str) != self._is_text:
            raise TypeError("The chunks of one input must be all bytes or all str.")
        if isinstance(chunk, str):
            self._read_text(chunk)
        elif isinstance(chunk, bytes):
            self._decode(bytes(chunk), final)
        else:
            view = memoryview(chunk).cast("B")
            for start in range(0, len(view), _STEP):
                self._decode(view[start : start + _STEP].tobytes(), False)
        self._has_content |= len(chunk) > 0
        if final:
            self._build(True)

    def _read_text(self, text: str) -> None:
        start = 0
        if not self._has_content and text:
            self._is_text = True
            self._decoder.take_text()
            if text[0] == "\ufeff" and not self._is_fragment:
                start = 1  # The byte-order mark of a file that was read as plain UTF-8.
        step = len(text) if self._cursor is None else _STEP * 8
        while start < len(text):
            self._decode(buffer.encode(text[start : start + step]), False)
            start += step

    def _decode(self, chunk: bytes, final: bool) -> None:
        decoder = self._decoder
        decoder.push(chunk, final)
        while decoder.next():
            start = decoder.start
            while start < decoder.end:
                end = min(start + _STEP, decoder.end)
                if not self._store.input.continues_in(decoder.data, start):
                    self._discard_old_input()
                self._store.input.append(decoder.data, start, end)
                self._build(False)
                start = end

    def _discard_old_input(self) -> None:
        token = self._builder.tree.token
        if self._cursor is not None and token.position >= _STEP:
            self._store.release_input()
            self._store.input.discard(token.position)
            token.position = 0

    def _build(self, final: bool) -> None:
        tree = self._builder.tree
        has_more = True
        while has_more:
            try:
                has_more = self._builder.run(_BATCH, final)
            except LimitError:
                if not tree.is_catching_up:
                    tree.catch_up()  # What came before the fault is delivered, however it was cut.
                raise
            tree.catch_up()
            self._store.compact()
            if (
                self._store.held > self._max_held
                and self._cursor is not None
                and not self._keep_tree
            ):
                raise self._cursor.buffer_error()
            memory.check_signals()

    def _finish(self) -> None:
        if self._keep_tree:
            self._result = self._finished_document()
            self._let_go()
        else:
            self._release_all()
        self._is_closed = True
        if self._cursor is not None and self._program is not None:
            self._cursor.caller.announce(self._program.end_document)

    def _finished_document(self) -> Document:
        store = self._store
        root = self._document
        if self._cursor is not None:
            self._cursor.finish()
            # What handlers kept must not pin the input, or the records of what they dropped.
            if store.held * 2 < store.input.size + store.own.size + store.count * _RECORD_BYTES:
                store = Store(store.info, store.held // _RECORD_BYTES + 2)
                root = transfer.copy_tree(self._store, root, store, True)
        document: Document = nodes.view_of(store, root)
        return document

    def abandon(self) -> None:
        """End without a result. The nodes that handlers kept stay valid."""
        if not self._is_closed and not self._has_failed:
            self._has_failed = True
            self._release_all()

    def _release_all(self) -> None:
        self._store.focus = 0
        transfer.sweep(self._store)
        transfer.release(self._store, self._document)
        self._let_go()

    def _let_go(self) -> None:
        self._store.parsing = False
        self._builder.tree.diagnostics = None  # It refers back to the builder.
