"""How a browser shows an element, as far as the markup tells without style sheets."""

from streamx import Element, tags_shown_as

NEVER_SHOWN = tags_shown_as("nothing")
PREFORMATTED = tags_shown_as("preformatted")
LISTS = tags_shown_as("list")
HEADINGS = tags_shown_as("heading")
PARAGRAPHS = tags_shown_as("paragraph")
BLOCKS = tags_shown_as("block")
CELLS = tags_shown_as("cell")


def is_hidden(element: Element) -> bool:
    """Whether its own attributes hide it."""
    return element.is_hidden
