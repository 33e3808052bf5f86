"""Which attributes hold URLs."""

# The URL attributes in the HTML standard's index, plus obsolete ones and those of SVG.
_ELEMENTS_BY_ATTRIBUTE = {
    "action": "form",
    "background": "body table tbody td tfoot th thead tr",
    "cite": "blockquote del ins q",
    "codebase": "applet object",
    "data": "object",
    "formaction": "button input",
    "href": "a area base feImage image link script use",
    "imagesrcset": "link",
    "longdesc": "frame iframe img",
    "manifest": "html",
    "ping": "a area",
    "poster": "video",
    "src": "audio embed frame iframe img input script source track video",
    "srcset": "img source",
    "xlink:href": "a feImage image script use",
}
BY_ELEMENT: dict[str, list[str]] = {}
for _attribute, _elements in _ELEMENTS_BY_ATTRIBUTE.items():
    for _element in _elements.split():
        BY_ELEMENT.setdefault(_element, []).append(_attribute)

# These are URLs on any element: in feeds and other XML, and for scripts that load images late.
ANYWHERE = (
    "data-href", "data-lazy-src", "data-original", "data-src", "data-srcset", "data-url", "href",
    "src", "url", "xlink:href",
)  # fmt: skip
