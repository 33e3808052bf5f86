"""Rules as a handler set, with the state of the one parse that it is serving."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from streamx.core.base.errors import ExtractError, HandlerError
from streamx.core.dispatch import keys
from streamx.core.dispatch.actions import DROP, on_open
from streamx.core.dispatch.handler_set import HandlerSet
from streamx.core.nodes.node import Element
from streamx.core.syntax.names import HTML_NAMESPACE
from streamx.rules.model import values
from streamx.rules.model.extraction import Extraction
from streamx.rules.model.page import PageRules
from streamx.rules.streaming.collectors import (
    Collector,
    ContextCollector,
    FieldCollector,
    RecordCollector,
)
from streamx.rules.streaming.plan import StreamPlan, page_matches, plan_for
from streamx.rules.streaming.siblings import Runs


class Order:
    """Where one parse delivers its records and errors, and when it must end."""

    def __init__(
        self,
        emit: Callable[[Any], object] | None,
        on_invalid: Callable[[ExtractError], object] | None,
        base_url: str | None,
        deadline: float,
        stops_when_done: bool,
    ) -> None:
        self.emit = emit
        self.on_invalid = on_invalid
        self.base_url = base_url
        self.deadline = deadline
        self.stops_when_done = stops_when_done


class Entry:
    def __init__(self, key: str, handler: object, purpose: str) -> None:
        self.key = key
        self.handler = handler
        self.purpose = purpose


def pages_for(
    pages: Sequence[PageRules], url: str | None, deadline: float
) -> tuple[PageRules, ...]:
    chosen = []
    for page in pages:
        if page.route is None or page.route.test(url or "", deadline):
            chosen.append(page)
            if page.is_exclusive:
                break
    if not chosen and url is None and any([page.route for page in pages]):  # noqa: C419
        raise ExtractError("These rules are chosen by the page's URL. Pass it as base_url=.")
    return tuple(chosen)


class Job:
    """It is reused for page after page. With `routes`, the parse's URL chooses the rules."""

    def __init__(self, pages: tuple[PageRules, ...], routes: bool) -> None:
        self.order: Order | None = None
        self.entries: list[Entry] = []
        self.plans: list[StreamPlan] = []
        self.pages = pages
        self._routes = routes
        self._reads_urls = any(page.reads_urls for page in pages)
        self._extraction = Extraction()
        self._collectors: list[tuple[PageRules, Collector]] = []
        self._counting_collectors: list[Collector] = []
        self._runs: list[Runs] = []
        self._is_clear = False
        self.clear()
        self._add_common_handlers()
        for page in pages:
            self._add_page(page)
        self._at_start("template", self._enter_template, "leave its content out")
        if self._reads_urls:
            self._at_start("base", _ignore, "in a pipe, wait for it at the head")
        dicts = [{".startDocument": self._start, ".endDocument": self._end}]
        self.needs_root = any(plan.needs_root for plan in self.plans)
        self.handlers = HandlerSet([*dicts, *({e.key: e.handler} for e in self.entries)])

    # Building.

    def _add(self, selector: str, handler: object, purpose: str) -> None:
        self.entries.append(Entry(_as_key(selector), handler, purpose))

    def _at_start(self, selector: str, function: Callable[[Any], object], purpose: str) -> None:
        self._add(selector, on_open(function), purpose)

    def _add_common_handlers(self) -> None:
        if self._routes:
            self.entries.append(Entry(".startElement", on_open(self._route), "choose the page"))
        for page in self.pages:
            drop = on_open(partial(self._drop, page)) if self._routes else DROP
            for selector in page.drop:
                self._add(selector, drop, "drop it")

    def _add_page(self, page: PageRules) -> None:
        if page.each is None:
            for matches in page_matches(page.record, False):
                plan = plan_for(matches)
                self._add_collector(
                    page, plan, FieldCollector(self._extraction, plan, self._deliver_final)
                )
        else:
            plan = plan_for(page.each)
            records = RecordCollector(self._extraction, plan)
            self._add_collector(page, plan, records)
            for matches in page_matches(page.record, True):
                plan = plan_for(matches)
                self._add_collector(page, plan, ContextCollector(self._extraction, plan, records))
            # Collectors are finished in this order, and the context must come first.
            self._collectors.append(self._collectors.pop(self._collectors.index((page, records))))

    def _add_collector(self, page: PageRules, plan: StreamPlan, collector: Collector) -> None:
        self.plans.append(plan)
        self._collectors.append((page, collector))
        if collector.gates:
            self._counting_collectors.append(collector)
        name = plan.matches.label.field
        if plan.matches.until is not None:
            self._add_runs(
                plan.key, plan.matches.until.css, Runs(self._extraction, collector), name
            )
            return
        for stage, gate in zip(plan.stages, collector.gates, strict=False):
            self._at_start(stage.key, partial(collector.count, gate), f"count it for {name}")
        if plan.holder is not None and collector.holds_others:
            self._at_start(plan.holder, collector.open_holder, f"hold it for {name}")
        if plan.holder is None:
            self._at_start(plan.key, collector.open, f"read {name}")
        else:
            self._at_start(plan.key, collector.open, f"note it for {name}")
            self._add(plan.holder, collector.close, f"read {name}")

    def _add_runs(self, start: str, until: str, runs: Runs, name: str) -> None:
        self._runs.append(runs)
        self._at_start(until, runs.end, f"end a run of {name}")
        self._at_start(start, runs.start, f"begin a run of {name}")
        self._add(f"{start}, :is({start}) ~ *", runs.add, f"add it to the run of {name}")
        self.entries.append(Entry(".text", runs.add, f"add it to the run of {name}"))
        self.entries.append(Entry(".startElement", on_open(runs.check), f"read ended {name}"))

    # One parse.

    def clear(self) -> None:
        """Drop all references to the last parse's nodes and records."""
        if self._is_clear:
            return
        self._is_clear = True
        self._extraction.reset()
        self._is_ending = False
        self._activate(())

    def _start(self) -> None:
        self.clear()
        self._is_clear = False
        if self.order is not None:
            self._extraction.emit = self.order.emit
            self._extraction.on_invalid = self.order.on_invalid
            self._extraction.base_url = self.order.base_url
            self._extraction.deadline = self.order.deadline
        self._is_routed = not self._routes
        self._activate(self.pages if self._is_routed else ())

    def _activate(self, pages: Sequence[PageRules]) -> None:
        self._active = pages
        self._undelivered = [page for page in pages if page.each is None]
        for page, collector in self._collectors:
            collector.reset(page in pages)
        for runs in self._runs:
            runs.reset()

    def _route(self, element: Element | None) -> None:
        if not self._is_routed:
            self._is_routed = True
            url = None if element is None else _document_url(element)
            self._activate(pages_for(self.pages, url, 0))

    def _drop(self, page: PageRules, _: Element) -> object:
        return DROP if page in self._active else None

    def _enter_template(self, element: Element) -> None:
        if element.namespace == HTML_NAMESPACE and not self._extraction.is_in_template():
            self._extraction.last_template = element

    def _finish_collectors(self) -> None:
        self._is_ending = True  # Each would ask whether the record is final.
        for _, collector in self._collectors:
            collector.finish()
        self._is_ending = False

    def _end(self) -> None:
        self._route(None)
        for runs in self._runs:
            runs.finish()
        self._finish_collectors()
        self._deliver_final()
        self.clear()

    def _deliver_final(self) -> None:
        """Deliver the pages' own records, in order, as soon as they cannot change."""
        if self._is_ending:
            return
        for collector in self._counting_collectors:
            collector.finish_if_spent()
        waiting = self._undelivered
        while (
            waiting
            and not self._extraction.stopped
            and waiting[0].record.is_final(self._extraction)
        ):
            self._extraction.deliver(values.read_page(waiting.pop(0).record, self._extraction))
            if not waiting and self.order is not None and self.order.stops_when_done:
                self._extraction.stopped = True


def _ignore(element: Element) -> None:
    pass


def _document_url(element: Element) -> str | None:
    document: Any
    *_, document = element.parents
    url: str | None = document.base_url
    return url


def _as_key(selector: str) -> str:
    """Keep a selector such as `.text` from being taken for a general handler key."""
    try:
        is_reserved = bool(keys.general_names([selector], False))
    except HandlerError:
        is_reserved = True
    return f":is({selector})" if is_reserved else selector
