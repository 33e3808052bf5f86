"""The sink of `select`, which collects the matching elements for the caller to take."""

from typing import Any

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.nodes import node as nodes
from streamx.core.records import content, sizes
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_MATCHES_AT_ONCE = 64


class MatchSink(Sink):
    """A match is noted at its start tag, and can be taken once every match around it has ended."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        Sink.attach(self, arena, frames, binding, options)
        self._matches: list[Any] = []
        self._open_count = self._complete_count = 0

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if frame.plan is not None:
            frame.content = states.KEPT
            if not is_resumed:
                self.caller.count_call()
                self._matches.append(nodes.view_of(self.arena, frame.node))
                self._open_count += 1
                # Most users let go of a match before they ask for more, and it need not be copied.
                self.delays_release = True
        if content.is_html(self.arena, frame.node, tags.TEMPLATE):
            frame.offers_content = False

    def close(self, frame: Frame, outer: Frame) -> None:
        self.reveal(frame.node, frame)
        if frame.plan is not None:
            self._open_count -= 1
            if not self._open_count:
                self._complete_count = len(self._matches)
                self.wants_pause = self._complete_count >= _MATCHES_AT_ONCE

    def take_results(self) -> list[Any]:
        matches = self._matches
        if self._complete_count == len(matches):
            self._matches = []
        else:
            matches = matches[: self._complete_count]
            del self._matches[: self._complete_count]
        self._complete_count = 0
        self.wants_pause = False
        self.delays_release = len(self._matches) > 0
        return matches

    def held(self) -> int:
        return len(self._matches) * sizes.MATCH
