"""Edit a page from bytes to bytes, and leave the rest of it as it was."""

import io
from collections.abc import Callable
from operator import methodcaller
from typing import Any

from lxml import etree

import streamx
from forms import BYTES, VARIANTS, Page
from jobs import lol
from jobs.model import Call, Job
from jobs.pruning import SELECTOR, lol_html_pruned, selectolax_pruned, turbohtml_pruned
from jobs.trees import lxml_tree, selectolax_tree, soup, turbohtml_tree

_FORMS = (BYTES, *(form for form in VARIANTS if form.name != "str"))
_SET_REL = methodcaller("set_attribute", "rel", "noopener")


def rewriting(handlers: dict[str, Any]) -> Callable[[Page], tuple[bytes, str]]:
    prepared = streamx.HandlerSet(handlers)

    def rewritten(page: Page) -> tuple[bytes, str]:
        out = io.BytesIO()
        streamx.rewrite(page.source, prepared, out, encoding=page.encoding)
        return out.getvalue(), page.encoding

    return rewritten


def has_the_same_tree(markup: str | bytes, ours: tuple[bytes, str]) -> bool:
    data, encoding = ours
    tree = streamx.parse(data, encoding=encoding).html
    return markup == tree or streamx.parse(markup, encoding="utf-8").html == tree


def set_rel(link: streamx.Element) -> None:
    link["rel"] = "noopener"


def lol_html_with_rel(page: Page) -> bytes:
    parts = []
    lol.rewrite(page, parts.append, "a", _SET_REL)
    return b"".join(parts)


def turbohtml_with_rel(page: Page) -> str:
    tree = turbohtml_tree(page)
    for link in tree.select("a"):
        link.attrs["rel"] = "noopener"
    return tree.html


def selectolax_with_rel(page: Page) -> str:
    tree = selectolax_tree(page)
    for link in tree.css("a"):
        link.attrs["rel"] = "noopener"
    return tree.html


def lxml_with_rel(page: Page) -> bytes:
    root = lxml_tree(page)
    for link in root.iter("a"):
        link.set("rel", "noopener")
    return etree.tostring(root.getroottree(), method="html", encoding="utf-8")


def soup_with_rel(page: Page) -> bytes:
    tree = soup(page)
    for link in tree.find_all("a"):
        link["rel"] = "noopener"
    return tree.encode()


PRUNE = Job(
    "prune, bytes to bytes",
    ours={"rewrite": Call(rewriting({SELECTOR: streamx.DROP}))},
    exact={
        "turbohtml tree": Call(turbohtml_pruned, has_the_same_tree),
        "selectolax": Call(selectolax_pruned, has_the_same_tree),
    },
    others={"lol-html": Call(lol_html_pruned, has_the_same_tree)},
    forms=_FORMS,
)

SET_ATTRIBUTE = Job(
    "set an attribute",
    ours={
        "edit_attrs": Call(rewriting({"a": streamx.edit_attrs(set={"rel": "noopener"})})),
        "function": Call(rewriting({"a": streamx.on_open(set_rel)})),
    },
    exact={
        "turbohtml tree": Call(turbohtml_with_rel, has_the_same_tree),
        "selectolax": Call(selectolax_with_rel, has_the_same_tree),
    },
    others={
        "lol-html": Call(lol_html_with_rel, has_the_same_tree),
        "lxml": Call(lxml_with_rel, has_the_same_tree, is_slow=True),
        "BeautifulSoup": Call(soup_with_rel, has_the_same_tree, is_slow=True),
    },
    forms=_FORMS,
)
