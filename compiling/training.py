"""A short run of every kind of job, from which the C compiler learns which paths are the hot ones.

The pages are made up, with about the mix of markup that real ones have. What never runs here is
compiled for size, and still works.
"""

import random
from dataclasses import dataclass
from io import BytesIO
from types import SimpleNamespace
from typing import Annotated, Any

import streamx
from streamx import DROP, UNWRAP, Css, on_open, watch
from streamx.batch.inputs.page import Page
from streamx.batch.many.emitting import emitted
from streamx.batch.paths import count_paths
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch import record_calls
from streamx.rules.column_batches import column_batches
from streamx.tables.numbers import as_numbers
from streamx.tables.row_sink import RowSink
from streamx.tables.table_options import TableOptions
from streamx.tables.whole_tables import WholeTables

_WORDS = "the of and news more home about contact search results page today world 2031 café 新闻"
_REFERENCES = ("&amp;", "&nbsp;", "&#8217;", "&raquo;", "&quot;")
_BLOCKS = ("div",) * 12 + (
    "section",
    "nav",
    "header",
    "footer",
    "article",
    "form",
    "noscript",
    "my-card",
)
_INLINES = (
    ("a",) * 8 + ("span",) * 5 + ("b", "i", "strong", "em", "label", "time", "button", "font")
)
_NAMES = ("class",) * 6 + (
    "id",
    "id",
    "style",
    "title",
    "data-id",
    "aria-hidden",
    "onClick",
    "role",
)


class _Author:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._pick = self._random.choice
        self._newline = "\r\n" if seed % 4 == 3 else "\n"
        self._words = _WORDS.split()[: None if seed % 2 else -2]

    def _some(self, most: int) -> range:
        return range(self._random.randint(1, most))

    def _is_rare(self, share: float) -> bool:
        return self._random.random() < share

    def _text(self, most: int) -> str:
        words = [self._pick(self._words) for _ in self._some(most)]
        return " ".join(words) + (self._pick(_REFERENCES) if self._is_rare(0.1) else "")

    def _space(self) -> str:
        return self._newline + " " * self._random.randrange(20) if self._is_rare(0.6) else ""

    def _tag(self, name: str, *required: str) -> str:
        parts = [name]
        for key in [*required, *self._random.sample(_NAMES, self._pick((0, 0, 1, 1, 1, 2)))]:
            value = "-".join(self._pick(self._words[:12]) for _ in self._some(3))
            value += "/a/long/path/to/some/page.html" * (key in ("href", "src"))
            value += "?a=1&amp;b=2" * self._is_rare(0.04)
            quote = self._pick("'" + '"' * 25) * (not self._is_rare(0.02))
            parts.append(f"{key}={quote}{value}{quote}")
        return f"<{' '.join(parts)}>"

    def _inline(self, depth: int) -> str:
        if self._is_rare(0.15):
            return self._pick(
                ("<br>", "<br />", self._tag("img", "src", "alt"), self._tag("input"))
            )
        name = self._pick(_INLINES[8 * (depth > 0) :])
        inside = self._inline(depth + 1) if depth < 2 and self._is_rare(0.25) else self._text(4)
        return f"{self._tag(name, *['href'] * (name == 'a'))}{inside}</{name}>"

    def _each(self, name: str, most: int) -> str:
        end = "" if self._is_rare(0.1) else f"</{name}>"
        return "".join(
            f"{self._space()}{self._tag(name)}{self._inline(0)}{end}" for _ in self._some(most)
        )

    def _leaf_block(self) -> str:
        kind = self._random.randrange(100)
        if kind < 25:
            return f"<ul>{self._each('li', 8)}</ul>"
        if kind < 45:
            return f"<p>{self._text(40)}{self._inline(0)}{self._text(12)}</p>"
        if kind < 55:
            return f"<h2>{self._inline(0)}</h2>"
        if kind < 63:
            return f"<script>{'if (a < b && c) { write(1, 2, 3); }' * len(self._some(30))}</script>"
        if kind < 70:
            return f"<!-- {self._text(5)} -->"
        if kind < 73:
            return self.table(len(self._some(5)))
        if kind < 75:
            return '<svg viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></svg>'
        if kind < 76:
            return f"<select>{'<option value=1>one</option>' * 8}</select><b><p>late</b></p></span>"
        return self._inline(0)

    def _block(self, depth: int) -> str:
        if depth > 8 or self._is_rare(0.12 * depth):
            return self._space() + self._leaf_block()
        name = self._pick(_BLOCKS)
        inside = "".join(self._block(depth + 1) for _ in self._some(3))
        return f"{self._space()}{self._tag(name)}{inside}{self._space()}</{name}>"

    def table(self, rows: int) -> str:
        lines = (f"{self._space()}<tr>{self._each('td', 6)}</tr>" for _ in range(rows))
        return f"<table>{''.join(lines)}</table>"

    def figures(self, rows: int) -> str:
        """Return a table of data, with a header, numbers, links and spans."""
        lines = (
            f"<tr><td{' rowspan=2' * (n % 9 == 0)}>{self._text(2)}</td><td>{n * 37}</td>"
            f"<td>{n * 91.3:,.2f}</td><td><a href=/{n}>{self._text(1)}</a></td>"
            f"<td>{self._text(1)}{'<sup>1</sup><br>2' * (n % 4 == 0)}</td></tr>\n"
            + "<tr><td>1<td>2.5<td>a<td>b"
            * (n % 9 == 0)
            for n in range(rows)
        )
        return f"<table><tr>{'<th>name</th>' * 5}</tr>{''.join(lines)}</table>"

    def page(self, blocks: int) -> str:
        head = "".join(self._tag("meta", "name", "content") + self._space() for _ in range(12))
        body = "".join(self._block(0) for _ in range(blocks))
        return (
            f'<!DOCTYPE html><html><head><meta charset="utf-8"><title>{self._text(6)}</title>{head}'
            f"<style>a > b {{ top: 0 }}</style></head><body>{body}</body>\n</html>\n"
        )

    def feed(self, items: int) -> str:
        item = (
            "<item><id>{}</id><name>{}</name><note{}>{}</note><sum>9.5</sum>"
            "<description>{}</description></item>\n"
        )
        rows = (
            item.format(
                n * 31, self._pick(self._words), ' kind="a"' * (n % 4 == 0), "x &amp; y" * (n % 2),
                " ".join(self._words[: 1 + n % 9]),
            )
            for n in range(items)
        )  # fmt: skip
        return f"<feed>{''.join(rows)}</feed>"

    def dump(self, items: int) -> str:
        """Records of attributes, of which a few have a long text too."""
        item = ' <item id="{}" unit="{}" date="2020-01-02 03:04:05" sum="7.5"{}\n'
        words = " ".join(self._words[:12] * 12)
        note = f"><note>{words} &lt;b&gt; {words} &amp; {words} caf\xe9\n</note></item>"
        rows = (
            item.format(n, self._pick(self._words), note if n % 10 == 0 else "/>")
            for n in range(items)
        )
        return f"<dump>{''.join(rows)}</dump>"


@dataclass
class _Item:
    __css__ = "li"
    label: Annotated[str | None, Css("a")]
    url: Annotated[str | None, Css("a::attr(href)")]


_FIELDS = {
    "id": "::attr(class)",
    "label": "a",
    "url": "a::attr(href)",
    "note": ".news",
    "cells": {"css": "td", "many": True},
}
_RULES = [streamx.compile_rules(each) for each in ({"each": "li, tr", "fields": _FIELDS}, _Item)]
_PAGE_RULES = streamx.compile_rules(
    {
        "fields": {
            "a": "title",
            "b": "meta[name=home]::attr(content)",
            "c": {"css": "h2", "many": True},
        }
    }
)
_LIST_RULES = streamx.compile_rules(
    {
        "fields": {
            css: {"css": css, "many": True}
            for css in ("ul > li > a", "p strong", "h2", "a::attr(href)", "img::attr(src)")
        }
    }
)
_ROW_RULES = streamx.compile_rules({"each": "tr", "fields": {"cells": _FIELDS["cells"]}})


def _item_rules(place: str, *names: str) -> streamx.Rules[dict[str, Any]]:
    """`place` makes a field's selector from its name."""
    fields: dict[str, Any] = {name: place.format(name) for name in names}
    for name, format in ("id", "int"), ("sum", "num"):
        fields[name] = {"css": place.format(name), "format": format}
    return streamx.compile_rules({"each": "item", "fields": fields | {"note": "note"}})


_URL = "https://example.com/a/b"
_SELECTORS = (
    "div p",
    "li:first-child > a[href]",
    "h2 + *",
    "[class*=ews]",
    "#more, .home",
    "p:has(b)",
)
_XPATHS = (
    "//div//a/@href",
    "//*[contains(@class, 'ews') or @id = 'more']",
    "//li[last()]/preceding-sibling::*[1] | //b/ancestor::div[1]",
    "//p[a]//text()",
    "count(//a[normalize-space() = 'home'])",
)


def _ignore(*values: object) -> None:
    pass


def _run_jobs(page: bytes) -> None:
    document = streamx.parse(page)
    for selector in _SELECTORS:
        _ignore([element.name for element in document.select(selector)])
    _ignore([document.xpath(path) for path in _XPATHS])
    _ignore(document.text, document.find_all("p"), document.find_all("div", class_="news"))
    _ignore([node.children for node in document.descendants])
    streamx.scan(page, {"a": on_open(lambda link: link.get("href"))}, encoding="utf-8")
    streamx.scan(page, {"ul > li, div.home, span[id]": on_open(lambda element: element.name)})
    streamx.scan(page, {"div.news a, p": lambda node: node.text, "img": watch([].append)})
    streamx.scan(page, {".startElement": on_open(lambda e: e.name), ".text": lambda t: t.data})
    streamx.sax(page, dict.fromkeys((".startElement", ".endElement", ".text", ".cdata"), _ignore))
    _ignore([link["href"] for link in streamx.select(page, "a[href]")])
    for selector in ("a::attr(href)", "p, li", "td::text"):
        _ignore(*streamx.values(page, selector), streamx.parse(page).values(selector))
    _ignore([row.child_texts() for row in streamx.select(page, "tr")])
    _ignore([item.readable_text(collapse=True) for item in streamx.select(page, "p, li")])
    _ignore(streamx.parse(page, {"script, nav": DROP, "font": UNWRAP}).html)
    streamx.rewrite(page, {"script, nav": DROP})
    streamx.rewrite(page, {"style, .home": DROP, "b": UNWRAP}, BytesIO())
    streamx.rewrite(page, {"a": streamx.edit_attrs(set={"rel": "next"})})
    streamx.rewrite(page, {"a": on_open(lambda link: link.__setitem__("rel", "next"))})
    streamx.rewrite(page, {"*": streamx.edit_attrs(["href", "src"]), ".text": streamx.COLLAPSE})
    streamx.scan(page, {"a[href]:not(template *)": watch(streamx.LinkReader(id, _URL).read)})
    streamx.rewrite(page, {"a, img": streamx.resolve_attrs(["href", "src"])}, base_url=_URL)
    streamx.rewrite(page, {"script, nav": DROP}, normalize=True)
    streamx.rewrite(page, {"b": lambda node: node})
    _ignore(document.to_text(), document.to_markdown())
    streamx.scan(page, streamx.lay_out(_ignore))
    markdown = streamx.lay_out(_ignore, "markdown", base_url=_URL)
    streamx.scan(page, markdown)
    streamx.scan(page, [{"nav, .home": DROP}, markdown])
    _ignore(streamx.extract(page, _PAGE_RULES), streamx.extract(page, _LIST_RULES))
    _ignore(streamx.content.read(page).html)
    for rules in _RULES:
        _ignore(*streamx.extract_all(page, rules))


def _run_record_jobs(xml: bytes, rules: streamx.Rules[Any]) -> None:
    options: Keywords = {"parser": "xml"}
    _ignore(*streamx.records(xml, "item", **options))
    _ignore(*record_calls.as_json_lines(xml, "item", (), options, None))
    _ignore(*record_calls.as_places(xml, "item", (), options))
    _ignore(*streamx.extract_all(xml, rules, **options))
    _ignore(*column_batches(xml, rules, read_options(options), None))
    _ignore(*count_paths(Page("items"), xml, options))


def _run_table_jobs(page: str) -> None:
    for links in (False, True):
        for table in WholeTables(page, TableOptions(numbers=True, links=links), {}).tables:
            table.columns.decide(".")
            _ignore([table.columns.values(cells, as_numbers) for cells in table.batches])
    streamx.scan(page, {"tr": watch(streamx.TableReader().read_row)})
    sink = RowSink()
    sink.tables = tables = SimpleNamespace(group=None, reader=streamx.TableReader())

    def read_row(row: streamx.Element) -> None:
        tables.group = row.parent
        sink.emit_row(tables.reader.read_row(row))

    _ignore(*emitted(sink, {"tr": watch(read_row)}, page, {}))


def main() -> None:
    for seed in range(12):
        _run_jobs(_Author(seed).page(12).encode())
    author = _Author(0)
    _run_jobs(author.table(600).encode())
    _run_table_jobs(author.figures(2000))
    _ignore(*streamx.extract_all(f"<table>{'<tr><td>1<td>Tea<td>2.50' * 9000}", _ROW_RULES))
    for _ in range(150):
        _run_jobs(author._block(6).encode())
    for _ in range(3000):
        snippet = f"<p>{author._inline(0)}".encode()
        _ignore(streamx.extract(snippet, _PAGE_RULES), *streamx.values(snippet, "a::attr(href)"))
        streamx.parse(snippet, encoding="utf-8")
    page = author.page(40).encode()
    chunks = [page[at : at + 4096] for at in range(0, len(page), 4096)]
    streamx.scan(iter(chunks), {"a": _ignore}, window=1 << 14)
    for text in (page.decode() + end for end in ("é", "新", "\N{TEAPOT}")):
        streamx.parse(text)
    for encoding in ("gbk", "windows-1252"):
        text = _Author(1).page(20).replace(" the ", "新闻中心与搜索")
        streamx.parse(text.encode(encoding, "ignore"), encoding=encoding)
    feed = author.feed(9000).encode()
    _ignore([item.child_texts() for item in streamx.select(feed, "item", parser="xml")])
    _run_record_jobs(feed, _item_rules("{}", "name", "description"))
    _run_record_jobs(author.dump(9000).encode(), _item_rules("::attr({})", "unit", "date"))


if __name__ == "__main__":
    main()
