"""One table of records, and the index that goes with it.

For a table `t`, which `streamx_tables` lists with the column that names the page:

    streamx_t_texts   each record's folded text and its job, under the record's `streamx_id`
    streamx_t_words   FTS5 over the terms of those texts. It keeps no copy of them
    streamx_t_gone    ids whose records were deleted, by anyone, and are still in the index
"""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby
from typing import Any

from streamx.batch.outputs.values import SURROGATE, as_json
from streamx.search import words

LIST_OF_TABLES = "streamx_tables (name TEXT PRIMARY KEY COLLATE NOCASE, source TEXT)"
# A rowid would not do: VACUUM may renumber it, and a deleted one is given out again.
ID_COLUMN = "streamx_id"

_BATCH = 1000


def own_tables(database: sqlite3.Connection) -> list["Table"]:
    """Return the tables that streamx made.

    A table that someone dropped and created again has lost streamx's indexes, and does not count.
    """
    listed = database.execute(
        "SELECT name, source FROM streamx_tables AS listed WHERE EXISTS (SELECT * FROM "
        "sqlite_master WHERE listed.name = tbl_name AND type = 'index' AND name GLOB 'streamx_*')"
    )
    return [Table(database, name, source) for name, source in listed.fetchall()]


def is_same_name(first: str, second: str) -> bool:
    return _folded(first) == _folded(second)


class Table:
    """A table of records with its search index. Writes run inside the caller's transaction."""

    def __init__(self, database: sqlite3.Connection, name: str, source_column: str) -> None:
        self.name = name
        self._database = database
        self._source_column = source_column
        self._records = _quoted(name)
        self._texts, self._words, self._gone = map(self._part, ("texts", "words", "gone"))
        self._of_page = (
            f"FROM {self._records} AS records CROSS JOIN {self._texts} AS texts "
            f"ON texts.id = records.{ID_COLUMN} WHERE records.{_quoted(source_column)} = ?"
        )

    def _part(self, suffix: str) -> str:
        return _quoted(f"streamx_{self.name}_{suffix}")

    def create(self) -> None:
        run = self._database.execute
        source, index = _quoted(self._source_column), _quoted(f"streamx_source_of_{self.name}")
        # These are left when a table of this name was dropped or renamed.
        run(f"DROP TRIGGER IF EXISTS {self._part('deleted')}")
        for leftover in (index, self._part("ids")):
            run(f"DROP INDEX IF EXISTS {leftover}")
        for leftover in (self._texts, self._words, self._gone):
            run(f"DROP TABLE IF EXISTS {leftover}")
        run(f"CREATE TABLE {self._records} ({source} TEXT)")
        run(f"CREATE INDEX {index} ON {self._records} ({source})")
        run("INSERT OR REPLACE INTO streamx_tables VALUES (?, ?)", [self.name, self._source_column])
        self.add_index()

    def add_index(self) -> None:
        """Make a table of format version 1 searchable, with the records that it has."""
        run = self._database.execute
        taken = set(map(_folded, self._columns()))
        if _folded(ID_COLUMN) in taken:
            moved = ID_COLUMN
            while _folded(moved) in taken:
                moved += "_"
            run(f"ALTER TABLE {self._records} RENAME COLUMN {ID_COLUMN} TO {moved}")
        rowid = next(name for name in ("_rowid_", "rowid", "oid") if _folded(name) not in taken)
        run(f"ALTER TABLE {self._records} ADD COLUMN {ID_COLUMN} INTEGER")
        run(f"UPDATE {self._records} SET {ID_COLUMN} = {rowid}")
        run(f"CREATE UNIQUE INDEX {self._part('ids')} ON {self._records} ({ID_COLUMN})")
        run(f"CREATE TABLE {self._texts} (id INTEGER PRIMARY KEY, text TEXT, json_columns TEXT)")
        self.add_job_column()
        run(f"CREATE TABLE {self._gone} (id INTEGER)")
        run(
            f"CREATE VIRTUAL TABLE {self._words} USING fts5"
            f"(terms, content='', columnsize=0, tokenize=\"{words.TOKENIZER}\")"
        )
        run(
            f"CREATE TRIGGER {self._part('deleted')} AFTER DELETE ON {self._records} "
            f"BEGIN INSERT INTO {self._gone} VALUES (old.{ID_COLUMN}); END"
        )
        nested = [name for name in self._columns() if self._holds_only_json(name)]
        rows = run(f"SELECT * FROM {self._records} ORDER BY {ID_COLUMN}")
        while batch := rows.fetchmany(_BATCH):
            entries = []
            for id, _, record in (self._split(rows, row) for row in batch):
                _restore(record, nested)
                entries.append((id, words.text_of(record), _listed(nested), None))
            self._index(entries)

    def _holds_only_json(self, name: str) -> bool:
        """Version 1 wrote lists and nested records as compact JSON, and did not note where."""
        column = _quoted(name)
        is_json = f"CASE WHEN json_valid({column}) THEN {column} = json({column}) ELSE 0 END"
        [holds] = self._database.execute(
            f"SELECT min(substr({column}, 1, 1) IN ('[', '{{') AND {is_json}) "
            f"FROM {self._records} WHERE {column} IS NOT NULL"
        ).fetchone()
        return bool(holds)

    def add_job_column(self) -> None:
        """Add the column that names each record's job. It is null for existing records."""
        if self._database.execute(f"PRAGMA table_info({self._texts})").fetchall():
            self._database.execute(f"ALTER TABLE {self._texts} ADD COLUMN job INTEGER")

    def jobs_of(self, source: str | None) -> list[int | None]:
        """Return the jobs that have records of a page."""
        rows = self._database.execute(f"SELECT DISTINCT texts.job {self._of_page}", [source])
        return [job for [job] in rows]

    def records_of(self, source: str | None, job: int | None) -> Iterator[dict[str, Any]]:
        query = f"SELECT records.* {self._of_page} AND texts.job IS ?"
        with closing(self._database.execute(query, [source, job])) as rows:
            for row in rows:
                yield self._split(rows, row)[2]

    def delete(self, source: str | None, jobs: list[int | None]) -> None:
        """Delete these jobs' records of a page, and take all deleted records out of the index."""
        run = self._database.execute
        ids = f"SELECT texts.id {self._of_page} AND texts.job IS ?"
        for job in jobs:
            run(f"DELETE FROM {self._records} WHERE {ID_COLUMN} IN ({ids})", [source, job])
        gone = f"FROM {self._texts} WHERE id IN {self._gone}"
        self._database.executemany(
            f"INSERT INTO {self._words} ({self._words}, rowid, terms) VALUES ('delete', ?, ?)",
            ((id, words.terms_of(text)) for id, text in run(f"SELECT id, text {gone} ORDER BY id")),
        )
        run(f"DELETE {gone}")
        run(f"DELETE FROM {self._gone}")

    def insert(self, source: str | None, job: int, records: list[dict[str, Any]]) -> None:
        """The records hold only what JSON can."""
        [id] = self._database.execute(f"SELECT ifnull(max(id), 0) FROM {self._texts}").fetchone()
        entries = []
        for fields, group in groupby(records, list):
            columns = self._columns_for(fields)
            rows = []
            for record in group:
                id += 1
                values, json_columns = _stored(columns, list(record.values()))
                rows.append((source, id, *values))
                entries.append((id, words.text_of(record), json_columns, job))
            names = ", ".join(map(_quoted, [self._source_column, ID_COLUMN, *columns]))
            holes = ", ".join("?" * len(rows[0]))
            self._database.executemany(
                f"INSERT INTO {self._records} ({names}) VALUES ({holes})", rows
            )
        self._index(entries)

    def ids(self) -> range:
        """Return a range that has every record's id."""
        first, last = self._database.execute(
            f"SELECT (SELECT min(id) FROM {self._texts}), (SELECT max(id) FROM {self._texts})"
        ).fetchone()
        return range(0) if first is None else range(first, last + 1)

    def texts(self, ids: list[int]) -> list[str]:
        holes = ", ".join("?" * len(ids))
        rows = self._database.execute(f"SELECT text FROM {self._texts} WHERE id IN ({holes})", ids)
        return [text for [text] in rows]

    def candidates(self, expression: str, after: int, count: int) -> list[tuple[int, str]]:
        """Return the ids and texts of up to `count` matches whose id is above `after`.

        They come in the index's own order, which needs no sorting however many records match.
        """
        return self._database.execute(
            f"SELECT texts.id, texts.text FROM {self._words}(?) AS words "
            f"CROSS JOIN {self._texts} AS texts ON texts.id = words.rowid "
            f"CROSS JOIN {self._records} AS records ON records.{ID_COLUMN} = words.rowid "
            "WHERE words.rowid > ? ORDER BY words.rowid LIMIT ?",
            [expression, after, count],
        ).fetchall()

    def read(self, id: int) -> tuple[str | None, dict[str, Any]]:
        """Return a record's source, and the record."""
        run = self._database.execute
        rows = run(f"SELECT * FROM {self._records} WHERE {ID_COLUMN} = ?", [id])
        _, source, record = self._split(rows, rows.fetchone())
        [columns] = run(f"SELECT json_columns FROM {self._texts} WHERE id = ?", [id]).fetchone()
        _restore(record, json.loads(columns or "[]"))
        return source, record

    def _index(self, entries: Sequence[tuple[int, str, str | None, int | None]]) -> None:
        self._database.executemany(f"INSERT INTO {self._texts} VALUES (?, ?, ?, ?)", entries)
        self._database.executemany(
            f"INSERT INTO {self._words} (rowid, terms) VALUES (?, ?)",
            ((id, words.terms_of(text)) for id, text, _, _ in entries),
        )

    def _split(self, rows: sqlite3.Cursor, row: Any) -> tuple[int, str | None, dict[str, Any]]:
        record = {column[0]: value for column, value in zip(rows.description, row, strict=True)}
        return record.pop(ID_COLUMN), record.pop(self._source_column, None), record

    def _columns(self) -> list[str]:
        return [row[1] for row in self._database.execute(f"PRAGMA table_xinfo({self._records})")]

    def _columns_for(self, fields: list[str]) -> list[str]:
        taken = {_folded(self._source_column), _folded(ID_COLUMN)}
        present = {_folded(name): name for name in self._columns()}
        columns = []
        for name in map(_storable, fields):
            # `A` never takes the column of `a`, or a field's column would depend on its neighbours.
            while _folded(name) in taken or present.get(_folded(name), name) != name:
                name += "_"
            if _folded(name) not in present:
                # With no declared type SQLite keeps each value as it is: "007" stays text.
                self._database.execute(f"ALTER TABLE {self._records} ADD COLUMN {_quoted(name)}")
            taken.add(_folded(name))
            columns.append(name)
        return columns


def _stored(columns: list[str], values: list[Any]) -> tuple[list[Any], str | None]:
    """Return values that SQLite can hold, and the names of the columns that needed JSON."""
    changed = []
    for at, value in enumerate(values):
        if not _is_native(value):
            changed.append(columns[at])
            if not isinstance(value, bool):
                values[at] = "NaN" if isinstance(value, float) else as_json(value).decode()
    return values, _listed(changed)


def _is_native(value: object) -> bool:
    """Whether SQLite stores the value exactly. It turns NaN into NULL, and refuses a surrogate."""
    if type(value) is str:
        return value.isascii() or not SURROGATE.search(value)
    if type(value) is float:
        return not math.isnan(value)
    return value is None or (type(value) is int and value.bit_length() < 64)


def _listed(json_columns: list[str]) -> str | None:
    return json.dumps(json_columns) if json_columns else None


def _restore(record: dict[str, Any], json_columns: list[str]) -> None:
    for name in json_columns:
        with suppress(KeyError, TypeError, ValueError):  # It was edited with SQL since.
            value = record[name]
            record[name] = bool(value) if isinstance(value, int) else json.loads(value)


def _quoted(name: str) -> str:
    return '"' + _storable(name).replace('"', '""') + '"'


def _storable(name: str) -> str:
    return name.replace("\0", "\ufffd").encode(errors="backslashreplace").decode()


def _folded(name: str) -> bytes:
    return name.encode().lower()  # SQLite ignores the case of ASCII letters in names.
