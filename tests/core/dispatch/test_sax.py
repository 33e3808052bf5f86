"""`streamx.sax`: R's `xmlEventParse`, for HTML and XML."""

import json
from functools import partial

import pytest

import streamx
from streamx import STOP, HandlerError
from support import chunks, shapes, shared, soup

GENERAL = ".startDocument .startElement .endElement .text .comment .cdata .doctype .endDocument"


def recorder(keys, log):
    return {key: lambda *values, key=key: log.append((key, *values)) for key in keys}


def test_events_describe_the_tree_with_its_implied_elements():
    log = []
    handlers = recorder([*GENERAL.split(), ".processingInstruction"], log)
    page = "<!doctype html><script>a<b</script><p id=x>1 &amp; 2<br><!--c--><?t d?>"
    assert streamx.sax(chunks.bytewise(page), handlers) is handlers
    assert log == [
        *((".startDocument",), (".doctype", "html", "", ""), (".startElement", "html", {})),
        *((".startElement", "head", {}), (".startElement", "script", {}), (".cdata", "a<b")),
        *((".endElement", "script"), (".endElement", "head"), (".startElement", "body", {})),
        *((".startElement", "p", {"id": "x"}), (".text", "1 & 2"), (".startElement", "br", {})),
        *((".endElement", "br"), (".comment", "c"), (".processingInstruction", "t", "d")),
        *((".endElement", "p"), (".endElement", "body"), (".endElement", "html")),
        (".endDocument",),
    ]


def test_keys_may_be_selectors_and_results_other_than_stop_mean_nothing():
    log = []
    handlers = {**recorder(["/li.a", ".text"], log), "li + li": lambda *_: streamx.DROP}
    streamx.sax("<ul><li class=a>1<li>2</ul>", handlers)
    assert log == [(".text", "1"), ("/li.a", "li"), (".text", "2")]


def test_a_branch_gets_the_whole_element_and_no_event_fires_inside_it():
    log = []
    branches = {"li": lambda node: log.append(node.html), "b": log.append}
    page = "<ul><li><b>1</b><ul><li>2</ul></li>3</ul>"
    streamx.sax(page, recorder(["ul", "li", "/li", ".text"], log), branches)
    assert log == [("ul", "ul", {}), "<li><b>1</b><ul><li>2</li></ul></li>", (".text", "3")]


def test_stop_is_followed_only_by_the_end_of_the_document():
    log = []
    handlers = recorder([".endElement", ".text", ".endDocument"], log)
    streamx.sax("<div><p>1</p><p>2", handlers, {"p": lambda _: STOP}, fragment="body")
    assert log == [(".endDocument",)]


def test_stray_content_of_a_huge_table_is_reported_before_it():
    log = []
    page = list(shapes.generate("rows_then_stray", 100))
    streamx.sax(page, recorder(["/table", "i"], log), window=99)
    assert log == [("i", "i", {}), ("/table", "table")]


@pytest.mark.parametrize(
    ("handlers", "problem"),
    [
        ({"p": streamx.DROP}, "no use for"),
        ({"p": streamx.on_open(print)}, "no use for"),
        ({"p": lambda node: None}, r"two arguments \(name, attrs\)"),
        ({"/p": lambda name, attrs: None}, r"one argument \(name\)"),
    ],
)
def test_handlers_meant_for_nodes_are_refused_before_parsing(handlers, problem):
    with pytest.raises(HandlerError, match=problem):
        streamx.sax("<p>", handlers)


def test_one_handler_set_serves_sax_and_is_refused_where_it_cannot_fire():
    names = []
    handlers = streamx.HandlerSet({"/p": names.append})
    streamx.sax("<p>", handlers)
    assert names == ["p"]
    with pytest.raises(HandlerError, match="fires only in sax"):
        streamx.scan("<p>", handlers)


def test_an_exception_names_the_key_and_the_place():
    with pytest.raises(ZeroDivisionError) as caught:
        streamx.sax("\n<p>", {"/p": lambda _: 1 / 0})
    assert "'/p', called for <p> at line 2" in caught.value.__notes__[0]


def as_lists(node):
    if isinstance(node, streamx.Element):
        return [node.name, dict(node.attrs), *map(as_lists, node.children)]
    return node.data


def replay(case, source):
    calls, delivered = [], []

    def handler(key, action):
        def handle(first=None, *_):
            if action == "branch":
                delivered.append(as_lists(first))
            calls.append([key, first.name if action == "branch" else first])
            return STOP if action == "stop" else None

        return handle

    handlers, branches = {}, {}
    for key, action in case["handlers"].items():
        (branches if action == "branch" else handlers)[key] = handler(key, action)
    streamx.sax(source, handlers, branches, parser="xml", **case["options"])
    return calls, delivered


def test_event_cases_give_rs_calls():
    recorded = json.loads(shared.path("cases/r-handlers.json").read_bytes())
    cases = [case for case in recorded if case["api"] == "events"]
    assert len(cases) == 8
    for case in cases:
        for source in (case["input"], chunks.bytewise(case["input"].encode())):
            assert replay(case, source) == (case["calls"], case.get("branches", [])), case["id"]


def events_of(source, keys, stop_at=None):
    log = []

    def note(key, *values):
        log.append((key, *values))
        return STOP if len(log) == stop_at else None

    streamx.sax(source, {key: partial(note, key) for key in keys}, parser="html")
    return log


def test_general_keys_give_the_same_events_with_and_without_a_selector():
    keys = GENERAL.split()
    for seed, page in soup.pages(0, 400 if streamx.COMPILED else 40):
        for stop_at in (None, 2 + seed % 30):
            expected = events_of(page, [*keys, "never-there"], stop_at)
            assert events_of(page, keys, stop_at) == expected, page


def test_a_selectedcontent_in_a_finished_button_waits_for_the_chosen_option():
    page = "<select><button><selectedcontent></selectedcontent></button><option>a<option selected>b"
    for size in (1, 60, len(page)):
        events = events_of(chunks.of_size(page, size), [".startElement", ".text"])
        assert [event[1] for event in events if event[0] == ".text"] == ["b", "a", "b"]
