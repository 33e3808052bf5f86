"""What an element does to the text around it when a browser shows it, without style sheets.

https://html.spec.whatwg.org/multipage/rendering.html
"""

from streamx.core.base import memory, patterns
from streamx.core.nodes import roles
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import attributes, names, tags

BLOCK_TAGS = frozenset({
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog",
    "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "legend", "li", "listing", "main", "menu",
    "nav", "ol", "optgroup", "option", "p", "plaintext", "pre", "search", "section", "summary",
    "table", "textarea", "tr", "ul", "xmp",
})  # fmt: skip

_ENDS_LINE = BLOCK_TAGS | {"br", "td", "th", "body", "title"}
_ENDS_NUMBER = ("sup", "sub", "s", "strike", "del")
_HOLDS_NO_TEXT = ("script", "style", "template")
_ROLES = bytes(
    (roles.LINE if name in _ENDS_LINE else roles.NUMBER if name in _ENDS_NUMBER else roles.INLINE)
    | (roles.NO_TEXT if name in _HOLDS_NO_TEXT else 0)
    for name in names.NAMES
)
_IDS = names.IDS
_XHTML = names.HTML_NAMESPACE.encode() + b"\0"
_DISPLAY_NONE = patterns.lazy(r"(?i)(?:^|;)\s*display\s*:\s*none\b")


def role_of(arena: Arena, node: int, as_html: bool) -> int:
    """Return an element's `roles`. In XML only XHTML's have HTML's meaning, unless `as_html`."""
    tag = arena.nodes[node].name
    if arena.nodes[node].flags & flags.XML:
        tag = tag or _tag_in_xml(arena, node, as_html)
    elif tag == tags.TEMPLATE and arena.nodes[node].flags & flags.FOREIGN:
        return roles.INLINE  # SVG has scripts and styles, but no templates.
    return memory.pointer(_ROLES)[tag]


def _tag_in_xml(arena: Arena, node: int, as_html: bool) -> int:
    start = arena.nodes[node].start
    data = arena.bytes_of(node)
    if not (as_html or attributes.starts_with(data, start, arena.end_of(node), _XHTML, False)):
        return tags.UNKNOWN
    name = content.name_of(arena, node)
    return _IDS.get(name[name.find(":") + 1 :], 0)


def is_hidden(arena: Arena, node: int) -> bool:
    if content.attributes_start(arena, node) == arena.end_of(node):
        return False
    hidden = content.attribute_of(arena, node, "hidden")
    if hidden is not None and hidden.lower() != "until-found":  # That only folds content away.
        return True
    if content.attribute_of(arena, node, "popover") is not None:
        return True
    style = content.attribute_of(arena, node, "style")
    return style is not None and _DISPLAY_NONE.search(style) is not None
