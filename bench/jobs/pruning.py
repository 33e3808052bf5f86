"""Drop scripts, styles and navigation, and write the rest as HTML."""

from operator import methodcaller

from lxml import etree
from turbohtml.rewrite import rewrite

import streamx
from forms import Page
from jobs import lol
from jobs.model import Call, Job, Prepare
from jobs.trees import lxml_tree, selectolax_tree, turbohtml_tree

NAMES = ["script", "style", "nav"]
SELECTOR = ", ".join(NAMES)

_REMOVE = methodcaller("remove")


def streamx_calls(prepare: Prepare) -> dict[str, Call]:
    handlers = prepare({SELECTOR: streamx.DROP})

    def rewritten(page: Page) -> str:
        return streamx.rewrite(page.source, handlers, encoding=page.encoding, normalize=True)

    def serialised(page: Page) -> str:
        return streamx.parse(page.source, handlers, encoding=page.encoding).html

    return {"rewrite": Call(rewritten), "parse, html": Call(serialised)}


def selectolax_pruned(page: Page) -> str:
    tree = selectolax_tree(page)
    tree.strip_tags(NAMES)
    return tree.html


def turbohtml_pruned(page: Page) -> str:
    return turbohtml_tree(page).remove(SELECTOR).html


def lol_html_pruned(page: Page) -> bytes:
    parts = []
    lol.rewrite(page, parts.append, SELECTOR, _REMOVE)
    return b"".join(parts)


def lxml_pruned(page: Page) -> bytes:
    tree = lxml_tree(page).getroottree()
    etree.strip_elements(tree, *NAMES, with_tail=False)
    return etree.tostring(tree, method="html", encoding="utf-8")


def reads_the_same(markup: str | bytes, ours: str) -> bool:
    """For calls that copy the source's spelling, or have their own: compare what it parses to."""
    return streamx.parse(markup, encoding="utf-8").html == streamx.parse(ours).html


PRUNE = Job(
    "prune and serialise",
    ours=streamx_calls(streamx.HandlerSet),
    with_dict=streamx_calls(dict),
    exact={
        "turbohtml tree": Call(turbohtml_pruned),
        "selectolax": Call(selectolax_pruned),
    },
    others={
        "turbohtml rewrite": Call(
            lambda page: rewrite(page.text(), elements=[(SELECTOR, _REMOVE)]), reads_the_same
        ),
        "lol-html": Call(lol_html_pruned, reads_the_same),
        "lxml": Call(lxml_pruned, reads_the_same),
    },
)
