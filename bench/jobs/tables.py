"""Read the cells of a big table."""

import io

import pandas

import streamx
from generated import TABLE_SHAPES, huge_table
from jobs.model import Call, Job
from pages import PageSet
from streamx.handlers import tables

SIZE = 3_000_000


def streamx_cells(page: bytes) -> list[list[str]]:
    rows = []
    streamx.scan(page, tables(lambda row: rows.append(row.cells)))
    return rows


def pandas_frame(page: bytes) -> pandas.DataFrame:
    (frame,) = pandas.read_html(io.BytesIO(page), flavor="lxml")
    return frame


def has_cells(frame: pandas.DataFrame, rows: list[list[str]]) -> bool:
    return frame.astype(str).to_numpy().tolist() == rows


def pages() -> PageSet:
    return PageSet("generated", {name: b"".join(huge_table(name, SIZE)) for name in TABLE_SHAPES})


TABLES = Job(
    "table cells",
    ours={"tables": Call(streamx_cells)},
    exact={"pandas.read_html": Call(pandas_frame, has_cells)},
    inputs=pages,
)
