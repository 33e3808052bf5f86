"""Going through a table's matches in the order of storing, within a limit on the work.

FTS5 reads each term's list of records, whole if the terms are common and seldom meet. So it is
asked for one clue only, and the records that it offers are checked against the rest. Those that
fail show which few clues to ask for from there on.

FTS5 stops only at a match, so a question is priced before it is asked, from a sample of the
records. The unit of work is one entry of a list. Unlike time, it is the same on any machine.
"""

import math
import random
from collections.abc import Callable
from functools import partial, reduce
from operator import or_

from streamx.search.search_terms import Clue, Interpretation
from streamx.search.tables import Table

_WORK_PER_RECORD = 1.5
_LEAST_RECORDS = 1_000_000  # A smaller table may take as much work as one of this size.
_WORK_OF_OPENING = 3000  # A term's list.
_WORK_IN_PHRASE = 1.5  # An entry whose positions are read too.
_WORK_OF_MISS = 200  # Reading and checking a record that is no match.
_WORK_OF_STUDY = 15  # Checking a miss against one clue.
_BEARABLE_MISSES = 1 / 1000  # Of the records passed. Fewer cost less than one more common term.

_BATCH = 200
_STUDIED = 50  # Misses of each batch.
_SPARE_CLUES = 4
_MOST_WORK_OF_SPARE = 75_000
_SAMPLE = 200
_SHORT_WAY = 10_000  # Records, in all of which a term may be assumed rather than sampled.


class Scanner:
    """Its scans share one allowance of work, for a search that wants `count` matches."""

    def __init__(self, table: Table, count: int, is_exhaustive: bool) -> None:
        self._table = table
        self._ids = table.ids()
        work = max(len(self._ids), _LEAST_RECORDS) * _WORK_PER_RECORD
        work += max(min(count, len(self._ids)) - _BATCH, 0) * _WORK_OF_MISS  # More hits take more.
        self._allowance = math.inf if is_exhaustive else work
        self._samples: dict[bool, list[str]] = {}
        self._shares: dict[tuple[str, bool], float] = {}

    def first_matches(
        self, reading: Interpretation, count: int, after: int = 0
    ) -> tuple[dict[int, str], bool]:
        """Return texts by id, and whether the allowance ran out before there were `count`."""
        matches: dict[int, str] = {}
        misses = _Misses(reading.clues)
        plan = reading.clues[:1]
        after = max(after, self._ids.start - 1)
        while True:
            expression = " AND ".join(clue.expression for clue in plan)
            batch = self._table.candidates(expression, after, _BATCH)
            missed = []
            for id, text in batch:
                if not reading.accepts(view := reading.view(text)):
                    missed.append(view)
                elif len(matches) < count:
                    matches[id] = text
            passed = (batch[-1][0] if len(batch) == _BATCH else self._ids.stop) - after
            after += passed
            self._allowance -= self._work(reading, passed, plan) + len(missed) * _WORK_OF_MISS
            if len(matches) == count or len(batch) < _BATCH:
                return matches, False
            if self._allowance <= 0:
                return matches, True
            work_of = partial(self._work, reading, self._ids.stop - after)
            if len(missed) > passed * _BEARABLE_MISSES:
                misses.add(studied := missed[:_STUDIED])
                self._allowance -= len(studied) * len(reading.clues) * _WORK_OF_STUDY
                plan = misses.telling_clues(work_of, self._allowance)
            # Each entry of a lone term's list is offered, so its batch is quick whatever the price.
            while plan and work_of(plan) > self._allowance:
                plan = plan[:-1]
            plan = plan or reading.clues[:1]

    def _work(self, reading: Interpretation, records: int, plan: list[Clue]) -> float:
        work = 0.0
        for clue in plan:
            shares = (1 if records < _SHORT_WAY else self._share(reading, t) for t in clue.terms)
            work += records * sum(shares) * (_WORK_IN_PHRASE if clue.is_phrase else 1)
            work += len(clue.terms) * _WORK_OF_OPENING
        return work

    def _share(self, reading: Interpretation, term: str) -> float:
        """An id that is no longer in use gives no text, as it is in no list."""
        place = reading.is_of_title
        if place not in self._samples:
            texts = self._table.texts(random.Random(0).sample(self._ids, _SAMPLE))
            self._samples[place] = list(map(reading.view, texts))
        if (term, place) not in self._shares:
            self._shares[term, place] = sum(term in view for view in self._samples[place]) / _SAMPLE
        return self._shares[term, place]


class _Misses:
    """Records that were offered in vain. Each is a bit, set for the clues that rule it out."""

    def __init__(self, clues: list[Clue]) -> None:
        self._ruled_out = dict.fromkeys(clues, 0)
        self._count = 0

    def add(self, views: list[str]) -> None:
        for clue in self._ruled_out:
            bits = (1 << at for at, view in enumerate(views) if not clue.is_in(view))
            self._ruled_out[clue] |= sum(bits) << self._count
        self._count += len(views)

    def telling_clues(self, work_of: Callable[[list[Clue]], float], allowance: float) -> list[Clue]:
        """Return a few clues that rule out the misses, the most telling first: a greedy cover."""
        ruled_out = self._ruled_out
        every = (1 << self._count) - 1

        def worth(clue: Clue, among: int = every) -> float:
            return (ruled_out[clue] & among).bit_count() / len(clue.terms)

        chosen, others, covered = [], sorted(ruled_out, key=worth, reverse=True), 0
        while others and worth(best := max(others, key=partial(worth, among=~covered)), ~covered):
            others.remove(best)
            if work_of([best]) <= allowance:
                chosen.append(best)
                covered |= ruled_out[best]
        for clue in chosen.copy():  # Two words that never meet make all earlier ones needless.
            if reduce(or_, (ruled_out[other] for other in chosen if other != clue), 0) == covered:
                chosen.remove(clue)
        # Rare terms cost next to nothing, and spare misses that have not been seen yet.
        spare = (clue for clue in others[:_SPARE_CLUES] if work_of([clue]) < _MOST_WORK_OF_SPARE)
        return [*chosen, *spare]
