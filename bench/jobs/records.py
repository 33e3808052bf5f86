"""Read each record of an XML document, in flat memory."""

import io

from lxml import etree

import streamx
from generated import huge_xml
from jobs.model import Call, Job
from pages import PageSet

SIZE = 10_000_000

Record = tuple[str, list[str]]


def streamx_records(document: bytes) -> list[Record]:
    orders = streamx.select(document, "order", parser="xml")
    return [(order["id"], [field.text for field in order.children]) for order in orders]


def lxml_records(document: bytes) -> list[Record]:
    records = []
    for _, order in etree.iterparse(io.BytesIO(document), tag="order"):
        records.append((order.get("id"), [field.text for field in order]))
        order.clear()
        while order.getprevious() is not None:
            del order.getparent()[0]
    return records


RECORDS = Job(
    "XML records",
    ours={"select": Call(streamx_records)},
    exact={"lxml iterparse": Call(lxml_records)},
    inputs=lambda: PageSet("generated", {"orders.xml": b"".join(huge_xml(SIZE))}),
)
