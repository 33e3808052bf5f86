"""The decorators that declare a method's request."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, Unpack, cast

from streamx.client.clients import DECLARATION, BaseClient
from streamx.client.endpoint import Declaration
from streamx.client.errors import DeclarationError
from streamx.core.base.options import Keywords

_Method = TypeVar("_Method", bound=Callable[..., Any])


class Verb:
    """A decorator that declares a method's request: `get`, `post` and the other HTTP methods.

    It takes the `path` below the base URL, whose `{holes}` are filled by the method's arguments.
    `headers` and `timeout` apply to this request, and any other keywords are the parser's options.

    >>> class Shop(streamx.client.Client, base_url="https://shop.example"):
    ...     @streamx.client.get("/products/{number}", timeout=5)
    ...     def product(self, number: int) -> streamx.Document: ...
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(
        self,
        path: str,
        *,
        headers: Mapping[str, str] | None = None,
        timeout: float | None = None,
        **options: Unpack[Keywords],
    ) -> Callable[[_Method], _Method]:
        """Declare a request for `path`, below the base URL. `options` are the parser's."""
        if not isinstance(path, str):
            raise DeclarationError(f'Give the decorator a path, as in @{self._name.lower()}("/").')

        def declare(function: _Method) -> _Method:
            if not inspect.isfunction(function) or hasattr(function, "__wrapped__"):
                raise DeclarationError(
                    f"@{self._name.lower()}({path!r}) must be the only verb of a plain method, "
                    "and stand below any other decorator."
                )
            declaration = Declaration(function, self._name, path, headers or {}, timeout, options)
            return cast("_Method", _method_for(declaration))

        return declare


def _method_for(declaration: Declaration) -> Callable[..., Any]:
    def method(*arguments: Any, **keywords: Any) -> Any:
        if not (arguments and isinstance(arguments[0], BaseClient)):
            raise declaration.error("call it on an instance of a Client or an AsyncClient.")
        return arguments[0]._perform(declaration.endpoint.bind(arguments, keywords))

    async def coroutine(*arguments: Any, **keywords: Any) -> Any:
        return await method(*arguments, **keywords)

    function = declaration.function
    wrapper = wraps(function)(coroutine if inspect.iscoroutinefunction(function) else method)
    setattr(wrapper, DECLARATION, declaration)
    return wrapper


get = Verb("GET")
head = Verb("HEAD")
post = Verb("POST")
put = Verb("PUT")
patch = Verb("PATCH")
delete = Verb("DELETE")
options = Verb("OPTIONS")
