"""`records`, and the forms of it that the command uses."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import Any, Unpack

from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.batches import Batches, batches_of
from streamx.core.dispatch.handler_set import compile_for_select
from streamx.core.dispatch.matches import Matches
from streamx.core.dispatch.running import check_source
from streamx.core.dispatch.sinks.converting_sink import ColumnSink, JsonSink, ObjectSink
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.nodes.record_builders import JsonBuilder, ObjectBuilder
from streamx.core.nodes.record_columns import ColumnBuilder, PlaceBatch
from streamx.core.nodes.record_walk import list_names
from streamx.core.source.chunks import Source

_RECORDS_IN_BATCH = 512
_RUNS_IN_BATCH = 16  # A run of JSON Lines comes from a few kilobytes of input.


def records(
    source: Source, selector: str, lists: Iterable[str] = (), **options: Unpack[Keywords]
) -> Matches[Any]:
    """Return an iterator of the elements that match a CSS `selector`, as plain data.

    The shape is xmltodict's. An element is a dict with its attributes under "@name", its children
    under their names and its text under "#text". Children that share a name make a list. An element
    with no attributes and no children is just its text, or None. Where text and children are mixed,
    "#text" has the whole text in order, including the children's.

    lists: the names of the children that are a list even where there is only one.

    The input is read as the records are taken. `source` and the options are those of `parse`.

    >>> shop = "<shop><item id='1'><name>Tea</name><tag>green</tag></item></shop>"
    >>> list(streamx.records(shop, "item", lists=["tag"], parser="xml"))
    [{'@id': '1', 'name': 'Tea', 'tag': ['green']}]
    """
    sink = ObjectSink(ObjectBuilder(list_names(lists), False))
    return Matches.of(_batches(source, selector, options, sink, 1))


def as_dicts(source: Source, selector: str, lists: Iterable[str], options: Keywords) -> Batches:
    """Yield lists of records for an output format. Even a record that is only text is a dict."""
    sink = ObjectSink(ObjectBuilder(list_names(lists), True))
    return _batches(source, selector, options, sink, _RECORDS_IN_BATCH)


def as_json_lines(
    source: Source,
    selector: str,
    lists: Iterable[str],
    options: Keywords,
    label: Callable[[list[str]], bytes] | None,
) -> Generator[bytes, None, None]:
    """Yield the records of `as_dicts` as runs of JSON Lines. `label` is that of `JsonBuilder`."""
    sink = JsonSink(JsonBuilder(list_names(lists), label))
    for runs in _batches(source, selector, options, sink, _RUNS_IN_BATCH):
        yield b"".join(runs)


def as_places(
    source: Source, selector: str, lists: Iterable[str], options: Keywords
) -> Generator[PlaceBatch, None, None]:
    """Yield the records of `as_dicts` as batches of columns. The last batch may be empty."""
    builder = ColumnBuilder(list_names(lists))
    try:
        for batches in _batches(source, selector, options, ColumnSink(builder), 1):
            yield from batches
    except Exception:
        yield builder.take()  # These records were complete before the fault.
        raise
    yield builder.take()


def _batches(source: Source, selector: str, keywords: Keywords, sink: Sink, least: int) -> Batches:
    options = read_options(keywords)
    binding = compile_for_select(selector)
    check_source(source, options)
    return batches_of(source, binding, options, sink, least)
