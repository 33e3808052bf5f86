"""Asking the parser itself whether markup is needed, or harmless, at a place in the output."""

from functools import lru_cache

from streamx.core.base.options import read_options
from streamx.core.frontends import choice
from streamx.core.nodes import splice
from streamx.core.records import writing
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.records.follower import Follower
from streamx.core.records.origins import Origins

DOCUMENT = 1  # The first record of an arena.

# These show where a parser stands, what it would reopen, and whether it would accept a form.
_PROBE = b"<!--probe--> <!--probe-->x<form><br>"


def read_alike(one: bytes, other: bytes, context: str | None, is_last: bool) -> bool:
    """Whether two starts of a document give one tree, and leave the parser in one state."""
    ending = b"" if is_last else _PROBE
    return bool(_tree_of(one + ending, context) == _tree_of(other + ending, context))


@lru_cache(maxsize=1024)
def _tree_of(markup: bytes, context: str | None) -> str:
    return writing.html_of(parse(markup, context, False), DOCUMENT, False)


def parse(markup: bytes, context: str | None, is_traced: bool) -> Arena:
    """Return an arena with the tree of some UTF-8 under `DOCUMENT`."""
    arena = Arena(DocumentInfo(), 32)
    splice.new_document(arena)
    if is_traced:
        arena.origins = Origins(DOCUMENT)
    options = read_options({"parser": "html", "fragment": context})
    front_end = choice.new_front_end(arena, DOCUMENT, Follower(), options)
    front_end.push(markup, True, True)
    while front_end.build():
        pass
    front_end.retire()
    return arena
