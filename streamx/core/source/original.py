"""The input as it was before it became UTF-8, so that `rewrite` can copy its very bytes.

Encoding the text again would not do. It would lose invalid bytes, the choice between two codes for
one character, and the escapes of ISO-2022-JP.
"""

from bisect import bisect_right
from typing import Any

from streamx.core.base import memory
from streamx.core.records.input import Input
from streamx.core.source import encodings

_LONGEST_STEP = 1 << 12  # Of the decoder. No search has to start further back than this.
_LONGEST_CHARACTER = 4
_ERROR = "\ufffd".encode()
_MOST_GROWTH = 3  # One byte gives at most this many bytes of UTF-8.


class Place:
    """A boundary between characters."""

    offset: int  # In the UTF-8.
    position: int  # In the original.
    state: int  # The decoder's.


def _place(offset: int, position: int, state: int) -> Place:
    place = Place.__new__(Place)
    place.offset, place.position, place.state = offset, position, state
    return place


class Original:
    """A front end's decoder passes on each chunk, and what it finds out about the encoding."""

    def set_up(self, keeps_bytes: bool) -> None:
        self._keeps_bytes = keeps_bytes
        self._bytes: Input | None = None
        self._is_whole = False
        self.encoding: str | None = None  # None while the input is ASCII and has declared nothing.
        self.xml_label: str | None = None  # What an XML document calls it.
        self.is_declared = False  # A `<meta>` has chosen it.
        self.is_text = False  # The input is a `str`, so UTF-8 may not be what it declares.
        self.mark = b""  # What comes before the decoded text: normally, a byte-order mark.
        self.ascii_size = 0  # How much was passed on as it is, before a decoder was needed.
        self._decoder: Any = None
        self._places: list[Place] = []
        self._offsets: list[int] = []

    def take_text(self, has_mark: bool) -> None:
        self.is_text = True
        self.mark = "\ufeff".encode() if has_mark else b""
        self.choose("utf-8")

    def append(self, chunk: bytes, is_last: bool) -> None:
        self._is_whole = is_last
        if chunk and self._keeps_bytes and self.encoding != "utf-8":
            if self._bytes is None:
                self._bytes = Input()
            self._bytes.append(chunk, 0, len(chunk))

    def choose(self, encoding: str | None) -> None:
        self.encoding = encoding
        if encoding == "utf-8":
            self._bytes = None

    def size(self) -> int:
        return 0 if self._bytes is None else self._bytes.offset + self._bytes.size

    def between(self, start: int, end: int) -> bytes:
        """Return the bytes between two positions."""
        if self._bytes is None:
            return b""
        offset = self._bytes.offset
        return memory.to_bytes(self._bytes.data, start - offset, end - offset)

    def locate(self, offset: int, text: Input) -> Place:
        """Return the place of an offset in the UTF-8, of which `text` has the recent part.

        An offset inside a character gives the place after that character.
        """
        if offset <= self.ascii_size or self._bytes is None:
            return _place(offset, offset + len(self.mark), 0)
        if not self._places:
            self._decoder = encodings.decoder_for(self.encoding or "")
            self._remember(self.locate(self.ascii_size, text))
        place: Place = self._places[bisect_right(self._offsets, offset) - 1]
        if place.offset == offset:
            return place
        if self.encoding not in encodings.NOT_ASCII and place.offset >= text.offset:
            place = self._skip_ascii(place, offset, text, self._bytes)
        if place.offset < offset:
            place = self._decode_up_to(place, offset)
        self._remember(place)
        return place

    def _remember(self, place: Place) -> None:
        at = bisect_right(self._offsets, place.offset)
        self._offsets.insert(at, place.offset)
        self._places.insert(at, place)

    def _skip_ascii(self, place: Place, offset: int, text: Input, original: Input) -> Place:
        """Go from `<` to `<`, which is never part of a character, and then over any ASCII."""
        at = place.offset - text.offset
        end = offset - text.offset
        position = noted = place.position - original.offset
        limit = min(end + 1, text.size)
        while True:
            tag = memory.find_byte(text.data, ord("<"), at, limit)
            if tag == limit:
                break
            position = memory.find_byte(original.data, ord("<"), position, original.size)
            at = tag
            if at == end:
                break
            at += 1
            position += 1
            if position - noted > _LONGEST_STEP:
                noted = position
                self._remember(_place(at + text.offset, position + original.offset, 0))
        plain = memory.find_non_ascii(text.data, at, end) - at
        return _place(at + plain + text.offset, position + plain + original.offset, 0)

    def _decode_up_to(self, place: Place, offset: int) -> Place:
        """Decode in steps that cannot go too far, and so at the end one byte at a time."""
        decoder = self._decoder
        decoder.setstate((b"", place.state))
        reached, position, size = place.offset, place.position, self.size()
        utf8 = b""
        while reached < offset and position < size:
            step = (offset - reached) // _MOST_GROWTH - _LONGEST_CHARACTER
            end = min(position + min(max(step, 1), _LONGEST_STEP), size)
            is_last = self._is_whole and end == size
            utf8 = decoder.decode(self.between(position, end), is_last).encode()
            reached += len(utf8)
            position = end
            if step >= _LONGEST_STEP and utf8:
                unfinished, state = decoder.getstate()
                self._remember(_place(reached, position - len(unfinished), state))
        unfinished, state = decoder.getstate()
        position -= len(unfinished)
        if reached > offset and utf8.startswith(_ERROR):
            # The decoder finds that a character is unfinished only once it has read past it.
            excess = utf8[len(utf8) - (reached - offset) :].decode("utf-8", "ignore")
            reached -= len(excess.encode())
            position -= self._size_of(excess)
        return _place(reached, position, state)

    def _size_of(self, excess: str) -> int:
        """Return how many bytes of the original gave the few characters after an error."""
        if self.encoding in ("utf-16le", "utf-16be"):
            return 2 * len(excess)
        return len(excess) + len([each for each in excess if "\x80" <= each != "\ufffd"])

    def forget_before(self, offset: int, text: Input) -> None:
        """No place before this offset will be asked for again."""
        if self._bytes is None:
            return
        place = self.locate(offset, text)
        if offset > self.ascii_size:
            count = bisect_right(self._offsets, offset) - 1
            del self._offsets[:count], self._places[:count]
            place = self._places[0]
        unused = place.position - self._bytes.offset
        if unused * 2 > self._bytes.size:
            self._bytes.discard(unused)
