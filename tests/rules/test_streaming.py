"""Rules as a handler set: beside other handlers, stopping early, and what they hold."""

import io
import tracemalloc

import pytest

import streamx
from streamx import DROP, STOP, LimitError, Limits, compile_rules, extract, extract_all
from support import shapes

ITEMS = {"each": "li", "fields": {"v": "::text"}}
NESTED = "<ul><li>a<ul><li class=x>b</li><li>c</li></ul></li><li class=x>d</li><li>e</li></ul>"


def values(run, rules=ITEMS):
    found = []
    run(compile_rules(rules).handlers(lambda record: found.append(record["v"])))
    return "".join(found)


def test_handlers_leave_the_tree_alone_but_for_what_the_rules_drop():
    rules = {"each": "li", "until": "li", "context": {"u": "ul::attr(id)"}, "fields": {"v": "li"}}
    for each in (ITEMS, rules, {"fields": {"v": "li"}}):
        handlers = compile_rules(each).handlers(lambda record: DROP)
        assert streamx.parse(NESTED, handlers).html == streamx.parse(NESTED).html
        assert streamx.rewrite(NESTED, handlers, normalize=True) == streamx.parse(NESTED).html
    handlers = compile_rules({**ITEMS, "drop": ".x"}).handlers(lambda record: None)
    assert streamx.parse(NESTED, handlers).text == "ace"


def test_handlers_apply_in_order_with_the_users_own():
    def drop(node):
        return None

    def shout(node):
        return streamx.Element("li", children=node.text.upper())

    assert values(lambda rules: streamx.parse(NESTED, [{".x": drop}, rules])) == "ace"
    assert values(lambda rules: streamx.parse(NESTED, [rules, {"li": drop}])) == "abcde"
    assert values(lambda rules: streamx.scan(NESTED, [{".x": DROP}, rules])) == "ace"
    assert values(lambda rules: streamx.scan(NESTED, [rules, {".x": DROP}])) == "abcde"
    assert values(lambda rules: streamx.parse(NESTED, [{"body > * > .x": shout}, rules])) == "abcDe"
    assert values(lambda rules: streamx.scan(NESTED, rules, parent_first=True)) == "abcde"


def test_no_record_is_made_of_what_a_stop_left_half_read():
    stop = {"li li": lambda node: STOP}
    assert values(lambda rules: streamx.parse(f"<li>0</li>{NESTED}", [stop, rules])) == "0"


def test_a_handler_set_serves_one_parse_after_another_even_a_failed_one():
    found = []
    rules = {"context": {"h": "h1"}, "each": "li", "fields": {"v": {"css": "*", "format": "int"}}}
    handlers = compile_rules(rules).handlers(found.append)
    with pytest.raises(streamx.ExtractError):
        streamx.scan("<h1>old</h1><li><b>1</b><li><b>x</b>", handlers)
    streamx.scan("<li><b>2</b>", handlers)
    assert found == [{"h": "old", "v": 1}, {"h": None, "v": 2}]


def test_emit_may_stop_the_parse():
    parser = streamx.Parser(compile_rules(ITEMS).handlers(lambda record: STOP))
    parser.feed("<li>a<li>b")
    assert parser.stopped


def crawler(*rules):
    return [{"key": "p", "fields": {"none": {"data": list(rules)}}}]


def text_of(selector):
    return {"key": "v", "selector": selector, "methodInfo": {"text": []}}


def array_of(selector):
    return {"key": "v", "selector": selector, "dealStrategy": "array", "data": [text_of("b")]}


@pytest.mark.parametrize(
    ("rules", "stops"),
    [
        (ITEMS, True),
        ({"each": "h1", "until": "ul", "fields": {"v": "h1"}}, True),
        ({"fields": {"t": "title", "v": {"css": "a::attr(href)", "format": "url"}}}, True),
        ({"fields": {"v": {"first_of": ["h1", ".absent"]}}}, True),
        (crawler(text_of("li:lt(2)"), text_of("div:first h1")), True),
        ({"fields": {"v": {"first_of": [".absent", "h1"]}}}, False),
        ({"fields": {"v": {"css": "h1", "many": True}}}, False),
        (crawler(text_of("h1")), False),
    ],
)
def test_extract_stops_once_its_record_cannot_change(rules, stops):
    head = "<meta charset=utf-8><title>T</title><div><h1>H</h1></div><h1>I</h1><a href=/></a><ul>"
    source = iter([head, *["<li>item"] * 20])
    extract(source, rules)
    assert len(list(source)) >= 15 if stops else not list(source)


def test_extract_all_is_lazy_and_closable():
    source = io.BytesIO(b"<meta charset=utf-8>" + b"<li>item" * 500_000)
    with extract_all(source, ITEMS) as records:
        assert source.tell() == 0
        assert next(records) == {"v": "item"}
        assert source.tell() < 2_000_000
    assert list(records) == []


def test_records_that_a_window_releases_at_once_are_made_as_they_are_taken():
    made = []
    rules = {"each": "tr", "fields": {"v": {"css": "td", "format": made.append}}}
    next(extract_all("<table>" + "<tr><td>1" * 2000 + "</table>", rules))
    assert 0 < len(made) < 200


@pytest.mark.parametrize(
    ("rules", "is_flat"),
    [
        ({"each": "li", "context": {"t": "title"}, "fields": {"v": "b"}}, True),
        ({"each": "li", "until": "li", "fields": {"v": "b"}}, True),
        ({"fields": {"v": {"css": "li", "many": True, "fields": {"b": "b"}}}}, True),
        (crawler(array_of("li")), True),
        (crawler(array_of(["ul:first", "li:gt(0)"])), True),
        (crawler(text_of("li:last b")), True),
        (crawler(text_of(["b", {"closest": ["li"]}, {"eq": [-2]}])), True),
        (crawler(text_of(["li b", {"parent": []}])), True),
        (crawler(text_of(["b", {"parent": []}])), False),
        ({"fields": {"v": "body"}}, False),
    ],
)
def test_rules_hold_what_explain_says(rules, is_flat):
    def run():
        page = shapes.generate("items", 1000)
        pieces = (chunk[at : at + 2000] for chunk in page for at in range(0, len(chunk), 2000))
        return list(extract_all(pieces, rules, window=1000, limits=Limits(buffer=60_000)))

    assert ("WHOLE PAGE" not in compile_rules(rules).explain()) == is_flat
    if is_flat:
        assert run()
    else:
        with pytest.raises(LimitError):
            run()


def test_records_that_were_taken_are_not_kept():
    rules = compile_rules({"each": "li", "context": {"t": "title"}, "fields": {"v": "b"}})
    parser = streamx.Parser(rules.handlers(lambda record: None), encoding="utf-8", window=0)
    sizes = []
    tracemalloc.start()
    for _ in range(6):
        parser.feed(b"<li><b>1</b>" * 200)
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] - sizes[2] < 20_000
