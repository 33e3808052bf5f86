"""Counts the repairs that the XML parser makes, for the command's one summary line."""

from collections.abc import Iterator
from typing import Any

from streamx.batch.inputs.page import Page
from streamx.batch.many.running import Task
from streamx.core.base.errors import ParseError
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source


class Repairs:
    """A number of repairs, and a description of the first."""

    def __init__(self, count: int = 0, first: str = "") -> None:
        self.count = count
        self.first = first

    def add(self, other: "Repairs") -> None:
        self.count += other.count
        self.first = self.first or other.first

    def summary(self) -> str:
        if self.count == 1:
            return f"Made 1 repair to XML, in {self.first}. To refuse such input, pass --strict."
        return (
            f"Made {self.count:,} repairs to XML, the first in {self.first}. "
            "To refuse such input, pass --strict."
        )


class CountingRepairs:
    """Wraps a task, so that it yields `Repairs` among its batches. That works in any process."""

    def __init__(self, task: Task) -> None:
        self._task = task

    def __call__(self, page: Page, source: Source, options: Keywords) -> Iterator[Any]:
        if options.get("parser") not in ("xml", "xhtml"):  # Looking for HTML's errors is slow.
            yield from self._task(page, source, options)
            return
        repairs = Repairs()

        def count(error: ParseError) -> None:
            if error.is_fatal:
                return
            repairs.count += 1
            repairs.first = repairs.first or (
                f"{page.name!r} at line {error.line}, column {error.column} ({error.detail})"
            )

        for batch in self._task(page, source, options | {"on_error": count}):
            if repairs.count:  # The caller may stop after any batch.
                yield repairs
                repairs = Repairs()
            yield batch
        if repairs.count:
            yield repairs
