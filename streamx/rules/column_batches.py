"""Extracting records as batches of columns, for Arrow and Parquet."""

from __future__ import annotations

import dataclasses
from collections.abc import Generator
from typing import Any

from streamx.core.base.options import Options
from streamx.core.dispatch.batches import batches_from
from streamx.core.dispatch.running import opened
from streamx.core.source.chunks import Source
from streamx.rules.compiled import Rules
from streamx.rules.model.columns import Columns, Copier, Table
from streamx.rules.model.page import PageRules
from streamx.rules.model.values import Instance, Matches, Record
from streamx.rules.notations import crawler
from streamx.rules.reading import OnInvalid, batches_in
from streamx.rules.streaming.job import Job, Order

_RECORDS_AT_ONCE = 1024


def column_batches(
    source: Source, rules: Rules[Any], options: Options, on_invalid: OnInvalid, copy: Copier = bytes
) -> Generator[Columns | list[Any], None, None]:
    """Yield `Columns` or, where the rules must build each record, lists of records."""
    reader = opened(source, options)
    try:
        pages = rules._jobs.pages_for(reader.options.base_url, 0)
        if not pages:
            return
        table = _table_for(pages[0], rules.definition) if len(pages) == 1 else None
        if table is None:
            yield from batches_in(reader, rules._jobs, pages, on_invalid, _RECORDS_AT_ONCE)
            return
        job = Job((_reading_into(table, pages[0]),), False)
        session = job.new_session(reader)
        table.copy, table.on_full = copy, session.hand_over
        job.order = Order(None, on_invalid, None, 0, True)
        try:
            for batch in batches_from(session, reader.chunks):
                yield from batch
        except Exception:
            yield table.take()  # These rows were complete before the fault.
            raise
        yield table.take()
    finally:
        reader.close()


def _table_for(page: PageRules, definition: Any) -> Table | None:
    if page.each is None or crawler.is_configuration(definition):
        return None
    if isinstance(page.record, Record):
        return Table(page.record, page.record, {})
    if not (isinstance(page.record, Instance) and _only_stores(definition, page.record)):
        return None
    [record] = page.record.parts()
    assert isinstance(record, Record)
    fields = dataclasses.fields(definition)
    defaults = {
        each.name: each.default for each in fields if each.default is not dataclasses.MISSING
    }
    return Table(page.record, record, defaults)


def _only_stores(cls: Any, instance: Instance) -> bool:
    """Whether the class is a dataclass that runs no code of the user's to make an instance."""
    if instance.count_in_order < 0 or hasattr(cls, "__post_init__"):
        return False
    fields = dataclasses.fields(cls)
    return (
        instance.count_in_order == len(fields)
        and cls.__init__.__code__.co_filename == "<string>"  # `dataclass` has generated it.
        and all(field.default_factory is dataclasses.MISSING for field in fields)
    )


def _reading_into(table: Table, page: PageRules) -> PageRules:
    assert page.each is not None
    each = Matches(page.each.label, page.each.path, table, False, page.each.until)
    return dataclasses.replace(page, record=table, each=each)
