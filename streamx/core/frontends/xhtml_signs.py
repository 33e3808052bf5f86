"""Finds XML syntax that an HTML parser would misread."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.words import WordTable
from streamx.core.records import serializer
from streamx.core.syntax import attributes, names, rawtext, tags, tokens
from streamx.core.syntax.tokenizer import Tokenizer

_ANY_MISREADING, _LOST_CONTENT, _BODY = 0, 1, 2
_VOID_NAMES = WordTable({name: 1 for name, id in names.IDS.items() if serializer.is_void_name(id)})


def is_misread(head: bytes, end: int) -> bool:
    """Whether `head[:end]` has a CDATA section, or a tag such as `<a/>` that HTML leaves open."""
    return _may_have_sign(memory.pointer(head), end) and _finds(head, end, _ANY_MISREADING)


def loses_content(head: bytes, end: int) -> bool:
    """Whether it has a tag such as `<script/>`, after which HTML takes markup for source code."""
    return _finds(head, end, _LOST_CONTENT)


def loses_body(head: bytes, end: int) -> bool:
    """Whether such a tag swallows the `<body>`, so that a browser would show an empty page."""
    has_body = head.find(b"<body", 0, end) >= 0
    return has_body and not _finds(head, end, _BODY) and loses_content(head, end)


def _may_have_sign(data: Bytes, end: int) -> bool:
    """Rule out most ordinary pages, in a fraction of the time that tokenizing them takes."""
    at = memory.find_pair(data, ord("/"), ord(">"), 1, 0, end)
    while at < end:
        if not _ends_void_tag(data, at):
            return True
        at = memory.find_pair(data, ord("/"), ord(">"), 1, at + 1, end)
    at = memory.find_pair(data, ord("<"), ord("[") | 0x20, 2, 0, end)
    while at < end:
        is_cdata = attributes.starts_with(data, at, end, b"<![CDATA[", False)
        if is_cdata and not _follows_script_comment(data, at):
            return True
        at = memory.find_pair(data, ord("<"), ord("[") | 0x20, 2, at + 1, end)
    return False


def _ends_void_tag(data: Bytes, end: int) -> bool:
    """XML allows no `<` in an attribute, so the nearest one starts the tag."""
    start = memory.find_last(data, ord("<"), 0, end) + 1
    if start == 0 or memory.find_far(data, ord(">"), ord(">"), start, end) < end:
        return False
    size = attributes.find_name_end(data, start, end) - start
    return 0 < size <= 8 and _VOID_NAMES.number_of(memory.packed(data, start, start + size)) > 0


def _follows_script_comment(data: Bytes, at: int) -> bool:
    """Scripts and styles that are written for both parsers have `//<![CDATA[` or `/*<![CDATA[`."""
    while at > 0 and data[at - 1] == ord(" "):
        at -= 1
    return at >= 2 and data[at - 2] == ord("/") and data[at - 1] in b"/*"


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
            foreign += not token.is_self_closing()
        elif kind == tokens.START_TAG and not foreign:
            state = rawtext.content_state(name, False)
            if state != tokens.DATA_STATE:
                if token.is_self_closing() and sought != _BODY:
                    return True
                token.switch_to(state, token.tag_name().encode())
            elif name == tags.BODY and sought == _BODY:
                return True
            is_left_open = token.is_self_closing() and not serializer.is_void_name(name)
            if is_left_open and sought == _ANY_MISREADING:
                return True
