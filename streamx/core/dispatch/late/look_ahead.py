"""Finding out, by reading a source again, which repairs and page-wide tags are yet to come.

Each question is first put to a quick search of the raw input. Only if that finds something is the
input parsed again, by a `Scout`.
"""

from collections.abc import Iterator
from typing import Any

from streamx.core.base import limits, lock, memory
from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.base.options import Options
from streamx.core.dispatch.late.scout import Scout
from streamx.core.dispatch.pieces import Pieces
from streamx.core.dispatch.program import Program
from streamx.core.records.foresight import Foresight
from streamx.core.source.rereading import SMALL, Rereadable
from streamx.core.syntax import tags
from streamx.core.syntax.skimming import PageTags, Skimmer, Strays

_SMALL = SMALL
_FOR_EVER = limits.FOR_EVER


class _Vanished(SourceError):
    """Unlike other faults of the source, the parse itself would not meet this one."""


class LookAhead(Foresight):
    def set_up(
        self, source: Any, options: Options, program: Program, notices_any_stray: bool
    ) -> None:
        self._source = source
        self._options = options
        self._program = program
        self._notices_any_stray = notices_any_stray
        self._encoded: bytes | None = None
        self._page_tags: PageTags | None = None
        self._strays: Strays | None = None
        self._repairs: dict[int, int] | None = None
        self._added: dict[int, dict[str, str] | None] | None = None

    def take_encoded(self, text: object, encoded: bytes) -> None:
        """Spare it encoding a `str` source again."""
        if text is self._source:
            self._encoded = encoded

    def last_repair(self, opened_at: int, is_table: bool, encoding: str) -> int:
        with lock.Released():
            if self._repairs is None:
                if is_table and not self._may_have_strays(opened_at, encoding):
                    return -1
                self._repairs = self._scout(_FOR_EVER, False).repairs
            return self._repairs.get(opened_at, -1)

    def _may_have_strays(self, opened_at: int, encoding: str) -> bool:
        # Only a row in a stray `svg` or `template` could matter then. That is not worth keeping
        # the first row of a huge file waiting; should it come, it raises `LateRepairError`.
        if self._program.needs_only_tables and not (self._notices_any_stray or self.is_small()):
            return False
        if not _can_skim(encoding):
            return True
        if self._strays is None:
            strays = Strays.__new__(Strays)
            self._skim(strays)
            strays.finish()
            self._strays = strays
        return _latest_offset(self._strays.last, encoding) >= opened_at

    def added_attributes(
        self, name: int, has_own: bool, now: int, encoding: str
    ) -> dict[str, str] | None:
        if self._added is not None and name in self._added:
            return self._added[name]
        until = _FOR_EVER
        if _can_skim(encoding):
            found = self._skimmed_page_tags()
            if (found.html_count if name == tags.HTML else found.body_count) <= has_own:
                return None
            last = found.last_html if name == tags.HTML else found.last_body
            until = _latest_offset(last, encoding)
        added = None
        if until >= now:
            added = (self._scout(until, False).info.added_attributes or {}).get(name)
        self._added = {**(self._added or {}), name: added}
        return added

    def base_href(self, encoding: str) -> str | None:
        until = _FOR_EVER
        if _can_skim(encoding):
            found = self._skimmed_page_tags()
            if not found.base_count:
                return None
            until = _latest_offset(found.last_base, encoding)
        return self._scout(until, True).info.base_href

    def _skimmed_page_tags(self) -> PageTags:
        if self._page_tags is None:
            page_tags = PageTags.__new__(PageTags)
            self._skim(page_tags)
            self._page_tags = page_tags
        return self._page_tags

    def _skim(self, skimmer: Skimmer) -> None:
        skimmer.start()
        whole = self._source if isinstance(self._source, bytes) else self._encoded
        if whole is not None and len(whole) <= _SMALL:
            skimmer.feed(bytes(whole))
            return
        for data, _ in self._chunks():
            for start in range(0, len(data), _SMALL):
                skimmer.feed(data[start : start + _SMALL])
                memory.check_signals()

    def _scout(self, until: int, seeks_base: bool) -> Scout:
        """Parse past the offset `until`; with `seeks_base`, no further than the first `<base>`."""
        scout = Scout.__new__(Scout)
        scout.set_up(self._options, self._program, self._notices_any_stray)
        is_text = False
        try:
            for data, is_text in self._chunks():
                scout.push(data, is_text, False)
                while scout.build():
                    if scout.position() > until or (
                        seeks_base and scout.info.base_href is not None
                    ):
                        return scout
            scout.push(b"", is_text, True)
            while scout.build():
                pass
        except _Vanished:
            raise
        except StreamxError:  # The parse itself ends with it, once it has come that far.
            pass
        finally:
            scout.close()
        return scout

    def _chunks(self) -> Iterator[tuple[bytes, bool]]:
        """Yield what the parse gives its front end, and whether that was a `str`."""
        source = self._source
        pieces = self._new_pieces()
        has_read = False
        try:
            for chunk in source.again() if isinstance(source, Rereadable) else (source,):
                has_read = True
                pieces.take(chunk)
                while (data := pieces.next()) is not None:
                    yield data, pieces.is_text
        except StreamxError as error:
            if not has_read:
                raise _Vanished(
                    f"The source cannot be read a second time, to look ahead: {error} "
                    "Leave it in place until the call ends."
                ) from error

    def _new_pieces(self) -> Pieces:
        pieces = Pieces.__new__(Pieces)
        pieces.set_up(self._options.fragment is not None)
        return pieces

    def is_small(self) -> bool:
        source = self._source
        return source.is_small() if isinstance(source, Rereadable) else len(source) <= _SMALL


def _can_skim(encoding: str) -> bool:
    return encoding == "utf-8" or not encoding.startswith("utf-16")


def _latest_offset(raw: int, encoding: str) -> int:
    """Return the latest offset in UTF-8 that an offset in the raw input can stand for."""
    return raw if encoding == "utf-8" else 3 * raw


def for_source(
    source: object, options: Options, program: Program, notices_any_stray: bool
) -> LookAhead | None:
    """Return None if the source can be read only once, or is XML, which is never repaired."""
    if source is None or not isinstance(source, (bytes, str, Rereadable)):
        return None
    if options.parser is not None and options.parser == "xml":
        return None
    look_ahead = LookAhead.__new__(LookAhead)
    look_ahead.set_up(source, options, program, notices_any_stray)
    return look_ahead
