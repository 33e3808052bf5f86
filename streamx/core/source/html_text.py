"""HTML as valid UTF-8, for parsers that would choose a worse encoding or stop at a bad byte."""

import codecs

from streamx.core.base.options import Options
from streamx.core.records.arena import DocumentInfo
from streamx.core.source.declarations import MetaSearch
from streamx.core.source.decoder import Decoder
from streamx.core.syntax.tokenizer import Tokenizer

_STEP = 1 << 16


class HtmlReader:
    """A `TextReader`. With no tree rules to tell the decoder of a `<meta>`, it looks itself."""

    def __init__(self, info: DocumentInfo, options: Options) -> None:
        tokenizer = Tokenizer()
        self._decoder = Decoder(tokenizer)
        self._decoder.set_up(info, options)
        self._search: MetaSearch | None = MetaSearch(tokenizer, True)
        self._repair = codecs.getincrementaldecoder("utf-8")("replace")
        self.is_at_end = False

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        if is_text:
            self._decoder.take_text()
        self._decoder.push(chunk, final)
        self.is_at_end = final

    def read(self) -> bytes:
        decoder = self._decoder
        while decoder.start < decoder.end or decoder.next():
            end = min(decoder.start + _STEP, decoder.end)
            data = decoder.data[decoder.start : end]
            decoder.start = end
            if self._search is not None and decoder.declare(self._search.feed(data)):
                self._search = None
            text: str = self._repair.decode(data)
            if text:
                return text.encode()
        text = self._repair.decode(b"", self.is_at_end)
        return text.encode()
