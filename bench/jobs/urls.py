"""The ready-made handler sets that resolve URLs."""

import re
from urllib.parse import unquote

import streamx
from forms import BYTES, VARIANTS, Page
from jobs.layouts import BASE_URL
from jobs.model import Call, Job
from jobs.trees import turbohtml_tree
from streamx import handlers

_ABSOLUTE_URLS = handlers.absolute_urls(BASE_URL)
_WORD = re.compile(r"[a-z0-9]+")


def streamx_links() -> Call:
    found = []
    collect = handlers.links(found.append, BASE_URL)

    def run(page: Page) -> list[handlers.Link]:
        found.clear()
        streamx.scan(page.source, collect, encoding=page.encoding)
        return found

    return Call(run)


def has_our_links(theirs: list, ours: list[handlers.Link]) -> bool:
    """turbohtml does less: it gives every URL as it is written, and no text. So resolve them."""
    hrefs = [
        link for link in theirs if link.attribute == "href" and not link.element.closest("template")
    ]
    bases = "".join(link.element.html for link in hrefs if link.element.tag == "base")
    page = streamx.parse(bases, base_url=BASE_URL)
    urls = {
        streamx.resolve_link(link.url, page) for link in hrefs if link.element.tag in ("a", "area")
    }
    empty = streamx.resolve_link("", page)  # It leaves out an empty `href`.
    return urls | {empty} == {link.url for link in ours} | {empty}


def streamx_absolute(page: Page) -> str:
    return streamx.rewrite(page.source, _ABSOLUTE_URLS, encoding=page.encoding)


def turbohtml_absolute(page: Page) -> str:
    tree = turbohtml_tree(page)
    tree.resolve_links(BASE_URL)
    return tree.html


def leads_to_the_same_places(theirs: str, ours: str) -> bool:
    """turbohtml percent-encodes, and ignores `<base>` and an empty `href`."""
    their_urls, our_urls = (streamx.values(page, "a::attr(href)") for page in (theirs, ours))
    return bool(streamx.parse(ours).select("base[href]")) or all(
        _without_spelling(one) == _without_spelling(other)
        for one, other in zip(their_urls, our_urls, strict=True)
        if one.strip()
    )


def _without_spelling(url: str) -> list[str]:
    return _WORD.findall(unquote(url).lower())


LINKS = Job(
    "absolute links with their text",
    ours={"handlers.links": streamx_links()},
    exact={"turbohtml": Call(lambda page: turbohtml_tree(page).links(), has_our_links)},
    forms=(BYTES, *VARIANTS),
)

ABSOLUTE = Job(
    "the page with absolute URLs",
    ours={"handlers.absolute_urls": Call(streamx_absolute)},
    exact={"turbohtml": Call(turbohtml_absolute, leads_to_the_same_places)},
    forms=(BYTES, *VARIANTS),
)
