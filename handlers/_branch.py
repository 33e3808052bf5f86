"""Following the open elements without holding their content.

No handler runs at an end tag unless it gets the element whole. But each node knows its
ancestors, so an element has ended once a node arrives that is not inside it.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from streamx import Document, Element

State = TypeVar("State")


class Branch(Generic[State]):
    """A state for each element from the root down to the one last visited.

    `enter(element, outer)` makes a state from the parent's, and `leave(state)` is told its end.
    """

    def __init__(
        self,
        root: State,
        enter: Callable[[Element, State], State],
        leave: Callable[[State], object] = lambda state: None,
    ) -> None:
        self._root = root
        self._enter = enter
        self._leave = leave
        self._states: dict[Element, State] = {}  # Outermost first.
        self._last: Element | Document | None = None
        self._last_state = root

    def visit(self, element: Element | Document | None) -> State:
        """Leave what `element` is not inside, enter what it is, and return its state."""
        if element is self._last:
            return self._last_state
        self._last = element
        states = self._states
        new = []
        while isinstance(element, Element) and element not in states:
            new.append(element)
            element = element.parent
        while states and next(reversed(states)) is not element:
            self._leave(states.popitem()[1])
        state = states[element] if isinstance(element, Element) else self._root
        for inner in reversed(new):
            state = states[inner] = self._enter(inner, state)
        self._last_state = state
        return state
