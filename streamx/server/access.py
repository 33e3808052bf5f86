"""Who may use `/act` and `/search`: whoever has the token or, if there is none, local programs."""

import hmac
import ipaddress
import re

from starlette.requests import Request

from streamx.server.refusal import Refusal
from streamx.server.settings import TOKEN, Settings

_HOST = re.compile(r"(?:\[(.*)\]|([^:]*))(?::[0-9]*)?")
_OF_PROXIES = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_USE_A_TOKEN = f"Start the server with {TOKEN} set, and send it as 'Authorization: Bearer TOKEN'."


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def is_same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())


def admit(request: Request, settings: Settings) -> None:
    headers = request.headers
    if settings.secrets.token:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not is_same_secret(token.strip(), settings.secrets.token):
            raise Refusal(
                401,
                "bad-token",
                f"The token is missing or wrong. Send the server's {TOKEN} as "
                "'Authorization: Bearer TOKEN'.",
            )
    elif not is_loopback(settings.address) or any(name in headers for name in _OF_PROXIES):
        raise Refusal(401, "no-token", f"Other machines can reach this server. {_USE_A_TOKEN}")
    elif not _names_this_machine(headers.get("host", "localhost")):
        # DNS rebinding: any site can point its name at 127.0.0.1, and then read the responses.
        raise Refusal(403, "bad-host", f"The Host header must be localhost. Or: {_USE_A_TOKEN}")
    elif "origin" in headers or headers.get("sec-fetch-site", "none") != "none":
        # The server has no pages of its own, so the request comes from another site. An address
        # that the user typed has `Sec-Fetch-Site: none`.
        raise Refusal(403, "cross-site", "A web page may not call this server.")


def _names_this_machine(host: str) -> bool:
    match = _HOST.fullmatch(host)
    name = (match[1] or match[2] or "") if match else ""
    return name.lower() == "localhost" or is_loopback(name)
