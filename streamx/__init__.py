"""A streaming HTML parser that fires handlers while the browser's tree is built."""

from typing import TYPE_CHECKING

from streamx.core.base.errors import (
    ExtractError,
    HandlerError,
    LateRepairError,
    LimitError,
    MarkupError,
    NotKeptError,
    ParseError,
    RuleError,
    RuleWarning,
    SelectorError,
    SourceError,
    StreamxError,
)
from streamx.core.base.limits import Limits
from streamx.core.base.native import COMPILED
from streamx.core.dispatch.actions import DROP, OMIT, STOP, UNWRAP, on_close, on_open, watch
from streamx.core.dispatch.calls import Parser, parse, rewrite, sax, scan, select
from streamx.core.dispatch.handler_set import HandlerSet
from streamx.core.nodes.display import BLOCK_TAGS
from streamx.core.nodes.markup import Markup
from streamx.core.nodes.node import (
    CData,
    Comment,
    Doctype,
    Document,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from streamx.core.source.http import fetch

if TYPE_CHECKING:
    from streamx.batch.many.extracting import extract_many
    from streamx.core.base.urls import resolve_base, resolve_url
    from streamx.core.nodes.links import resolve_link
    from streamx.rules import Css, Rules, act, compile_rules, extract, extract_all
else:

    def __getattr__(name: str) -> object:
        """The public names that are not yet here are loaded on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'streamx' has no attribute {name!r}")
        if name == "extract_many":
            from streamx.batch.many import extracting as home
        elif name == "resolve_link":
            from streamx.core.nodes import links as home
        elif name.startswith("resolve_"):
            from streamx.core.base import urls as home
        else:
            from streamx import rules as home
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"

__all__ = [
    "BLOCK_TAGS",
    "COMPILED",
    "DROP",
    "OMIT",
    "STOP",
    "UNWRAP",
    "CData",
    "Comment",
    "Css",
    "Doctype",
    "Document",
    "Element",
    "ExtractError",
    "HandlerError",
    "HandlerSet",
    "LateRepairError",
    "LimitError",
    "Limits",
    "Markup",
    "MarkupError",
    "Node",
    "NotKeptError",
    "ParseError",
    "Parser",
    "ProcessingInstruction",
    "RuleError",
    "RuleWarning",
    "Rules",
    "SelectorError",
    "SourceError",
    "StreamxError",
    "Text",
    "act",
    "compile_rules",
    "extract",
    "extract_all",
    "extract_many",
    "fetch",
    "on_close",
    "on_open",
    "parse",
    "resolve_base",
    "resolve_link",
    "resolve_url",
    "rewrite",
    "sax",
    "scan",
    "select",
    "watch",
]
