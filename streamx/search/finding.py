"""Searching a store.

FTS5's own ranking reads every match, which takes a second for a common word in a million records.
So only the first matches are ranked, along with the first in each of the places that rank best.
"""

import os
from dataclasses import dataclass
from typing import Any

from streamx.search.database import reading
from streamx.search.query import Query, QueryError
from streamx.search.tables import Table, is_same_name, own_tables

DEFAULT_LIMIT = 10

_RANKED = 200  # Matches taken from each place.
_LARGEST_LIMIT = 2**63 - 1


@dataclass(frozen=True)
class Hit:
    """`source` is the page's absolute path or URL, or None for standard input."""

    table: str
    source: str | None
    record: dict[str, Any]


def find(
    store: str | os.PathLike[str],
    words: str,
    *,
    limit: int = DEFAULT_LIMIT,
    table: str | None = None,
) -> list[Hit]:
    """Return the records that hold all the words, the best first."""
    if limit < 1:
        raise QueryError(f"The limit must be 1 or more, not {limit}.")
    query = Query(words)
    count = min(max(limit, _RANKED), _LARGEST_LIMIT)
    with reading(os.fspath(store)) as database:
        tables = _chosen([] if database is None else own_tables(database), table)
        matches = [_strict_matches(each, query, count) for each in tables]
        if not any(matches) and (loosely := query.loosely()):
            matches = [each.first_matches(loosely, count) for each in tables]
        ranked = sorted(
            (query.rank(text), at, id)
            for at, texts in enumerate(matches)
            for id, text in texts.items()
        )
        return [Hit(tables[at].name, *tables[at].read(id)) for _, at, id in ranked[:limit]]


def _chosen(tables: list[Table], name: str | None) -> list[Table]:
    chosen = [table for table in tables if name is None or is_same_name(table.name, name)]
    if name is not None and not chosen:
        names = ", ".join(repr(table.name) for table in tables) or "none"
        raise QueryError(f"The store has no table {name!r}. It has {names}.")
    return chosen


def _strict_matches(table: Table, query: Query, count: int) -> dict[int, str]:
    matches = table.first_matches(query.anywhere(), count)
    if len(matches) == count:
        for expression in query.in_best_places():
            matches |= table.first_matches(expression, count)
    return matches
