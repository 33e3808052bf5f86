"""The sink of `extract_all`: a scan whose handlers produce records for the caller to take."""

from typing import Any

from streamx.core.base.options import Options
from streamx.core.dispatch.frames import Frames
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.scan_sink import ScanSink
from streamx.core.records import sizes
from streamx.core.records.arena import Arena

_RECORDS_AT_ONCE = 64


class RecordSink(ScanSink):
    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        ScanSink.attach(self, arena, frames, binding, options)
        self._records: list[Any] = []

    def add_result(self, result: object) -> None:
        self._records.append(result)
        self.wants_pause = len(self._records) >= _RECORDS_AT_ONCE

    def emit(self, result: object) -> None:
        """`add_result` for a handler to call. A compiled method is faster than a lambda."""
        self.add_result(result)

    def take_results(self) -> list[Any]:
        records, self._records = self._records, []
        self.wants_pause = False
        return records

    def held(self) -> int:
        return ScanSink.held(self) + len(self._records) * sizes.MATCH
