"""Filling a store without starting a process, and looking into it."""

import sqlite3
from contextlib import closing

from streamx.search.jobs import StoredJob
from streamx.search.writer import StoreWriter


def store(records, page="page", table="records", path="s.db"):
    writer = StoreWriter(str(path), table, StoredJob("test"))
    try:
        writer.start_page(None, page)
        writer.write_records(records)
        writer.end_page(True)
        writer.commit()
    finally:
        writer.discard()


def sql(script, path="s.db"):
    """Return the rows of the last statement."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return [database.execute(each).fetchall() for each in script.split(";")][-1]
