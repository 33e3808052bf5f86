"""What becomes of a node after its handler returns, or raises."""

import dataclasses

import pytest

import streamx
from streamx import DROP, STOP, UNWRAP, Element, HandlerError, Markup, on_open, watch
from support import chunks
from support.trees import first, fragment, label

PAGE = "<p>a<b id=1>b<i>c</i></b>d</p>"
KEPT = '<b id="1">b<i>c</i></b>'


def logger(log):
    return watch(lambda node: log.append(label(node)))


@pytest.mark.parametrize(
    ("handler", "html"),
    [
        (lambda node: node, KEPT),
        (lambda node: None, ""),
        (lambda node: DROP, ""),
        (DROP, ""),
        (lambda node: UNWRAP, "b<i>c</i>"),
        (UNWRAP, "b<i>c</i>"),
        (lambda node: "<x>&", "&lt;x&gt;&amp;"),
        (lambda node: "", ""),
        (lambda node: Markup("<u>1</u>2<br>"), "<u>1</u>2<br>"),
        (lambda node: streamx.Comment("c"), "<!--c-->"),
        (lambda node: Element("u", node.attrs, node.children), '<u id="1">b<i>c</i></u>'),
        (lambda node: Element("u", children=[node]), f"<u>{KEPT}</u>"),
        (lambda node: node.children[1], "<i>c</i>"),
        (lambda node: node.children[::-1], "<i>c</i>b"),
        (lambda node: ["<", node, Markup("<br>"), Element("u")], f"&lt;{KEPT}<br><u></u>"),
        (lambda node: [], ""),
        (watch(lambda node: None), KEPT),
        (watch(lambda node: DROP), KEPT),
        (watch(lambda node: STOP), KEPT),
        (on_open(lambda node: None), KEPT),
        (on_open(lambda node: node), KEPT),
        (on_open(lambda node: DROP), ""),
        (on_open(lambda node: UNWRAP), "b<i>c</i>"),
        (on_open(lambda node: "x"), "x"),
        (on_open(watch(lambda node: DROP)), KEPT),
    ],
)
@pytest.mark.parametrize("parent_first", [False, True])
def test_the_result_takes_the_nodes_place(handler, html, parent_first):
    for source in (PAGE, chunks.bytewise(PAGE)):
        found = fragment(source, {"b": handler}, parent_first=parent_first)
        assert found.html == f"<p>a{html}d</p>"


def test_text_on_either_side_of_a_dropped_node_stays_two_nodes():
    assert [text.data for text in fragment(PAGE, {"b": DROP}).root.children] == ["a", "d"]


def test_a_parent_sees_the_results_of_its_childrens_handlers():
    seen = []
    fragment(PAGE, {"i": lambda _: "C", "b": UNWRAP, "p": watch(lambda p: seen.append(p.html))})
    assert seen == ["<p>abCd</p>"]


def test_what_a_handler_returns_is_not_offered_again():
    handlers = {"b": lambda _: Markup("<b><i>new</i></b>"), "i": DROP, ".text": lambda _: "t"}
    assert fragment(PAGE, handlers).html == "<p>t<b><i>new</i></b>t</p>"


def test_markup_is_parsed_in_the_context_of_its_place():
    found = fragment("<table><tr><td>a", {"td": lambda _: Markup("<th>1<th>2")})
    assert first(found, "tr").inner_html == "<th>1</th><th>2</th>"


def test_one_node_may_be_returned_for_many_places():
    rule = Element("hr")
    assert fragment("<b></b>a<b></b>", {"b": lambda _: rule}).html == "<hr>a<hr>"


def test_a_node_from_another_document_is_used_without_harming_that_one():
    other = fragment("<u>x</u>")
    assert fragment("<b></b><b></b>", {"b": lambda _: other.root}).html == "<u>x</u><u>x</u>"
    assert other.html == "<u>x</u>"


@pytest.mark.parametrize("result", [7, True, False, b"x", {"a": 1}, [None], [[]]])
def test_any_other_result_is_a_type_error_that_names_the_key(result):
    with pytest.raises(TypeError, match=r"'b' returned .* <b> at line 1.*watch"):
        fragment(PAGE, {"b": lambda _: result})


@pytest.mark.parametrize(
    ("result", "html"),
    [(None, KEPT), (7, KEPT), ("x", KEPT), (Element("u"), KEPT), (DROP, ""), (UNWRAP, "b<i>c</i>")],
)
def test_in_a_scan_only_drop_and_unwrap_change_what_enclosing_handlers_get(result, html):
    seen = []
    streamx.scan(PAGE, {"b": lambda _: result, "p": seen.append})
    assert [p.html for p in seen] == [f"<p>a{html}d</p>"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda node: node.attrs.update(rel="x"),
        lambda node: node.classes.append("x"),
        lambda node: setattr(node, "name", "u"),
        lambda node: node.append("x"),
        lambda node: node.children[1].remove(),
        lambda node: setattr(node.children[0], "data", "x"),
    ],
)
def test_a_forgotten_return_after_an_edit_is_a_type_error(edit):
    with pytest.raises(TypeError, match=r"None for <[bu]> at line 1.*DROP.*watch"):
        fragment(PAGE, {"b": edit})
    assert fragment(PAGE, {"b": watch(edit)}).html not in ("<p>ad</p>", f"<p>a{KEPT}d</p>")


def test_a_childs_edit_does_not_count_against_its_parents_handler():
    handlers = {"i": watch(lambda node: node.append("x")), "b": lambda _: None}
    assert fragment(PAGE, handlers).html == "<p>ad</p>"


def test_a_str_for_an_element_whose_attributes_changed_is_a_type_error():
    with pytest.raises(TypeError, match=r"a str for <b>.*watch"):
        fragment(PAGE, {"b": lambda node: node.attrs.pop("id")})


def test_the_root_goes_only_with_drop():
    with pytest.raises(TypeError, match=r"None for <html>.*DROP.*watch"):
        streamx.parse(PAGE, {"html": lambda _: None})
    document = streamx.parse(PAGE, {"html": lambda _: DROP})
    assert (document.root, document.html) == (None, "")


@pytest.mark.parametrize(
    ("handler", "offered"),
    [
        (lambda _: None, ["a", "b", "c", "i", "d", "p"]),
        (UNWRAP, ["a", "b", "c", "i", "d", "p"]),
        (DROP, ["a", "d", "p"]),
        (on_open(lambda _: DROP), ["a", "d", "p"]),
    ],
)
def test_only_a_drop_at_the_start_tag_hides_the_content(handler, offered):
    log = []
    fragment(PAGE, {"b": handler, ".startElement": logger(log), ".text": logger(log)})
    assert log == offered


def test_on_open_gets_the_name_attributes_and_ancestors_and_may_edit_the_tag():
    seen = []

    def opened(node):
        seen.append((node.name, dict(node.attrs), node.parent.name))
        node["id"] = "2"

    assert first(fragment(PAGE, {"b": on_open(opened)}), "b").html == KEPT.replace("1", "2")
    assert seen == [("b", {"id": "1"}, "p")]


def test_on_open_never_sees_content_even_if_it_has_been_read():
    with pytest.raises(streamx.NotKeptError, match="<b>"):
        fragment(PAGE, {"b": on_open(lambda node: node.text)})


def test_parent_first_offers_complete_parents_before_their_children():
    seen = []
    fragment(PAGE, watch(lambda node: seen.append(node.text)), parent_first=True)
    assert seen == ["abcd", "a", "bc", "b", "c", "c", "d"]


def test_parent_first_does_not_offer_a_dropped_nodes_descendants():
    log = []
    handlers = {"b": lambda _: None, ".startElement": logger(log), ".text": logger(log)}
    fragment(PAGE, handlers, parent_first=True)
    assert log == ["p", "a", "d"]


def test_parent_first_still_offers_the_children_of_an_unwrapped_node():
    handlers = {"b": lambda _: UNWRAP, ".text": lambda node: node.data.upper()}
    assert fragment(PAGE, handlers, parent_first=True).html == "<p>AB<i>C</i>D</p>"


@pytest.mark.parametrize("cut", [chunks.whole, chunks.bytewise])
def test_stop_keeps_its_node_and_nothing_after_it(cut):
    log = []
    handlers = {
        "b": lambda _: STOP,
        ".startElement": logger(log),
        ".endDocument": lambda: log.append("end"),
    }
    assert fragment(cut(PAGE + "<p>e"), handlers).html == f"<p>a{KEPT}</p>"
    assert log == ["i", "end"]


def test_stop_inside_a_table_discards_what_was_read_ahead():
    found = fragment("<table><tr><td>1<td>2<tr><td>3</table>x", {"td": lambda _: STOP})
    assert found.html == "<table><tbody><tr><td>1</td></tr></tbody></table>"


def test_stop_at_a_start_tag_keeps_the_element_empty():
    assert fragment(PAGE, {"b": on_open(lambda _: STOP)}).html == '<p>a<b id="1"></b></p>'


def test_stop_reads_no_more_input():
    source = iter(["<p>1</p>", "<p>2</p>", "<p>3</p>"])
    streamx.scan(source, {"p": lambda p: STOP if p.text == "2" else None})
    assert list(source) == ["<p>3</p>"]


def test_stop_from_start_document_offers_nothing():
    log = []
    streamx.scan(PAGE, [{".startDocument": lambda: STOP}, logger(log)])
    assert log == []


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
@pytest.mark.parametrize("kind", [ValueError, StopIteration, OSError, streamx.LimitError])
def test_an_exception_reaches_the_caller_unchanged_with_a_note(call, kind):
    error = kind("mine")
    log = []

    def fail(_):
        raise error

    handlers = {"b": fail, "i": logger(log), ".endDocument": lambda: log.append("end")}
    with pytest.raises(kind) as caught:
        call(["<p>\n\n<b>x</b><i>"], handlers)
    assert caught.value is error
    (note,) = error.__notes__
    assert "'b'" in note
    assert "line 3" in note
    assert log == []


@pytest.mark.parametrize(
    "edit",
    [
        lambda node: node.parent.attrs.update(a="b"),
        lambda node: setattr(node.parent, "name", "div"),
        lambda node: node.parent.append("x"),
        lambda node: node.parent.remove(),
        lambda node: node.append(node.parent),
        lambda node: node.remove(),
        lambda node: node.replace_with("x"),
        lambda node: node.insert_after("x"),
    ],
)
@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
@pytest.mark.parametrize("parent_first", [False, True])
def test_a_handler_may_change_only_its_own_subtree(call, edit, parent_first):
    with pytest.raises(HandlerError, match="at line 1"):
        call(PAGE, {"b": watch(edit), "p": watch(str)}, parent_first=parent_first)


def test_a_handler_may_not_change_a_node_that_an_earlier_call_got():
    seen = []

    def change_the_first(node):
        seen.append(node)
        seen[0]["id"] = "x"

    with pytest.raises(HandlerError, match="only that node's subtree"):
        fragment("<b>1</b><b>2</b>", {"b": watch(change_the_first)})
    assert len(seen) == 2


def test_a_handler_may_not_return_an_ancestor():
    with pytest.raises(HandlerError, match="'b' returned <p>"):
        fragment(PAGE, {"b": lambda node: node.parent})


def test_a_handler_may_run_another_parse():
    found = fragment("<b>&lt;i>x</b>", {"b": lambda node: fragment(node.text, {"u": DROP}).root})
    assert found.html == "<i>x</i>"


@pytest.mark.parametrize("call", [streamx.scan, streamx.parse, streamx.rewrite])
def test_on_close_runs_at_the_end_with_the_tag_alone(call):
    log = []

    def closed(node):
        log.append((node.name, node.get("id"), node.parent.name))
        with pytest.raises(streamx.NotKeptError):
            _ = node.children
        with pytest.raises(streamx.HandlerError):
            node["id"] = "changed"

    handlers = [
        {"div, p": streamx.on_close(closed)},
        {"#gone": streamx.DROP, "div": streamx.watch(str)},
    ]
    call("<div id=a><p>1<p id=gone>2</div>", handlers)
    assert log == [("p", None, "div"), ("div", "a", "body")]


def test_an_action_waits_for_a_function_that_comes_before_it():
    log = []
    reads = {"b": streamx.watch(lambda node: log.append(node.html))}
    drops = {"p > b": streamx.DROP, "i": log.append}
    assert fragment("<p>a<b><i>1</i></b>", [reads, drops]).html == "<p>a</p>"
    assert fragment("<p>a<b><i>2</i></b>", drops | reads).html == "<p>a</p>"
    assert fragment("<p>a<b>3</b>", reads | {"p *": streamx.UNWRAP}).html == "<p>a3</p>"
    assert log == ["<b><i>1</i></b>", "<b>3</b>"]


def test_drop_wins_over_unwrap():
    handlers = {"p *": streamx.UNWRAP, "script": streamx.DROP}
    assert fragment("<p>a<script>evil()</script>", handlers).html == "<p>a</p>"


def test_with_parent_first_an_ancestors_content_is_still_not_kept():
    handlers = {"div": lambda node: node, "b": lambda node: node.parent.text}
    with pytest.raises(streamx.NotKeptError):
        streamx.parse("<div><p><b>1</b></div>", handlers, parent_first=True)


def test_with_parent_first_what_was_complete_before_a_stop_is_offered():
    handlers = {
        "div": lambda _: None,
        "b": lambda _: "X",
        "hr": streamx.on_open(lambda _: streamx.STOP),
    }
    page = fragment("<div><p><b>1</b></p><hr><b>2</b>", handlers, parent_first=True)
    assert page.html == "<div><p>X</p><hr></div>"


def test_markup_can_replace_the_doctype():
    handlers = {".doctype": lambda _: streamx.Markup("<!doctype html><!--c-->")}
    html = streamx.parse("<!doctype x><p>", handlers).html
    assert html == "<!DOCTYPE html><!--c--><html><head></head><body><p></p></body></html>"


def test_a_forgotten_return_after_changing_a_text_is_an_error():
    with pytest.raises(TypeError, match="which it changed"):
        streamx.parse("<p>a", {".text": lambda node: setattr(node, "data", "A")})


@pytest.mark.parametrize("parser", ["html", "xml"])
def test_markup_beside_the_root_does_not_depend_on_what_was_read_ahead(parser):
    handlers = {
        ".comment": lambda _: Markup("<!--b-->"),
        ".doctype": lambda _: Markup("<!DOCTYPE q>"),
    }
    page = b"<!DOCTYPE p><!--a--><p>a</p>"
    expected = streamx.parse(page.replace(b"p><!--a", b"q><!--b"), parser=parser).html
    for source in (page, chunks.bytewise(page)):
        assert streamx.parse(source, handlers, parser=parser).html == expected


@pytest.mark.parametrize("unwrap", [UNWRAP, lambda _: UNWRAP, lambda node: node.children])
def test_an_unwrapped_xml_element_hands_down_its_prefixes(unwrap):
    xml = '<r><g xmlns:q="u:q"><g><w q:y="2"/></g></g></r>'
    expected = '<r><w q:y="2" xmlns:q="u:q"/></r>'
    assert streamx.rewrite(xml, {"g": unwrap}, parser="xml", normalize=True) == expected
    assert streamx.parse(xml, {"g": unwrap}, parser="xml").html == expected


def test_a_generator_method_is_refused_as_a_handler():
    class Spider:
        def items(self, node):
            yield node

    with pytest.raises(HandlerError, match="async or a generator"):
        streamx.scan("<p>", {"p": Spider().items})


def test_a_node_made_before_the_handler_ran_is_copied_into_each_place():
    constant = Element("i", None, ["k"])
    handlers = [{"b": lambda _: constant}, {"b": lambda _: UNWRAP}]
    assert fragment("<b></b><b></b><b></b>", handlers).html == "kkk"
    assert (constant.html, constant.parent) == ("<i>k</i>", None)


def test_with_parent_first_what_a_late_repair_moves_is_still_offered():
    handlers = {"q": lambda node: ["(", node, ")"]}
    page = "<b><q><div><p><q></q></p></b>"
    expected = fragment(page, handlers, parent_first=True).html
    assert fragment(page, handlers, parent_first=True, window=1).html == expected


def test_white_space_that_moves_out_of_a_dropped_row_is_kept():
    for source in ("<template><tr> 6", list("<template><tr> 6")):
        assert fragment(source, {"tr": DROP}).html == "<template> 6</template>"


def test_printing_a_node_at_its_start_tag_shows_the_tag():
    shown = []
    streamx.scan("<p id=a>", {"p": on_open(lambda node: shown.append(f"{node}"))})
    assert shown == ["<Element p id='a'>"]


@pytest.mark.parametrize("key", ["b", ".startDocument"])
def test_an_exception_that_takes_no_note_reaches_the_caller(key):
    @dataclasses.dataclass(frozen=True)
    class Found(Exception):
        count: int

    def fail(*node):
        raise Found(1)

    parser = streamx.Parser({key: fail})
    with pytest.raises(Found):
        parser.feed(PAGE)
        parser.close()
    with pytest.raises(streamx.StreamxError):
        parser.feed(PAGE)
