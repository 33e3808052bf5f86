"""What streamx reads in a page, in the form that `read.js` gives Chromium's."""

import streamx


def _row(node, depth):
    if isinstance(node, streamx.Element):
        return [depth, "element", node.namespace, node.name, list(map(list, node.attrs.items()))]
    if isinstance(node, streamx.Doctype):
        return [depth, "doctype", node.name, node.public_id, node.system_id]
    is_instruction = isinstance(node, streamx.ProcessingInstruction)
    return [depth, node.target if is_instruction else node.name, node.data]


def _rows(document):
    rows = []
    pending = [(child, 0) for child in reversed(document.children)]
    while pending:
        node, depth = pending.pop()
        rows.append(_row(node, depth))
        pending += [(child, depth + 1) for child in reversed(node.children)]
    return rows


def _markup(node):
    try:
        return node.html
    except streamx.MarkupError as error:
        return str(error)


def _streamed(page, selector, elements, places):
    """Give the places in the finished tree, if the stream gives the same elements."""
    found = streamx.select(page.data, selector, encoding=page.encoding, parser="html")
    streamed = list(map(_outline, found))
    return places if streamed == [_outline(elements[place]) for place in places] else streamed


def _outline(element):
    return element.name, element.line, dict(element.attrs), len(element.children)


def read(page):
    document = streamx.parse(page.data, encoding=page.encoding, parser="html")
    elements = document.select("*")
    place_of = {id(element): place for place, element in enumerate(elements)}
    matches = [[place_of[id(e)] for e in document.select(css)] for css in page.selectors]
    return {
        "nodes": _rows(document),
        "quirks": document.quirks,
        "html": _markup(document.root),
        "matches": matches,
        "streamed": [
            _streamed(page, css, elements, places)
            for css, places in zip(page.selectors, matches, strict=True)
        ],
    }
