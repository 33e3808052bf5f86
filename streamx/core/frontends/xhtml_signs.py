"""Finds XML syntax that an HTML parser would misread."""

from streamx.core.base import memory
from streamx.core.records import serializer
from streamx.core.syntax import rawtext, tags, tokens
from streamx.core.syntax.tokenizer import Tokenizer

_ANY_MISREADING, _LOST_CONTENT, _BODY = 0, 1, 2


def is_misread(head: bytes, end: int) -> bool:
    """Whether `head[:end]` has a CDATA section, or a tag such as `<a/>` that HTML leaves open."""
    return _finds(head, end, _ANY_MISREADING)


def loses_content(head: bytes, end: int) -> bool:
    """Whether it has a tag such as `<script/>`, after which HTML takes markup for source code."""
    return _finds(head, end, _LOST_CONTENT)


def loses_body(head: bytes, end: int) -> bool:
    """Whether such a tag swallows the `<body>`, so that a browser would show an empty page."""
    has_body = head.find(b"<body", 0, end) >= 0
    return has_body and not _finds(head, end, _BODY) and loses_content(head, end)


def _finds(head: bytes, end: int, sought: int) -> bool:
    token = Tokenizer()
    token.set_input(memory.pointer(head), end, False)
    foreign = 0  # How many `svg` and `math` elements are open. There HTML reads as XML does.
    while True:
        kind = token.next()
        name = token.name
        if kind == tokens.NEED_MORE:
            return False
        if kind == tokens.CDATA_AHEAD:
            if not foreign and sought == _ANY_MISREADING:
                return True
            token.open_cdata(True)
        elif kind == tokens.END_TAG:
            foreign -= foreign > 0 and name in (tags.SVG, tags.MATH)
        elif kind == tokens.START_TAG and name in (tags.SVG, tags.MATH):
            foreign += not token.self_closing
        elif kind == tokens.START_TAG and not foreign:
            state = rawtext.content_state(name, False)
            if state != tokens.DATA_STATE:
                if token.self_closing and sought != _BODY:
                    return True
                token.switch_to(state, token.tag_name().encode())
            elif name == tags.BODY and sought == _BODY:
                return True
            is_left_open = token.self_closing and not serializer.is_void_name(name)
            if is_left_open and sought == _ANY_MISREADING:
                return True
