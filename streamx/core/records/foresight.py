"""The interface through which a parse asks about later input, if its source can be read again.

Offsets count bytes of the input as UTF-8. `encoding` is what it is being decoded from.
"""

from streamx.core.base.errors import LateRepairError

SELECTS = -1  # In place of an offset, for all `option` and `selectedcontent` elements together.
_READ_ONCE = "This source can be read only once, so streamx could not look ahead"


class Foresight:
    def last_repair(self, opened_at: int, is_table: bool, encoding: str) -> int:
        """Return the offset of the last repair that handlers could notice, or -1 if none comes.

        The repair concerns the open element whose start tag is at the offset `opened_at`.
        """
        raise NotImplementedError

    def added_attributes(
        self, name: int, has_own: bool, now: int, encoding: str
    ) -> dict[str, str] | None:
        """Return the attributes that `html` or `body` gets from repeated tags.

        `has_own` says whether its first tag had attributes. `now` is the parser's offset.
        """
        raise NotImplementedError

    def is_small(self) -> bool:
        """Whether the whole source is small enough to be held in memory."""
        raise NotImplementedError

    def base_href(self, encoding: str) -> str | None:
        """Return the `href` of the page's first `<base>`."""
        raise NotImplementedError


def too_late(can_look_ahead: bool, what: str, window: int | None) -> LateRepairError:
    """Return the error for a late repair. `window` is None if a larger one would not help."""
    if can_look_ahead:
        advice = (
            "Waiting for that would hold more than Limits.buffer, or a huge file has a row "
            "in a stray <svg> or <math>. Raise that limit or the window"
        )
    elif window is None:
        advice = f"{_READ_ONCE}. Pass it as a Path or as bytes"
    else:
        advice = (
            f"{_READ_ONCE}, and waited for window={window:,} bytes. "
            "Pass it as a Path or as bytes, pass a larger window"
        )
    return LateRepairError(f"{what} {advice}, or parse without handlers and search the tree.")
