"""Running compiled rules over one source."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import lru_cache
from typing import Any, TypeAlias

from streamx.core.base.errors import ExtractError
from streamx.core.base.options import Keywords, Options, read_options
from streamx.core.dispatch import running
from streamx.core.dispatch.batches import batches_from
from streamx.core.dispatch.running import OpenSource
from streamx.core.nodes.node import Element
from streamx.core.source.chunks import Source
from streamx.rules.compiled import Rules
from streamx.rules.model import subtrees
from streamx.rules.model.extraction import Extraction
from streamx.rules.model.page import PageRules
from streamx.rules.model.steps import PathStep
from streamx.rules.notations import crawler, queries
from streamx.rules.streaming.job import JobPool, Order

OnInvalid: TypeAlias = Callable[[ExtractError], object] | None


def read_call_options(source: Source, on_invalid: OnInvalid, keywords: Keywords) -> Options:
    if on_invalid is not None and not callable(on_invalid):
        raise TypeError(f"on_invalid must be a function of one ExtractError, not {on_invalid!r}")
    options = read_options(keywords)
    running.check_source(source, options)
    return options.replace(parent_first=False) if options.parent_first else options


def first_record(
    source: Source, rules: Rules[Any], options: Options, on_invalid: OnInvalid
) -> list[Any]:
    """Return a list that starts with the first record, if there is one. That stops the parse."""
    jobs: JobPool = rules._jobs
    reader = running.opened(source, options)
    try:
        pages = jobs.pages_for(reader.options.base_url, 0)
        if _is_record_itself(source, rules, pages):
            return _read_element(source, pages[0], options, on_invalid)
        return _first_in(reader, jobs, pages, on_invalid) if pages else []
    finally:
        reader.close()


def _first_in(
    reader: OpenSource, jobs: JobPool, pages: tuple[PageRules, ...], on_invalid: OnInvalid
) -> list[Any]:
    job = jobs.borrow(pages)
    try:
        session = job.new_session(reader)
        job.order = Order(session.hand_over_and_stop, on_invalid, None, 0, True)
        running.feed_all(session, reader.chunks)
        return session.take_results()
    finally:
        jobs.give_back(job)


def record_batches(
    source: Source, rules: Rules[Any], options: Options, on_invalid: OnInvalid, least: int = 1
) -> Generator[list[Any], None, None]:
    """Yield lists of `least` records or more. A shorter list comes before a wait for input."""
    reader = running.opened(source, options)
    try:
        pages = rules._jobs.pages_for(reader.options.base_url, 0)
        if _is_record_itself(source, rules, pages):
            yield _read_element(source, pages[0], options, on_invalid)
        elif pages:
            yield from batches_in(reader, rules._jobs, pages, on_invalid, least)
    finally:
        reader.close()


def batches_in(
    reader: OpenSource,
    jobs: JobPool,
    pages: tuple[PageRules, ...],
    on_invalid: OnInvalid,
    least: int,
) -> Generator[list[Any], None, None]:
    job = jobs.borrow(pages)
    try:
        session = job.new_session(reader)
        job.order = Order(session.hand_over, on_invalid, None, 0, True)
        yield from batches_from(session, reader.chunks, least)
    finally:
        jobs.give_back(job)


def _is_record_itself(source: Source, rules: Rules[Any], pages: tuple[PageRules, ...]) -> bool:
    if not (isinstance(source, Element) and pages):
        return False
    return pages[0].each is None and not crawler.is_configuration(rules.definition)


def _read_element(
    element: Any, page: PageRules, options: Options, on_invalid: OnInvalid
) -> list[Any]:
    """Read the element as if `each` had matched it. Return its record, unless that is invalid."""
    records: list[Any] = []
    extraction = Extraction()
    extraction.emit, extraction.on_invalid = records.append, on_invalid
    extraction.base_url = options.base_url
    extraction.deliver(subtrees.read_element(page.record, extraction, element, _finds(page.drop)))
    return records


@lru_cache(maxsize=64)
def _finds(selectors: tuple[str, ...]) -> list[PathStep]:
    return [queries.read_elements(selector).find() for selector in selectors]
