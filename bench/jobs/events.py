"""Hand every start tag, end tag, text and comment to a Python method."""

from functools import partial
from typing import Any

from lxml import etree
from turbohtml.saxparse import SaxHandler, sax_parse

import streamx
from forms import Page
from jobs.model import Call, Job, Prepare


class Log(SaxHandler):
    """The same methods serve each parser, under its names for them."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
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


def same_starts(log: Log, ours: Log) -> bool:
    """`scan` has no event for an end tag."""
    return log.texts == ours.texts and sorted(log.names * 2) == sorted(ours.names)


def logged(call: Any, handlers: Any, log: Log, page: Page) -> Log:
    log.reset()
    call(page.source, handlers, encoding=page.encoding)
    return log


def streamx_sax(prepare: Prepare) -> Call:
    log = Log()
    handlers = prepare(
        {
            ".startElement": log.start,
            ".endElement": log.end,
            ".text": log.data,
            ".cdata": log.data,
            ".comment": log.comment,
        }
    )
    return Call(partial(logged, streamx.sax, handlers, log), same_events)


def streamx_scan(prepare: Prepare) -> Call:
    log = Log()
    handlers = prepare(
        {
            ".startElement": streamx.on_open(lambda element: log.names.append(element.name)),
            ".text": lambda node: log.texts.append(node.data),
            ".cdata": lambda node: log.texts.append(node.data),
            ".comment": lambda node: log.comments.append(node.data),
        }
    )
    return Call(partial(logged, streamx.scan, handlers, log), same_starts)


def turbohtml_events(page: Page) -> Log:
    log = Log()
    sax_parse(page.text(), log)
    return log


def lxml_events(page: Page) -> Log:
    parser = etree.HTMLParser(target=Log(), encoding=page.encoding, huge_tree=True)
    return etree.fromstring(page.data(), parser)


EVENTS = Job(
    "every event",
    ours={"sax": streamx_sax(streamx.HandlerSet), "scan": streamx_scan(streamx.HandlerSet)},
    with_dict={"sax": streamx_sax(dict), "scan": streamx_scan(dict)},
    exact={"turbohtml sax_parse": Call(turbohtml_events, same_events)},
    others={"lxml target": Call(lxml_events, same_events)},
)
