"""The methods that convert a node: to markup, text, plain data, an lxml tree or a copy."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any, Self

from streamx.core.base import lock
from streamx.core.layout import prose
from streamx.core.layout.flow import Flow
from streamx.core.layout.markdown import Markdown
from streamx.core.layout.plain_text import PlainText
from streamx.core.nodes import access, lxml_tree, plain
from streamx.core.records import content, flags, kinds, namespaces, transfer, writing
from streamx.core.records.arena import Arena, View


class Writable(View):
    __slots__ = ()

    @property
    def html(self) -> str:
        """The node and its subtree as HTML, serialised by the standard. In an XML document, as XML.

        >>> streamx.parse("<p class=new>Tea<br>").find("p").html
        '<p class="new">Tea<br></p>'
        """
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            return writing.html_of(self._arena, self._index, True)
        finally:
            lock.release()

    @property
    def xml(self) -> str:
        """The node and its subtree as well-formed XML. HTML is serialised as XHTML.

        >>> streamx.parse("<p>Tea<br>").find("p").xml
        '<p xmlns="http://www.w3.org/1999/xhtml">Tea<br /></p>'
        """
        with self._locked():
            access.check_content(self._arena, self._index)
            return writing.xml_of(self._arena, self._index, False)

    def __str__(self) -> str:
        """Return `html`, or `repr` for a streamed element whose content is not kept."""
        with self._locked():
            is_partial = self._arena.nodes[self._index].flags & flags.PARTIAL
            return repr(self) if is_partial else self.html

    def __bytes__(self) -> bytes:
        """Return `html` as UTF-8, with any charset declaration changed to UTF-8."""
        with self._locked():
            access.check_content(self._arena, self._index)
            return writing.bytes_of(self._arena, self._index)

    def get_text(self, separator: str = "", strip: bool = False) -> str:
        """Join the texts inside with `separator`, leaving out nested scripts, styles and templates.

        With `strip`, each text is stripped of white space, and empty texts are skipped.

        >>> streamx.parse("<li> Tea <li>Cake<script>x()</script>").get_text(", ", strip=True)
        'Tea, Cake'
        """
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            only = prose.only_text(self._arena, self._index, True)
            if only:
                texts = [content.data_of(self._arena, only)]
            else:
                texts = prose.walk(self._arena, self._index, True).texts()
        finally:
            lock.release()
        if strip:
            texts = [text for text in map(str.strip, texts) if text]
        return separator.join(texts)

    def readable_text(
        self,
        *,
        collapse: bool = False,
        recursive: bool = True,
        include_hidden: bool = True,
        without: Collection[str] = (),
        as_html: bool = False,
    ) -> str:
        """Return `get_text()`, with words and numbers kept apart where a reader sees them apart.

        `<br>` and the edges of blocks and cells become a line break, and digits on either side of
        an edge of `sup`, `sub`, `s` or `del` get a space between them. With `collapse`, each run of
        white space then becomes one space, and the ends are trimmed.

        With `recursive=False`, only the node's own texts are read. `include_hidden=False` leaves
        out the elements that are `is_hidden`, and `without` those with the given names. In XML,
        only XHTML's elements separate words, unless `as_html` takes every element for HTML's.

        >>> streamx.parse("<p>12 Mill Lane<br>Leeds").readable_text(collapse=True)
        '12 Mill Lane Leeds'
        """
        if isinstance(without, str):
            raise TypeError(f"without takes a collection of names, such as [{without!r}].")
        names = frozenset(without) if without else None
        collapses = bool(collapse)
        is_deep = bool(recursive)
        skips_hidden = not include_hidden
        is_html = bool(as_html)
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            reads_all = is_deep and names is None and not skips_hidden and not is_html
            only = prose.only_text(self._arena, self._index, reads_all)
            if only:
                text = content.data_of(self._arena, only)
            else:
                walk = prose.walk(self._arena, self._index, is_deep)
                walk.skips_hidden = skips_hidden
                walk.skipped_names = names
                walk.as_html = is_html
                text = walk.joined(ord(" ") if collapses else ord("\n"))
        finally:
            lock.release()
        return prose.collapsed(text) if collapses else text

    def to_text(self, *, without: Iterable[View] = ()) -> str:
        """Return the subtree as plain text, with a line for each block, list item and table row.

        The nodes in `without` are left out, and so are hidden elements, scripts and styles.

        >>> streamx.parse("<h1>Tea</h1><ol><li>Boil<li>Pour</ol>").to_text()
        'Tea\\n\\n1. Boil\\n2. Pour\\n'
        """
        return self._laid_out(PlainText(), list(without))

    def to_markdown(
        self,
        *,
        links: bool = True,
        images: bool = True,
        base_url: str | None = None,
        without: Iterable[View] = (),
    ) -> str:
        """Return the subtree as Markdown: CommonMark, with GitHub's tables.

        `links=False` keeps only the text of links, and `images=False` leaves images out. URLs are
        resolved against the page's `<base>` and `base_url`, which is by default that of the parse.
        The nodes in `without` are left out, and so are hidden elements, scripts and styles.

        >>> page = streamx.parse("<h1>Tea</h1><p>Take <b>fresh</b> <a href=water>water</a>.")
        >>> page.to_markdown(base_url="https://example.org/")
        '# Tea\\n\\nTake **fresh** [water](https://example.org/water).\\n'
        """
        return self._laid_out(Markdown(links, images, base_url), list(without))

    def _laid_out(self, layout: Flow, without: list[Any]) -> str:
        self._acquire()
        try:
            access.check_content(self._arena, self._index)
            layout.lay_out(self._arena, self._index, records_in(self._arena, without))
            return str(layout._take(True))
        finally:
            lock.release()

    def to_dict(self) -> dict[str, Any]:
        """Return the subtree as dicts, lists and strings, ready for JSON.

        >>> streamx.parse("<p>Tea").find("p").to_dict()["children"]
        [{'type': 'text', 'data': 'Tea'}]
        """
        with self._locked():
            access.check_content(self._arena, self._index)
            return plain.dict_of(self._arena, self._index)

    def to_lxml(self) -> Any:
        """Return a copy of the subtree as an lxml element.

        A document gives its root element, and a fragment gives its context element. An HTML page's
        elements get no namespace, so that `xpath("//a")` finds them.

        >>> streamx.parse("<a href=/tea>Tea</a>").to_lxml().xpath("//a/@href")
        ['/tea']
        """
        return lxml_tree.build(*self._for_lxml())

    def _for_lxml(self) -> tuple[str, bool, str | None, str | None]:
        with self._locked():
            arena = self._arena
            node = self._index
            access.check_content(arena, node)
            if arena.nodes[node].kind not in (kinds.ELEMENT, kinds.DOCUMENT):
                what = content.describe(arena, node)
                raise TypeError(f"lxml's tree cannot start at {what}. Convert its parent.")
            context = None
            if arena.nodes[node].kind == kinds.DOCUMENT:
                context = arena.info.context or (None if _has_one_root(arena, node) else "div")
            is_xml = arena.info.is_xml or arena.nodes[node].flags & flags.XML != 0
            xml = writing.xml_of(arena, node, True)
            return xml, is_xml, context, arena.info.base_url

    def __copy__(self) -> Self:
        """Return a copy of the whole subtree, with no parent."""
        copy: Self = self._view_of(self._detached_copy(), 1)
        return copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def _view_of(self, arena: Arena, node: int) -> Any:
        """Return the node object for a record. `Node` implements this."""
        raise NotImplementedError

    def _detached_copy(self) -> Arena:
        """Return a new arena, whose record 1 is a copy of this node."""
        with self._locked():
            access.check_content(self._arena, self._index)
            arena = Arena(self._arena.info, 4)
            root = transfer.copy_tree(self._arena, self._index, arena, False)
            borrowed = namespaces.borrowed_declarations(self._arena, self._index)
            if borrowed:
                content.add_attributes(arena, root, borrowed)
            return arena


def records_in(arena: Arena, nodes: list[Any]) -> set[int] | None:
    """Return the records of those nodes that are in this arena; None if there is no node."""
    records = set()
    for node in nodes:
        if not isinstance(node, View):
            raise TypeError(f"without takes nodes, such as page.select('nav'), not {node!r:.60}.")
        view: View = node
        if view._arena is arena:
            records.add(view._index)
    return records or None


def _has_one_root(arena: Arena, document: int) -> bool:
    roots = 0
    node = arena.nodes[document].first
    while node:
        kind = arena.nodes[node].kind
        if kind == kinds.CDATA or (kind == kinds.TEXT and not content.is_blank(arena, node)):
            return False
        roots += kind == kinds.ELEMENT
        node = arena.nodes[node].next
    return roots == 1
