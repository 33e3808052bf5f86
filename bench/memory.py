"""Peak memory and speed on huge inputs. To add a case, add it to `CASES`."""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import median

import streamx
from generated import CARDS, TABLE_SHAPES, huge_shape, huge_xml
from meter import Reading, measure, peak_megabytes
from publishing import show, table
from streamx.handlers import tables

KEPT_ONE_IN = 1000
SHRINKING = 100  # The huge input, over the one whose time per byte it is compared with.
MOST_GROWTH = 0.2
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
        self.rows += data.count(b"</tr>")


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


def read(name: str, shape: str, size: int) -> Reading:
    case = CASES[name]
    met = []
    reading = measure(lambda chunks: met.append(case.run(chunks)), *input_of(shape, size))
    expected = case.rows or reading.rows
    if met != [expected]:
        raise ValueError(f"{name} met {met[0]:,} rows of {shape}, not {expected:,}")
    return reading


def run_case(name: str, shape: str, size: int) -> list[str]:
    speed = read(name, shape, size).megabytes_per_second
    peak = peak_megabytes()
    small = median(read(name, shape, size // SHRINKING).megabytes_per_second for _ in range(5))
    growth = small / speed - 1
    change = f"{growth:+.0%}" if growth <= MOST_GROWTH else f"**{growth:+.0%}**"
    return [name, shape.replace("_", " "), f"{speed:.0f}", f"{peak:.1f}", change]


def main() -> None:
    from tqdm import tqdm  # Not in the processes whose memory is measured.

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=float, nargs="?", default=1000)
    parser.add_argument("--update", action="store_true", help="rewrite the docs' table")
    arguments = parser.parse_args()
    size = int(arguments.megabytes * 1e6)
    runs = [(name, shape) for name, case in CASES.items() for shape in case.shapes]
    # A new interpreter for each case, so that each peak is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        rows = [pool.submit(run_case, *run, size).result() for run in tqdm(runs, disable=None)]
    headings = (
        "Call",
        f"Input of {arguments.megabytes:,g} MB",
        "MB/s",
        "Peak MB",
        f"Time per byte, against {arguments.megabytes / SHRINKING:,g} MB",
    )
    show("memory", table(headings, rows), arguments.update)


if __name__ == "__main__":
    main()
