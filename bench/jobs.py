"""The jobs, and each parser's fastest known call for each. To add a job, add an entry to `JOBS`."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import frostwork
import html5lib
import scah
import turbohtml
from lxml import etree
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

import streamx

# The peers that build the browser's tree. html5lib follows the standard of 2020.
EXACT_PEERS = ("turbohtml", "selectolax")


@dataclass(frozen=True)
class Call:
    run: Callable[[bytes], Any]
    agrees: Callable[[Any, Any], bool] = operator.eq  # Gets its result and streamx's; not timed.
    every: int = 1  # A slow parser gets only every n-th page.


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


def streamx_links(page: bytes) -> list[str]:
    hrefs = []

    def collect(link: streamx.Element) -> None:
        href = link.get("href")
        if href is not None:
            hrefs.append(href)

    streamx.scan(page, {"a": streamx.on_open(collect)}, encoding="utf-8")
    return hrefs


def selectolax_links(page: bytes) -> list[str]:
    # It gives None for an attribute with no value.
    hrefs = [link.attrs.get("href", False) for link in selectolax_tree(page).tags("a")]
    return [href or "" for href in hrefs if href is not False]


_SCAH_LINKS = scah.Query.all("a[href]", scah.Save.none()).build()


def scah_links(page: bytes) -> list[str]:
    store = scah.parse(page.decode(), [_SCAH_LINKS])  # It takes no bytes.
    return [link.get_attribute("href") for link in store.get("a[href]") or ()]


_LXML_LINKS = etree.XPath("//a/@href", smart_strings=False)

JOBS: dict[str, dict[str, Call]] = {
    "links": {
        "streamx": Call(streamx_links),
        "turbohtml": Call(lambda page: turbohtml_tree(page).xpath("//a/@href")),
        "selectolax": Call(selectolax_links),
        "frostwork": Call(lambda page: frostwork.extract(page, ["a::attr(href)"], "utf-8")[0]),
        "scah": Call(scah_links),
        "lxml": Call(lambda page: _LXML_LINKS(lxml_tree(page))),
    },
    "tree": {
        "streamx": Call(streamx_tree),
        "turbohtml": Call(turbohtml_tree, same_html),
        "selectolax": Call(selectolax_tree, same_html),
        "lxml": Call(lxml_tree, same_elements),
        "html5lib": Call(html5lib_tree, same_elements, every=20),
    },
}
