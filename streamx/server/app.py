"""The routes, and the error responses for requests that match none or that fail."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from streamx.server.acting import ActRoute
from streamx.server.exchange import refuse
from streamx.server.refusal import Refusal
from streamx.server.searching import SearchRoutes
from streamx.server.settings import Settings
from streamx.server.wechat.callback import Callback


def create_app(settings: Settings) -> Starlette:
    searching = SearchRoutes(settings)
    routes = [
        Route("/act", ActRoute(settings).respond, methods=["POST"]),
        Route("/search", searching.search),
        Route("/health", searching.health),
    ]
    if settings.secrets.wechat_token:
        routes.append(Route("/wechat", Callback(settings).respond, methods=["GET", "POST"]))
    paths = ", ".join(route.path for route in routes)

    async def explain(request: Request, error: Exception) -> Response:
        if isinstance(error, Refusal):
            return refuse(error)
        if not isinstance(error, HTTPException):
            return refuse(Refusal(500, "fault", "streamx failed. See the server's log."))
        if error.headers and (allowed := error.headers.get("Allow")):
            return refuse(Refusal(405, "bad-method", f"This path takes {allowed}."), error.headers)
        return refuse(Refusal(404, "bad-path", f"There is no such path. There are {paths}."))

    handlers = dict.fromkeys((Refusal, HTTPException, Exception), explain)
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.router.redirect_slashes = False  # It would build the new address from the Host header.
    return app
