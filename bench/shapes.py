"""The part of `test_shapes.py` that runs in the worker."""

import resource
from collections.abc import Callable
from functools import partial

from awkward import Case, all_cases

CASES = list(all_cases())
MOST_BYTES = 3 << 30


def prepare(number: int, size: int, warm_up_size: int, most_seconds: int) -> Callable[[], str]:
    resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds + 1))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    case = CASES[number]
    _refusal(case, case.make(warm_up_size))  # Imports what is imported on first use.
    return partial(_refusal, case, case.make(size))


def _refusal(case: Case, source: object) -> str:
    """Run the case. Return the name of the error, if it raises one that it is allowed to."""
    try:
        case.run(source)
    except case.may_raise as error:
        return type(error).__name__
    return ""
