"""A row is one job on one input. Its answers are compared, and then its calls are timed."""

import gc
import resource
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from forms import BYTES, SNIPPETS, Form, Material, Page
from jobs import JOBS
from jobs.model import Call, Document, Job
from pages import PageSet

COUNTING = "counting <"
WITH_DICT = ", dict"
_COMPARED_SIZE = 1_000_000
_DOCUMENT_ROUNDS = 2


class Disagreement(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    huge_size: int
    rounds: int | None
    scratch: Path


@dataclass(frozen=True)
class Row:
    job: Job
    page_set: PageSet | None = None  # With `form`; neither if the job has a document.
    form: Form | None = None

    @property
    def name(self) -> str:
        parts = (self.page_set.name, self.form.name) if self.form else ("huge",)
        return "-".join((self.job.name, *parts))

    @property
    def ours(self) -> dict[str, Call]:
        more = self.job.with_dict if self.form is SNIPPETS else {}
        return self.job.ours | {label + WITH_DICT: call for label, call in more.items()}

    @property
    def peers(self) -> dict[str, Call]:
        return self.job.exact | self.job.others


@dataclass
class Result:
    row: Row
    pages: int
    size: int
    differing: dict[str, int]  # For each peer, on how many pages its answer is not streamx's.
    speeds: dict[str, float] = field(default_factory=dict)  # In MB per CPU second.


def all_rows(page_sets: list[PageSet]) -> Iterator[Row]:
    for job in JOBS:
        if job.document:
            yield Row(job)
        else:
            yield from (Row(job, page_set, form) for form in job.forms for page_set in page_sets)


@cache
def pages_in(form: Form, page_set: PageSet, settings: Settings) -> list[Page]:
    pages = page_set.part(slice(None, None, form.every)).pages
    return form.make(Material(pages, Path(mkdtemp(dir=settings.scratch)), settings.huge_size))


@cache
def written(document: Document, size: int, scratch: Path) -> Page:
    path = Path(mkdtemp(dir=scratch), document.name)
    with path.open("wb") as file:
        file.writelines(document.generate(size))
        return Page(document.name, file.tell(), path)


def measure(row: Row, settings: Settings) -> Result | None:
    """Return nothing if the pages hold no input of the row's form."""
    if document := row.job.document:
        size = int(settings.huge_size * document.share)
        pages = [written(document, size, settings.scratch)]
        compared = [written(document, min(size, _COMPARED_SIZE), settings.scratch)]
    else:
        pages = compared = pages_in(row.form, row.page_set, settings)
    if not pages:
        return None
    result = Result(row, len(pages), sum(page.size for page in pages), compare(row, compared))
    calls = row.ours | row.peers
    if row.form is BYTES or document:
        calls[COUNTING] = Call(lambda page: page.data().count(b"<"))
    rounds = settings.rounds or (row.form.rounds if row.form else _DOCUMENT_ROUNDS)
    gc.freeze()  # No call pays for walking the benchmark's own objects.
    # Each round times every call, so that a busy spell slows them all alike.
    for _ in range(rounds):
        for label, call in calls.items():
            speed = speed_of(call, pages[:: call.every])
            result.speeds[label] = max(speed, result.speeds.get(label, 0))
    return result


def compare(row: Row, pages: list[Page]) -> dict[str, int]:
    (_, first), *rest = (row.ours | row.peers).items()
    differing = dict.fromkeys(row.peers, 0)
    for number, page in enumerate(pages):
        answer = first.run(page)
        wrong = {
            label
            for label, call in rest
            if number % call.every == 0 and not call.agrees(call.run(page), answer)
        }
        if ours := wrong & row.ours.keys():
            raise Disagreement(f"On {page.name}, {sorted(ours)} differ from streamx's first call.")
        # Where the exact peers differ from each other, streamx can only equal one of them.
        if wrong >= row.job.exact.keys():
            raise Disagreement(f"On {page.name}, no exact peer gives streamx's answer.")
        for label in wrong:
            differing[label] += 1
    return differing


def speed_of(call: Call, pages: list[Page]) -> float:
    pages = [page.renewed() for page in pages]
    run = call.run
    gc.collect()
    started = cpu_seconds()
    for page in pages:
        run(page)
    seconds = cpu_seconds() - started
    return sum(page.size for page in pages) / 1e6 / seconds


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
