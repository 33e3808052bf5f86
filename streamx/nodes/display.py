"""What an element does to the text around it when a browser shows it, without style sheets.

https://html.spec.whatwg.org/multipage/rendering.html
"""

from streamx.base import memory, patterns
from streamx.store import content, flags
from streamx.store.store import Store
from streamx.syntax import attributes, names, tags

BLOCK_TAGS = frozenset({
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog",
    "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "legend", "li", "listing", "main", "menu",
    "nav", "ol", "optgroup", "option", "p", "plaintext", "pre", "search", "section", "summary",
    "table", "textarea", "tr", "ul", "xmp",
})  # fmt: skip

_ENDS_LINE = bytes(
    name in BLOCK_TAGS or name in ("br", "td", "th", "body", "title") for name in names.NAMES
)
_IDS = names.IDS
_XHTML = names.HTML_NAMESPACE.encode() + b"\0"
_DISPLAY_NONE = patterns.lazy(r"(?i)(?:^|;)\s*display\s*:\s*none\b")


def tag_of(store: Store, node: int, as_html: bool) -> int:
    """Return the element's name among `tags`. In XML only XHTML's have one, unless `as_html`."""
    if not store.nodes[node].flags & flags.XML:
        return store.nodes[node].name
    start = store.nodes[node].start
    data = store.bytes_of(node)
    if not (as_html or attributes.starts_with(data, start, store.end_of(node), _XHTML, False)):
        return tags.UNKNOWN
    name = content.name_of(store, node)
    return _IDS.get(name[name.find(":") + 1 :], 0)


def ends_line(tag: int) -> bool:
    """Whether the words on either side of the element's edges are separate."""
    return memory.pointer(_ENDS_LINE)[tag] != 0


def ends_number(tag: int) -> bool:
    """Whether it is raised, lowered or struck out, so that its digits are a number of their own."""
    return tag in (tags.SUP, tags.SUB, tags.S, tags.STRIKE, tags.DEL)


def holds_no_text(store: Store, node: int, tag: int) -> bool:
    """SVG has scripts and styles too, but an SVG element named `template` is an ordinary one."""
    if tag == tags.TEMPLATE:
        return not store.nodes[node].flags & (flags.SVG | flags.MATHML)
    return tag in (tags.SCRIPT, tags.STYLE)


def is_hidden(store: Store, node: int) -> bool:
    if content.attributes_start(store, node) == store.end_of(node):
        return False
    hidden = content.attribute_of(store, node, "hidden")
    if hidden is not None and hidden.lower() != "until-found":  # That only folds content away.
        return True
    if content.attribute_of(store, node, "popover") is not None:
        return True
    style = content.attribute_of(store, node, "style")
    return style is not None and _DISPLAY_NONE.search(style) is not None
