"""Parses `Markup` that is inserted into an XML document."""

import re

from streamx.core.base import buffer, patterns
from streamx.core.base.errors import ParseError
from streamx.core.base.options import read_options
from streamx.core.frontends.choice import new_front_end
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.records import namespaces, transfer
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower

_HAS_PROLOG = patterns.lazy(r"\A<\?xml\s|<!DOCTYPE")
_IN_PROLOG = patterns.lazy(r"<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^[>]*\[.*?\]\s*>", re.DOTALL)
_ROOT = patterns.lazy(r"<[^!]")
_OPTIONS = read_options({"parser": "xml", "strict": True})


def parse(arena: Arena, document: int, markup: str, bound: dict[str, str], is_whole: bool) -> int:
    """Parse `markup`, and return the parent of its nodes. `is_whole` allows a prolog."""
    if is_whole and _HAS_PROLOG.search(markup):
        has_root = _ROOT.search(_IN_PROLOG.sub("", markup))
        _build(arena, document, markup if has_root else markup + "<root/>")
        if not has_root:
            transfer.release(arena, arena.child_before(document, 0))
        return document
    from xml.sax.saxutils import quoteattr

    declarations = [f" {namespaces.declaration_for(key)}={quoteattr(bound[key])}" for key in bound]
    start = f"<markup{''.join(declarations)}>"
    try:
        _build(arena, document, f"{start}{markup}</markup>")
    except ParseError as error:
        column = error.column - len(start) if error.line == 1 else error.column
        raise ParseError(error.code, error.line, column, error.detail) from None
    return arena.nodes[document].first


def _build(arena: Arena, document: int, xml: str) -> None:
    front_end: FrontEnd = new_front_end(arena, document, Follower(), _OPTIONS)
    try:
        front_end.push(buffer.encode(xml), True, True)
        while front_end.build():
            pass
    finally:
        front_end.let_go()
