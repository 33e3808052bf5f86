"""A value that elements inherit from their ancestors."""

from collections.abc import Callable
from typing import Generic, TypeVar

from streamx import Element

_Value = TypeVar("_Value")


class Branch(Generic[_Value]):
    """Caches the value of the last element that was asked about, and of each of its ancestors.

    `derive` gets an element and its parent's value. In document order, each element costs one step.
    """

    def __init__(self, outermost: _Value, derive: Callable[[Element, _Value], _Value]) -> None:
        self._outermost = outermost
        self._derive = derive
        self.values: dict[Element, _Value] = {}

    def value_of(self, element: Element) -> _Value:
        values = self.values
        new = []
        while isinstance(element, Element) and element not in values:
            new.append(element)
            element = element.parent
        while values and next(reversed(values)) is not element:
            values.popitem()
        value = values.get(element, self._outermost)
        for inner in reversed(new):
            value = values[inner] = self._derive(inner, value)
        return value
