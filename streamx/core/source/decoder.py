"""Choosing the encoding, once, and turning chunks into UTF-8.

The order is the standard's: byte-order mark, transport, the page's declaration, the detector.
While the input is ASCII the choice stays open and nothing is held back.

https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
"""

from typing import Any

from streamx.core.base import memory
from streamx.core.base.options import Options
from streamx.core.records.arena import DocumentInfo
from streamx.core.source import declarations, encodings
from streamx.core.source.declarations import MetaSearch
from streamx.core.source.original import Original
from streamx.core.source.transcoding import Transcoder
from streamx.core.syntax.tokenizer import Tokenizer

LOOKAHEAD = 1 << 16
_PRESCAN = 1024
_CONTEXT = 8  # Bytes before the first non-ASCII one that the detector gets too.
_STEP = 1 << 19  # How much is transcoded at once: most pages, which are then read in place.
_UNMARKED = ((b"<\0?\0x\0", "utf-16le"), (b"\0<\0?\0x", "utf-16be"))


def labelled_encoding(options: Options) -> str | None:
    """Return the standard's name for the `encoding` option."""
    if options.encoding is not None and options.encoding_name is None:
        options.encoding_name = encodings.name_for_option(options.encoding)
    return options.encoding_name


class Decoder:
    """`push` a chunk, then read `data[start:end]` each time that `next` returns True."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._held: list[bytes] = []

    def set_up(self, info: DocumentInfo, options: Options) -> None:
        self._info = info
        self._transport = labelled_encoding(options)
        self.original: Original | None = None
        self._declared: str | None = None
        self._has_started = self._is_chosen = self._final = self._is_past_ascii = False
        self._transcoder: Transcoder | None = None
        self._search: MetaSearch | None = None
        if self._held:
            self._held = []
        self._held_size = 0
        self._first_bytes = self._last_bytes = b""
        self._chunk = b""
        self.data: Any = b""  # `bytes`, or the `str` from `push_ascii`.
        self._position = self.start = self.end = 0

    def take_text(self) -> None:
        """The input is a `str`, so it has no encoding left to choose."""
        self._has_started = self._is_chosen = True

    def on_meta(self) -> bool:
        """Called by the tree builder for each `<meta>`. Return whether the search is over."""
        return self._is_chosen or self.declare(declarations.declared_by_meta(self._tokenizer))

    def declare(self, name: str | None) -> bool:
        """Take the encoding that the page declares, if any. Return whether the search is over."""
        if not self._is_chosen:
            self._declared = name
            if self.original is not None and name is not None:
                self.original.is_declared = True
                self.original.choose(name)
            if self._declared == encodings.UTF_8:
                self._choose(self._declared)
        return self._is_chosen or self._declared is not None

    def push(self, chunk: bytes, final: bool) -> None:
        self._chunk = chunk if self._has_started else self._chunk + chunk
        self._position = 0
        self._final = final
        if self.original is not None:
            self.original.append(chunk, final)

    def push_ascii(self, text: str, final: bool) -> None:
        self.take_text()
        self._final = final
        self._emit(text, 0, len(text))

    def next(self) -> bool:
        if not self._has_started and not self._read_mark():
            return False
        if not self._is_chosen:
            if not self._is_past_ascii and self._pass_ascii():
                return True
            if not self._try_to_choose():
                return False
        return self._pass_decoded()

    def has_given_all(self) -> bool:
        """Whether it is known that the input has ended, and that all of it has been read."""
        is_idle = self._is_chosen and self._transcoder is None and self.start == self.end
        return self._final and is_idle and self._position == len(self._chunk)

    def _read_mark(self) -> bool:
        if not (self._starts_unmarked() or self._take_mark()):
            return False
        if self._transport is not None:
            self._choose(self._transport)
        self._has_started = True
        return True

    def _take_mark(self) -> bool:
        """Return False if more input could complete one."""
        for mark, name in encodings.MARKS if self._transport else encodings.MARKS + _UNMARKED:
            if self._chunk.startswith(mark):
                mark = b"" if b"<" in mark else mark
                self._chunk = self._chunk[len(mark) :]
                if self.original is not None:
                    self.original.mark = mark
                self._transport = name
                break
            if not self._final and mark.startswith(self._chunk):
                return False
        return True

    def _starts_unmarked(self) -> bool:
        start = memory.pointer(self._chunk)
        return len(self._chunk) > 1 and 0 < start[0] < 0x80 and start[1] != 0

    def _choose(self, name: str) -> None:
        self._info.encoding = name
        self._is_chosen = True
        if self.original is not None:
            self.original.choose(name)
        if name != "utf-8":
            is_all_read = self._final and not self._held and self._position == len(self._chunk)
            self._transcoder = None if is_all_read else Transcoder(name)

    def _emit(self, data: bytes | str, start: int, end: int) -> bool:
        self.data = data
        self.start = start
        self.end = end
        return True

    def _pass_ascii(self) -> bool:
        chunk = self._chunk
        start = self._position
        # In steps, because a declaration early in the page makes the rest of the search needless.
        stop = min(start + max(start, _PRESCAN * 4), len(chunk))
        end = self._position = memory.find_non_ascii(memory.pointer(chunk), start, stop)
        if start == end:
            return False
        if self.original is not None:
            self.original.ascii_size += end - start
        self._first_bytes += chunk[start : min(end, start + _PRESCAN - len(self._first_bytes))]
        self._last_bytes = (self._last_bytes + chunk[max(start, end - _CONTEXT) : end])[-_CONTEXT:]
        return self._emit(chunk, start, end)

    def _try_to_choose(self) -> bool:
        at_end = self._position == len(self._chunk)
        if at_end and not self._final:
            return False
        name = self._declared
        if name is None and at_end and not self._is_past_ascii:
            name = declarations.prescan(self._first_bytes)
            if name is None:  # All is ASCII, so the fallback says nothing about the original.
                self.original = None
                name = encodings.FALLBACK
        name = name or self._look_ahead()
        if name is None:
            self._held.append(self._chunk[self._position :])
            self._held_size += len(self._chunk) - self._position
            self._position = len(self._chunk)
            return False
        if self._held:
            self._chunk = b"".join(self._held) + self._chunk
        self._held = []
        self._search = None
        self._choose(name)
        return True

    def _look_ahead(self) -> str | None:
        self._is_past_ascii = True
        ahead = self._chunk[self._position : self._position + LOOKAHEAD - self._held_size]
        name = self._declared_in(ahead)
        is_full = self._held_size + len(ahead) == LOOKAHEAD
        if name is not None or not (is_full or self._final):
            return name
        ahead = b"".join(self._held) + ahead
        name = declarations.prescan(self._first_bytes + ahead[: _PRESCAN - len(self._first_bytes)])
        return name or encodings.detect(self._last_bytes + ahead, not is_full)

    def _declared_in(self, ahead: bytes) -> str | None:
        if self._search is None:
            parser = self._tokenizer
            unread = memory.to_bytes(parser.data, parser.position, parser.limit)
            ahead = b"".join([unread, *self._held, ahead])
            if len(ahead) < _PRESCAN and not declarations.has_meta(ahead):
                return None  # Starting a search would take longer than parsing this much.
            self._search = MetaSearch(parser.fork(), True)
        return self._search.feed(ahead)

    def _pass_decoded(self) -> bool:
        start = self._position
        size = len(self._chunk)
        if self._transcoder is None:
            self._position = size
            return start < size and self._emit(self._chunk, start, size)
        if start == size and not self._final:
            return False
        end = self._position = min(start + _STEP, size)
        is_last = self._final and self._position == size
        data = self._transcoder.to_utf8(self._chunk, start, end, is_last)
        if is_last:
            self._transcoder = None
        return self._emit(data, 0, len(data))
