"""Collect the `href` of every `a`."""

from collections.abc import Callable
from typing import Any

import frostwork
import scah
from bs4 import SoupStrainer
from lxml import etree
from turbohtml.rewrite import rewrite

import streamx
from forms import Page
from jobs import lol
from jobs.model import Call, Job, Prepare
from jobs.trees import lxml_tree, parsel_tree, selectolax_tree, soup, turbohtml_tree

SELECTOR = "a[href]"


def streamx_scan(prepare: Prepare, wrap: Callable[[Any], Any]) -> Call:
    hrefs = []
    collect = wrap(lambda link: hrefs.append(link["href"]))
    # Handlers reach into a template, and selectors do not.
    handlers = prepare({SELECTOR: collect, "template": streamx.DROP})

    def run(page: Page) -> list[str]:
        hrefs.clear()
        streamx.scan(page.source, handlers, encoding=page.encoding)
        return hrefs

    return Call(run, same_in_any_order)


def streamx_extract(rules: Any) -> Call:
    def run(page: Page) -> list[str]:
        return streamx.extract(page.source, rules, encoding=page.encoding)["links"]

    return Call(run, same_words)


def same_words(hrefs: list[str], ours: list[str]) -> bool:
    return " ".join(hrefs).split() == " ".join(ours).split()


def same_in_any_order(hrefs: list[str], ours: list[str]) -> bool:
    """Of two nested links, the inner one is complete first."""
    return sorted(hrefs) == sorted(ours)


def streamx_select(page: Page) -> list[str]:
    return [link["href"] for link in streamx.select(page.source, SELECTOR, encoding=page.encoding)]


def streamx_values(page: Page) -> list[str]:
    return list(streamx.values(page.source, "a::attr(href)", encoding=page.encoding))


def turbohtml_select(page: Page) -> list[str]:
    return [link.attr("href") for link in turbohtml_tree(page).select(SELECTOR)]


def turbohtml_rewrite(page: Page) -> list[str]:
    hrefs = []
    rewrite(page.text(), elements=[(SELECTOR, lambda link: hrefs.append(link.get("href")))])
    return hrefs


def selectolax_css(page: Page) -> list[str]:
    # It gives None for an attribute with no value.
    return [link.attrs["href"] or "" for link in selectolax_tree(page).css(SELECTOR)]


def lol_html_links(page: Page) -> list[str]:
    hrefs = []
    lol.rewrite(page, len, SELECTOR, lambda link: hrefs.append(link.get_attribute("href")))
    return hrefs


_SCAH_LINKS = scah.Query.all(SELECTOR, scah.Save.none()).build()


def scah_links(page: Page) -> list[str]:
    store = scah.parse(page.text(), [_SCAH_LINKS])
    return [link.get_attribute("href") for link in store.get(SELECTOR) or ()]


_LXML_LINKS = etree.XPath("//a/@href", smart_strings=False)
_RULES = {"fields": {"links": {"css": "a::attr(href)", "many": True}}}


def frostwork_links(page: Page) -> list[str]:
    return frostwork.extract(page.whole(), ["a::attr(href)"], page.encoding)[0]


def soup_links(page: Page) -> list[str]:
    return [link["href"] for link in soup(page, SoupStrainer("a")).find_all("a", href=True)]


LINKS = Job(
    "every link",
    ours={
        "select": Call(streamx_select),
        "values": Call(streamx_values),
        "scan, on_open": streamx_scan(streamx.HandlerSet, streamx.on_open),
        "scan": streamx_scan(streamx.HandlerSet, lambda function: function),
        "extract": streamx_extract(streamx.compile_rules(_RULES)),
    },
    with_dict={
        "scan, on_open": streamx_scan(dict, streamx.on_open),
        "scan": streamx_scan(dict, lambda function: function),
        "extract": streamx_extract(_RULES),
    },
    exact={"turbohtml select": Call(turbohtml_select), "selectolax": Call(selectolax_css)},
    others={
        "turbohtml xpath": Call(lambda page: turbohtml_tree(page).xpath("//a/@href")),
        "turbohtml rewrite": Call(turbohtml_rewrite),
        "frostwork": Call(frostwork_links),
        "scah": Call(scah_links),
        "lol-html": Call(lol_html_links),
        "lxml": Call(lambda page: _LXML_LINKS(lxml_tree(page))),
        "parsel": Call(lambda page: parsel_tree(page).css("a::attr(href)").getall(), is_slow=True),
        "BeautifulSoup": Call(soup_links, is_slow=True),
    },
)
