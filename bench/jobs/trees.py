"""Build the whole tree."""

from functools import cache
from typing import Any

import html5lib
import parsel
import turbohtml
from bs4 import BeautifulSoup, SoupStrainer
from lxml import etree
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

import streamx
from forms import Page
from jobs.model import Call, Job


def streamx_tree(page: Page) -> streamx.Document:
    return streamx.parse(page.source, encoding=page.encoding)


def turbohtml_tree(page: Page) -> turbohtml.Document:
    return turbohtml.parse(
        page.whole(), encoding=page.encoding, positions=False, allow_declarative_shadow_roots=False
    )


def selectolax_tree(page: Page) -> LexborHTMLParser:
    return LexborHTMLParser(page.text_or_utf8(), options=LexborDocumentOptions.WO_EVENTS)


@cache
def lxml_parser(encoding: str) -> etree.HTMLParser:
    return etree.HTMLParser(encoding=encoding, huge_tree=True, collect_ids=False)


def lxml_tree(page: Page) -> Any:
    root = etree.fromstring(page.data(), lxml_parser(page.encoding))
    return etree.Element("html") if root is None else root


def parsel_tree(page: Page) -> parsel.Selector:
    return parsel.Selector(body=page.utf8(), encoding="utf-8", type="html")


def soup(page: Page, only: SoupStrainer | None = None) -> BeautifulSoup:
    """lxml is its fastest parser."""
    return BeautifulSoup(page.text(), "lxml", parse_only=only)


def html5lib_tree(page: Page) -> Any:
    return html5lib.parse(page.text(), namespaceHTMLElements=False)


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
    "full tree",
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
