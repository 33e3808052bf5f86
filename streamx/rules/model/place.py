"""Where in the rules something stands, for messages."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from streamx.core.base.errors import RuleError, RuleWarning, SelectorError

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Place:
    origin: str = ""  # A file or a class.
    lines: Mapping[Path, int] = field(default_factory=dict)
    path: Path = ()

    def at(self, *keys: str | int) -> Place:
        return Place(self.origin, self.lines, (*self.path, *keys))

    def __str__(self) -> str:
        known = (self.path[:size] for size in range(len(self.path), 0, -1))
        line = next((self.lines[path] for path in known if path in self.lines), None)
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        parts = (self.origin, line and f"line {line}", path.removeprefix("."))
        return ", ".join(part for part in parts if part) or "The rules"

    def error(self, problem: str) -> RuleError:
        return RuleError(f"{self}: {problem}")

    def warn(self, problem: str) -> None:
        warnings.warn(f"{self}: {problem}", RuleWarning, stacklevel=2)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Turn a selector's or a setting's error into a `RuleError` that names this place."""
        try:
            yield
        except (SelectorError, ValueError) as error:
            raise self.error(str(error)) from None
        except RecursionError:
            raise self.error("this is nested too deeply.") from None
