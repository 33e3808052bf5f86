"""`GET /search` and `GET /health`."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request
from starlette.responses import Response

from streamx.batch.outputs.values import as_json
from streamx.batch.outputs.writer import labelled
from streamx.search import QueryError, StoreError, find
from streamx.search.database import check
from streamx.search.finding import DEFAULT_LIMIT
from streamx.server.access import admit
from streamx.server.exchange import answer
from streamx.server.refusal import Refusal
from streamx.server.settings import Settings

_LARGEST_LIMIT = 100

_log = logging.getLogger(__name__)


class SearchRoutes:
    """The two routes. They are not coroutines, so Starlette runs them in threads."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def search(self, request: Request) -> Response:
        admit(request, self._settings)
        if self._settings.store is None:
            raise Refusal(
                404, "no-store", "There is nothing to search. Start the server with --db."
            )
        query = request.query_params
        if "q" not in query:
            raise Refusal(400, "bad-query", "The parameter `q` is missing. Try /search?q=tea.")
        if "\ufffd" in query["q"]:  # Starlette's stand-in for bytes of another encoding.
            raise Refusal(400, "bad-query", "`q` is not UTF-8. Percent-encode it from UTF-8.")
        limit = query.get("limit", str(DEFAULT_LIMIT))
        if not (re.fullmatch(r"[0-9]{1,3}", limit) and 1 <= int(limit) <= _LARGEST_LIMIT):
            raise Refusal(400, "bad-query", f"`limit` must be a number from 1 to {_LARGEST_LIMIT}.")
        with _refusing():
            hits = find(
                self._settings.store, query["q"], limit=int(limit), table=query.get("table")
            )
        results = [record for hit in hits for record in labelled([hit.record], hit.source)]
        return answer(as_json({"results": results}))

    def health(self, request: Request) -> Response:
        if self._settings.store is not None:
            with _refusing():
                check(self._settings.store)
        return answer(as_json({"status": "ok"}))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        raise Refusal(400, "bad-query", str(error)) from None
    except StoreError as error:
        _log.error("%s", error)  # The message names a path, which callers should not see.
        raise Refusal(503, "bad-store", "The store cannot be read. See the server's log.") from None
