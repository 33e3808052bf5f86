"""Describing what rules compile to."""

from collections.abc import Iterator, Sequence

from streamx.core.dispatch.actions import DROP, Wrapped
from streamx.core.selectors import ops
from streamx.core.selectors.compiler import compile_selector
from streamx.rules.model.page import PageRules
from streamx.rules.model.steps import Position
from streamx.rules.streaming.job import Job
from streamx.rules.streaming.plan import ROOT, StreamPlan

_WHOLE_PAGE = (ROOT, ":scope", "html", "body")


def describe(pages: Sequence[PageRules]) -> str:
    return "\n\n".join("\n".join(_page(page)) for page in pages) or "No page is enabled."


def _page(page: PageRules) -> Iterator[str]:
    job = Job((page,), False)
    if page.name is not None or page.route is not None:
        name = "" if page.name is None else f" {page.name!r}"
        yield f"Page{name}, for {'any URL' if page.route is None else repr(page.route.pattern)}"
    if page.each is None:
        yield "One record for the page."
    else:
        unit = "match of" if page.each.until is None else "run of siblings from"
        yield f"One record for each {unit} {page.each.label.selector}."
    yield "Handlers:"
    yield from _table([(each.key, _moment(each.handler), each.purpose) for each in job.entries])
    yield "Held in memory:"
    yield from _table([(plan.matches.label.field, _held(plan, page)) for plan in job.plans])
    if page.drop:
        for key in dict.fromkeys(plan.key for plan in job.plans):
            if compile_selector(key).reads & ~ops.READS_ABOVE:
                yield f"Note: {key} is matched on the page as parsed, with what `drop` removes."


def _moment(handler: object) -> str:
    return (
        "at the start tag" if handler is DROP or isinstance(handler, Wrapped) else "when complete"
    )


def _table(rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _held(plan: StreamPlan, page: PageRules) -> str:
    if plan.holder is None:
        notes = ["nothing but a start tag"]
    elif plan.matches.until is not None:
        notes = [f"one run at a time, and each later sibling of {plan.key} while it is open"]
    elif plan.holder in _WHOLE_PAGE:
        notes = ["THE WHOLE PAGE"]
    else:
        notes = [f"one {plan.holder} at a time"]
    if plan.holder not in (None, plan.key):
        notes[0] += f", because the rule looks above or beside {plan.key}"
    delay = sum(step.delay for step in plan.rest if isinstance(step, Position))
    if delay:
        notes.append(f"the last {delay}, because it counts from the end")
    if compile_selector(plan.key).reads & ops.LOOKS_AHEAD:
        notes.append(f"what {plan.key} must look past to decide")
    if plan.matches is not page.each and not plan.matches.only_first:
        notes.append("the values so far")
    return "; ".join(notes)
