"""What a job is made of."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from forms import BYTES, SNIPPETS, VARIANTS, Form, Page

Prepare = Callable[[dict[str, Any]], Any]  # `HandlerSet`, or `dict` to compile in each call.


@dataclass(frozen=True)
class Call:
    run: Callable[[Page], Any]
    agrees: Callable[[Any, Any], bool] = operator.eq  # Gets its result and streamx's; not timed.
    every: int = 1  # A slow parser gets only every n-th page.
    is_slow: bool = False  # It is timed in few rounds, and only on bytes or a document.


@dataclass(frozen=True)
class Document:
    """A generated file, which a job reads in place of the pages."""

    name: str
    generate: Callable[[int], Iterator[bytes]]
    share: float = 1  # Its size, over that of the largest.


@dataclass(frozen=True, eq=False)
class Job:
    """The first of `ours` gives the answer. The rest of them, and one of `exact`, must agree.

    A peer's label starts with its name.
    """

    name: str
    ours: dict[str, Call]
    exact: dict[str, Call]
    others: dict[str, Call] = field(default_factory=dict)
    with_dict: dict[str, Call] = field(default_factory=dict)  # More of ours, for snippets.
    forms: tuple[Form, ...] = (BYTES, *VARIANTS, SNIPPETS)
    document: Document | None = None
