"""`streamx serve`."""

import logging
import os
import socket
from argparse import ArgumentParser, Namespace
from functools import partial

from streamx import StreamxError
from streamx.cli.applicability import check_wechat
from streamx.cli.arguments import at_least, seconds
from streamx.cli.messages import UsageError, report
from streamx.cli.texts import readable
from streamx.core.base.extras import require
from streamx.server.settings import TOKEN, WECHAT_TOKEN, Secrets, Settings, SettingsError

USAGE = "[--db STORE] [--host ADDRESS] [--port N] [options]"
EXAMPLES = """\
streamx serve --db site.sqlite
STREAMX_TOKEN=... streamx serve --host 0.0.0.0
STREAMX_WECHAT_TOKEN=... streamx serve --db site.sqlite --greeting 'Send the name of a tea.'"""

_LAST_PORT = 65535


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--db", metavar="STORE", help="the SQLite file that /search and /wechat answer from")
    add(
        "--host",
        default=Settings.address,
        metavar="ADDRESS",
        help=f"the address to listen on (default: %(default)s); on any but a loopback address, "
        f"/act and /search need {TOKEN}",
    )
    add(
        "--port",
        type=at_least(0),
        default=8000,
        metavar="N",
        help="the port to listen on (default: 8000); 0 picks a free port",
    )
    add = parser.add_argument_group("/act").add_argument
    add(
        "--max-body",
        type=at_least(1),
        default=Settings.largest_body,
        metavar="BYTES",
        help=f"the limit on a request's size (default: {Settings.largest_body >> 20}M)",
    )
    add(
        "--timeout",
        type=seconds,
        default=Settings.seconds_for_rules,
        metavar="SECONDS",
        help="how long a request's rules may run (default: %(default)s)",
    )
    add = parser.add_argument_group(f"/wechat, which is on if {WECHAT_TOKEN} is set").add_argument
    add_text = partial(add, type=readable, metavar="TEXT")
    add_text("--greeting", default=Settings.greeting, help="the reply to a new subscriber")
    add_text("--not-found", default=Settings.not_found, help="the reply when no record matches")


def run(arguments: Namespace) -> bool:
    try:
        secrets = Secrets.taken_from(os.environ)
    except SettingsError as error:
        raise UsageError(str(error)) from None
    if not secrets.wechat_token:
        check_wechat(arguments, f"/wechat is off, as {WECHAT_TOKEN} is not set")
    serve = require("streamx.server.running", "server", "The server").serve
    if arguments.db is not None:
        from streamx.search.database import check

        check(arguments.db)
    logging.basicConfig(format="streamx: %(message)s")
    with _listening(arguments.host, arguments.port) as listener:
        address, port = listener.getsockname()[:2]
        settings = Settings(
            store=arguments.db,
            address=address,
            secrets=secrets,
            largest_body=arguments.max_body,
            seconds_for_rules=arguments.timeout,
            greeting=arguments.greeting,
            not_found=arguments.not_found,
        )
        _announce(settings, port)
        serve(settings, listener)
    return True


def _listening(host: str, port: int) -> socket.socket:
    if port > _LAST_PORT:
        raise UsageError(f"There is no port {port}. Pass a --port up to {_LAST_PORT}.")
    if not host:  # To a socket it would mean every address.
        raise UsageError("--host is empty. Pass an address, such as 127.0.0.1.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        raise StreamxError(
            f"Cannot listen on {host!r}, port {port}: {error.strerror}. "
            "Pass another --host or --port."
        ) from None


def _announce(settings: Settings, port: int) -> None:
    from streamx.server.access import is_loopback

    secrets = settings.secrets
    if not (secrets.token or is_loopback(settings.address)):
        report(f"/act and /search refuse everyone, as this is not loopback and {TOKEN} is not set.")
    if secrets.wechat_token and settings.store is None:
        report("/wechat will find nothing, as there is no --db.")
    if not secrets.wechat_token and (secrets.wechat_key or secrets.wechat_app_id):
        report(f"/wechat is off, as {WECHAT_TOKEN} is not set.")
    host = f"[{settings.address}]" if ":" in settings.address else settings.address
    report(f"Listening on http://{host}:{port}")
