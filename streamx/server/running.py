"""Running the application under uvicorn."""

import logging
import os
import socket
from functools import partial
from typing import Any

import uvicorn

from streamx.server.app import create_app
from streamx.server.protocol import Protocol
from streamx.server.settings import Settings


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Two parts of asyncio race to reap a killed worker, and the loser warns of its exit status."""
    return "will report returncode 255" not in record.getMessage()


def serve(settings: Settings, listener: socket.socket) -> None:
    """Serve requests on `listener` until the process gets a signal."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the workers would import from the current folder.
    # asyncio does this only on sockets that it made. Without it each body waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    logging.getLogger("asyncio").addFilter(_is_worth_logging)
    server_for(settings).run([listener])


def server_for(settings: Settings) -> uvicorn.Server:
    protocol: Any = partial(Protocol, settings)
    config = uvicorn.Config(
        create_app(settings),
        http=protocol,
        ws="none",
        log_config=None,
        access_log=False,  # An address holds search words, or WeChat's signature.
        proxy_headers=False,
        timeout_graceful_shutdown=round(settings.seconds_for_rules) + 2,
    )
    return uvicorn.Server(config)
