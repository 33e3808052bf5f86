"""The options that `streamx table` and `read_html` share."""

from typing import Any, NamedTuple

from streamx.core.dispatch.actions import DROP
from streamx.core.selectors.compiler import compile_selector


class TableOptions(NamedTuple):
    """What to take from a page's tables. Each is an argument of `read_html`."""

    select: str = "table"
    include_hidden: bool = False
    index: int | None = None  # type: ignore[assignment]
    header_rows: int | None = None
    drop: tuple[str, ...] = ()
    links: bool = False
    numbers: bool = False
    decimal: str | None = None

    def check(self) -> None:
        """Raise `SelectorError` for a bad selector."""
        for selector in (self.select, *self.drop):
            compile_selector(selector)

    def dropping(self) -> list[dict[str, Any]]:
        """Return the handlers for `drop`."""
        # Without `:is()`, a selector such as `.comment` would be taken for a general key.
        return [{f":is({selector})": DROP} for selector in self.drop]
