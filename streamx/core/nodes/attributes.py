"""An element's `attrs` and `classes`: live, editable views of its attributes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence, Set
from typing import Any, Protocol

from streamx.core.base import patterns

_CLASS = patterns.lazy(r"[^ \n\t\r\f]+")


class _Owner(Protocol):
    """The part of `Element` that these views use."""

    def get(self, name: str, default: Any = None) -> Any: ...
    def __getitem__(self, name: str) -> str: ...
    def __setitem__(self, name: str, value: str) -> None: ...
    def __delitem__(self, name: str) -> None: ...
    def _attributes(self) -> dict[str, str]: ...
    def _set_attributes(self, values: dict[str, str]) -> None: ...


class Attributes(MutableMapping[str, str]):
    """An element's attributes. Changing this mapping changes the element."""

    __slots__ = ("_element",)

    def __init__(self, element: _Owner) -> None:
        self._element = element

    def __getitem__(self, name: str) -> str:
        return self._element[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self._element.get(name, default)

    def __setitem__(self, name: str, value: str) -> None:
        self._element[name] = value

    def __delitem__(self, name: str) -> None:
        del self._element[name]

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._element._attributes()))

    def __len__(self) -> int:
        return len(self._element._attributes())

    def clear(self) -> None:
        self._element._set_attributes({})

    def copy(self) -> dict[str, str]:
        return self._element._attributes().copy()

    def __or__(self, other: dict[str, str]) -> dict[str, str]:
        return {**self, **other}

    def __repr__(self) -> str:
        return repr(self._element._attributes())


class Classes(MutableSequence[str]):
    """The words of the `class` attribute. It compares equal to a list, tuple or set of them."""

    __slots__ = ("_element",)

    def __init__(self, element: _Owner) -> None:
        self._element = element

    def _read(self) -> list[str]:
        return _CLASS.findall(self._element.get("class") or "")

    def replace(self, names: Iterable[str]) -> None:
        value = names if isinstance(names, str) else " ".join(names)
        if value:
            self._element["class"] = value
        else:
            Attributes(self._element).pop("class", None)

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        names = self._read()
        names[index] = value
        self.replace(names)

    def __delitem__(self, index: int | slice) -> None:
        names = self._read()
        del names[index]
        self.replace(names)

    def insert(self, index: int, value: str) -> None:
        self[index:index] = [value]

    def add(self, name: str) -> None:
        if name not in self:
            self.append(name)

    def discard(self, name: str) -> None:
        if name in self:
            self.replace([other for other in self if other != name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._read())

    def __len__(self) -> int:
        return len(self._read())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Set):
            return set(self) == other
        return isinstance(other, list | tuple | Classes) and self._read() == list(other)

    def __repr__(self) -> str:
        return repr(self._read())
