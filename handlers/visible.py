"""How a browser shows an element, as far as the markup tells without style sheets."""

from streamx import Element, collapse_space, tags_shown_as

NEVER_SHOWN = tags_shown_as("nothing")
PREFORMATTED = tags_shown_as("preformatted")
LISTS = tags_shown_as("list")
HEADINGS = tags_shown_as("heading")
PARAGRAPHS = tags_shown_as("paragraph")
BLOCKS = tags_shown_as("block")
CELLS = tags_shown_as("cell")
MAYBE_HIDDEN = "[hidden], [popover], [style*=none i]"  # It matches all that `is_hidden`.


def is_hidden(element: Element) -> bool:
    """Whether its own attributes hide it."""
    return element.is_hidden


def line_of(element: Element, include_hidden: bool = False) -> str:
    """Return the text of a complete element as one line, with a space where a line would end."""
    return collapse_space(
        element.readable_text(include_hidden=include_hidden, without=NEVER_SHOWN, as_html=True)
    )
