"""Read the three cells of each row of a huge table."""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import SimpleNamespace

import frostwork
import lolhtml
import pandas
import scah

import streamx
from forms import Page
from generated import huge_shape, ordinary_tables
from jobs.model import Call, Document, Job
from jobs.programs import output_of, same_words
from jobs.streams import KEPT, last_of, lxml_elements
from jobs.trees import selectolax_tree, turbohtml_tree
from process import STREAMX
from streamx.handlers import tables

Rows = Iterable[list[str]]

COLUMNS = 3
_RULES = streamx.compile_rules({"each": "tr", "fields": {"cells": {"css": "td", "many": True}}})
_SCAH_CELLS = scah.Query.all("td", scah.Save.only_raw_text()).build()
_LOL_HTML_CHUNK = 1 << 16


def streamx_select(page: Page) -> Rows:
    return ([cell.text for cell in row.children] for row in streamx.select(page.source, "tr"))


def streamx_extract_all(page: Page) -> Rows:
    return (row["cells"] for row in streamx.extract_all(page.source, _RULES))


def streamx_tables(page: Page, kept: int | None = KEPT) -> deque[list[str]]:
    rows = deque(maxlen=kept)
    streamx.scan(page.source, tables(lambda row: rows.append(row.cells)))
    return rows


def in_rows(cells: list[str]) -> Rows:
    """One flat column is these peers' fastest call, though it works only on a regular table."""
    return (cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS))


def turbohtml_rows(page: Page) -> Rows:
    return turbohtml_tree(page).select_one("table").rows()


def selectolax_rows(page: Page) -> Rows:
    return in_rows([cell.text() for cell in selectolax_tree(page).tags("td")])


def frostwork_rows(page: Page) -> Rows:
    return in_rows(frostwork.extract(page.data(), ["td ::text"], "utf-8")[0])


def scah_rows(page: Page) -> Rows:
    store = scah.parse(page.text(), [_SCAH_CELLS])
    return in_rows([cell.raw_text for cell in store.get("td")])


def lol_html_rows(page: Page) -> Iterator[list[str]]:
    cells, pieces = [], []

    def on_text(chunk: lolhtml.TextChunk) -> None:
        pieces.append(chunk.text)
        if chunk.last_in_text_node:
            cells.append("".join(pieces))
            pieces.clear()

    rewriter = lolhtml.HTMLRewriter(len)
    rewriter.on("td", SimpleNamespace(text=on_text))
    with page.source.open("rb") as file:
        while data := file.read(_LOL_HTML_CHUNK):
            rewriter.write(data)
            whole = len(cells) - len(cells) % COLUMNS
            yield from in_rows(cells[:whole])
            del cells[:whole]
    rewriter.end()


def lxml_rows(page: Page) -> Rows:
    rows = lxml_elements(page, "tr", html=True)
    return ([cell.text or cell[0].text for cell in row] for row in rows)


def all_of(rows: Callable[[Page], Rows]) -> Call:
    return Call(lambda page: list(rows(page)))


def as_csv(rows: Callable[[Page], Rows]) -> Call:
    def run(page: Page) -> bytes:
        out = io.StringIO()
        csv.writer(out).writerows(rows(page))
        return out.getvalue().encode()

    return Call(run, same_words)


def pandas_frame(page: Page) -> pandas.DataFrame:
    (frame,) = pandas.read_html(page.source, flavor="lxml")
    return frame


def same_frames(theirs: list[pandas.DataFrame], ours: list[pandas.DataFrame]) -> bool:
    return len(theirs) == len(ours) and all(map(pandas.DataFrame.equals, theirs, ours))


def has_cells(frame: pandas.DataFrame, rows: Rows) -> bool:
    return frame.to_numpy().tolist() == [[int(a), b, float(c)] for a, b, c in rows]


_TABLE = partial(huge_shape, "table")

ROWS = Job(
    "table rows",
    ours={
        "select": last_of(streamx_select),
        "extract_all": last_of(streamx_extract_all),
        "tables": Call(streamx_tables),
    },
    exact={"turbohtml": last_of(turbohtml_rows), "selectolax": last_of(selectolax_rows)},
    others={
        "frostwork": last_of(frostwork_rows),
        "scah": last_of(scah_rows),
        "lol-html": last_of(lol_html_rows),
        "lxml iterparse": last_of(lxml_rows),
    },
    document=Document("table.html", _TABLE),
)

KEPT_ROWS = Job(
    "table rows in a list",
    ours={"extract_all": all_of(streamx_extract_all)},
    exact={"turbohtml": all_of(turbohtml_rows)},
    others={"frostwork": all_of(frostwork_rows)},
    document=Document("rows.html", partial(huge_shape, "table_no_end_tags"), share=0.16),
)

# Against the fastest peer of each kind in `ROWS`. Only the command pays for an interpreter's start.
CSV = Job(
    "table to CSV",
    ours={"the command": Call(lambda page: output_of(STREAMX, "table", "--quiet", page.source))},
    exact={"turbohtml": as_csv(turbohtml_rows)},
    others={"frostwork": as_csv(frostwork_rows)},
    document=Document("table.html", _TABLE),
)

FRAME = Job(
    "table in memory",
    ours={"tables": Call(partial(streamx_tables, kept=None))},
    exact={"pandas read_html": Call(pandas_frame, has_cells)},
    document=Document("table.html", _TABLE, share=0.03),
)

DATAFRAME = Job(
    "table to DataFrame",
    ours={
        "read_html": Call(lambda page: streamx.read_html(page.source)[0], pandas.DataFrame.equals)
    },
    exact={"pandas read_html": Call(pandas_frame, pandas.DataFrame.equals)},
    document=Document("table.html", _TABLE, share=0.03),
)

DATAFRAMES = Job(
    "ordinary tables to DataFrames",
    ours={"read_html": Call(lambda page: streamx.read_html(page.source), same_frames)},
    exact={
        "pandas read_html": Call(
            lambda page: pandas.read_html(page.source, flavor="lxml"), same_frames
        )
    },
    document=Document("tables.html", ordinary_tables, share=0.02),
)
