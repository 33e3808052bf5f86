"""Making an instance of a record class from the values that were read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from streamx.rules.model.extraction import Label
from streamx.rules.notations import validation
from streamx.rules.notations.validation import Path


class Builder:
    """For a plain dataclass. pydantic validates the fields that are annotated for it."""

    def __init__(self, cls: Any, label: Label) -> None:
        self.cls = cls
        self.label = label
        self.labels: dict[str, Label] = {}
        self.nested: dict[str, Builder] = {}
        self.paths: dict[str, Path] = {}
        self.adapters: dict[str, Any] = {}

    def add(self, name: str, label: Label, paths: Sequence[Path]) -> None:
        """Of the `paths` where the class looks for the field, the first free one is used."""
        taken = self.paths.values()
        free = [p for p in paths if not any(p[: len(t)] == t[: len(p)] for t in taken)]
        if not free:
            raise ValueError("another field has the same alias, so both would get one value.")
        self.labels[name] = label
        self.paths[name] = free[0]

    def maker(self) -> Callable[..., object]:
        return self._check_and_make if self.adapters else self.cls

    def takes_by_position(self) -> bool:
        """Whether the labelled fields are the first parameters of a plain `__init__`, in order."""
        code = getattr(self.cls.__init__, "__code__", None)
        has_own_new = any("__new__" in vars(base) for base in self.cls.__mro__[:-1])
        if code is None or has_own_new or type(self.cls) is not type or self.adapters:
            return False
        return [*code.co_varnames[1 : code.co_argcount][: len(self.labels)]] == [*self.labels]

    def _check_and_make(self, /, **values: Any) -> object:
        for name, adapter in self.adapters.items():
            if name in values:
                try:
                    values[name] = adapter.validate_python(values[name])
                except ValueError as error:
                    raise _FieldError(name) from error
        return self.cls(**values)

    def blame(self, cause: Any) -> tuple[Label, str, str | None]:
        outer: Path = ()
        if isinstance(cause, _FieldError):
            outer, cause = cause.args, cause.__cause__
        if not callable(getattr(cause, "errors", None)):
            return self.label, f"is not valid: {cause}", None
        first = cause.errors()[0]  # pydantic's errors name the field.
        label = self._label_at(outer + first["loc"]) or self.label
        if first["type"] == "missing":
            return label, "is required, and nothing there gives it a value.", None
        text = str(first["input"])
        return label, f"cannot be read from {text!r:.200}: {first['msg']}.", text

    def _label_at(self, location: Path) -> Label | None:
        by_name = [(name, (name,)) for name in self.paths]
        for name, path in [*self.paths.items(), *by_name]:
            if location[: len(path)] == path:
                rest = location[len(path) :]
                rest = rest[1:] if rest and isinstance(rest[0], int) else rest
                inner = self.nested[name]._label_at(rest) if name in self.nested else None
                return inner or self.labels[name]
        return None


class PydanticBuilder(Builder):
    """For a model or a pydantic dataclass, which gets its values by their aliases."""

    def maker(self) -> Callable[..., object]:
        cls, as_input = self.cls, self.input_maker()
        if not validation.is_model(cls):
            return lambda **values: cls(**as_input(**values))
        if as_input is dict:
            return lambda **values: cls.model_validate(values)
        return lambda **values: cls.model_validate(as_input(**values))

    def input_maker(self) -> Callable[..., Any]:
        """Return what makes the input from which pydantic builds an instance."""
        if getattr(self.cls, "__pydantic_root_model__", False):
            from pydantic_core import PydanticUndefined

            return lambda root=PydanticUndefined: root
        if all(path == (name,) for name, path in self.paths.items()):
            return dict
        return lambda **values: validation.as_input(values, self.paths)

    def takes_by_position(self) -> bool:
        return False


class _FieldError(ValueError):
    """Its argument is the field's name, and its cause is pydantic's error."""
