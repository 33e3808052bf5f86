"""What the jobs that read the records of one huge file share."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from forms import Page
from jobs.model import Call

KEPT = 20_000  # More than the file on which answers are compared has.


def last_of(records: Callable[[Page], Iterable[Any]]) -> Call:
    """To keep millions of records would time the garbage collector."""
    return Call(lambda page: deque(records(page), KEPT))


def lxml_elements(page: Page, tag: str, **options: bool) -> Iterator[Any]:
    for _, element in etree.iterparse(page.source, tag=tag, **options):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
