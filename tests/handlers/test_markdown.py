"""The streaming layouts give what the layouts of a finished tree give."""

import io
import pickle

import pytest

import streamx
from streamx import handlers
from streamx.handlers import markdown, prune, text
from support import chunks, shared, soup
from support.markdown import page_of

OPTIONS = {"encoding": "utf-8", "base_url": "https://example.com/a/"}
each_layout = pytest.mark.parametrize(
    ("layout", "method"), [(text, "to_text"), (markdown, "to_markdown")]
)
EARLIER = [
    {},
    {"i, td": streamx.DROP},
    {"#none, div > p": streamx.DROP, "b, li": streamx.UNWRAP},
    {"p + p": streamx.DROP, ".comment": streamx.DROP},
    {"a": streamx.watch(id), ".text": streamx.watch(id)},
]


def streamed(layout, source, before=(), call=streamx.scan, **options):
    out = io.StringIO()
    call(source, [before, layout(out.write)], **OPTIONS, **options)
    return out.getvalue()


@each_layout
@pytest.mark.parametrize("before", EARLIER)
def test_streaming_equals_the_finished_tree(layout, method, before):
    for seed, page in soup.pages(0, 300 if streamx.COMPILED else 30):
        expected = getattr(streamx.parse(page, before, **OPTIONS), method)()
        call = (streamx.scan, streamx.parse, streamx.rewrite)[seed % 3]
        assert streamed(layout, page, before, call) == expected, seed
        assert streamed(layout, chunks.at_random(page, seed), before, call) == expected, seed


@each_layout
@pytest.mark.skipif(not streamx.COMPILED, reason="too slow uncompiled")
def test_streaming_equals_the_finished_tree_on_real_pages(layout, method):
    for name, page in shared.pages("served")[::4]:
        assert streamed(layout, page) == getattr(streamx.parse(page, **OPTIONS), method)(), name


@each_layout
def test_a_late_repair_in_a_pipe_is_followed_or_refused(layout, method):
    followed = 0
    for seed, page in soup.pages(1, 2000 if streamx.COMPILED else 100):
        try:
            found = streamed(layout, chunks.at_random(page, seed), window=0)
        except streamx.LateRepairError:
            continue
        assert found == getattr(streamx.parse(page, **OPTIONS), method)(), seed
        followed += 1
    assert followed > 30


@each_layout
def test_a_misnested_tag_that_does_not_show_is_followed_in_a_pipe(layout, method):
    page = b"<font><u><li>" + b"<p>Line</p>\n" * 50 + b"a</font>b</li>c"
    expected = getattr(streamx.parse(page), method)()
    assert streamed(layout, chunks.of_size(page, 20), window=16) == expected


def test_a_huge_table_is_written_as_it_comes_and_stays_one_table():
    cell = b"x" * 1000
    pieces = []
    parser = streamx.Parser(markdown(pieces.append), keep_tree=False, window=1000, **OPTIONS)
    parser.feed(b"<table><tr><th>a<th>b" + b"<tr><td>%b<td>|" % cell * 2500)
    assert len("".join(pieces)) > 2_000_000
    parser.close()
    lines = "".join(pieces).splitlines()
    assert lines == ["| a | b |", "| --- | --- |", *[f"| {cell.decode()} | \\\\| |"] * 2500]


def test_a_wider_row_late_in_a_huge_table_loses_no_cell():
    page = b"<table>" + b"<tr><td>%b<td>b" % (b"x" * 100_000) * 12 + b"<tr><td>c<td>d<td>last"
    assert page_of(streamed(markdown, page)).select("td")[-1].text == "last"


@pytest.mark.parametrize("start", [b"<pre>", b"<code>", b"<table><tr><th>", b"<a href=/><b>"])
def test_nothing_holds_back_an_endless_element(start):
    pieces = []
    parser = streamx.Parser(markdown(pieces.append), keep_tree=False, window=1000, **OPTIONS)
    parser.feed(start + b"<span>%b\n</span>" % (b"x" * 10_000) * 400)
    assert len("".join(pieces)) > 1_500_000
    parser.close()
    assert "".join(pieces).count("x") - "".join(pieces).count("example") == 4_000_000


def test_output_keeps_its_order_among_other_handlers():
    out = io.StringIO()
    own = {"img": streamx.on_open(lambda image: out.write(image["alt"]) and None)}
    streamx.scan("<p>a<img alt=B>c", [text(out.write), own])
    assert out.getvalue() == "aBc\n"


def test_a_text_is_read_at_the_place_of_its_set_in_the_list():
    first, second = io.StringIO(), io.StringIO()
    upper = {".text": lambda node: node.data.upper()}
    streamx.parse("<p>a", [text(first.write), upper, text(second.write), prune(".text")])
    assert (first.getvalue(), second.getvalue()) == ("a\n", "A\n")


def test_stop_ends_what_is_open():
    page = "<table><tr><th><b>a<br>b<th>c"
    stop = {"br": streamx.on_open(lambda _: streamx.STOP)}
    assert streamed(markdown, page, stop) == "| **a** |\n| --- |\n"


def test_an_error_in_write_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        streamx.scan("<p>a", markdown(lambda _: 1 / 0))


def test_a_page_that_hides_its_body_until_it_has_loaded_is_read():
    assert streamed(text, "<body style='display: none'>a") == "a\n"


def test_a_set_can_be_pickled(capsys):
    streamx.scan(
        "<b>a", pickle.loads(pickle.dumps(handlers.markdown(print, links=False, images=False)))
    )
    assert "a**" in capsys.readouterr().out


def test_wrong_arguments_are_refused_before_parsing():
    with pytest.raises(streamx.HandlerError, match="write must be a function"):
        markdown(io.StringIO())
    with pytest.raises(ValueError, match="'text' or 'markdown'"):
        streamx.lay_out(print, "html")
    with pytest.raises(streamx.HandlerError, match="use scan"):
        streamx.sax("<p>", text(print))
