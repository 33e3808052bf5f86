"""Second opinions on a tree, from two independent parsers."""

import re

import turbohtml
from selectolax.lexbor import LexborHTMLParser

from support import trees

_PREFIXES = {"HTML": "", "SVG": "svg ", "MATHML": "math "}


def agreed_tree(text, context=None, scripting=False):
    """Return the dump of the tree, or None if turbohtml and selectolax serialise it differently."""
    if context is None:
        ours = turbohtml.parse(text, scripting=scripting, allow_declarative_shadow_roots=False)
        theirs = LexborHTMLParser(text, scripting=scripting)
    else:
        ours = turbohtml.parse_fragment(text, context, scripting=scripting)
        namespace, _, tag = context.rpartition(" ")
        theirs = LexborHTMLParser(
            text,
            is_fragment=True,
            fragment_tag=tag,
            fragment_namespace=namespace or "html",
            scripting=scripting,
        )
    return _dump(ours) if _comparable(_serialise(ours)) == _comparable(theirs.html or "") else None


def serialised(text):
    """Return selectolax's serialisation of a page."""
    return LexborHTMLParser(text).html


def _comparable(html):
    """Level the ways in which the two write one tree."""
    html = html.replace("&#13;", "\r").replace("?>", ">")
    return re.sub(r"(<(?:pre|textarea|listing)\b[^>]*>)\n+", r"\1\n", html)


def _serialise(root):
    return "".join(
        f"<!DOCTYPE {node.name or ''}>" if isinstance(node, turbohtml.Doctype) else node.html
        for node in root.children
    )


def _dump(root):
    outline = []
    pending = [(child, 0) for child in reversed(root.children)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, turbohtml.Element):
            attrs = {name: node.attr(name) or "" for name in node.attrs}
            prefix = _PREFIXES[node.namespace.name]
            lines, depth = trees.element_lines(depth, prefix, node.tag, attrs)
            outline += lines
        elif not isinstance(node, turbohtml.DocumentFragment):
            outline.append((depth, _leaf_line(node)))
        pending += [(child, depth) for child in reversed(node.children)]
    return trees.render(outline)


def _leaf_line(node):
    if isinstance(node, turbohtml.Doctype):
        return trees.doctype_line(node.name or "", node.public_id or "", node.system_id or "")
    if isinstance(node, turbohtml.Comment):
        return f"<!-- {node.data} -->"
    if isinstance(node, turbohtml.ProcessingInstruction):
        return f"<?{node.target} {node.data}?>"
    return f'"{node.data}"'
