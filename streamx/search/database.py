"""Opening a store. A file that streamx did not make, or that a newer one made, is left alone.

`application_id` marks the file, and `user_version` is the version of its format.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from streamx import StreamxError
from streamx.search.jobs import LIST_OF_JOBS
from streamx.search.tables import LIST_OF_TABLES, Table, own_tables

APPLICATION_ID = int.from_bytes(b"stmx")
# Version 2 notes no jobs, and 1 has no index either. In a file of 0, nothing was committed yet.
FORMAT_VERSION = 3

_PATIENCE = 600.0  # Seconds to wait for another writer, which may be storing a huge page.
_AS_IT_LIES = "mode=ro&immutable=1"


class StoreError(StreamxError):
    """The file is no store that this version can use, or cannot be read."""


def connect(path: str, may_create: bool = False) -> sqlite3.Connection:
    if os.path.exists(path):
        _check_header(path)
    elif not may_create:
        raise StoreError(f"There is no {path!r}. Make it with: streamx extract RULES -o FILE")
    if may_create:
        return _open(path, "mode=rwc")
    file = os.path.realpath(path)
    if not (_may_write(file) or os.path.exists(f"{file}-wal") or os.path.exists(f"{file}-journal")):
        return _open(path, _AS_IT_LIES)  # SQLite would otherwise have to make a log beside it.
    return _open(path, "mode=rw")  # A reader too recovers a killed writer's log, and removes it.


def version_of(database: sqlite3.Connection, path: str) -> int:
    had_content = os.path.getsize(path)  # The read below may wait for its first commit, or undo it.
    [owner] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID and had_content and os.path.getsize(path):
        raise _foreign(path)
    if version > FORMAT_VERSION:
        raise StoreError(
            f"A newer streamx made {path!r}: its format is {version}, and this one knows "
            f"{FORMAT_VERSION}. Upgrade streamx, or use another file."
        )
    return int(version)


def bring_up_to_date(database: sqlite3.Connection, path: str) -> None:
    """Each step looks again once it has the lock, as another process may have come first."""
    run = database.execute
    if version_of(database, path) == 0:
        # Before there is a log, so that the file's own header says whose it is.
        with writing(database):
            if version_of(database, path) == 0:
                run(f"PRAGMA application_id = {APPLICATION_ID}")
                run(f"PRAGMA user_version = {FORMAT_VERSION}")
                run(f"CREATE TABLE {LIST_OF_TABLES}")
                run(f"CREATE TABLE {LIST_OF_JOBS}")
    _when_free(database, "PRAGMA journal_mode = WAL")
    run("PRAGMA synchronous = NORMAL")  # A power cut may lose the last pages, never half of one.
    if version_of(database, path) < FORMAT_VERSION:
        with writing(database):
            if (version := version_of(database, path)) < FORMAT_VERSION:
                _migrate(database, version)


def _migrate(database: sqlite3.Connection, version: int) -> None:
    run = database.execute
    if version == 1:
        for table in own_tables(database):
            table.add_index()
    else:
        # Also one that is renamed just now, as it may get its name back.
        for name, source in run("SELECT name, source FROM streamx_tables").fetchall():
            Table(database, name, source).add_job_column()
    run(f"CREATE TABLE {LIST_OF_JOBS}")
    run(f"PRAGMA user_version = {FORMAT_VERSION}")


@contextmanager
def writing(database: sqlite3.Connection) -> Iterator[None]:
    with database:
        _when_free(database, "BEGIN IMMEDIATE")
        yield


def _when_free(database: sqlite3.Connection, statement: str) -> None:
    """SQLite's own wait is deaf to Ctrl-C, and does not cover a change of the journal's mode."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            database.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


@contextmanager
def reading(path: str) -> Iterator[sqlite3.Connection | None]:
    """Yield one unchanging view of the store, or None while it is empty."""
    try:
        with closing(connect(path)) as database:
            version = version_of(database, path)
            if version == 1:  # Version 2 is searched as it is.
                if not _may_write(path):
                    raise StoreError(f"{path!r} has no index yet, and is read-only. Search a copy.")
                bring_up_to_date(database, path)
            database.execute("BEGIN")
            yield database if version else None
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot read {path!r}: {error}.") from error


def check(path: str) -> None:
    """Raise `StoreError` unless the store can be searched."""
    with reading(path) as database:
        if database is not None:
            own_tables(database)


def _may_write(path: str) -> bool:
    folder = os.path.dirname(os.path.realpath(path))
    return os.access(path, os.W_OK) and os.access(folder, os.W_OK)


def _open(path: str, settings: str) -> sqlite3.Connection:
    address = f"{Path(path).absolute().as_uri()}?{settings}"
    return sqlite3.connect(address, isolation_level=None, uri=True)


def _check_header(path: str) -> None:
    """Merely opening a database may roll it back or checkpoint it, unless it is immutable.

    Python's `open` would not do: closing its file drops the locks of every other thread.
    """
    if not os.path.isfile(path):
        raise _foreign(path)
    if not os.path.getsize(path):
        return  # Someone may be about to fill it, which an immutable view would not notice.
    with closing(_open(path, _AS_IT_LIES)) as header:
        header.execute("PRAGMA writable_schema = ON")  # During a checkpoint the sizes disagree.
        try:
            version_of(header, path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise _foreign(path) from None
            raise


def _foreign(path: str) -> StoreError:
    return StoreError(
        f"{path!r} is not a database that streamx made, so it is left alone. Use another file."
    )
