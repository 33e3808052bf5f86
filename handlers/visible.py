"""How a browser shows an element, as far as the markup tells without style sheets."""

import re

from streamx import Element

NEVER_SHOWN = frozenset({
    "datalist", "desc", "head", "iframe", "noembed", "noframes", "rp", "script", "style",
    "template", "title",
})  # fmt: skip
PREFORMATTED = frozenset({"listing", "plaintext", "pre", "textarea", "xmp"})
LISTS = frozenset({"dir", "menu", "ol", "ul"})
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# Blocks with a margin above and below, and then all blocks.
PARAGRAPHS = PREFORMATTED | LISTS | HEADINGS | {"blockquote", "dl", "figure", "hr", "p", "table"}
BLOCKS = PARAGRAPHS | {
    "address", "article", "aside", "caption", "center", "dd", "details", "dialog", "div", "dt",
    "fieldset", "figcaption", "footer", "form", "header", "hgroup", "legend", "li", "main", "nav",
    "optgroup", "option", "search", "section", "summary", "tr",
}  # fmt: skip
CELLS = frozenset({"td", "th"})

_DISPLAY_NONE = re.compile(r"(?:^|;)\s*display\s*:\s*none\b", re.IGNORECASE)


def is_hidden(element: Element) -> bool:
    """Whether its own attributes hide it. `until-found` only folds content away."""
    hidden = element.get("hidden")
    if (hidden is not None and hidden.lower() != "until-found") or "popover" in element:
        return True
    style = element.get("style")
    return style is not None and _DISPLAY_NONE.search(style) is not None
