"""`extract`, `extract_all` and `act`."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, TypeVar, Unpack, overload

from streamx.core.base.errors import ExtractError
from streamx.core.base.options import Keywords
from streamx.core.dispatch.calls import scan
from streamx.core.dispatch.matches import Matches
from streamx.core.source.chunks import Source
from streamx.core.source.rereading import Rereadable
from streamx.rules.compiled import PlainRules, Rules, compile_cached
from streamx.rules.model.extraction import seconds_until
from streamx.rules.notations import crawler
from streamx.rules.reading import OnInvalid, first_record, read_call_options, record_batches
from streamx.rules.streaming.job import Order

_Record = TypeVar("_Record")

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
    compiled = rules if type(rules) is Rules else compile_cached(rules)
    settings = read_call_options(source, on_invalid, options)
    records = first_record(source, compiled, settings, on_invalid)
    if not records:
        raise _no_record(compiled, on_invalid)
    return records[0]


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
    chosen = rules._jobs.pages_for(path, deadline)
    if not chosen or not body:
        return []
    results: list[Any] = []
    job = rules._jobs.borrow(chosen)
    job.order = Order(
        results.append, lambda error: results.append(error.record), url, deadline, True
    )
    try:
        pieces = partial(_pieces, body, deadline)
        scan(Rereadable(pieces(), pieces), job.handlers, parser="html")
    finally:
        rules._jobs.give_back(job)
    return [
        {"rule": page.name, "result": result} for page, result in zip(chosen, results, strict=True)
    ]


def _pieces(body: Any, deadline: float) -> Iterator[Any]:
    for start in range(0, len(body), _TIMED_PIECE):
        seconds_until(deadline)
        yield body[start : start + _TIMED_PIECE]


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
