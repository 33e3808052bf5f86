"""How a browser shows an element, as far as the markup tells without style sheets."""

from streamx import BLOCK_TAGS, Element

NEVER_SHOWN = frozenset({
    "datalist", "desc", "head", "iframe", "noembed", "noframes", "rp", "script", "style",
    "template", "title",
})  # fmt: skip
PREFORMATTED = frozenset({"listing", "plaintext", "pre", "textarea", "xmp"})
LISTS = frozenset({"dir", "menu", "ol", "ul"})
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# Blocks with a margin above and below, and then all blocks.
PARAGRAPHS = PREFORMATTED | LISTS | HEADINGS | {"blockquote", "dl", "figure", "hr", "p", "table"}
BLOCKS = BLOCK_TAGS
CELLS = frozenset({"td", "th"})


def is_hidden(element: Element) -> bool:
    """Whether its own attributes hide it."""
    return element.is_hidden
