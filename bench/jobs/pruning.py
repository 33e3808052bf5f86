"""Drop scripts, styles and navigation, and write the rest as HTML."""

from operator import methodcaller

from lxml import etree
from turbohtml.rewrite import rewrite

import streamx
from jobs import lol
from jobs.model import Call, Job
from jobs.trees import lxml_tree, selectolax_tree, streamx_tree, turbohtml_tree

NAMES = ["script", "style", "nav"]
SELECTOR = ", ".join(NAMES)

_HANDLERS = streamx.HandlerSet({SELECTOR: streamx.DROP})
_REMOVE = methodcaller("remove")


def selectolax_pruned(page: bytes) -> str:
    tree = selectolax_tree(page)
    tree.strip_tags(NAMES)
    return tree.html


def lol_html_pruned(page: bytes) -> bytes:
    parts = []
    lol.rewrite(page, parts.append, SELECTOR, _REMOVE)
    return b"".join(parts)


def lxml_pruned(page: bytes) -> bytes:
    tree = lxml_tree(page).getroottree()
    etree.strip_elements(tree, *NAMES, with_tail=False)
    return etree.tostring(tree, method="html", encoding="utf-8")


def reads_the_same(markup: str | bytes, ours: str) -> bool:
    """For calls that copy the source's spelling, or have their own: compare what it parses to."""
    return streamx_tree(markup).html == streamx_tree(ours).html


PRUNE = Job(
    "prune and serialise",
    ours={
        "rewrite": Call(lambda page: streamx.rewrite(page, _HANDLERS, encoding="utf-8")),
        "parse, html": Call(lambda page: streamx.parse(page, _HANDLERS, encoding="utf-8").html),
    },
    exact={
        "turbohtml tree": Call(lambda page: turbohtml_tree(page).remove(SELECTOR).html),
        "selectolax": Call(selectolax_pruned),
    },
    others={
        "turbohtml rewrite": Call(
            lambda page: rewrite(page.decode(), elements=[(SELECTOR, _REMOVE)]), reads_the_same
        ),
        "lol-html": Call(lol_html_pruned, reads_the_same),
        "lxml": Call(lxml_pruned, reads_the_same),
    },
)
