"""SQLite. A file that streamx made is added to; any other is refused untouched.

`application_id` marks the file and `user_version` is the version of this layout. The table
`streamx_tables` lists the tables of records, and for each the column that names the page.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from streamx.outputs.sinks import OutputError
from streamx.outputs.values import as_text
from streamx.outputs.writer import Record, Writer, source_column
from streamx.source.atomic import AtomicFile

APPLICATION_ID = int.from_bytes(b"stmx")
FORMAT_VERSION = 1

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID_AT = slice(68, 72)  # https://www.sqlite.org/fileformat2.html#the_database_header
_AS_THEY_ARE = (str, float, bool, type(None))


class SqliteWriter(Writer):
    """The whole run is one transaction. A page that is read again replaces its old records."""

    replaces_file = False

    def __init__(self, path: str, table: str) -> None:
        self._path = path
        self._name = table
        self._table = _quoted(table)
        self._new_file: AtomicFile | None = None
        if os.path.exists(path) and os.path.getsize(path):
            _refuse_foreign(path)
        else:
            self._new_file = AtomicFile(path)
            self._new_file.open()
            path = self._new_file.temporary or path
        with self._explained():
            self._database = sqlite3.connect(path, isolation_level=None)
            try:
                self._begin()
            except BaseException:
                self.discard()
                raise

    def _begin(self) -> None:
        run = self._database.execute
        if self._new_file is not None:
            run("PRAGMA journal_mode = MEMORY")  # After a crash the file is not used at all.
        run("BEGIN IMMEDIATE")
        if self._new_file is not None:
            run(f"PRAGMA application_id = {APPLICATION_ID}")
            run(f"PRAGMA user_version = {FORMAT_VERSION}")
            run("CREATE TABLE streamx_tables (name TEXT PRIMARY KEY COLLATE NOCASE, source TEXT)")
        if run("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise OutputError(f"A newer streamx made {self._path!r}. Upgrade, or use another file.")
        run("CREATE TEMP TABLE streamx_pages_read (address TEXT PRIMARY KEY)")
        listed = run("SELECT source FROM streamx_tables WHERE name = ?", [self._name]).fetchone()
        self._columns = [row[1] for row in run(f"PRAGMA table_info({self._table})")]
        if self._columns and listed is None:
            raise OutputError(
                f"streamx did not make the table {self._name!r} in {self._path!r}, and leaves it "
                "alone. Name another with --table."
            )
        self._source_column: str = listed[0] if self._columns else ""

    def start_page(self, source: str | None, address: str | None) -> None:
        self._address = address
        self._before_page = (list(self._columns), self._source_column)
        run = self._database.execute
        with self._explained():
            run("SAVEPOINT page")
            # An archive may hold a URL twice, and then both are kept.
            noted = run("INSERT OR IGNORE INTO streamx_pages_read VALUES (?)", [address or ""])
            if noted.rowcount and self._columns:
                column = _quoted(self._source_column)
                run(f"DELETE FROM {self._table} WHERE {column} = ?", [address])

    def end_page(self, is_whole: bool) -> None:
        with self._explained():
            if not is_whole:
                self._database.execute("ROLLBACK TO page")
                self._columns, self._source_column = self._before_page
            self._database.execute("RELEASE page")

    def write_records(self, records: list[Record]) -> None:
        with self._explained():
            for fields, group in groupby(records, list):
                columns = self._columns_for(fields)
                self._database.executemany(
                    f"INSERT INTO {self._table} ({', '.join(map(_quoted, columns))}) "
                    f"VALUES ({', '.join('?' * len(columns))})",
                    [(self._address, *map(_stored, record.values())) for record in group],
                )

    def _columns_for(self, fields: list[str]) -> list[str]:
        if not self._columns:
            self._create_table(source_column(fields))
        chosen = {_folded(self._source_column): self._source_column}
        present = {_folded(name): name for name in self._columns}
        for name in map(_storable, fields):
            # `A` never takes the column of `a`, or a field's column would depend on its neighbours.
            while _folded(name) in chosen or present.get(_folded(name), name) != name:
                name += "_"
            chosen[_folded(name)] = name
        for folded, name in chosen.items():
            if folded not in present:
                # With no declared type SQLite keeps each value as it is: "007" stays text.
                self._database.execute(f"ALTER TABLE {self._table} ADD COLUMN {_quoted(name)}")
                self._columns.append(name)
        return list(chosen.values())

    def _create_table(self, source: str) -> None:
        run = self._database.execute
        index = _quoted(f"streamx_source_of_{self._name}")
        run(f"CREATE TABLE {self._table} ({_quoted(source)} TEXT)")
        run(f"CREATE INDEX {index} ON {self._table} ({_quoted(source)})")
        run("INSERT OR REPLACE INTO streamx_tables VALUES (?, ?)", [self._name, source])
        self._columns, self._source_column = [source], source

    def commit(self, instead: str | None = None) -> None:
        with self._explained():
            if not self._columns:
                self._create_table("source")
            self._database.execute("COMMIT")
            self._database.close()
        if self._new_file is not None:
            self._new_file.commit()

    def discard(self) -> None:
        self._database.close()
        if self._new_file is not None:
            self._new_file.discard()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise OutputError(f"Cannot write {self._path!r}: {error}. It is as it was.") from error


def _refuse_foreign(path: str) -> None:
    """Go by the header, as merely opening a database may roll back or checkpoint it."""
    with open(path, "rb") as file:
        header = file.read(100)
    if not header.startswith(_MAGIC) or header[_APPLICATION_ID_AT] != APPLICATION_ID.to_bytes(4):
        raise OutputError(
            f"{path!r} is not a database that streamx made, so it is left alone. Use another file."
        )


def _quoted(name: str) -> str:
    return '"' + _storable(name).replace('"', '""') + '"'


def _storable(name: str) -> str:
    return name.replace("\0", "\ufffd")


def _folded(name: str) -> bytes:
    return name.encode().lower()  # SQLite ignores the case of ASCII letters in names.


def _stored(value: object) -> object:
    if isinstance(value, _AS_THEY_ARE) or (isinstance(value, int) and value.bit_length() < 64):
        return value
    return as_text(value)
