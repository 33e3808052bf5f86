"""A streaming HTML parser that fires handlers while the browser's tree is built.

Start with `parse` for a tree, `select` for the matches of a selector, `rewrite` to change a page,
or `extract` for records. The submodules are `handlers`, `content`, `learn`, `client` and `search`.

>>> [item.text for item in streamx.select("<li>Tea<li>Cake", "li")]
['Tea', 'Cake']
"""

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
from streamx.core.dispatch.actions import (
    COLLAPSE,
    DROP,
    OMIT,
    STOP,
    UNWRAP,
    edit_attrs,
    on_close,
    on_open,
    resolve_attrs,
    watch,
)
from streamx.core.dispatch.calls import Parser, parse, rewrite, sax, scan, select, values
from streamx.core.dispatch.handler_set import HandlerSet
from streamx.core.dispatch.laying_out import lay_out
from streamx.core.layout.display import BLOCK_TAGS, tags_shown_as
from streamx.core.layout.prose import collapse_space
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
    from streamx import client as client
    from streamx import content as content
    from streamx import handlers as handlers  # type: ignore[attr-defined, unused-ignore]
    from streamx import learn as learn
    from streamx import search as search
    from streamx.batch.arrow import extract_arrow
    from streamx.batch.many.extracting import extract_many
    from streamx.core.base.urls import resolve_base, resolve_url
    from streamx.core.dispatch.link import Link
    from streamx.core.dispatch.link_reader import LinkReader
    from streamx.core.dispatch.record_calls import records
    from streamx.core.nodes.links import resolve_link
    from streamx.rules import Css, Rules, XPath, act, compile_rules, extract, extract_all
    from streamx.tables.frames import read_html
    from streamx.tables.row import Row
    from streamx.tables.table_reader import TableReader
else:
    _SUBMODULES = ("client", "content", "handlers", "learn", "search")

    def __getattr__(name: str) -> object:
        """Import the submodules and the remaining public names on first use."""
        if name in _SUBMODULES:
            __import__(f"streamx.{name}")
            return globals()[name]
        if name not in __all__:
            raise AttributeError(f"module 'streamx' has no attribute {name!r}")
        if name == "extract_many":
            from streamx.batch.many import extracting as home
        elif name == "read_html":
            from streamx.tables import frames as home
        elif name in ("Row", "TableReader"):
            from streamx.tables import table_reader as home
        elif name == "extract_arrow":
            from streamx.batch import arrow as home
        elif name == "records":
            from streamx.core.dispatch import record_calls as home
        elif name in ("Link", "LinkReader"):
            from streamx.core.dispatch import link_reader as home
        elif name == "resolve_link":
            from streamx.core.nodes import links as home
        elif name.startswith("resolve_"):
            from streamx.core.base import urls as home
        else:
            from streamx import rules as home
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, *_SUBMODULES})


__version__ = "0.1.0"

__all__ = [
    "BLOCK_TAGS",
    "COLLAPSE",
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
    "Link",
    "LinkReader",
    "Markup",
    "MarkupError",
    "Node",
    "NotKeptError",
    "ParseError",
    "Parser",
    "ProcessingInstruction",
    "Row",
    "RuleError",
    "RuleWarning",
    "Rules",
    "SelectorError",
    "SourceError",
    "StreamxError",
    "TableReader",
    "Text",
    "XPath",
    "act",
    "collapse_space",
    "compile_rules",
    "edit_attrs",
    "extract",
    "extract_all",
    "extract_arrow",
    "extract_many",
    "fetch",
    "lay_out",
    "on_close",
    "on_open",
    "parse",
    "read_html",
    "records",
    "resolve_attrs",
    "resolve_base",
    "resolve_link",
    "resolve_url",
    "rewrite",
    "sax",
    "scan",
    "select",
    "tags_shown_as",
    "values",
    "watch",
]
