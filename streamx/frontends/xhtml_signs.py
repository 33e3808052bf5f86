"""Finding the markup that XML has, and that HTML's rules would misread."""

from streamx.base import memory
from streamx.store import serializer
from streamx.syntax import rawtext, tags, tokens
from streamx.syntax.tokenizer import Tokenizer


def is_misread(head: bytes, end: int) -> bool:
    """Whether `head[:end]` has a CDATA section, or a tag such as `<a/>` that HTML leaves open."""
    return _has_sign(head, end, False)


def loses_content(head: bytes, end: int) -> bool:
    """Whether it has a tag such as `<script/>`, after which HTML takes markup for source code."""
    return _has_sign(head, end, True)


def _has_sign(head: bytes, end: int, only_losses: bool) -> bool:
    token = Tokenizer()
    token.set_input(memory.pointer(head), end, False)
    foreign = 0  # How many `svg` and `math` elements are open. There HTML reads as XML does.
    while True:
        kind = token.next()
        name = token.name
        if kind == tokens.NEED_MORE:
            return False
        if kind == tokens.CDATA_AHEAD:
            if not (foreign or only_losses):
                return True
            token.open_cdata(True)
        elif kind == tokens.END_TAG:
            foreign -= foreign > 0 and name in (tags.SVG, tags.MATH)
        elif kind == tokens.START_TAG and name in (tags.SVG, tags.MATH):
            foreign += not token.self_closing
        elif kind == tokens.START_TAG and not foreign:
            state = rawtext.content_state(name, False)
            if state != tokens.DATA_STATE:
                if token.self_closing:
                    return True
                token.switch_to(state, token.tag_name().encode())
            elif token.self_closing and not (only_losses or serializer.is_void_name(name)):
                return True
