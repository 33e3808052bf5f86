"""A declared method, checked and compiled once."""

import inspect
import typing
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import streamx
from streamx.client.errors import DeclarationError
from streamx.client.message import Message
from streamx.client.parameters import check_headers, read_parameters
from streamx.client.results import Result
from streamx.client.template import PathTemplate
from streamx.core.base.options import Keywords


class Call(NamedTuple):
    endpoint: "Endpoint"
    path: str
    query: str
    message: Message


class Declaration:
    """The arguments of a verb's decorator. Annotations are resolved once the class is defined."""

    def __init__(
        self,
        function: Callable[..., Any],
        verb: str,
        path: str,
        headers: Mapping[str, str],
        timeout: float | None,
        options: Keywords,
    ) -> None:
        self.function = function
        self.verb = verb
        self.path = path
        self.headers = dict(headers)
        self.timeout = timeout
        self.options = options
        self.names: dict[str, Any] = {}  # The class body's names, for resolving string annotations.

    @cached_property
    def endpoint(self) -> "Endpoint":
        try:
            return Endpoint(self)
        except NameError as error:
            problem = f"{error}. Define that type above the class, at the top level of its module."
        except (streamx.StreamxError, TypeError, ValueError) as error:
            problem = str(error)
        raise self.error(problem)

    def error(self, problem: str) -> DeclarationError:
        return DeclarationError(f"{self.function.__qualname__}: {problem}")


class Endpoint:
    def __init__(self, declaration: Declaration) -> None:
        function = declaration.function
        self.verb = declaration.verb
        self.headers = declaration.headers
        self.timeout = declaration.timeout
        self._name = function.__qualname__
        self._signature = inspect.signature(function)
        self._template = PathTemplate(declaration.path)
        check_headers(self.headers)
        check_timeout(self.timeout)
        streamx.Parser(keep_tree=True, **declaration.options)  # It checks the options.
        code = function.__code__
        is_generator = code.co_flags & (inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR)
        if set(code.co_names) - {"NotImplementedError"} or is_generator:
            raise DeclarationError("its body would never run. Write `raise NotImplementedError`.")
        declared = list(self._signature.parameters.values())
        if not code.co_argcount or declared[0].name in self._template.holes:
            raise DeclarationError("its first parameter must be self.")
        hints = typing.get_type_hints(function, None, declaration.names, include_extras=True)
        if "return" not in hints:
            raise DeclarationError("give it a return type, which says how to decode the response.")
        self._parameters = read_parameters(self.verb, declared[1:], hints, self._template.holes)
        self.result = Result(hints["return"], declaration.options)
        if self.verb == "HEAD" and not self.result.is_raw and hints["return"] is not type(None):
            raise DeclarationError(
                "the answer to a HEAD has no body. Return httpx.Response or None."
            )

    def bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Call:
        try:
            bound = self._signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{self._name}(): {error}") from None
        bound.apply_defaults()
        message = Message()
        for parameter in self._parameters:
            value = bound.arguments[parameter.name]
            try:
                if value is not None or parameter.sends_none:
                    parameter.add(message, parameter.key, value)
            except (TypeError, ValueError) as error:
                kind = TypeError if isinstance(error, TypeError) else ValueError
                raise kind(f"{self._name}() cannot send {parameter.name!r}: {error}") from None
        path, query = self._template.fill(bound.arguments)
        return Call(self, path, "&".join(filter(None, [query, message.query()])), message)


def check_timeout(timeout: object) -> None:
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout!r}")
