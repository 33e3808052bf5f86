"""Build the whole tree."""

from typing import Any

import html5lib
import turbohtml
from lxml import etree
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

import streamx
from jobs.model import Call, Job


def streamx_tree(page: bytes) -> streamx.Document:
    return streamx.parse(page, encoding="utf-8")


def turbohtml_tree(page: bytes) -> turbohtml.Document:
    return turbohtml.parse(
        page, encoding="utf-8", positions=False, allow_declarative_shadow_roots=False
    )


def selectolax_tree(page: bytes) -> LexborHTMLParser:
    return LexborHTMLParser(page, options=LexborDocumentOptions.WO_EVENTS)


_LXML_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)


def lxml_tree(page: bytes) -> Any:
    root = etree.fromstring(page, _LXML_PARSER)
    return etree.Element("html") if root is None else root


def html5lib_tree(page: bytes) -> Any:
    return html5lib.parse(page, transport_encoding="utf-8", namespaceHTMLElements=False)


def same_html(tree: Any, document: streamx.Document) -> bool:
    return tree.html == document.html


def same_elements(root: Any, document: streamx.Document) -> bool:
    """ElementTree has its own serialisation, so compare each element's name and child count."""

    def is_element(node: Any) -> bool:
        return isinstance(node, streamx.Element) or isinstance(getattr(node, "tag", None), str)

    def outline(name: str, children: Any) -> tuple[str, int]:
        return name.rpartition("}")[2].lower(), sum(map(is_element, children))

    theirs = [outline(node.tag, node) for node in root.iter() if is_element(node)]
    return theirs == [outline(node.name, node) for node in document.descendants if is_element(node)]


TREE = Job(
    "tree",
    ours={"parse": Call(streamx_tree)},
    exact={
        "turbohtml": Call(turbohtml_tree, same_html),
        "selectolax": Call(selectolax_tree, same_html),
    },
    others={
        "lxml": Call(lxml_tree, same_elements),
        "html5lib": Call(html5lib_tree, same_elements, every=20),
    },
)
