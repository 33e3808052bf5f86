"""The top of the rule model: the rules for one kind of page."""

from collections.abc import Callable
from dataclasses import dataclass

from streamx.rules.model.readers import Value
from streamx.rules.model.values import Matches


@dataclass(frozen=True, eq=False)
class Route:
    """Which URLs a page's rules are for. `test` gets the URL, and a deadline or 0."""

    pattern: str
    test: Callable[[str, float], bool]


@dataclass(frozen=True, eq=False)
class PageRules:
    record: Value
    # The matches that each give a `record`. If None, the page is the one record.
    each: Matches | None = None
    drop: tuple[str, ...] = ()
    route: Route | None = None
    name: str | None = None
    reads_urls: bool = False
    is_exclusive: bool = True  # If it fits the URL, later pages are not tried.
