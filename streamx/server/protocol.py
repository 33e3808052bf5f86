"""uvicorn's HTTP/1.1 protocol, with deadlines for a request's arrival and with errors in JSON.

uvicorn times out only an idle connection between two requests, and any byte cancels that timer. So
a client could hold a connection for ever with half of its headers, or with a body that no route
reads.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from streamx.server.exchange import refuse
from streamx.server.refusal import Refusal
from streamx.server.settings import Settings

_GRACE = 1  # Seconds that a route gets to refuse a late body itself.


class Protocol(H11Protocol):
    def __init__(self, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings
        self._stage: object = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_stage()

    def handle_events(self) -> None:
        super().handle_events()
        self._time_stage()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timer()

    def send_400_response(self, msg: str) -> None:
        """Answer in JSON, unlike uvicorn. `curl 'localhost:8000/search?q=茶'` gets here."""
        message = "The request is not valid HTTP. Percent-encode what is not ASCII in its address."
        self._close_with(Refusal(400, "bad-http", message))

    def _time_stage(self) -> None:
        """Start one deadline for the headers and another for the body. New bytes extend neither."""
        state = self.conn.their_state
        if self._stage == (state, self.cycle):
            return
        self._stage = state, self.cycle
        self._stop_timer()
        if state is h11.IDLE:
            seconds = self._settings.seconds_for_headers
            self._timer = self.loop.call_later(seconds, self._give_up_on_headers)
        elif state is h11.SEND_BODY:
            seconds = self._settings.seconds_for_body + _GRACE
            self._timer = self.loop.call_later(seconds, self.transport.close)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _give_up_on_headers(self) -> None:
        has_begun = bool(self.conn.trailing_data[0])
        if has_begun and not self.transport.is_closing():
            message = f"The headers did not arrive within {self._settings.seconds_for_headers:g} s."
            self._close_with(Refusal(408, "slow-headers", message))
        else:
            self.transport.close()

    def _close_with(self, refusal: Refusal) -> None:
        response = refuse(refusal, {"Connection": "close"})
        status = f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}"
        head = [status.encode(), *map(b": ".join, response.raw_headers)]
        self.transport.write(b"\r\n".join([*head, b"", response.body]))
        self.transport.close()
