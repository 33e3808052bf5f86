"""Finding the encoding that a page declares."""

import re

from streamx.core.base import memory, patterns
from streamx.core.base.buffer import Buffer
from streamx.core.source import encodings
from streamx.core.syntax import attributes, names, rawtext, tags, tokens
from streamx.core.syntax.tokenizer import Tokenizer

# https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element
_CHARSET = patterns.lazy(
    r"""charset[ \n\t\r\f]*=[ \n\t\r\f]*(?:"([^"]*)"|'([^']*)'|([^ \n\t\r\f;]*))""",
    re.IGNORECASE | re.ASCII,
)
# https://html.spec.whatwg.org/multipage/parsing.html#concept-get-xml-encoding-when-sniffing
_XML_ENCODING = patterns.lazy(rb"""<\?xml[^>]*?encoding[\0- ]*=[\0- ]*(["'])([^\0- >]*?)\1[^>]*>""")


def declared_by_meta(token: Tokenizer) -> str | None:
    label = token.attribute(b"charset")
    name = None if label is None else encodings.name_for(label)
    pragma = token.attribute(b"http-equiv") if name is None else None
    if pragma is not None and names.ascii_lower(pragma) == "content-type":
        match = _CHARSET.search(token.attribute(b"content") or "")
        name = encodings.name_for(match[1] or match[2] or match[3] or "") if match else None
    return _believable(name)


def _believable(name: str | None) -> str | None:
    """A declaration that could be read as ASCII is not in UTF-16."""
    if name in ("utf-16le", "utf-16be"):
        return encodings.UTF_8
    return encodings.FALLBACK if name == "x-user-defined" else name


def prescan(start: bytes) -> str | None:
    """The standard's prescan of the first bytes, in which even a `<meta>` in a script counts."""
    # https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding
    may_declare = has_meta(start) and b"charset" in start.lower()
    name = MetaSearch(Tokenizer(), False).feed(start) if may_declare else None
    match = _XML_ENCODING.match(start) if start.startswith(b"<?xml") else None
    return name or (_believable(encodings.name_for(match[2].decode("latin-1"))) if match else None)


def has_meta(markup: bytes) -> bool:
    data = memory.pointer(markup)
    at = memory.find_either(data, ord("<"), ord("<"), 0, len(markup))
    while at < len(markup) and not attributes.starts_with(data, at, len(markup), b"<meta", True):
        at = memory.find_either(data, ord("<"), ord("<"), at + 1, len(markup))
    return at < len(markup)


class MetaSearch:
    """Reads ahead of the parser for a `<meta>` that declares an encoding."""

    def __init__(self, tokenizer: Tokenizer, skips_raw_text: bool) -> None:
        self._tokenizer = tokenizer
        self._skips_raw_text = skips_raw_text
        self._input = Buffer(0)

    def feed(self, data: bytes) -> str | None:
        token = self._tokenizer
        self._input.write_bytes(data)
        token.set_input(self._input.data, self._input.size, False)
        while True:
            kind = token.next()
            if kind == tokens.NEED_MORE:
                return None
            if kind == tokens.CDATA_AHEAD:
                token.open_cdata(False)
            elif kind == tokens.START_TAG and token.name == tags.META:
                name = declared_by_meta(token)
                if name is not None:
                    return name
            elif kind == tokens.START_TAG and self._skips_raw_text:
                state = rawtext.content_state(token.name, False)
                if state != tokens.DATA_STATE:
                    token.switch_to(state, token.tag_name().encode())
