"""Passing a limit raises; the document is never cut short."""

import itertools

import pytest

import streamx
from streamx import LimitError, Limits
from support import chunks, shapes, sized, trees

LONG = "x" * 2000


def test_the_defaults_are_the_documented_ones():
    assert (Limits().depth, Limits().token, Limits().buffer) == (1_000_000, 256 << 20, 512 << 20)


@pytest.mark.parametrize("name", ["depth", "token", "buffer", "expansion"])
@pytest.mark.parametrize("value", [0, -1, 1.5, None])
def test_a_limit_must_be_a_positive_integer(name, value):
    with pytest.raises(ValueError, match=name):
        Limits(**{name: value})


def test_limits_may_be_too_large_to_matter():
    huge = Limits(depth=10**30, token=10**30, buffer=10**30, expansion=10**30)
    found = trees.fragment("<p><b>a<p>b", {"b": streamx.UNWRAP}, limits=huge, window=10**30)
    assert found.html == "<p>a</p><p>b</p>"


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
def test_depth_counts_the_open_elements(call):
    call("<div>" * 8, {}, limits=Limits(depth=10))
    with pytest.raises(LimitError, match=r"line 9 .*depth=10\b.*Limits\(depth="):
        call("<div>\n" * 9, {}, limits=Limits(depth=10))


@pytest.mark.parametrize(
    "markup", ["<a b='{}'>", "<{}>", "<!--{}-->", "<!doctype {}>", "<p>{}", "<script>{}</script>"]
)
@pytest.mark.parametrize("size", [7, 5000])
def test_a_token_over_the_limit_raises(markup, size):
    pieces = chunks.of_size("\n" + markup.format(LONG), size)
    with pytest.raises(LimitError, match=r"line 2 .*token=1,000"):
        streamx.parse(pieces, limits=Limits(token=1000))
    assert LONG in streamx.parse(pieces, limits=Limits(token=2100)).html


@pytest.mark.parametrize("opening", ["<a b='", "<!--", "<p>"])
def test_an_endless_token_is_refused_while_it_is_read(opening):
    source = itertools.chain([opening], itertools.repeat(LONG, 1000))
    with pytest.raises(LimitError, match="token="):
        streamx.scan(source, {".text": str, ".comment": str}, limits=Limits(token=10_000))
    assert len(list(source)) > 900


@pytest.mark.parametrize("markup", ["<p>{}</p>", "<script>{}</script>"])
def test_text_that_nobody_waits_for_has_no_limit(markup):
    links = []
    page = markup.format(LONG * 10) + "<a>end</a>"
    for source in (page, chunks.of_size(page, 100)):
        streamx.scan(source, {"a": links.append}, limits=Limits(token=1000))
    assert [link.text for link in links] == ["end", "end"]


def test_handlers_get_what_came_before_the_limit_however_the_input_is_cut():
    page = "<p>1</p><p>2</p>" + "<div>" * 20
    for source in (page, chunks.bytewise(page)):
        seen = []
        with pytest.raises(LimitError):
            streamx.scan(source, {"p": seen.append}, limits=Limits(depth=10))
        assert [p.text for p in seen] == ["1", "2"]


def test_the_buffer_limit_names_the_key_and_the_element_and_a_way_out():
    with pytest.raises(LimitError, match=r"<ul> at line 1.*'ul'.*buffer=50,000.*on_open.*sax"):
        streamx.scan(shapes.generate("items", 2000), {"ul": str}, limits=Limits(buffer=50_000))


@pytest.mark.parametrize(
    "handlers", [{"li": str}, {"ul": streamx.on_open(repr)}, {"ul": streamx.DROP}]
)
def test_the_buffer_limit_counts_only_what_is_held(handlers):
    links = []
    page = shapes.generate("items", 2000)
    streamx.scan(page, {**handlers, "a": links.append}, limits=Limits(buffer=50_000))
    assert [link["href"] for link in links] == ["/end"]


def test_the_buffer_limit_does_not_apply_to_parse():
    page = shapes.generate("items", 500)
    document = streamx.parse(page, {"ul": streamx.watch(str)}, limits=Limits(buffer=1000))
    assert len(trees.elements(document, "li")) == 500


@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
def test_a_tree_that_grows_with_the_square_of_its_input_is_refused(call):
    page = "".join(f"<p><b id={n}>x</p>" for n in range(5000))
    with pytest.raises(LimitError, match="expansion="):
        call(page, {}, limits=sized(Limits(), Limits(expansion=2)))
