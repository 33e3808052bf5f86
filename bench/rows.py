"""A row is one job on one input. Its calls' answers are compared before any is timed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import inf
from pathlib import Path
from tempfile import mkdtemp

from forms import BYTES, SNIPPETS, VARIANTS, Form, Material, Page
from jobs import JOBS
from jobs.model import Call, Document, Job
from pages import PageSet

COUNTING = "counting <"
FROM_BYTES = ", from bytes"
WITH_DICT = ", dict"
_COMPARED_SIZE = 1_000_000
_FEW_ROUNDS = 2
_COUNT = Call(lambda page: page.data().count(b"<"))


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
    with_peers: bool  # Without them, only the exact peers run, to check the answers.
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
        peers = self.job.exact | (self.job.others if self.with_peers else {})
        takes_slow = self.form in (BYTES, None)
        return {label: call for label, call in peers.items() if takes_slow or not call.is_slow}

    @property
    def timed(self) -> dict[str, Call]:
        calls = {}
        for label, call in self.ours.items():
            calls[label] = call
            if self.form in VARIANTS:  # Timed next, while the machine is in the same state.
                calls[label + FROM_BYTES] = call
        if not self.with_peers:
            return calls
        counts = self.form is BYTES or self.job.document
        return calls | self.peers | ({COUNTING: _COUNT} if counts else {})

    def rounds_of(self, call: Call) -> int:
        return self.form.rounds if self.form and not call.is_slow else _FEW_ROUNDS


@dataclass
class Result:
    row: Row
    pages: int = 0
    size: int = 0
    # For each peer, on how many pages its answer is not streamx's.
    differing: dict[str, int] = field(default_factory=dict)
    speeds: dict[str, float] = field(default_factory=dict)  # In MB per CPU second.

    @property
    def input(self) -> str:
        page_set = self.row.page_set
        return page_set.name if page_set else f"{self.size / 1e6:.3g} MB"


def all_rows(page_sets: list[PageSet], with_peers: bool) -> Iterator[Row]:
    for job in JOBS:
        if job.document:
            yield Row(job, with_peers)
        else:
            for form in job.forms:
                yield from (Row(job, with_peers, page_set, form) for page_set in page_sets)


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


def inputs(row: Row, settings: Settings, most_size: float = inf) -> list[Page]:
    if document := row.job.document:
        size = min(int(settings.huge_size * document.share), most_size)
        return [written(document, size, settings.scratch)]
    return pages_in(row.form, row.page_set, settings)


@cache
def compare(row: Row, settings: Settings) -> dict[str, int]:
    """Return for each peer the number of pages on which it differs. Raise if streamx is wrong."""
    pages = inputs(row, settings, _COMPARED_SIZE)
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
