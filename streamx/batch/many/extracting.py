"""`extract_many`, and the task that it shares with the command."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, Literal, TypeAlias, TypeVar, Unpack, cast, overload

from streamx.batch.inputs import finding
from streamx.batch.inputs.page import Page
from streamx.batch.many.jobs import run
from streamx.batch.many.running import Outcomes
from streamx.core.base.errors import ExtractError, SourceError
from streamx.core.base.limits import Limits
from streamx.core.base.options import Keywords, read_options
from streamx.core.source.chunks import Source, refuse_foreign, refuse_name
from streamx.core.source.http import Fetch
from streamx.rules import Rules, compile_rules
from streamx.rules.column_batches import column_batches
from streamx.rules.compiled import PlainRules
from streamx.rules.model.columns import Columns
from streamx.rules.reading import read_call_options, record_batches

_Record = TypeVar("_Record")
Sources: TypeAlias = Iterable[Source] | os.PathLike[str]
OnFailure: TypeAlias = Callable[[str, Exception], object] | None

_BATCH = 512
_WORTH_COLUMNS = 1 << 18  # For a smaller page, setting up the columns costs more than they save.
_MOST_REPORTED = 1000  # After this many invalid records in a row, the rest are only counted.


class Extraction:
    """A task that yields lists of records. With `skips_invalid`, it also yields their errors."""

    def __init__(self, rules: Rules[Any], skips_invalid: bool, fills_columns: bool = False) -> None:
        """With `fills_columns`, the records of a page that may be large come as `Columns`."""
        self._fills_columns = fills_columns
        self._rules = rules
        self._skips_invalid = skips_invalid

    def __call__(
        self, page: Page, source: Source, options: Keywords
    ) -> Iterator[Columns | list[Any] | ExtractError]:
        invalid = _InvalidRecords()
        on_invalid = invalid.add if self._skips_invalid else None
        settings = read_call_options(source, on_invalid, options)
        batches: Generator[Columns | list[Any], None, None]
        if self._fills_columns and not 0 < page.size < _WORTH_COLUMNS:
            batches = column_batches(source, self._rules, settings, on_invalid)
        else:
            batches = record_batches(source, self._rules, settings, on_invalid, _BATCH)
        with closing(batches):
            for batch in batches:
                yield from invalid.take()
                yield batch
        yield from invalid.take()


class _InvalidRecords:
    def __init__(self) -> None:
        self._errors: list[ExtractError] = []
        self._more = 0

    def add(self, error: ExtractError) -> None:
        if len(self._errors) < _MOST_REPORTED:
            self._errors.append(error)
        else:
            self._more += 1

    def take(self) -> list[ExtractError]:
        errors, self._errors = self._errors, []
        if self._more:
            errors.append(ExtractError(f"{self._more:,} more records after that are invalid."))
            self._more = 0
        return errors


@overload
def extract_many(
    sources: Sources,
    rules: type[_Record] | Rules[_Record],
    *,
    jobs: int | None = None,
    executor: Any = None,
    with_source: Literal[False] = False,
    on_failure: OnFailure = None,
    **options: Unpack[Keywords],
) -> Generator[_Record, None, None]: ...
@overload
def extract_many(
    sources: Sources,
    rules: type | Rules[Any] | PlainRules,
    *,
    jobs: int | None = None,
    executor: Any = None,
    with_source: bool = False,
    on_failure: OnFailure = None,
    **options: Unpack[Keywords],
) -> Generator[Any, None, None]: ...
def extract_many(
    sources: Sources,
    rules: Any,
    *,
    jobs: int | None = None,
    executor: Any = None,
    with_source: bool = False,
    on_failure: OnFailure = None,
    **options: Unpack[Keywords],
) -> Generator[Any, None, None]:
    """Extract records from many pages in parallel, and yield them in the order of `sources`.

    `sources` is an iterable of sources, or one `Path`. A source may also be a folder or an archive.
    `rules` is anything that `compile_rules` takes, and must be picklable.
    `jobs` is the number of worker processes. The default is one per core; 1 starts none.
    `executor` is a `concurrent.futures` executor or a Dask client to use instead. It is left open.
    `with_source` yields `(name, record)` pairs instead of records.
    `on_failure(name, error)` is called for each unreadable page and invalid record, and the job
    continues. Without it, the first error is raised.
    `options` are those of `parse`, and apply to every page.

    >>> pages = ["<h1>Green</h1>", "<h1>Black</h1>"]
    >>> list(streamx.extract_many(pages, {"fields": {"title": "h1"}}, jobs=1))
    [{'title': 'Green'}, {'title': 'Black'}]
    """
    if isinstance(sources, os.PathLike | Fetch):
        sources = [sources]
    elif isinstance(sources, str | bytes) or hasattr(sources, "read"):
        raise TypeError("sources must be a list of sources, or a Path. For one, use extract_all.")
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise ValueError(f"jobs must be 1 or more, or None for every core, not {jobs!r}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor or a Dask Client, not {executor!r}")
    if getattr(executor, "asynchronous", False):
        raise TypeError("executor must be a Dask Client that was made without asynchronous=True.")
    limits = read_options(options).limits
    task = Extraction(compile_rules(rules), on_failure is not None)
    outcomes = run(task, _pages(iter(sources), limits), options, jobs, executor)
    return _records(outcomes, with_source, on_failure)


def _pages(sources: Iterator[Source], limits: Limits) -> Iterator[Page]:
    for index, source in enumerate(sources):
        if isinstance(source, os.PathLike):
            yield from finding.pages_at(os.fsdecode(source), limits)
        elif isinstance(source, Fetch):
            yield from finding.pages_in_input(finding.page_at(source), limits)
        else:
            yield from finding.pages_in_input(_unnamed(f"sources[{index}]", source), limits)


def _unnamed(name: str, source: Source) -> Page:
    if source is None:  # `Page` would take None to mean "read the path".
        return Page(name, TypeError("A source must be markup, a Path or a file, not None."))
    try:
        if isinstance(source, str):
            refuse_name(source)
        refuse_foreign(cast("type", type(source)))
    except (SourceError, TypeError) as error:
        return Page(name, error)
    return Page(name, source)


def _records(
    outcomes: Outcomes, with_source: bool, on_failure: OnFailure
) -> Generator[Any, None, None]:
    with closing(outcomes):
        for page, batches in outcomes:
            for batch in _batches_then_error(batches):
                if not isinstance(batch, Exception):
                    yield from [(page.name, record) for record in batch] if with_source else batch
                elif on_failure is not None:
                    on_failure(page.name, batch)
                else:
                    batch.add_note(f"In {page.name}. To go on past it, pass on_failure=.")
                    raise batch


def _batches_then_error(batches: Iterator[Any]) -> Iterator[Any]:
    try:
        yield from batches
    except Exception as error:
        yield error
