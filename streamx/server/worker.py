"""What a worker process does with the body of an `/act` request."""

import json
import os
import signal
import sys
from functools import cache

import streamx
from streamx.server.refusal import Refusal

MOST_MEMORY = 2 << 30
LARGEST_ANSWER = 64 << 20

_ROUTE = {"role": "crawler.plugin.html", "cmd": "html"}


@cache
def prepare() -> None:
    """Set up a worker: import the rules' code before any timeout runs, and limit its resources."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which decides.
    rule = {"key": "a", "selector": "a", "methodInfo": {"text": []}}
    page = {"key": "a", "path": "*", "fields": {"none": {"data": [rule]}}}
    streamx.act({"pages": [page], "queueItem": {"responseBody": "<a>"}})
    if sys.platform == "linux":
        import resource

        os.nice(5)
        limits = resource.getrlimit(resource.RLIMIT_DATA)
        most = min(each for each in (MOST_MEMORY, *limits) if each != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def act(body: bytes, query: dict[str, str], seconds: float) -> bytes:
    prepare()
    try:
        answer = _as_json(streamx.act(_request(body, query), timeout=seconds))
    except streamx.LimitError as error:
        raise Refusal(422, "over-limit", str(error)) from None
    except streamx.StreamxError as error:
        raise Refusal(400, "bad-rules", str(error)) from None
    except RecursionError:
        raise Refusal(400, "too-deep", "The request is nested too deeply.") from None
    except MemoryError:
        raise Refusal(422, "over-limit", "The rules take too much memory. Simplify them.") from None
    if len(answer) > LARGEST_ANSWER:
        raise Refusal(
            422, "over-limit", f"The answer is over {LARGEST_ANSWER:,} bytes. Extract less."
        )
    return answer


def _as_json(value: object) -> bytes:
    """As in JavaScript, infinity is null, and a lone surrogate is escaped."""
    finite = json.loads(json.dumps(value), parse_constant=lambda name: None)
    return json.dumps(finite, ensure_ascii=False).encode(errors="backslashreplace")


def _request(body: bytes, query: dict[str, str]) -> dict[str, object]:
    try:
        request = json.loads(body)
    except ValueError as error:
        raise Refusal(400, "bad-json", f"The body is not JSON: {error}.") from None
    if not isinstance(request, dict):
        raise Refusal(400, "bad-json", "The body must be an object with `pages` and `queueItem`.")
    for name, expected in _ROUTE.items():
        given = query.get(name, request.get(name, expected))
        if given != expected:
            raise Refusal(400, "bad-route", f"`{name}` must be {expected!r}, not {given!r:.60}.")
    return request
