"""A streaming HTML parser that fires handlers while the browser's tree is built."""

from streamx.base.errors import (
    HandlerError,
    LateRepairError,
    LimitError,
    MarkupError,
    NotKeptError,
    ParseError,
    SelectorError,
    SourceError,
    StreamxError,
)
from streamx.base.limits import Limits
from streamx.dispatch.actions import DROP, STOP, UNWRAP, on_close, on_open, watch
from streamx.dispatch.handler_set import HandlerSet
from streamx.engine import session as _session
from streamx.engine.calls import Parser, parse, rewrite, sax, scan, select
from streamx.nodes.markup import Markup
from streamx.nodes.node import (
    CData,
    Comment,
    Doctype,
    Document,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from streamx.source.http import fetch

__version__ = "0.1.0"

COMPILED = not _session.__file__.endswith((".py", ".pyc"))

__all__ = [
    "COMPILED",
    "DROP",
    "STOP",
    "UNWRAP",
    "CData",
    "Comment",
    "Doctype",
    "Document",
    "Element",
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
    "SelectorError",
    "SourceError",
    "StreamxError",
    "Text",
    "fetch",
    "on_close",
    "on_open",
    "parse",
    "rewrite",
    "sax",
    "scan",
    "select",
    "watch",
]
