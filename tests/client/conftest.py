import asyncio
import inspect
import types
import typing
from collections.abc import AsyncIterator, Iterator

import pytest

from streamx.client import AsyncClient, Client
from support.site import run_site

site = pytest.fixture(run_site, name="site")
other_site = pytest.fixture(run_site, name="other_site")


@pytest.fixture(autouse=True)
def plain_network(monkeypatch, tmp_path):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))  # Loading certificates outlasts a test.
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(params=["sync", "async"])
def declare(request, site):
    """`declare(get("/"), returns, name=annotation)` gives a client's method as a plain function."""
    is_async = request.param == "async"
    clients = []

    def declare(verb, returns, settings=(), **parameters):
        is_stream = typing.get_origin(returns) is Iterator

        def function(self): ...
        async def coroutine(self): ...

        method = coroutine if is_async and not is_stream else function
        method.__signature__ = inspect.Signature(
            inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
            for name in ["self", *parameters]
        )
        if is_async and is_stream:
            returns = AsyncIterator[typing.get_args(returns)[0]]
        method.__annotations__ = {**parameters, "return": returns}
        base = AsyncClient if is_async else Client
        cls = types.new_class("Api", (base,), None, lambda body: body.update(call=verb(method)))
        clients.append(client := cls(**{"base_url": site.url, **dict(settings)}))
        if not is_async:
            return client.call
        finish = each if is_stream else runner.run
        return lambda *arguments: finish(client.call(*arguments))

    def each(values):
        try:
            while (value := runner.run(wait(anext(values, None)))) is not None:
                yield value
        finally:
            runner.run(wait(values.aclose()))

    async def wait(awaitable):
        return await awaitable

    with asyncio.Runner() as runner:
        yield declare
        for client in clients:
            runner.run(client.aclose()) if is_async else client.close()
