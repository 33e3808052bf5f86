"""Running the application under uvicorn."""

import logging
import os
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from streamx.server.app import create_app
from streamx.server.exchange import refuse
from streamx.server.refusal import Refusal
from streamx.server.settings import Settings


class _Protocol(H11Protocol):
    def send_400_response(self, msg: str) -> None:
        """uvicorn's own is not JSON, and `curl 'localhost:8000/search?q=茶'` would get it."""
        message = "The request is not valid HTTP. Percent-encode what is not ASCII in its address."
        response = refuse(Refusal(400, "bad-http", message), {"Connection": "close"})
        head = [b"HTTP/1.1 400 Bad Request", *map(b": ".join, response.raw_headers)]
        self.transport.write(b"\r\n".join([*head, b"", response.body]))
        self.transport.close()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Two parts of asyncio race to reap a killed worker, and the loser warns of its exit status."""
    return "will report returncode 255" not in record.getMessage()


def serve(settings: Settings, listener: socket.socket) -> None:
    """Answer until a signal comes."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the workers would import from the current folder.
    # asyncio does this only on sockets that it made. Without it each body waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    logging.getLogger("asyncio").addFilter(_is_worth_logging)
    config = uvicorn.Config(
        create_app(settings),
        http=_Protocol,
        ws="none",
        log_config=None,
        access_log=False,  # An address holds search words, or WeChat's signature.
        proxy_headers=False,
        timeout_graceful_shutdown=round(settings.seconds_for_rules) + 2,
    )
    uvicorn.Server(config).run([listener])
