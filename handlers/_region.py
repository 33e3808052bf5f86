"""Asking whether an element is inside one of some kind, such as a `template`."""

from collections.abc import Callable

from streamx import Element, on_open, watch

from ._branch import Branch


class Region:
    """The elements that pass `test`, and everything inside them. All must match `selector`.

    Ancestors are read only after such an element has opened. This is faster, and it avoids the
    error that a late repair raises when it moves an ancestor that was read. Tracking the region
    with `on_close` would not work: with `parent_first`, a handler can get an element after the
    region has ended.
    """

    def __init__(self, selector: str, test: Callable[[Element], bool]) -> None:
        self._test = test
        self._branch = Branch(False, lambda element, is_inside: is_inside or test(element))
        self._reset()
        self.handlers = {
            ".startDocument": self._reset,
            selector: on_open(watch(self._note)),
            ".endDocument": self._reset,
        }

    def __contains__(self, element: Element) -> bool:
        return self._has_begun and self._branch.value_of(element)

    def _reset(self) -> None:
        self._has_begun = False
        self._branch.values.clear()

    def _note(self, element: Element) -> None:
        self._has_begun = self._has_begun or self._test(element)


def templates() -> Region:
    """Return the region inside templates, which keys match but which is not part of the page."""
    return Region("template", lambda element: element.name == "template")
