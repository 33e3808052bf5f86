"""Build the tree, then read from it."""

from collections.abc import Callable
from typing import Any

import turbohtml
from lxml.cssselect import CSSSelector

import streamx
from forms import Page
from jobs.model import Call, Job
from jobs.trees import lxml_tree, selectolax_tree, streamx_tree, turbohtml_tree

SELECTORS = ("div p", "ul > li:first-child a[href]", "h1 + *", "[class*=nav]", "li:has(> a)")
NAMES = ("p", "li", "img")


def names_by_selector(select: Callable[[str], Any], name: str) -> list[list[str]]:
    return [[getattr(found, name) for found in select(selector)] for selector in SELECTORS]


def counts_by_name(find_all: Callable[[str], Any]) -> list[int]:
    return [len(find_all(name)) for name in NAMES]


_LXML_SELECTORS = {css: CSSSelector(css, translator="html") for css in SELECTORS}


def lxml_selecting(page: Page) -> Callable[[str], Any]:
    root = lxml_tree(page)
    return lambda css: _LXML_SELECTORS[css](root)


SELECT = Job(
    "tree, then five selectors",
    ours={"Node.select": Call(lambda page: names_by_selector(streamx_tree(page).select, "name"))},
    exact={
        "turbohtml": Call(lambda page: names_by_selector(turbohtml_tree(page).select, "tag")),
        "selectolax": Call(lambda page: names_by_selector(selectolax_tree(page).css, "tag")),
    },
    others={"lxml": Call(lambda page: names_by_selector(lxml_selecting(page), "tag"))},
)


def lxml_counts(page: Page) -> list[int]:
    root = lxml_tree(page)
    return counts_by_name(lambda name: list(root.iter(name)))


FIND_ALL = Job(
    "tree, then three names",
    ours={"find_all": Call(lambda page: counts_by_name(streamx_tree(page).find_all))},
    exact={
        "turbohtml": Call(lambda page: counts_by_name(turbohtml_tree(page).find_all)),
        "selectolax": Call(lambda page: counts_by_name(selectolax_tree(page).tags)),
    },
    others={"lxml": Call(lxml_counts)},
)

TEXT = Job(
    "tree, then its text",
    ours={"text": Call(lambda page: streamx_tree(page).root.text)},
    exact={
        "turbohtml": Call(lambda page: turbohtml_tree(page).root.text),
        "selectolax": Call(lambda page: selectolax_tree(page).root.text()),
    },
    others={"lxml": Call(lambda page: lxml_tree(page).xpath("string()", smart_strings=False))},
)


def walk(root: Any, element_type: type) -> list[Any]:
    """Collect the elements, going from each to its `children`."""
    elements = [root]
    for element in elements:
        elements += [child for child in element.children if isinstance(child, element_type)]
    return elements


def selectolax_walk(page: Page) -> list[Any]:
    elements = [selectolax_tree(page).root]
    for element in elements:
        elements += [child for child in element.iter() if child.is_element_node]
    return elements


def lxml_walk(page: Page) -> list[Any]:
    elements = [lxml_tree(page)]
    for element in elements:
        elements += element.iterchildren("*")
    return elements


def as_many(elements: list[Any], ours: list[streamx.Element]) -> bool:
    """Only streamx takes a template's content for its children."""
    return len(elements) == sum(element.find_parent("template") is None for element in ours)


WALK = Job(
    "tree, then a walk",
    ours={"children": Call(lambda page: walk(streamx_tree(page).root, streamx.Element))},
    exact={
        "turbohtml": Call(lambda page: walk(turbohtml_tree(page).root, turbohtml.Element), as_many),
        "selectolax": Call(selectolax_walk, as_many),
    },
    others={"lxml": Call(lxml_walk, as_many)},
)
