"""How a browser shows an element, as far as its tag and attributes tell without style sheets.

https://html.spec.whatwg.org/multipage/rendering.html
"""

from streamx.core.base import memory, patterns
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, searches
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import attributes, names, tags
from streamx.core.syntax.attributes import AttributeScanner

_TAGS_BY_BOX = {
    boxes.UNSHOWN: """
        annotation annotation-xml audio canvas datalist desc head iframe noembed noframes rp title
        video
    """,
    boxes.SOURCE: "script style template",
    boxes.OFFSET: "del mn s strike sub sup",
    boxes.EMPHASIS: "em i",
    boxes.STRONG: "b strong",
    boxes.CODE: "code kbd samp tt",
    boxes.LINK: "a",
    boxes.IMAGE: "img",
    boxes.BREAK: "br",
    boxes.CELL: "td th",
    boxes.ROW_GROUP: "tbody tfoot thead",
    boxes.BLOCK: """
        address article aside caption center dd details dialog div dt fieldset figcaption footer
        form header hgroup legend main nav optgroup option search section summary
    """,
    boxes.ROW: "tr",
    boxes.ITEM: "li",
    boxes.PARAGRAPH: "dl figure p",
    boxes.HEADING: "h1 h2 h3 h4 h5 h6",
    boxes.LIST: "dir menu ol ul",
    boxes.QUOTATION: "blockquote",
    boxes.PREFORMATTED: "listing plaintext pre textarea xmp",
    boxes.RULE: "hr",
    boxes.TABLE: "table",
}
_BOX_BY_NAME = {name: box for box, group in _TAGS_BY_BOX.items() for name in group.split()}
_BOXES = bytes([_BOX_BY_NAME.get(name, boxes.INLINE) for name in names.NAMES])
_IDS = names.IDS
# A formula's source and a drawing's metadata have no tag number, so each borrows one like it.
_UNSHOWN_FOREIGN = {"annotation": tags.ANNOTATION_XML, "metadata": tags.DESC}
_XHTML = names.HTML_NAMESPACE.encode() + b"\0"
_MATHML = names.NAMESPACES[2].encode() + b"\0"
_DISPLAY_NONE = patterns.lazy(r"(?i)(?:^|;)\s*display\s*:\s*none\b")

# The first and the last box of each kind that users can ask about.
_BOXES_BY_KIND = {
    "nothing": (boxes.UNSHOWN, boxes.SOURCE),
    "cell": (boxes.CELL, boxes.CELL),
    "block": (boxes.BLOCK, boxes.TABLE),
    "paragraph": (boxes.PARAGRAPH, boxes.TABLE),
    "heading": (boxes.HEADING, boxes.HEADING),
    "list": (boxes.LIST, boxes.LIST),
    "preformatted": (boxes.PREFORMATTED, boxes.PREFORMATTED),
}


def tags_shown_as(kind: str) -> frozenset[str]:
    """Return the names of the elements that the text layouts show as this kind.

    kind: "nothing", "cell", "block" (it starts a line), "paragraph" (a block with a blank line
        around it), "heading", "list" or "preformatted".

    >>> sorted(streamx.tags_shown_as("cell"))
    ['td', 'th']
    """
    if kind not in _BOXES_BY_KIND:
        raise ValueError(f"kind must be one of {', '.join(_BOXES_BY_KIND)}, not {kind!r:.80}.")
    first, last = _BOXES_BY_KIND[kind]
    return frozenset([name for name, box in _BOX_BY_NAME.items() if first <= box <= last])


BLOCK_TAGS = tags_shown_as("block")


def box_of(tag: int) -> int:
    return memory.pointer(_BOXES)[tag]


def tag_of(arena: Arena, element: int, as_html: bool) -> int:
    """Return the HTML tag that an element is shown as. In XML that needs XHTML, or `as_html`."""
    tag = arena.nodes[element].name
    if arena.nodes[element].flags & flags.XML:
        return tag or _tag_in_xml(arena, element, as_html)
    if arena.nodes[element].flags & flags.FOREIGN:
        if tag == tags.TEMPLATE:
            return tags.UNKNOWN  # SVG has scripts and styles, but no templates.
        if tag == tags.UNKNOWN:
            return _UNSHOWN_FOREIGN.get(content.name_of(arena, element), 0)
    return tag


def _tag_in_xml(arena: Arena, element: int, as_html: bool) -> int:
    start = arena.nodes[element].start
    end = arena.end_of(element)
    data = arena.bytes_of(element)
    if not (as_html or attributes.starts_with(data, start, end, _XHTML, False)):
        return tags.UNKNOWN
    name = content.name_of(arena, element)
    name = name[name.find(":") + 1 :]
    if name == "annotation" and attributes.starts_with(data, start, end, _MATHML, False):
        return tags.ANNOTATION_XML
    return _IDS.get(name, 0)


def has_attribute(arena: Arena, element: int, name: bytes) -> bool:
    scanner = AttributeScanner.__new__(AttributeScanner)
    start = content.attributes_start(arena, element)
    return scanner.find(arena.bytes_of(element), start, arena.end_of(element), name, True)


def is_hidden(arena: Arena, element: int) -> bool:
    """Whether the element's own attributes hide it."""
    start = content.attributes_start(arena, element)
    end = arena.end_of(element)
    data = arena.bytes_of(element)
    if end - start < len(b"hidden") or not searches.may_hide(data, start, end):
        return False
    scanner = AttributeScanner.__new__(AttributeScanner)
    scanner.position = start
    while scanner.position < end and scanner.next(data, end):
        size = scanner.name_end - scanner.name_start
        initial = data[scanner.name_start] | 0x20
        if (size == 6 and initial == ord("h") and data[scanner.name_start + 1] in b"iI") or (
            size == 7 and initial == ord("p")
        ):
            return _has_hiding_attribute(arena, element)
        if size == 5 and initial == ord("s") and _may_say_none(data, scanner):
            return _has_hiding_attribute(arena, element)
    return False


def _may_say_none(data: Bytes, scanner: AttributeScanner) -> bool:
    """Whether the value may have `none`, in either case or written with references."""
    for at in range(scanner.value_start, scanner.value_end - 2):
        if data[at] == ord("&") or (data[at] | 0x20 == data[at + 2] | 0x20 == ord("n")):
            return True
    return False


def _has_hiding_attribute(arena: Arena, element: int) -> bool:
    hidden = content.attribute_of(arena, element, "hidden")
    if hidden is not None and hidden.lower() != "until-found":  # That only folds content away.
        return True
    if content.attribute_of(arena, element, "popover") is not None:
        return True
    style = content.attribute_of(arena, element, "style")
    return style is not None and _DISPLAY_NONE.search(style) is not None
