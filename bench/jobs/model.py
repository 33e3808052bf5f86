"""What a job is made of."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pages import PageSet


@dataclass(frozen=True)
class Call:
    run: Callable[[bytes], Any]
    agrees: Callable[[Any, Any], bool] = operator.eq  # Gets its result and streamx's; not timed.
    every: int = 1  # A slow parser gets only every n-th page.


@dataclass(frozen=True, eq=False)
class Job:
    """The first of `ours` gives the answer. The rest of them, and one of `exact`, must agree."""

    name: str
    ours: dict[str, Call]
    exact: dict[str, Call]
    others: dict[str, Call] = field(default_factory=dict)
    inputs: Callable[[], PageSet] | None = None  # In place of the HTML pages.
    rounds: int = 7

    @property
    def calls(self) -> dict[str, Call]:
        return self.ours | self.exact | self.others
