"""Scanning a table's matches in the order of storing, within a budget of work.

FTS5 reads each term's posting list (the records that contain it), and reads all of it if the terms
are common but seldom occur together. So FTS5 is first asked for one condition only, and its
candidates are checked here against the others. The candidates that fail, called misses, show which
few conditions are worth adding to the next query.

A query cannot be stopped between matches, so its cost is estimated beforehand from a sample of the
records. The unit of work is one entry of a posting list. Unlike time, that is the same on any
machine.
"""

import math
import random
from collections.abc import Callable
from functools import partial, reduce
from operator import or_

from streamx.search.search_terms import Condition, Interpretation
from streamx.search.tables import Table

_WORK_PER_RECORD = 1.5
_LEAST_RECORDS = 1_000_000  # A smaller table may take as much work as one of this size.
_WORK_OF_OPENING = 3000  # Opening a term's posting list.
_WORK_IN_PHRASE = 1.5  # An entry whose positions are read too.
_WORK_OF_MISS = 200  # Reading and checking a record that is no match.
_WORK_OF_STUDY = 15  # Checking a miss against one condition.
# The share of scanned records that may be misses. Fewer cost less than querying one more common
# term.
_TOLERATED_MISSES = 1 / 1000

_BATCH = 200
_STUDIED = 50  # How many misses of each batch are analysed.
_SPARE_CONDITIONS = 4
_MOST_WORK_OF_SPARE = 75_000
_SAMPLE = 200
_FEWEST_TO_SAMPLE = 10_000  # With fewer records than this, assume that a term is in all.


class Scanner:
    """Scans one table for a search that wants `count` matches. All its scans share one budget."""

    def __init__(self, table: Table, count: int, is_exhaustive: bool) -> None:
        self._table = table
        self._ids = table.ids()
        work = max(len(self._ids), _LEAST_RECORDS) * _WORK_PER_RECORD
        work += max(min(count, len(self._ids)) - _BATCH, 0) * _WORK_OF_MISS  # More hits take more.
        self._budget = math.inf if is_exhaustive else work
        self._samples: dict[bool, list[str]] = {}
        self._shares: dict[tuple[str, bool], float] = {}

    def first_matches(
        self, search: Interpretation, count: int, after: int = 0
    ) -> tuple[dict[int, str], bool]:
        """Return texts by id, and whether the budget ran out before there were `count`."""
        matches: dict[int, str] = {}
        misses = _Misses(search.conditions)
        plan = search.conditions[:1]
        after = max(after, self._ids.start - 1)
        while True:
            expression = " AND ".join(condition.expression for condition in plan)
            batch = self._table.candidates(expression, after, _BATCH)
            missed = []
            for id, text in batch:
                if not search.accepts(view := search.view(text)):
                    missed.append(view)
                elif len(matches) < count:
                    matches[id] = text
            passed = (batch[-1][0] if len(batch) == _BATCH else self._ids.stop) - after
            after += passed
            self._budget -= self._work(search, passed, plan) + len(missed) * _WORK_OF_MISS
            if len(matches) == count or len(batch) < _BATCH:
                return matches, False
            if self._budget <= 0:
                return matches, True
            work_of = partial(self._work, search, self._ids.stop - after)
            if len(missed) > passed * _TOLERATED_MISSES:
                misses.add(studied := missed[:_STUDIED])
                self._budget -= len(studied) * len(search.conditions) * _WORK_OF_STUDY
                plan = misses.best_conditions(work_of, self._budget)
            # A single term matches at every entry of its list, so its batch is quick whatever the
            # estimate.
            while plan and work_of(plan) > self._budget:
                plan = plan[:-1]
            plan = plan or search.conditions[:1]

    def _work(self, search: Interpretation, records: int, plan: list[Condition]) -> float:
        work = 0.0
        for condition in plan:
            shares = (
                1 if records < _FEWEST_TO_SAMPLE else self._share(search, t)
                for t in condition.terms
            )
            work += records * sum(shares) * (_WORK_IN_PHRASE if condition.is_phrase else 1)
            work += len(condition.terms) * _WORK_OF_OPENING
        return work

    def _share(self, search: Interpretation, term: str) -> float:
        """Estimate the share of ids whose record contains `term`. A deleted id counts as none."""
        place = search.is_of_title
        if place not in self._samples:
            texts = self._table.texts(random.Random(0).sample(self._ids, _SAMPLE))
            self._samples[place] = list(map(search.view, texts))
        if (term, place) not in self._shares:
            self._shares[term, place] = sum(term in view for view in self._samples[place]) / _SAMPLE
        return self._shares[term, place]


class _Misses:
    """The candidates that were no match. Each condition has a bit mask of those it rules out."""

    def __init__(self, conditions: list[Condition]) -> None:
        self._ruled_out = dict.fromkeys(conditions, 0)
        self._count = 0

    def add(self, views: list[str]) -> None:
        for condition in self._ruled_out:
            bits = (1 << at for at, view in enumerate(views) if not condition.is_in(view))
            self._ruled_out[condition] |= sum(bits) << self._count
        self._count += len(views)

    def best_conditions(
        self, work_of: Callable[[list[Condition]], float], budget: float
    ) -> list[Condition]:
        """Choose a few conditions that rule out the misses, best first, by greedy set cover."""
        ruled_out = self._ruled_out
        every = (1 << self._count) - 1

        def worth(condition: Condition, among: int = every) -> float:
            return (ruled_out[condition] & among).bit_count() / len(condition.terms)

        chosen, others, covered = [], sorted(ruled_out, key=worth, reverse=True), 0
        while others and worth(best := max(others, key=partial(worth, among=~covered)), ~covered):
            others.remove(best)
            if work_of([best]) <= budget:
                chosen.append(best)
                covered |= ruled_out[best]
        for condition in chosen.copy():  # Two words that never meet make all earlier ones needless.
            masks = (ruled_out[other] for other in chosen if other != condition)
            if reduce(or_, masks, 0) == covered:
                chosen.remove(condition)
        # Rare terms cost almost nothing, and may rule out misses that have not been seen yet.
        spare = (
            condition
            for condition in others[:_SPARE_CONDITIONS]
            if work_of([condition]) < _MOST_WORK_OF_SPARE
        )
        return [*chosen, *spare]
