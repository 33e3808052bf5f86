"""`Rules`, and compiling any notation to it."""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar, overload

from streamx.core.base.errors import ExtractError, RuleError
from streamx.core.dispatch.handler_set import HandlerSet
from streamx.rules.model.page import PageRules
from streamx.rules.model.place import Place
from streamx.rules.notations import crawler, files, native, schema, typed
from streamx.rules.streaming import explain
from streamx.rules.streaming.job import Job, JobPool, Order

_Record = TypeVar("_Record")
PlainRules: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any]] | os.PathLike[str]

_MOST_VALUES = 100_000
_DEEPEST = 100


class Rules(Generic[_Record]):
    """Compiled rules, as `compile_rules` returns them. They pickle, and threads can share them.

    >>> rules = streamx.compile_rules({"fields": {"title": "h1"}})
    >>> streamx.extract("<h1>Tea</h1>", rules)
    {'title': 'Tea'}
    """

    def __init__(self, source: Any, place: Place) -> None:
        self._source = source
        self._place = place
        self._pages = _lower(source, place)
        self._jobs = JobPool(self._pages)
        with place.checking():
            self._jobs.give_back(Job(tuple(self._pages), False))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self._source, self._place)

    def __repr__(self) -> str:
        return f"<Rules from {self._place.origin}>" if self._place.origin else "<Rules>"

    @property
    def definition(self) -> Any:
        """The record class, or the plain data, that the rules were compiled from.

        >>> streamx.compile_rules({"fields": {"title": "h1"}}).definition
        {'fields': {'title': 'h1'}}
        """
        return self._source

    def handlers(
        self,
        emit: Callable[[_Record], object],
        *,
        on_invalid: Callable[[ExtractError], object] | None = None,
        base_url: str | None = None,
    ) -> HandlerSet:
        """Return handlers that call `emit` with each record. They serve one parse at a time.

        If `emit` returns `STOP`, the parse ends. `on_invalid` gets the `ExtractError` of each
        invalid record, which is otherwise raised. `base_url` is by default that of the parse.

        >>> rules = streamx.compile_rules({"each": "li", "fields": {"name": "b"}})
        >>> _ = streamx.scan("<li><b>Tea</b>", rules.handlers(print))
        {'name': 'Tea'}
        """
        if not callable(emit):
            raise TypeError(f"emit must be a function of one record, not {emit!r:.80}")
        routes = base_url is None and any(page.route for page in self._pages)
        job = Job(tuple(self._pages) if routes else self._jobs.pages_for(base_url, 0), routes)
        job.order = Order(emit, on_invalid, base_url, 0, False)
        return job.handlers

    def explain(self) -> str:
        """Describe the handler set, and what each part of it holds in memory.

        >>> print(streamx.compile_rules({"fields": {"title": "h1"}}).explain())
        One record for the page.
        Handlers:
        ...
        Held in memory:
          title  one h1 at a time
        """
        return explain.describe(self._pages)

    @staticmethod
    def json_schema() -> str:
        """Return the JSON Schema of native rule files, as text.

        >>> import json
        >>> "$schema" in json.loads(streamx.Rules.json_schema())
        True
        """
        return schema.schema_text()


@overload
def compile_rules(rules: type[_Record] | Rules[_Record]) -> Rules[_Record]: ...
@overload
def compile_rules(rules: PlainRules) -> Rules[dict[str, Any]]: ...
def compile_rules(rules: object) -> Rules[Any]:
    """Check and compile `rules`, or raise `RuleError`.

    `rules` is a dict, the `Path` of a YAML or JSON file, a crawler configuration or a record class.

    >>> rules = streamx.compile_rules({"each": "li", "fields": {"name": "b"}})
    >>> list(streamx.extract_all("<li><b>Tea</b><li><b>Cake</b>", rules))
    [{'name': 'Tea'}, {'name': 'Cake'}]
    """
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, type):
        return _from_class(rules)
    if isinstance(rules, os.PathLike):
        path = Path(rules)
        try:
            data, place = files.load(path)
        except RecursionError:
            raise Place(str(path)).error("it is nested too deeply, or contains itself.") from None
        return Rules(_Copier(place).copy(data, 0), place)
    if isinstance(rules, (str, bytes)):
        raise RuleError(
            f"Rules are a dict, a record class or a Path, not the text {rules!r:.60}. For a file, "
            "pass Path(...); for one field, {'fields': {'name': selector}}."
        )
    return Rules(_Copier(Place()).copy(rules, 0), Place())


def compile_cached(rules: Any) -> Rules[Any]:
    """As `compile_rules`, for a caller who may pass the same dict with each page."""
    if not isinstance(rules, (dict, list)):
        return compile_rules(rules)
    try:
        frozen = marshal.dumps(rules, 2)  # Version 2 gives equal bytes for equal values.
    except ValueError:  # The rules contain a function, which marshal cannot write.
        return compile_rules(rules)
    return _from_frozen(frozen)


@lru_cache(maxsize=32)
def _from_frozen(frozen: bytes) -> Rules[Any]:
    return compile_rules(marshal.loads(frozen))


@lru_cache(maxsize=256)
def _from_class(cls: type) -> Rules[Any]:
    return Rules(cls, Place(f"class {cls.__qualname__}"))


def _lower(source: Any, place: Place) -> list[PageRules]:
    if isinstance(source, type):
        return typed.lower(source)
    if crawler.is_configuration(source):
        return crawler.lower(source, place)
    if not isinstance(source, dict):
        raise place.error(f"expected a mapping with `fields`, not {source!r:.60}.")
    return native.lower(source, place)


class _Copier:
    """Takes a private copy in plain dicts and lists, of a bounded size."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._count = 0

    def copy(self, value: Any, depth: int) -> Any:
        self._count += 1
        if depth > _DEEPEST or self._count > _MOST_VALUES:
            raise self._place.error(
                f"rules may hold {_MOST_VALUES:,} values, nested {_DEEPEST} deep; these hold more."
            )
        if isinstance(value, Mapping):
            return {key: self.copy(member, depth + 1) for key, member in value.items()}
        if isinstance(value, (list, tuple)):
            return [self.copy(member, depth + 1) for member in value]
        return value
