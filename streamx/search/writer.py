"""The SQLite output. A page's new records replace its old ones in one transaction.

Records wait in a temporary file until their page is complete. So a page that fails changes nothing,
and a slow download does not block other writers.
"""

import hashlib
import os
import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from streamx.batch.outputs.sinks import OutputError, temporary_file_beside
from streamx.batch.outputs.structured import json_lines
from streamx.batch.outputs.values import as_plain
from streamx.batch.outputs.writer import Record, Writer, source_column
from streamx.search.database import bring_up_to_date, connect, version_of, writing
from streamx.search.jobs import RecordSummary, StoredJob
from streamx.search.tables import Table, is_same_name, own_tables

_UNCHANGED = b""  # Stored in place of a digest when this run keeps a page's old records.


class StoreWriter(Writer):
    replaces_file = False
    has_columns = True

    def __init__(self, path: str, table: str, job: StoredJob) -> None:
        self._path = path
        self._name = table
        self._job = job
        self._unchanged_pages = 0
        self._first_unchanged: str | None = None
        # Opened late, so that a new file is created only once a page is complete.
        self._database: sqlite3.Connection | None = None
        self._waiting = temporary_file_beside(path)
        try:
            if os.path.exists(path):
                with self._explained():
                    self._connected()
        except BaseException:
            self.discard()
            raise

    def start_page(self, source: str | None, address: str | None) -> None:
        self._address = address
        self._waiting.seek(0)
        self._batches = 0
        self._first_fields: list[str] = []
        self._digest = hashlib.blake2b(digest_size=16)
        self._summary = RecordSummary()
        self._has_invalid_record = False

    def skip_invalid_record(self) -> None:
        self._has_invalid_record = True

    def write_records(self, records: list[Record]) -> None:
        if records:
            plain = as_plain(records)
            pickle.dump(plain, self._waiting)
            self._digest.update(json_lines(plain))
            self._summary.add(plain)
            self._batches += 1
            self._first_fields = self._first_fields or list(records[0])

    def end_page(self, is_whole: bool) -> None:
        if not is_whole:
            return
        with self._explained(), writing(database := self._connected()):
            table = self._own_table(database)
            if table is None and self._batches:
                table = self._new_table(database, source_column(self._first_fields))
            if table is not None:
                self._store_page(database, table)

    def commit(self, instead: str | None = None) -> None:
        with self._explained():
            with writing(database := self._connected()):
                if self._own_table(database) is None:
                    self._new_table(database, "source")
            database.execute("PRAGMA wal_checkpoint")  # This is what syncs the disk.
        if self._unchanged_pages:
            others = self._unchanged_pages - 1
            self._notify(
                f"{self._path!r} keeps the earlier records of {self._first_unchanged!r}"
                f"{f' and of {others:,} more' if others else ''}, because this run found nothing "
                "there, or an invalid record. Check the page and the rules."
            )

    def discard(self) -> None:
        """Close the store. The pages that were completed stay in it."""
        if self._database is not None:
            self._database.close()
        with suppress(OSError):  # The disk may be full.
            self._waiting.close()

    def _store_page(self, database: sqlite3.Connection, table: Table) -> None:
        """Write the page's records. If one run meets a URL twice with different ones, keep both."""
        run = database.execute
        seen = run("SELECT digest FROM streamx_pages_read WHERE address = ?", [self._address])
        digests = [digest for [digest] in seen]
        digest = self._digest.digest()
        if digest in digests or _UNCHANGED in digests:
            return
        note = "INSERT INTO streamx_pages_read VALUES (?, ?)"
        if not digests:
            replaced = self._own_jobs(database, table)
            if replaced and (self._has_invalid_record or not self._summary.has_value):
                self._unchanged_pages += 1
                self._first_unchanged = self._first_unchanged or self._address
                if self._has_invalid_record:  # A later capture must not replace this one's records.
                    run(note, [self._address, _UNCHANGED])
                return
            table.delete(self._address, replaced)
        run(note, [self._address, digest])
        job = self._job.id_in(database)
        self._waiting.seek(0)
        for _ in range(self._batches):
            table.insert(self._address, job, pickle.load(self._waiting))

    def _own_jobs(self, database: sqlite3.Connection, table: Table) -> list[int | None]:
        """Return the stored jobs whose records of this page may be replaced. A pipe has none."""
        page = self._address
        return [
            id
            for id in table.jobs_of(page)
            if self._job.has_stored(database, id, table.records_of(page, id), self._summary)
        ]

    def _connected(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = database = connect(self._path, may_create=True)
            if version_of(database, self._path):
                with database:
                    database.execute("BEGIN")  # Another writer may be making the table just now.
                    self._own_table(database)  # Refuse a foreign table before anything changes.
            bring_up_to_date(database, self._path)
            database.execute(
                "CREATE TEMP TABLE streamx_pages_read (address, digest, UNIQUE (address, digest))"
            )
        return self._database

    def _own_table(self, database: sqlite3.Connection) -> Table | None:
        """Return the output table, or None if it does not exist. Refuse one that is not ours."""
        for table in own_tables(database):
            if is_same_name(table.name, self._name):
                return table
        named = "SELECT * FROM sqlite_master WHERE name = ? COLLATE NOCASE"
        if database.execute(named, [self._name]).fetchall():
            raise OutputError(
                f"streamx did not make the table {self._name!r} in {self._path!r}, and leaves it "
                "alone. Name another with --table."
            )
        return None

    def _new_table(self, database: sqlite3.Connection, source: str) -> Table:
        table = Table(database, self._name, source)
        table.create()
        return table

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise OutputError(
                f"Cannot write {self._path!r}: {error}. The pages that it holds are whole."
            ) from error
