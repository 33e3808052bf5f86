"""The way in to XPath. The parser and the evaluator are imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from streamx.core.records.arena import View
from streamx.core.xpath import codes

if TYPE_CHECKING:
    from streamx.core.xpath.query import Query


def compile_xpath(
    expression: str, namespaces: Mapping[str, str] | None, variables: Mapping[str, Any]
) -> Query:
    """Compile for these prefixes and for the types of these variables."""
    if not isinstance(expression, str):
        raise TypeError(f"an XPath expression must be a str, not {type(expression).__name__}")
    prefixes = () if namespaces is None else _checked_prefixes(namespaces)
    if not variables:
        return _compile(expression, prefixes, ())
    return _compile(expression, prefixes, tuple(map(_declaration, variables.items())))


def compile_as_written(expression: str) -> Query:
    """Compile for rules and the command, where names match as in CSS, with no prefixes declared."""
    return _compile(expression, None, ())


@lru_cache(maxsize=4096)
def _compile(
    expression: str,
    prefixes: tuple[tuple[str, str], ...] | None,
    variables: tuple[tuple[str, int], ...],
) -> Query:
    from streamx.core.xpath.parser import Parser
    from streamx.core.xpath.query import Query

    parser = Parser(expression, None if prefixes is None else dict(prefixes), dict(variables))
    return Query(expression, parser.parse())


def _checked_prefixes(namespaces: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    if not isinstance(namespaces, Mapping):
        raise TypeError(f"namespaces must map prefixes to URIs, and is {namespaces!r:.80}")
    for prefix, uri in namespaces.items():
        if not (prefix and isinstance(prefix, str) and isinstance(uri, str)):
            raise TypeError(
                f"namespaces maps {prefix!r} to {uri!r}. XPath has no default namespace: give "
                "each URI a prefix, as in {'a': uri}, and use it in the path, as in //a:entry."
            )
    return tuple(namespaces.items())


def _declaration(variable: tuple[str, Any]) -> tuple[str, int]:
    name, value = variable
    if isinstance(value, str):
        return name, codes.STRING
    if isinstance(value, (int, float)):
        return name, codes.BOOLEAN if isinstance(value, bool) else codes.NUMBER
    members = value if isinstance(value, (list, tuple)) else [value]
    if all(isinstance(member, View) for member in members):
        return name, codes.NODES
    raise TypeError(
        f"${name} must be a str, a number, a bool, a node or a list of nodes, not {value!r:.80}"
    )
