"""Searching a store.

FTS5's own ranking reads every match, which takes a second for a common word in a million records.
So streamx ranks only the first matches, plus the first few of each kind that ranks best, such as
matches in the title.
"""

import os
from dataclasses import dataclass
from typing import Any, NamedTuple

from streamx.search.database import reading
from streamx.search.query import QueryError, QueryLimitError, SearchQuery
from streamx.search.scanning import Scanner
from streamx.search.tables import Table, is_same_name, own_tables

DEFAULT_LIMIT = 10

_RANKED = 200  # How many matches of each kind are ranked.


@dataclass(frozen=True)
class Hit:
    """A `record` that `find` found, and the `table` that holds it.

    `source` is the absolute path or URL of the record's page, or None if that came from a pipe.

    >>> hit = streamx.search.Hit("records", "https://example.com/", {"name": "Green tea"})
    >>> hit.record["name"]
    'Green tea'
    """

    table: str
    source: str | None
    record: dict[str, Any]


class _Matches(NamedTuple):
    """The matches in one table, as the records' texts by id."""

    strict: dict[int, str]
    loose: dict[int, str]
    is_cut_short: bool


def find(
    store: str | os.PathLike[str],
    words: str,
    *,
    limit: int = DEFAULT_LIMIT,
    table: str | None = None,
    exhaustive: bool = False,
) -> list[Hit]:
    """Return up to `limit` records of `store` that contain all the `words`, the best first.

    `store` is the path of a SQLite file that the command wrote. Every table is searched, unless
    `table` names one. `exhaustive` lifts the limit on work, which only a search for very common
    words can reach.

    >>> import subprocess, sys
    >>> command = [sys.executable, "-m", "streamx", "select", "li", "--text", "-o", "teas.sqlite"]
    >>> _ = subprocess.run(command, input=b"<li>Green tea<li>Black tea", check=True)
    >>> [hit.record for hit in streamx.search.find("teas.sqlite", "green")]
    [{'text': 'Green tea'}]
    """
    if limit < 1:
        raise QueryError(f"The limit must be 1 or more, not {limit}.")
    query = SearchQuery(words)
    count = max(limit, _RANKED)
    with reading(os.fspath(store)) as database:
        tables = _chosen([] if database is None else own_tables(database), table)
        found = [_matches(Scanner(each, count, exhaustive), query, count) for each in tables]
        matches = [each.strict for each in found]
        if any(each.is_cut_short for each in found) and sum(map(len, matches)) < limit:
            raise QueryLimitError(
                "These words are too common, and too seldom together, for a quick search. Add a "
                "rarer word or give fewer. `streamx search --exhaustive` takes the time."
            )
        if not any(matches):
            matches = [each.loose for each in found]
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


def _matches(scanner: Scanner, query: SearchQuery, count: int) -> _Matches:
    """Find a table's matches. Loose ones include strict ones, so nothing is scanned twice."""
    strictly = query.strictly
    loose, is_cut_short = scanner.first_matches(query.loosely, count)
    strict = {id: text for id, text in loose.items() if strictly.accepts(strictly.view(text))}
    if len(strict) < len(loose) == count:
        more, is_cut_short = scanner.first_matches(strictly, count - len(strict), max(loose))
        strict |= more
    if is_cut_short or len(strict) == count:
        for place in query.in_best_places():
            strict |= scanner.first_matches(place, count)[0]
    return _Matches(strict, loose, is_cut_short)
