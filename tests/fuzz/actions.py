"""What the fuzzer's handlers do to a node, and what is read from one."""

import copy
import pickle

import streamx
from fuzz.case import pick
from streamx import DROP, STOP, UNWRAP, Comment, Element, Markup, StreamxError, Text

# Handlers on nested elements would otherwise read a deep page once for each level.
_MOST_READS = 60


class Raised(Exception):
    """Stands for an exception of the user's."""


def attempt(function, *arguments, **options):
    """Return the result, or the error if it is one that the manual promises."""
    try:
        return function(*arguments, **options)
    except streamx.ParseError:
        return "malformed XML"  # Which of two faults expat names first depends on the chunks.
    except (StreamxError, Raised) as error:
        return _described(error)
    except TypeError as error:
        if "DROP" not in str(error):  # The one for a forgotten `return` names it.
            raise
        return _described(error)


def _described(error):
    return " ".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", [])])


def shallow(node):
    return node.name, node.line, dict(node.attrs) if isinstance(node, Element) else None


def summary(node):
    return shallow(node), attempt(lambda: (node.html, node.text))


_READS = [
    lambda node: node.html,
    lambda node: node.xml,
    bytes,
    repr,
    lambda node: node.get_text("|", strip=True),
    lambda node: [shallow(above) for above in node.parents],
    lambda node: [shallow(child) for child in node.children],
    lambda node: [shallow(sibling) for sibling in (*node.previous_siblings, *node.next_siblings)],
    lambda node: summary(copy.copy(node)),
    lambda node: summary(pickle.loads(pickle.dumps(node))),
    lambda node: len(node.to_dict()),
    lambda node: [shallow(found) for found in node.find_all(["a", "td"], limit=9)],
    lambda node: [shallow(found) for found in node.find_all(class_="k", string=True)],
    lambda node: [shallow(found) for found in node.find_parents(id=True)],
]
_ELEMENT_READS = [
    lambda node: (node.inner_html, node.child_texts(True)),
    lambda node: (node.namespace, node.prefix, node.local_name, list(node.classes)),
    lambda node: (node.get("href"), node.get("id"), "class" in node.attrs, len(node.attrs)),
    lambda node: [shallow(found) for found in node.select(":scope > *, b i")],
    lambda node: (node.matches("div > *"), node.closest("table, .k") is None),
]


def read(node, number):
    reads = _READS + _ELEMENT_READS if isinstance(node, Element) else _READS
    return attempt(pick(reads, number), node)


def _mark(node):
    if isinstance(node, Element):
        node["data-x"] = '<"&\xa0>'
        node.attrs.pop("id", None)
    else:
        node.data += "<&-"
    return node


def _rename(node):
    if isinstance(node, Element):
        node.name = {"b": "script", "p": "br", "script": "p"}.get(node.name, "section")
    return node


def _fill(node):
    if isinstance(node, Element):
        node.inner_html = f"<td>{node.text[:200]}<b>"
    return node


def _thin(node):
    for child in node.children[::2]:
        child.remove()
    return node


def _raise(_):
    raise Raised


_SHARED = Element("shared", {"a": "1"}, ["t", Comment("c")])
_RESULTS = [
    *(_mark, _rename, _fill, _thin),
    lambda node: node,
    lambda node: node,
    lambda node: None,
    lambda node: DROP,
    lambda node: UNWRAP,
    lambda node: node.text[:200],
    lambda node: Markup("<tr>m<i>"),
    lambda node: _SHARED,
    lambda node: Element("new", {"was": node.name}, node.children),
    lambda node: Element("wrapper", children=[node]),
    lambda node: ["(", node, Text(")")],
    lambda node: node.children[::-1],
    lambda node: node.children[:1],
]
_ENDINGS = [lambda node: STOP, _raise, lambda node: node.remove(), lambda node: node.parent]
_WRAPPERS = [*[lambda function: function] * 5, streamx.on_open, streamx.on_open, streamx.watch]


class Witness:
    """Makes a case's handlers, and logs all that they see."""

    def __init__(self, case):
        self.case = case
        self.log = []
        self.kept = []
        self._reads = 0

    def see(self, node):
        self._reads += 1
        if self._reads > _MOST_READS:
            self.log.append(node.name)
        else:
            self.log.append((shallow(node), read(node, self.case.header.seed + self._reads)))

    def keep(self, node):
        self.see(node)
        self.kept.append(node)

    def note(self, *values):
        self.log.append(values)

    def handlers(self):
        return {key: self._handler(key, number) for key, number in self.case.actions.items()}

    def _handler(self, key, number):
        takes_elements = key in self.case.selectors or key == ".startElement"
        if number < 40:
            return UNWRAP if number % 2 and takes_elements else DROP
        if number < 48 and takes_elements:
            return streamx.on_close(self.see)
        result = pick(_ENDINGS if number < 64 else _RESULTS, number)
        look = self.keep if number % 3 == 0 else self.see

        def handler(node):
            look(node)
            return result(node) if self._reads < _MOST_READS * 10 else node

        return pick(_WRAPPERS, number // 8)(handler) if takes_elements else handler

    def finish(self):
        """Read the kept nodes again, now that their parse is over."""
        step = len(self.kept) // _MOST_READS + 1
        for number, node in enumerate(self.kept[::step]):
            self.log.append((summary(node), read(node, number)))
        return self.log
