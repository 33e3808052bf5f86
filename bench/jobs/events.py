"""Hand every start tag, end tag, text and comment to a Python method."""

from typing import Any

from lxml import etree
from turbohtml.saxparse import SaxHandler, sax_parse

import streamx
from jobs.model import Call, Job


class Log(SaxHandler):
    """The same methods serve each parser, under its names for them."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.texts: list[str] = []
        self.comments: list[str] = []

    def start(self, name: str, attrs: Any) -> None:
        self.names.append(name)

    def end(self, name: str) -> None:
        self.names.append(name)

    def data(self, data: str) -> None:
        self.texts.append(data)

    def comment(self, data: str) -> None:
        self.comments.append(data)

    def close(self) -> "Log":
        return self

    start_element = start
    end_element = end
    characters = data


def same_events(log: Log, ours: Log) -> bool:
    """A parser may cut a text into pieces, and take a template for a shadow root."""
    names, our_names = ([name for name in each.names if name != "template"] for each in (log, ours))
    same_text = "".join(log.texts) == "".join(ours.texts)
    return same_text and (names, log.comments) == (our_names, ours.comments)


def streamx_events(page: bytes) -> Log:
    log = Log()
    handlers = {
        ".startElement": log.start,
        ".endElement": log.end,
        ".text": log.data,
        ".cdata": log.data,
        ".comment": log.comment,
    }
    streamx.sax(page, handlers, encoding="utf-8")
    return log


def turbohtml_events(page: bytes) -> Log:
    log = Log()
    sax_parse(page.decode(), log)  # It takes no bytes.
    return log


def lxml_events(page: bytes) -> Log:
    return etree.fromstring(page, etree.HTMLParser(target=Log(), encoding="utf-8", huge_tree=True))


EVENTS = Job(
    "every event",
    ours={"sax": Call(streamx_events)},
    exact={"turbohtml": Call(turbohtml_events, same_events)},
    others={"lxml target": Call(lxml_events, same_events)},
)
