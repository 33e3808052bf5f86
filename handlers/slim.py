"""Cutting a page down for a language model's prompt."""

from streamx import COLLAPSE, DROP, Element, HandlerSet, edit_attrs, on_open

# These say what an element is, where it leads or what it holds, and not how it looks.
_MEANINGFUL = (
    "abbr", "action", "alt", "aria-label", "charset", "checked", "cite", "colspan", "content",
    "datetime", "disabled", "href", "http-equiv", "itemprop", "itemtype", "label", "lang",
    "method", "name", "placeholder", "property", "reversed", "role", "rowspan", "scope", "selected",
    "src", "start", "title", "type", "value",
)  # fmt: skip
# A page may hide all of itself until its scripts have run.
_MAY_BE_HIDDEN = ":is([hidden], [popover], [style*=none i]):not(html, body)"


def slim() -> HandlerSet:
    """Keep a page's text, structure and links, and drop what only a browser needs.

    Scripts, styles, SVG, comments and hidden elements go, and so do attributes such as `class`,
    `id` and `style`. White space collapses outside `pre`. This is not a sanitizer.

    >>> page = "<p class=lead>Green <script>ad()</script>  <a href=/tea id=x>tea</a></p>"
    >>> streamx.parse(page, streamx.handlers.slim(), fragment="div").html
    '<p>Green <a href="/tea">tea</a></p>'
    """
    return HandlerSet(
        [
            {
                "script, style, link, svg, template, input[type=hidden i]": DROP,
                _MAY_BE_HIDDEN: on_open(_drop_if_hidden),
                ".comment": DROP,
                ".text": COLLAPSE,
            },
            {"[src^='data:' i]": edit_attrs(drop=["src"])},
            {".startElement": edit_attrs(keep=_MEANINGFUL)},
        ],
        use_dot_names=True,
    )


def _drop_if_hidden(element: Element) -> object:
    return DROP if element.is_hidden else None
