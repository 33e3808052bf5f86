"""Which job stored a record, and so which job may replace it."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable

from streamx.batch.outputs.writer import Record
from streamx.search.words import leaves

LIST_OF_JOBS = "streamx_jobs (id INTEGER PRIMARY KEY, definition BLOB, rule_file BLOB)"


class StoredJob:
    """Identifies a job by its `definition` (what it takes from a page) and its `rule_file`."""

    def __init__(self, definition: object, rule_file: str | None = None) -> None:
        self._definition = hashlib.blake2b(ascii(definition).encode(), digest_size=16).digest()
        self._rule_file = None if rule_file is None else os.fsencode(rule_file)

    def id_in(self, database: sqlite3.Connection) -> int:
        """Return the job's id in the database, adding the job if it is new."""
        values = self._definition, self._rule_file
        listed = "SELECT id FROM streamx_jobs WHERE definition = ? AND rule_file IS ?"
        if not (rows := database.execute(listed, values).fetchall()):
            database.execute("INSERT INTO streamx_jobs VALUES (NULL, ?, ?)", values)
            rows = database.execute(listed, values).fetchall()
        return int(rows[0][0])

    def has_stored(
        self,
        database: sqlite3.Connection,
        id: int | None,
        old: Iterable[Record],
        new: "RecordSummary",
    ) -> bool:
        """Return whether a page's `old` records, which job `id` stored, count as this job's."""
        if id is not None:
            [definition, rule_file] = database.execute(
                "SELECT definition, rule_file FROM streamx_jobs WHERE id = ?", [id]
            ).fetchone()
            if definition == self._definition:
                return True
            if rule_file is None or rule_file != self._rule_file:
                return False
        if not new.has_value:
            return True  # There is nothing to compare, and nothing will be replaced.
        if id is None:  # Versions 1 and 2 noted no job.
            return all(map(new.has_all_fields_of, old))
        # The rule file changed. Similar records mean that it was edited, and not reused for another
        # job.
        return any(map(new.resembles, old))


class RecordSummary:
    """What is kept in memory of a page's new records: their fields, and their first values."""

    def __init__(self) -> None:
        self._fields: set[str] = set()
        self._first_values: set[str] = set()
        self.has_value = False

    def add(self, records: list[Record]) -> None:
        self._fields.update(map(_bare, set().union(*records)))
        if not self.has_value:
            self.has_value = _has_value(records)
            self._first_values = set(filter(None, leaves(records)))

    def has_all_fields_of(self, record: Record) -> bool:
        return _filled_fields(record) <= self._fields

    def resembles(self, record: Record) -> bool:
        has_field = not self._fields.isdisjoint(_filled_fields(record))
        return has_field or not self._first_values.isdisjoint(leaves(record))


def _has_value(value: object) -> bool:
    """Whether any field is filled. Rules without `each` give a record of nulls on an error page."""
    if isinstance(value, dict | list):
        return any(map(_has_value, value.values() if isinstance(value, dict) else value))
    return value is not None and value != ""


def _filled_fields(record: Record) -> set[str]:
    return {_bare(name) for name, value in record.items() if value is not None}


def _bare(name: str) -> str:
    return name.rstrip("_")  # A field's column may have underscores added.
