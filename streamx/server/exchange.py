"""Reading a request's body within limits, and answering in JSON."""

import json
from collections.abc import Mapping

import anyio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from streamx.server.refusal import Refusal

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


async def read_body(request: Request, largest: int, seconds: float, advice: str = "") -> bytes:
    too_large = Refusal(
        413, "too-large", f"The body is over the limit of {largest:,} bytes.{advice}"
    )
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise Refusal(415, "compressed", "The body has a Content-Encoding. Send it uncompressed.")
    body = bytearray()
    try:
        with anyio.fail_after(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "slow-body", f"The body did not arrive within {seconds:g} s.") from None
    return bytes(body)


def answer(
    body: bytes | str,
    media_type: str = "application/json",
    status: int = 200,
    headers: Mapping[str, str] | None = None,
) -> Response:
    return Response(body, status, _PRIVATE | dict(headers or {}), media_type)


def refuse(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    body = json.dumps({"error": refusal.code, "message": refusal.message})
    challenge = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
    closing = {"Connection": "close"} if refusal.status == 408 else {}
    return answer(body, status=refusal.status, headers=challenge | closing | dict(headers or {}))
