"""Rules as a handler set, with the state of the one parse that it is serving."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from streamx.core.base.errors import ExtractError, HandlerError, RuleError
from streamx.core.dispatch import keys
from streamx.core.dispatch.actions import DROP, on_open
from streamx.core.dispatch.handler_set import HandlerSet, compile_for_nodes
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.running import OpenSource
from streamx.core.dispatch.session import Session
from streamx.core.nodes.node import Element
from streamx.core.syntax.names import HTML_NAMESPACE
from streamx.rules.model import values
from streamx.rules.model.extraction import Extraction
from streamx.rules.model.page import PageRules
from streamx.rules.model.readers import Value
from streamx.rules.streaming.collectors import (
    Collector,
    ContextCollector,
    FieldCollector,
    RecordCollector,
)
from streamx.rules.streaming.plan import StreamPlan, page_matches, plan_for
from streamx.rules.streaming.rules_sink import RulesSink
from streamx.rules.streaming.siblings import Runs

_MOST_ROUTINGS = 64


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
        self._collectors: list[Collector] = []
        self._page_of: dict[Collector, PageRules] = {}
        self._counting_collectors: list[Collector] = []
        self._runs: list[Runs] = []
        self._by_handler: dict[object, Collector] = {}  # Of the collectors that are direct.
        self._binding: Binding | None = None
        self._add_common_handlers()
        for page in pages:
            self._add_page(page)
        self._at_start("template", self._enter_template, "leave its content out")
        if self._reads_urls:
            self._at_start("base", _ignore, "in a pipe, wait for it at the head")
        dicts = [{".startDocument": self._start, ".endDocument": self._end}]
        self._needs_root = any(plan.needs_root for plan in self.plans)
        self.handlers = HandlerSet([*dicts, *({e.key: e.handler} for e in self.entries)])
        self._is_clear = False
        self.clear()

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
                    page, plan, FieldCollector(self._extraction, plan, self._on_final_field)
                )
        else:
            plan = plan_for(page.each)
            records = RecordCollector(self._extraction, plan)
            self._add_collector(page, plan, records)
            for matches in page_matches(page.record, True):
                records.ignores_others = False  # A match inside a record is no context.
                plan = plan_for(matches)
                self._add_collector(page, plan, ContextCollector(self._extraction, plan, records))
            # Collectors are finished in this order, and the context must come first.
            self._collectors.append(self._collectors.pop(self._collectors.index(records)))

    def _add_collector(self, page: PageRules, plan: StreamPlan, collector: Collector) -> None:
        self.plans.append(plan)
        self._collectors.append(collector)
        self._page_of[collector] = page
        if collector.gates:
            self._counting_collectors.append(collector)
        name = plan.matches.label.field
        if plan.matches.until is not None:
            self._add_runs(
                plan.key, plan.matches.until.css, Runs(self._extraction, collector), name
            )
            return
        if collector.is_direct and len(self.pages) == 1:  # Several deliver in the handlers' order.
            self._by_handler[collector.open] = self._by_handler[collector.close] = collector
            collector.ignores_others = not page.drop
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

    def new_session(self, reader: OpenSource) -> Session:
        """Return a session that runs these handlers alone."""
        if self._needs_root and reader.options.fragment:
            raise RuleError("These rules read the page's root, and a fragment has none.")
        if self._binding is None:
            self._binding = compile_for_nodes(self.handlers, None)
            self._by_slot = [self._by_handler.get(function) for function in self._binding.functions]
        sink = RulesSink.__new__(RulesSink)
        sink.set_up(self._by_slot)
        return reader.new_session(self._binding, sink)

    def clear(self) -> None:
        """Drop all references to the last parse's nodes and records."""
        if self._is_clear:
            return
        self._is_clear = True
        self._extraction.reset()
        self._active: tuple[PageRules, ...] = ()
        self._undelivered: list[Value] = []
        for collector in self._collectors:
            collector.reset()
        for runs in self._runs:
            runs.reset()

    def _start(self) -> None:
        self.clear()
        self._is_clear = False
        if self.order is not None:
            self._extraction.emit = self.order.emit
            self._extraction.on_invalid = self.order.on_invalid
            self._extraction.base_url = self.order.base_url
            self._extraction.deadline = self.order.deadline
        self._is_routed = not self._routes
        if self._is_routed:
            self._activate(self.pages)

    def _activate(self, pages: tuple[PageRules, ...]) -> None:
        self._active = pages
        for page in pages:
            if page.each is None:
                self._undelivered.append(page.record)
        for collector in self._collectors:
            collector.is_done = pages is not self.pages and self._page_of[collector] not in pages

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

    def _end(self) -> None:
        if not self._is_routed:
            self._route(None)
        for runs in self._runs:
            runs.finish()
        self._finish_collectors()
        self._deliver_final()
        self.clear()

    def _finish_collectors(self) -> None:
        self._extraction.has_ended = True
        for collector in self._collectors:
            collector.finish()

    def _on_final_field(self) -> None:
        self._deliver_final()

    def _deliver_final(self) -> None:
        """Deliver the pages' own records, in order, as soon as they cannot change."""
        for collector in self._counting_collectors:
            collector.finish_if_spent()
        waiting = self._undelivered
        while waiting and not self._extraction.stopped:
            record = waiting[0]
            if not (self._extraction.has_ended or record.is_final(self._extraction)):
                break
            del waiting[0]
            self._extraction.deliver(values.read_page(record, self._extraction))
            if not waiting and self.order is not None and self.order.stops_when_done:
                self._extraction.stopped = True


class JobPool:
    """The idle jobs of one set of rules. Making one takes longer than parsing a small page."""

    def __init__(self, pages: Sequence[PageRules]) -> None:
        self._pages = pages
        is_routed = any([page.route for page in pages])  # noqa: C419
        self._for_any_url = () if is_routed else pages_for(pages, None, 0)
        self._idle: dict[tuple[PageRules, ...], list[Job]] = {}

    def pages_for(self, url: str | None, deadline: float) -> tuple[PageRules, ...]:
        return self._for_any_url or pages_for(self._pages, url, deadline)

    def borrow(self, pages: tuple[PageRules, ...]) -> Job:
        try:
            return self._idle[pages].pop()
        except LookupError:
            return Job(pages, False)

    def give_back(self, job: Job) -> None:
        job.order = None
        job.clear()
        idle = self._idle.get(job.pages)
        if idle is not None:
            idle.append(job)
        elif len(self._idle) < _MOST_ROUTINGS:
            self._idle[job.pages] = [job]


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
