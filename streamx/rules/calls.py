"""`extract`, `extract_all` and `act`. Each runs the rules' handler set, as `scan` would."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeAlias, TypeVar, Unpack, overload

from streamx.core.base.errors import ExtractError, RuleError
from streamx.core.base.options import Keywords, Options, read_options
from streamx.core.dispatch.calls import scan
from streamx.core.dispatch.handler_set import compile_for_nodes
from streamx.core.dispatch.running import Matches, OpenSource, batches_from, check_source, opened
from streamx.core.dispatch.session import Session
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.nodes.node import Element
from streamx.core.source.chunks import Source
from streamx.core.source.rereading import Rereadable
from streamx.rules.compiled import PlainRules, Rules, compile_cached
from streamx.rules.model import subtrees
from streamx.rules.model.extraction import Extraction, seconds_until
from streamx.rules.model.page import PageRules
from streamx.rules.model.steps import PathStep
from streamx.rules.notations import crawler, queries
from streamx.rules.streaming.job import Job, Order

_Record = TypeVar("_Record")
OnInvalid: TypeAlias = Callable[[ExtractError], object] | None

_TIMED_PIECE = 1 << 16


@overload
def extract(
    source: Source,
    rules: type[_Record] | Rules[_Record],
    *,
    on_invalid: OnInvalid = None,
    **options: Unpack[Keywords],
) -> _Record: ...
@overload
def extract(
    source: Source, rules: PlainRules, *, on_invalid: OnInvalid = None, **options: Unpack[Keywords]
) -> dict[str, Any]: ...
def extract(
    source: Source, rules: object, *, on_invalid: OnInvalid = None, **options: Unpack[Keywords]
) -> Any:
    """Return the first record that `rules` find in `source`, reading no further than it takes.

    rules: a dict, the `Path` of a rule file, a record class, or compiled `Rules`.
    on_invalid: a function that gets the `ExtractError` of each invalid record, which is skipped.

    `source` and the options are those of `parse`. If there is no record, `ExtractError` is raised.

    >>> rules = {"fields": {"name": "h1", "price": {"css": "p", "format": "price"}}}
    >>> streamx.extract("<h1>Sencha</h1><p>$4.50", rules)
    {'name': 'Sencha', 'price': 4.5}
    """
    compiled = compile_cached(rules)
    settings = read_call_options(source, on_invalid, options)
    # The first record stops the parse, so there is no more than one batch.
    for batch in list(record_batches(source, compiled, settings, on_invalid, True)):
        if batch:
            return batch[0]
    raise _no_record(compiled, on_invalid)


@overload
def extract_all(
    source: Source,
    rules: type[_Record] | Rules[_Record],
    *,
    on_invalid: OnInvalid = None,
    **options: Unpack[Keywords],
) -> Matches[_Record]: ...
@overload
def extract_all(
    source: Source, rules: PlainRules, *, on_invalid: OnInvalid = None, **options: Unpack[Keywords]
) -> Matches[dict[str, Any]]: ...
def extract_all(
    source: Source, rules: object, *, on_invalid: OnInvalid = None, **options: Unpack[Keywords]
) -> Matches[Any]:
    """Return an iterator of the records that `rules` find in `source`, in document order.

    The input is read as the records are taken. The arguments are those of `extract`.

    >>> rules = {"each": "li", "fields": {"name": "b"}}
    >>> list(streamx.extract_all("<li><b>Tea</b><li><b>Cake</b>", rules))
    [{'name': 'Tea'}, {'name': 'Cake'}]
    """
    compiled = compile_cached(rules)
    settings = read_call_options(source, on_invalid, options)
    return Matches.of(record_batches(source, compiled, settings, on_invalid))


def act(request: Mapping[str, Any], *, timeout: float | None = None) -> list[dict[str, Any]]:
    """Answer a `crawler.plugin.html` request. After `timeout` seconds, raise `LimitError`.

    request: a dict with the `pages` of rules and the downloaded `queueItem`.

    >>> field = {"key": "title", "selector": ["h1"], "methodInfo": {"text": []}}
    >>> page = {"key": "shop", "path": "*", "fields": {"none": {"data": [field]}}}
    >>> streamx.act({"pages": [page], "queueItem": {"path": "/", "responseBody": "<h1>Tea"}})
    [{'rule': 'shop', 'result': {'title': 'Tea'}}]
    """
    deadline = 0 if timeout is None else time.monotonic() + timeout
    pages, body, url, path = crawler.read_request(request)
    rules = compile_cached({"pages": pages, "cmd": "html"})
    chosen = rules._pages_for(path, deadline)
    if not chosen or not body:
        return []
    results: list[Any] = []
    job = rules._borrow(chosen)
    job.order = Order(
        results.append, lambda error: results.append(error.record), url, deadline, True
    )
    try:
        pieces = partial(_pieces, body, deadline)
        scan(Rereadable(pieces(), pieces), job.handlers, parser="html")
    finally:
        rules._give_back(job)
    return [
        {"rule": page.name, "result": result} for page, result in zip(chosen, results, strict=True)
    ]


def _pieces(body: Any, deadline: float) -> Iterator[Any]:
    for start in range(0, len(body), _TIMED_PIECE):
        seconds_until(deadline)
        yield body[start : start + _TIMED_PIECE]


def read_call_options(source: Source, on_invalid: OnInvalid, keywords: Keywords) -> Options:
    if on_invalid is not None and not callable(on_invalid):
        raise TypeError(f"on_invalid must be a function of one ExtractError, not {on_invalid!r}")
    options = read_options(keywords)
    check_source(source, options)
    return options.replace(parent_first=False) if options.parent_first else options


def record_batches(
    source: Source,
    rules: Rules[Any],
    options: Options,
    on_invalid: OnInvalid,
    only_first: bool = False,
    least: int = 1,
) -> Generator[list[Any], None, None]:
    """Yield lists of `least` records or more. A shorter list comes before a wait for input."""
    reader = opened(source, options)
    try:
        pages = rules._pages_for(reader.options.base_url, 0) if isinstance(source, Element) else ()
        if pages and pages[0].each is None and not crawler.is_configuration(rules.definition):
            yield _read_element(source, pages[0], options, on_invalid)
        else:
            yield from batches_in(reader, rules, on_invalid, only_first, least)
    finally:
        reader.close()


def batches_in(
    reader: OpenSource, rules: Rules[Any], on_invalid: OnInvalid, only_first: bool, least: int
) -> Generator[list[Any], None, None]:
    pages = rules._pages_for(reader.options.base_url, 0)
    if not pages:
        return
    job = rules._borrow(pages)
    try:
        session = session_for(job, reader)
        emit = session.hand_over_and_stop if only_first else session.hand_over
        job.order = Order(emit, on_invalid, None, 0, True)
        yield from batches_from(session, reader.chunks, least)
    finally:
        rules._give_back(job)


def session_for(job: Job, reader: OpenSource) -> Session:
    if job.needs_root and reader.options.fragment:
        raise RuleError("These rules read the page's root, and a fragment has none.")
    return reader.new_session(compile_for_nodes(job.handlers, None), RecordSink())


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


def _no_record(rules: Rules[Any], on_invalid: OnInvalid) -> ExtractError:
    selectors = [page.each.label.selector for page in rules._pages if page.each is not None]
    routes = [page.route.pattern for page in rules._pages if page.route is not None]
    causes = []
    if routes:
        causes.append(f"its URL fits none of {', '.join(map(repr, routes))}")
    if selectors:
        causes.append(f"nothing matches {', '.join(map(repr, selectors))}")
    if on_invalid is not None:
        causes.append("all that were found went to on_invalid")
    return ExtractError(
        f"The page has no record: {', or '.join(causes) or 'no rules are enabled'}. Where a page "
        "may have none, use extract_all.",
        selector=", ".join(selectors) or None,
    )
