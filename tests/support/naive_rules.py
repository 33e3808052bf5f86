"""Rules read the plain way, on a finished tree: what the compiled ones must equal."""

import copy
import re

import streamx
from streamx import Element, Text

_ENDS_LINE = streamx.BLOCK_TAGS | {"br", "td", "th", "body", "title"}
_ENDS_NUMBER = {"sup", "sub", "s", "strike", "del"}


def _text(node, is_deep):
    """The text inside, with ^ at the edges of an element that ends a number."""
    parts = []
    for child in node.children:
        if isinstance(child, Text):
            parts.append(child.data)
        elif isinstance(child, Element):
            is_read = is_deep and child.name not in ("script", "style") and not _is_template(child)
            edge = " " if child.name in _ENDS_LINE else "^" if child.name in _ENDS_NUMBER else ""
            parts += [edge, _text(child, True) if is_read else "", edge]
    return "".join(parts)


def _is_template(node):
    return node.name == "template" and node.namespace.endswith("xhtml")


def _collapsed(text):
    return " ".join(text.split())


def _inside(node, ancestor):
    return any(parent is ancestor for parent in node.parents)


class Native:
    """The page is searched as it was parsed, and a record as it is after `drop`."""

    def __init__(self, html, rules):
        self.rules = rules
        self.document = streamx.parse(html, encoding="utf-8")
        self.order = {node: at for at, node in enumerate(self.document.descendants)}
        selectors = [rules.get("each"), *_page_selectors(rules.get("context", {}))]
        selectors += [] if "each" in rules else _page_selectors(rules["fields"])
        found = {css: self.document.select(css) for css in selectors if css}
        dropped = [node for css in rules.get("drop", ()) for node in self.order if _is(node, css)]
        for node in dropped:
            node.remove()
        self.found = {
            css: [node for node in nodes if _inside(node, self.document)]
            for css, nodes in found.items()
        }

    def records(self):
        if "each" not in self.rules:
            return [self.record(self.rules["fields"], None)]
        starts = self.found[self.rules["each"]]
        return [
            self.context(start, starts)
            | self.record(self.rules["fields"], _run(start, starts, self.rules.get("until")))
            for start in starts
        ]

    def context(self, start, starts):
        values = {}
        for name, css in self.rules.get("context", {}).items():
            earlier = [
                node
                for node in self.found[css]
                if self.order[node] < self.order[start]
                and not any(node is record or _inside(node, record) for record in starts)
                and not any(_inside(start, match) for match in [node, *_around(node, css)])
            ]
            values[name] = _read(earlier[-1], "", False)[0] if earlier else None
        return values

    def record(self, fields, scope):
        return {name: self.field(rule, scope) for name, rule in fields.items()}

    def field(self, rule, scope):
        if "first_of" in rule:
            values = (self.field(option, scope) for option in rule["first_of"])
            return next((value for value in values if value not in (None, "", [])), None)
        css, _, ending = rule["css"].partition("::")
        if scope is None:
            nodes = self.found[css]
        else:
            nodes = [scope] if css == ":scope" else scope.select(css)
        if "fields" in rule:
            values = [self.record(rule["fields"], _run(n, nodes, rule.get("until"))) for n in nodes]
        else:
            values = [value for node in nodes for value in _read(node, ending, rule.get("many"))]
        return values if rule.get("many") else next(iter(values), None)


def _is(node, css):
    return isinstance(node, Element) and node.matches(css)


def _around(node, css):
    return [parent for parent in node.parents if _is(parent, css)]


def _page_selectors(fields):
    for rule in fields.values():
        if isinstance(rule, str):
            yield rule
        elif "first_of" in rule:
            yield from _page_selectors(dict(enumerate(rule["first_of"])))
        else:
            yield rule["css"].partition("::")[0]


def _run(start, starts, until):
    if until is None:
        return start
    members = [start]
    for sibling in start.next_siblings:
        if any(sibling is other for other in starts) or _is(sibling, until):
            break
        members.append(sibling)
    return Element("run", children=[copy.deepcopy(member) for member in members])


def _read(node, ending, many):
    if ending == "attr(id)":
        return [node["id"]] if "id" in node else []
    if ending == "html":
        return [node.inner_html]
    if ending == "text" and many:
        texts = [child.data for child in node.children if isinstance(child, Text)]
        return [_collapsed(text) for text in texts if text.strip()]
    text = re.sub(r"(?<=\d)\^+(?=\d)", " ", _text(node, not ending))
    return [_collapsed(text.replace("^", ""))]


class Crawler:
    """jQuery's way: each rule goes from a list of elements to another."""

    def __init__(self, html):
        self.document = streamx.parse(html, encoding="utf-8")
        self.order = {node: at for at, node in enumerate(self.document.descendants)}

    def result(self, rules, context=None):
        values = {}
        for rule in rules:
            self.apply(
                rule, rule.get("key"), [self.document] if context is None else context, values
            )
        return values

    def apply(self, rule, key, context, values):
        nodes = context
        for link in rule["selector"]:
            nodes = self.search(nodes, link) if isinstance(link, str) else self.walk(nodes, link)
        match rule["dealStrategy"]:
            case "normal" if value := _call(rule["methodInfo"], nodes):
                values[key] = value
            case "array":
                values[key] = [self.result(rule["data"], [node]) for node in nodes]
            case "object":
                values[key] = self.result(rule["data"], nodes)
            case "switch":
                for node in nodes:
                    values.update(self.result(rule["data"], [node]))
            case "case" if rule["match"] in (_call(rule["methodInfo"], nodes) or ""):
                values.update(self.result(rule["data"], context))
            case "or":
                for branch in rule["data"]:
                    attempt = {}
                    self.apply(branch, key, context, attempt)
                    if attempt.get(key):
                        values.update(attempt)
                        break

    def sorted(self, nodes):
        return sorted(set(nodes), key=self.order.get)

    def search(self, context, selector):
        found = []
        for origin in context:
            for alternative in selector.split(", "):
                nodes = [origin]
                for how, css, position in re.findall(r"([>+~]?) ?([\w.*]+)(:\S+)?", alternative):
                    reached = [other for node in nodes for other in _AXES[how](node)]
                    nodes = self.sorted(node for node in reached if _is(node, css))
                    nodes = POSITIONS[position](nodes) if position else nodes
                found += nodes
        return self.sorted(found)

    def walk(self, nodes, link):
        [(name, arguments)] = link.items()
        if name == "eq":
            return nodes[arguments[0] :][:1] if -len(nodes) <= arguments[0] else []
        if name == "filter":
            return [node for node in nodes if _is(node, arguments[0])]
        if name == "closest":
            return self.sorted(filter(None, (node.closest(arguments[0]) for node in nodes)))
        reached = self.sorted(other for node in nodes for other in _AXES[name](node))
        reached = [node for node in reached if _is(node, arguments[0] if arguments else "*")]
        return reached[::-1] if name in ("parents", "prevAll") else reached


def _elements(nodes):
    return [node for node in nodes if isinstance(node, Element)]


_AXES = {
    "": lambda node: node.select("*"),
    **dict.fromkeys((">", "children"), lambda node: _elements(node.children)),
    **dict.fromkeys(("+", "next"), lambda node: _elements(node.next_siblings)[:1]),
    **dict.fromkeys(("~", "nextAll"), lambda node: _elements(node.next_siblings)),
    "prev": lambda node: _elements(node.previous_siblings)[:1],
    "prevAll": lambda node: _elements(node.previous_siblings),
    "siblings": lambda node: _elements([*node.previous_siblings, *node.next_siblings]),
    "parent": lambda node: _elements([node.parent]),
    "parents": lambda node: _elements(node.parents),
}
POSITIONS = {
    ":first": lambda nodes: nodes[:1],
    ":last": lambda nodes: nodes[-1:],
    ":eq(1)": lambda nodes: nodes[1:2],
    ":eq(-2)": lambda nodes: nodes[-2:-1],
    ":odd": lambda nodes: nodes[1::2],
    ":gt(0):lt(2)": lambda nodes: nodes[1:3],
    ":lt(-1)": lambda nodes: nodes[:-1],
    ":not(:first)": lambda nodes: nodes[1:],
}


def _call(method, nodes):
    if "text" in method:
        return "".join(node.text for node in nodes)
    return nodes and (nodes[0].inner_html if "html" in method else nodes[0].get("id"))
