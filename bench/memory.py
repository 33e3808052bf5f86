"""The calls that `test_memory.py` runs in its worker. To add a case, add it to `CASES`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

import streamx
from generated import CARDS, TABLE_SHAPES, huge_shape, huge_xml
from streamx.handlers import markdown, tables

KEPT_ONE_IN = 1000
CHUNK_SIZE = 1 << 16
XML = "xml"
ROW_RULES = {"each": "tr", "fields": {"cells": {"css": "td", "many": True}}}
CARD_RULES = {
    "drop": ".ad",
    "each": "li.product",
    "context": {"page": "title"},
    "fields": {"id": "::attr(data-id)", "name": "h2", "url": "a::attr(href)", "price": ".price"},
}


def scan_rows(chunks: Iterator[bytes]) -> int:
    seen = count()
    streamx.scan(chunks, {"tr": lambda row: next(seen)})
    return next(seen)


def keep_few_rows(chunks: Iterator[bytes]) -> int:
    seen = count()
    handlers = {"tr": lambda row: None if next(seen) % KEPT_ONE_IN else row}
    document = streamx.parse(chunks, handlers, ignore_blanks=True)
    rows = next(seen)
    kept = document.html.count("<tr")
    if kept != len(range(0, rows, KEPT_ONE_IN)):
        raise ValueError(f"{kept:,} of {rows:,} rows were kept")
    return rows


def select_rows(selector: str, chunks: Iterator[bytes], parser: str = "html") -> int:
    return sum(1 for _ in streamx.select(chunks, selector, parser=parser))


def table_rows(chunks: Iterator[bytes]) -> int:
    seen = count()
    streamx.scan(chunks, tables(lambda row: next(seen)))
    return next(seen)


def markdown_rows(chunks: Iterator[bytes]) -> int:
    """Count the lines of a table's body, or the items of a list."""
    lines = items = 0

    def write(piece: str) -> None:
        nonlocal lines, items
        lines += piece.count("\n|")
        items += piece.count("- ## ")

    streamx.scan(chunks, markdown(write))
    return items or lines - 1


def extract_records(rules: dict[str, object], chunks: Iterator[bytes]) -> int:
    return sum(1 for _ in streamx.extract_all(chunks, rules))


def crawler_array(chunks: Iterator[bytes]) -> int:
    """Each item is the one `True`, so that the result is only 8 bytes a card."""
    item = {"selector": [".price"], "methodInfo": {"is": [":parent"]}}
    array = {"key": "cards", "selector": ["li.product"], "dealStrategy": "array", "data": [item]}
    return len(streamx.extract(chunks, [{"fields": {"none": {"data": [array]}}}])["cards"])


class RowCounter:
    """A file object that keeps nothing."""

    rows = 0

    def write(self, data: bytes) -> None:
        self.rows += data.count(b"<tr")


def rewrite_rows(chunks: Iterator[bytes]) -> int:
    out = RowCounter()
    streamx.rewrite(chunks, {"a": streamx.UNWRAP}, out)
    return out.rows


def row_events(chunks: Iterator[bytes]) -> int:
    seen = count()
    handlers = {
        ".startElement": lambda name, attrs: None,
        ".text": lambda data: None,
        "/tr": lambda name: next(seen),
    }
    streamx.sax(chunks, handlers)
    return next(seen)


@dataclass(frozen=True)
class Case:
    run: Callable[[Iterator[bytes]], int]  # Returns the number of rows that it met.
    shapes: tuple[str, ...] = TABLE_SHAPES
    rows: int | None = None  # How many it must meet, if not all.


CASES = {
    "scan, a tr handler": Case(scan_rows),
    f"parse, 1 row in {KEPT_ONE_IN:,}": Case(keep_few_rows),
    "select tr": Case(partial(select_rows, "tr")),
    "select tr:last-child": Case(partial(select_rows, "tr:last-child"), rows=1),
    "select tr:has(.price)": Case(partial(select_rows, "tr:has(.price)"), ("table",)),
    "rewrite to a file": Case(rewrite_rows),
    "sax": Case(row_events),
    "tables": Case(table_rows),
    "markdown": Case(markdown_rows, (*TABLE_SHAPES, CARDS)),
    "extract_all, rows": Case(partial(extract_records, ROW_RULES)),
    "extract_all, cards": Case(partial(extract_records, CARD_RULES), (CARDS,)),
    "extract, crawler array": Case(crawler_array, (CARDS,)),
    "select order": Case(partial(select_rows, "order", parser="xml"), (XML,)),
}


def input_of(shape: str, size: int) -> tuple[Iterator[bytes], bytes]:
    """Return the chunks, and what each row in them starts with."""
    if shape == XML:
        return huge_xml(size), b"<order "
    return huge_shape(shape, size), b"<li" if shape == CARDS else b"<tr"


def prepare(name: str, path: Path) -> Callable[[], int]:
    def read() -> int:
        with path.open("rb") as file:
            return CASES[name].run(iter(partial(file.read, CHUNK_SIZE), b""))

    return read
