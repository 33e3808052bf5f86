"""html5lib's tree. It cannot parse incrementally, so handlers run after the whole input is read."""

from collections.abc import Iterator

import html5lib  # type: ignore[import-untyped]

from streamx.core.base.errors import ParseError
from streamx.core.base.options import Options
from streamx.core.frontends.html5lib_tree import EndlessLoopError, Node, Tree
from streamx.core.frontends.library import LibraryFrontEnd
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.source.html_text import HtmlReader
from streamx.core.syntax import names

_NODES_AT_ONCE = 256
_FAILURES = (AssertionError, EndlessLoopError, LookupError, RecursionError, ValueError)


class Html5libFrontEnd(LibraryFrontEnd):
    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        reader = HtmlReader(arena.info, options)
        super().__init__(arena, document, follower, options, reader)
        self.info.context = options.fragment
        self._input = bytearray()
        self._unwritten: list[Iterator[Node]] = []  # The children of each open node.

    def step(self) -> bool:
        if self._unwritten:
            self._write_some()
            return True
        data = self.reader.read()
        self._input += data
        self.writer.hold_input(len(self._input))
        if data or not self.reader.is_at_end:
            return bool(data)
        self._unwritten = [iter(self._parse().childNodes)]
        self._input.clear()
        self.writer.hold_input(0)
        return True

    def _parse(self) -> Node:
        tree = Tree(self.writer, len(self._input))
        parser = html5lib.HTMLParser(lambda namespaces: tree)
        tree.position = lambda: parser.tokenizer.stream.position()
        text, options = self._input.decode(), self.options
        root: Node
        try:
            if options.fragment is None:
                root = parser.parse(text, scripting=options.scripting)
            else:
                root = parser.parseFragment(text, options.fragment, scripting=options.scripting)
        except _FAILURES as error:
            line, column = tree.position()
            advice = "html5lib cannot parse this markup: pass parser='html'"
            raise ParseError("html5lib-failure", line, column + 1, advice) from error
        self.info.quirks = parser.compatMode == "quirks"
        for (line, column), code, details in parser.errors if options.on_error else ():
            self.report(ParseError(code, line, column + 1, details.get("name", "")))
        return root

    def _write_some(self) -> None:
        for _ in range(_NODES_AT_ONCE):
            if not self._unwritten:
                return
            node = next(self._unwritten[-1], None)
            if node is None:
                self._unwritten.pop()
                self.writer.close()
            else:
                self._write(node)

    def _write(self, node: Node) -> None:
        self.writer.line = node.line
        if node.kind == kinds.ELEMENT:
            bits = names.NAMESPACES.index(node.namespace)
            if self.options.scripting and node.name == "noscript" and not bits:
                bits = flags.SCRIPTING
            attributes: list[str] = []
            for key, value in node.attributes.items():
                # A foreign attribute's key is its prefix, local name and namespace.
                name = key if isinstance(key, str) else ":".join(filter(None, key[:2]))
                attributes += (name, value)
            self.writer.open_html(node.name, attributes, bits)
            self._unwritten.append(iter(node.childNodes))
        elif node.kind == kinds.TEXT:
            self.writer.add_text("".join(node.parts))
        elif node.kind == kinds.COMMENT:
            self.writer.add_leaf(kinds.COMMENT, node.parts[0])
        else:
            self.writer.add_doctype(*node.parts)
