"""Read the id and three fields of each record of an XML file, in flat memory."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import streamx
from forms import Page
from generated import LONG_ORDER, huge_xml
from jobs.model import Document, Job
from jobs.streams import last_of, lxml_elements

Records = Iterator[dict[str, str]]

_RULES = streamx.compile_rules(
    {
        "each": "order",
        "fields": {"id": "::attr(id)", "name": "name", "note": "note", "price": "price"},
    }
)


def streamx_select(page: Page) -> Records:
    for order in streamx.select(page.source, "order", parser="xml"):
        name, note, price = order.children
        yield {"id": order.get("id"), "name": name.text, "note": note.text, "price": price.text}


def lxml_records(page: Page) -> Records:
    for order in lxml_elements(page, "order"):
        name, note, price = order
        yield {"id": order.get("id"), "name": name.text, "note": note.text, "price": price.text}


def element_tree_records(page: Page) -> Records:
    """Without start events the root is unknown, so the emptied records stay in it."""
    for _, order in ElementTree.iterparse(page.source):
        if order.tag == "order":
            name, note, price = order
            yield {"id": order.get("id"), "name": name.text, "note": note.text, "price": price.text}
            order.clear()


RECORDS = Job(
    "XML records",
    ours={
        "select": last_of(streamx_select),
        "extract_all": last_of(lambda page: streamx.extract_all(page.source, _RULES, parser="xml")),
    },
    exact={"lxml iterparse": last_of(lxml_records)},
    others={"ElementTree iterparse": last_of(element_tree_records)},
    document=Document("orders.xml", huge_xml),
)

LONG_RECORDS = replace(
    RECORDS,
    name="XML records of 3 KB",
    document=Document("orders.xml", partial(huge_xml, order=LONG_ORDER)),
)
