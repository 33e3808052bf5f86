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
# Version 2 has no jobs, and version 1 has no index either. Version 0 is a file with no commit yet.
FORMAT_VERSION = 3

_LOCK_TIMEOUT = 600.0  # Seconds to wait for another writer, which may be storing a huge page.
_IMMUTABLE = "mode=ro&immutable=1"


class StoreError(StreamxError):
    """The file is not a store that this version can use, or it cannot be read.

    >>> streamx.search.find("missing.sqlite", "tea")
    Traceback (most recent call last):
    streamx.search.database.StoreError: There is no 'missing.sqlite'. ...
    """


def connect(path: str, may_create: bool = False) -> sqlite3.Connection:
    if os.path.exists(path):
        _check_header(path)
    elif not may_create:
        raise StoreError(f"There is no {path!r}. Make it with: streamx extract RULES -o FILE")
    if may_create:
        return _open(path, "mode=rwc")
    file = os.path.realpath(path)
    if not (_may_write(file) or os.path.exists(f"{file}-wal") or os.path.exists(f"{file}-journal")):
        return _open(path, _IMMUTABLE)  # SQLite would otherwise have to make a log beside it.
    # Even a reader opens it for writing, to recover and remove the log of a writer that was killed.
    return _open(path, "mode=rw")


def version_of(database: sqlite3.Connection, path: str) -> int:
    # Measured first, because the read below may wait for the file's first commit, or roll it back.
    had_content = os.path.getsize(path)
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
    """Create or migrate the store's tables.

    Each step checks the version again once it has the lock, as another process may have done the
    step.
    """
    run = database.execute
    if version_of(database, path) == 0:
        # Do this before WAL mode is on, so that the application id is in the main file.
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
        # Include tables that the user has renamed, as they may get their old names back.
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
    """Run `statement`, and retry for as long as another connection holds the lock.

    SQLite's own busy timeout ignores Ctrl-C, and does not cover a change of the journal mode.
    """
    deadline = time.monotonic() + _LOCK_TIMEOUT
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
    """Yield a connection that sees one snapshot of the store, or None if the store is empty."""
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
    """Raise `StoreError` unless the file is a store, without changing the file.

    It is opened as immutable, since a normal connection may roll it back or checkpoint it. Reading
    the header with Python's `open` would not do: closing that file drops the POSIX locks of every
    other thread.
    """
    if not os.path.isfile(path):
        raise _foreign(path)
    if not os.path.getsize(path):
        return  # A writer may be about to fill the file, which an immutable view would miss.
    with closing(_open(path, _IMMUTABLE)) as header:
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
