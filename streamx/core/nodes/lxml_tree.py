"""Builds an lxml tree from a node's XML, using expat because libxml2 refuses deep documents."""

import re
from importlib import import_module
from typing import Any

from streamx.core.base import patterns
from streamx.core.records import infoset

_SEPARATOR = "\x01"  # No namespace can hold it.
_DOCTYPE = patterns.lazy(
    r"""\A((?:<!--.*?-->|<\?.*?\?>|[^<])*+)<!DOCTYPE(?:[^>"']|"[^"]*"|'[^']*')*>""", re.DOTALL
)


def build(xml: str, is_xml: bool, context: str | None, base_url: str | None) -> Any:
    """Return the root element, or with `context` an element of that name around the content."""
    from xml.parsers import expat

    if context is not None:
        name = infoset.local_name(context.split()[-1])
        content = _DOCTYPE.sub(r"\1", xml)
        xml = f"<{name}>{content}</{name}>"
    builder = _Builder(is_xml)
    parser = expat.ParserCreate(namespace_separator=_SEPARATOR)
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.StartNamespaceDeclHandler = builder.declare
    parser.CharacterDataHandler = builder.texts.append
    parser.CommentHandler = builder.comment
    parser.ProcessingInstructionHandler = builder.instruction
    parser.Parse(xml, True)
    if base_url:
        builder.root.getroottree().docinfo.URL = base_url
    return builder.root


class _Builder:
    def __init__(self, is_xml: bool) -> None:
        self._etree = import_module("lxml.etree")
        self._new_root = (self._etree if is_xml else import_module("lxml.html")).Element
        self._is_xml = is_xml
        self.root: Any = None
        self.texts: list[str] = []
        self._open: list[Any] = []
        self._last: Any = None  # The last child of the innermost open element.
        self._before_root: list[Any] = []
        self._declared: dict[str | None, str] = {}

    def declare(self, prefix: str | None, namespace: str | None) -> None:
        if self._is_xml:
            self._declared[prefix] = namespace or ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._place_text()
        tag = _lxml_name(name) if self._is_xml else name.rpartition(_SEPARATOR)[2]
        values = {_lxml_name(key): value for key, value in attributes.items()}
        if self._open:
            element = self._etree.SubElement(self._open[-1], tag, values, self._declared)
        else:
            element = self.root = self._new_root(tag, values, self._declared)
            for leaf in self._before_root:
                element.addprevious(leaf)
        self._declared = {}
        self._open.append(element)
        self._last = None

    def end(self, name: str) -> None:
        self._place_text()
        self._last = self._open.pop()

    def comment(self, data: str) -> None:
        self._add_leaf(self._etree.Comment(data))

    def instruction(self, target: str, data: str) -> None:
        self._add_leaf(self._etree.ProcessingInstruction(target, data))

    def _add_leaf(self, leaf: Any) -> None:
        self._place_text()
        if self._open:
            self._open[-1].append(leaf)
        elif self.root is None:
            self._before_root.append(leaf)
        else:
            self._last.addnext(leaf)
        self._last = leaf

    def _place_text(self) -> None:
        if self.texts:
            if self._last is None:
                self._open[-1].text = "".join(self.texts)
            else:
                self._last.tail = "".join(self.texts)
            self.texts.clear()


def _lxml_name(name: str) -> str:
    return "{" + name.replace(_SEPARATOR, "}") if _SEPARATOR in name else name
