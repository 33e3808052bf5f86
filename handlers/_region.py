"""Asking whether an element is inside one of some kind, such as a `template`."""

from collections.abc import Callable

from streamx import Element, on_open, watch


class Region:
    """The elements that pass `test`, all of which match `selector`, and all that is inside them.

    Ancestors are read only once such an element has opened. That is faster, and a repair that
    comes after the window is an error if it moves an ancestor that was read. `on_close` would not
    do here: with `parent_first`, an element can be offered after the region has ended.
    """

    def __init__(self, selector: str, test: Callable[[Element], bool]) -> None:
        self._test = test
        self._reset()
        self.handlers = {
            ".startDocument": self._reset,
            selector: on_open(watch(self._note)),
            ".endDocument": self._reset,
        }

    def __contains__(self, element: Element) -> bool:
        if not self._has_begun:
            return False
        branch = self._branch
        new = []
        while isinstance(element, Element) and element not in branch:
            new.append(element)
            element = element.parent
        while branch and next(reversed(branch)) is not element:
            branch.popitem()
        is_inside = branch.get(element, False)
        for inner in reversed(new):
            is_inside = branch[inner] = is_inside or self._test(inner)
        return is_inside

    def _reset(self) -> None:
        self._has_begun = False
        self._branch: dict[Element, bool] = {}  # The answers from the root to the last one asked.

    def _note(self, element: Element) -> None:
        self._has_begun = self._has_begun or self._test(element)


def templates() -> Region:
    """Handler keys reach into a `template`, whose content is no part of the page."""
    return Region("template", lambda element: element.name == "template")
