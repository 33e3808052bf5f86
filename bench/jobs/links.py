"""Collect the `href` of every `a`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import frostwork
import scah
from lxml import etree
from turbohtml.rewrite import rewrite

import streamx
from jobs import lol
from jobs.model import Call, Job
from jobs.trees import lxml_tree, selectolax_tree, turbohtml_tree

SELECTOR = "a[href]"


def streamx_scan(wrap: Callable[[Any], Any], page: bytes) -> list[str]:
    hrefs = []

    def collect(link: streamx.Element) -> None:
        href = link.get("href")
        if href is not None:
            hrefs.append(href)

    streamx.scan(page, {"a": wrap(collect)}, encoding="utf-8")
    return hrefs


def same_in_any_order(hrefs: list[str], ours: list[str]) -> bool:
    """Of two nested links, the inner one is complete first."""
    return sorted(hrefs) == sorted(ours)


def streamx_select(page: bytes) -> list[str]:
    return [link["href"] for link in streamx.select(page, SELECTOR, encoding="utf-8")]


def turbohtml_select(page: bytes) -> list[str]:
    return [link.attr("href") for link in turbohtml_tree(page).select(SELECTOR)]


def turbohtml_rewrite(page: bytes) -> list[str]:
    hrefs = []
    rewrite(page.decode(), elements=[(SELECTOR, lambda link: hrefs.append(link.get("href")))])
    return hrefs


def selectolax_tags(page: bytes) -> list[str]:
    # It gives None for an attribute with no value.
    hrefs = [link.attrs.get("href", False) for link in selectolax_tree(page).tags("a")]
    return [href or "" for href in hrefs if href is not False]


def selectolax_css(page: bytes) -> list[str]:
    return [link.attrs["href"] or "" for link in selectolax_tree(page).css(SELECTOR)]


def lol_html_links(page: bytes) -> list[str]:
    hrefs = []
    lol.rewrite(page, len, SELECTOR, lambda link: hrefs.append(link.get_attribute("href")))
    return hrefs


_SCAH_LINKS = scah.Query.all(SELECTOR, scah.Save.none()).build()


def scah_links(page: bytes) -> list[str]:
    store = scah.parse(page.decode(), [_SCAH_LINKS])  # It takes no bytes.
    return [link.get_attribute("href") for link in store.get(SELECTOR) or ()]


_LXML_LINKS = etree.XPath("//a/@href", smart_strings=False)
_TURBOHTML_XPATH = Call(lambda page: turbohtml_tree(page).xpath("//a/@href"))

BY_HANDLER = Job(
    "links",
    ours={
        "scan, on_open": Call(partial(streamx_scan, streamx.on_open)),
        "scan, plain": Call(partial(streamx_scan, lambda function: function), same_in_any_order),
    },
    exact={"turbohtml xpath": _TURBOHTML_XPATH, "selectolax tags": Call(selectolax_tags)},
    others={
        "turbohtml rewrite": Call(turbohtml_rewrite),
        "frostwork": Call(lambda page: frostwork.extract(page, ["a::attr(href)"], "utf-8")[0]),
        "scah": Call(scah_links),
        "lol-html": Call(lol_html_links),
        "lxml": Call(lambda page: _LXML_LINKS(lxml_tree(page))),
    },
)

# A job of its own, because handlers reach into a `<template>` and selectors do not.
BY_SELECTOR = Job(
    "links by selector",
    ours={"select": Call(streamx_select)},
    exact={"turbohtml select": Call(turbohtml_select), "selectolax css": Call(selectolax_css)},
    others={"turbohtml xpath": _TURBOHTML_XPATH},
)
