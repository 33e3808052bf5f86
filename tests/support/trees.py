"""Trees in the html5lib-tests format. Nothing here recurses on depth.

An outline is a list of (depth, line) pairs. Neighbouring texts stay apart in it.
"""

import streamx

HTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
MATHML = "http://www.w3.org/1998/Math/MathML"

_PREFIXES = {HTML: "", SVG: "svg ", MATHML: "math "}
_NAMESPACED = {"xml:lang", "xml:space", "xmlns:xlink"} | {
    f"xlink:{name}" for name in ("actuate", "arcrole", "href", "role", "show", "title", "type")
}


def element_lines(depth, prefix, name, attrs):
    """Return an element's own part of an outline, and the depth of its children."""
    lines = [(depth, f"<{prefix}{name}>")]
    shown = {
        key.replace(":", " ") if prefix and key in _NAMESPACED else key: value
        for key, value in attrs.items()
    }
    lines += [(depth + 1, f'{key}="{shown[key]}"') for key in sorted(shown)]
    if name == "template" and not prefix:
        return [*lines, (depth + 1, "content")], depth + 2
    return lines, depth + 1


def doctype_line(name, public_id, system_id):
    identifiers = f' "{public_id}" "{system_id}"' if public_id or system_id else ""
    return f"<!DOCTYPE {name}{identifiers}>"


def leaf_line(node):
    if isinstance(node, streamx.Text):
        return f'"{node.data}"'
    if isinstance(node, streamx.Comment):
        return f"<!-- {node.data} -->"
    if isinstance(node, streamx.ProcessingInstruction):
        return f"<?{node.target} {node.data}?>"
    return doctype_line(node.name, node.public_id, node.system_id)


def _lines_of(node, depth, root_attributes=True):
    if not isinstance(node, streamx.Element):
        return [(depth, leaf_line(node))], depth
    prefix = _PREFIXES[node.namespace]
    is_root = not prefix and node.name in ("html", "body")
    attrs = node.attrs if root_attributes or not is_root else {}
    return element_lines(depth, prefix, node.name, attrs)


def render(outline):
    return "\n".join(f"| {'  ' * depth}{line}" for depth, line in outline)


def dump(node, root_attributes=True):
    """Return a document's children, or any other node itself, in the fixtures' format."""
    roots = node.children if isinstance(node, streamx.Document) else [node]
    pending = [(root, 0) for root in reversed(roots)]
    outline = []
    while pending:
        node, depth = pending.pop()
        lines, inner = _lines_of(node, depth, root_attributes)
        outline += lines
        pending += [(child, inner) for child in reversed(node.children)]
    return render(outline)


def on_leaves(function):
    keys = (".text", ".cdata", ".comment", ".processingInstruction", ".doctype")
    return dict.fromkeys(keys, function)


def dump_from_start_tags(source, **options):
    """Rebuild the tree from a scan that holds nothing, placing each node by its ancestors.

    A repeated tag can add to the attributes of `html` and `body` later, so they are left out.
    """
    outline = []

    def add(node):
        ancestors = [above for above in node.parents if isinstance(above, streamx.Element)]
        templates = sum(above.name == "template" and above.namespace == HTML for above in ancestors)
        outline.extend(_lines_of(node, len(ancestors) + templates, root_attributes=False)[0])

    streamx.scan(source, {".startElement": streamx.on_open(add), **on_leaves(add)}, **options)
    return render(outline)


def dump_from_complete_nodes(source, **options):
    """Rebuild the tree from the order of a scan's calls, reading elements when complete."""
    open_outlines = [[]]

    def start(_):
        open_outlines.append([])

    def finish(node):
        content = open_outlines.pop()
        lines, inner = _lines_of(node, 0)
        open_outlines[-1] += lines + [(depth + inner, line) for depth, line in content]

    def add(node):
        open_outlines[-1].append((0, leaf_line(node)))

    handlers = [
        {".startElement": streamx.on_open(start)},
        {".startElement": finish},
        on_leaves(add),
    ]
    streamx.scan(source, handlers, **options)
    (outline,) = open_outlines
    return render(outline)


def elements(root, name=None):
    """Return the elements inside `root`, or those of one name, in document order."""
    return [
        node
        for node in root.descendants
        if isinstance(node, streamx.Element) and name in (None, node.name)
    ]


def first(root, name):
    return elements(root, name)[0]


def label(node):
    """An element's or doctype's name, or any other node's data."""
    return node.name if isinstance(node, streamx.Element | streamx.Doctype) else node.data


def fragment(markup, handlers=None, **options):
    """Parse as the content of `body`, so that a test need not spell out a whole page."""
    return streamx.parse(markup, handlers, fragment="body", **options)
