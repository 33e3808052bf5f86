"""The fuzz target: one input, run three ways, must show the same."""

import itertools

from fuzz import jobs, twin
from fuzz.case import Case


class Difference(AssertionError):
    pass


def _compare(case, **runs):
    for entries in itertools.zip_longest(*runs.values()):
        if entries[0] != entries[1]:
            shown = [f"{name}: {entry!s:.3000}" for name, entry in zip(runs, entries, strict=True)]
            call = f"{jobs.job_of(case).__name__} with {case.actions} and {case.options}"
            raise Difference("\n".join([call, f"page: {case.page!r:.3000}", *shown]))


def check(data, twin_pipes):
    """Raise on a difference, or on an exception that the manual does not promise."""
    case = Case(data)
    whole = jobs.observe(case, case.whole())
    chunked = jobs.observe(case, case.chunked())
    if not jobs.may_depend_on_chunks(case, whole, chunked):
        _compare(case, whole=whole, chunked=chunked)
    _compare(case, compiled=chunked, uncompiled=twin.observe(twin_pipes, data))
