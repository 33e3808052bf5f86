"""`POST /act`. Rules run in worker processes, because a thread cannot be killed on a timeout."""

import os

import anyio
from anyio import to_process
from starlette.requests import Request
from starlette.responses import Response

from streamx.server import worker
from streamx.server.access import admit
from streamx.server.exchange import answer, read_body, refuse
from streamx.server.refusal import Refusal
from streamx.server.settings import Settings

# More than the cores, so that a few slow requests cannot occupy every worker.
_WORKERS = max(8, os.cpu_count() or 1)
_MOST_WAITING = 200  # Each waiting request keeps its body in memory.
_GRACE = 1  # Seconds that rules get to notice their own timeout, before their process is killed.


class ActRoute:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turns = anyio.Semaphore(_WORKERS)
        self._processes = anyio.CapacityLimiter(_WORKERS)
        self._waiting = 0

    async def respond(self, request: Request) -> Response:
        headers = _for_seneca(request)
        try:
            admit(request, self._settings)
            return answer(await self._in_turn(request), headers=headers)
        except Refusal as refusal:
            return refuse(refusal, headers)

    async def _in_turn(self, request: Request) -> bytes:
        settings = self._settings
        if self._waiting >= _MOST_WAITING:
            raise Refusal(503, "busy", f"{_MOST_WAITING} requests are waiting. Try again later.")
        self._waiting += 1
        try:
            body = await read_body(
                request, settings.largest_body, settings.seconds_for_body, " See --max-body."
            )
            async with self._turns:
                return await self._run(body, dict(request.query_params))
        finally:
            self._waiting -= 1

    async def _run(self, body: bytes, query: dict[str, str]) -> bytes:
        seconds = self._settings.seconds_for_rules
        try:
            # anyio reuses the most recent process, so the one that is prepared here runs the rules.
            await to_process.run_sync(worker.prepare, limiter=self._processes)
            with anyio.fail_after(seconds + _GRACE):
                return await to_process.run_sync(
                    worker.act, body, query, seconds, cancellable=True, limiter=self._processes
                )
        except TimeoutError:
            message = f"The rules took longer than their timeout of {seconds:g} s. Simplify them."
            raise Refusal(422, "over-limit", message) from None
        except anyio.BrokenWorkerProcess:
            message = "The process that ran the rules died. It may have run out of memory."
            raise Refusal(500, "worker-died", message) from None


def _for_seneca(request: Request) -> dict[str, str]:
    """Return the headers to echo. Seneca's client ignores a response that lacks its call's id."""
    names = ("seneca-id", "seneca-origin", "seneca-time-client-sent")
    echoed = {name: request.headers[name] for name in names if name in request.headers}
    return echoed and echoed | {"seneca-kind": "res"}
