"""`edit_attrs`, setting and deleting one attribute, `COLLAPSE`, and None in `rewrite`."""

import io
import pickle
import random

import pytest

import streamx
from streamx import COLLAPSE, DROP, HandlerError, MarkupError, edit_attrs, on_open, watch
from support import chunks

PIECES = ["a", "A", "b", "c", "data-x", "é", "=", "=", " ", " ", "\r\n", "/", '"', "'", "&amp", "1"]
VALUES = ["", "1", "&amp;", 'a"b', "a'b", "x y", "\r\n", "é<>", "&"]


def parsed(markup, handlers, **options):
    return streamx.parse(markup, handlers, fragment="div", **options).html


def test_attributes_are_kept_dropped_and_set_in_their_places():
    link = "<a HREF=/x rel=me data-a=1 data-b=2 id=i>x</a>"
    assert parsed(link, {"a": edit_attrs(keep=["Href"])}) == '<a href="/x">x</a>'
    assert parsed(link, {"a": edit_attrs(keep=[])}) == "<a>x</a>"
    edit = edit_attrs(drop=["data-*", "rel"], set={"rel": "next", "Title": "T"})
    for handler in (edit, pickle.loads(pickle.dumps(edit))):
        assert parsed(link, {"a": handler}) == '<a href="/x" rel="next" id="i" title="T">x</a>'


def test_dicts_with_the_same_keys_have_their_own_edits():
    for value in "12":
        assert parsed("<br>", {"br": edit_attrs(set={"a": value})}) == f'<br a="{value}">'


@pytest.mark.parametrize("tag", ["p", "x-y", "svg"])
def test_any_tag_is_edited_as_its_dict_would_be(tag):
    for seed in range(150):
        chance = random.Random(seed)
        page = f"<{tag} {''.join(chance.choices(PIECES, k=12))}>'\">"
        element = streamx.parse(page, fragment="div").find(tag)
        if element is None:
            continue
        dropped, name = chance.sample("abc", 2)
        value = chance.choice(VALUES)
        expected = {**element.attrs, name: value}
        expected.pop(dropped, None)
        element[name] = value
        element.attrs.pop(dropped, None)
        handlers = {tag: edit_attrs(drop=[dropped], set={name: value})}
        edited = streamx.parse(page, handlers, fragment="div")
        written = streamx.parse(streamx.rewrite(page, handlers, fragment="div"), fragment="div")
        for found in (element, edited.find(tag), written.find(tag)):
            assert list(found.attrs.items()) == list(expected.items()), page


def test_svg_names_keep_their_case():
    handlers = {"svg": edit_attrs(keep=["viewBox"], set={"preserveAspectRatio": "none"})}
    expected = '<svg viewBox="0" preserveAspectRatio="none"></svg>'
    assert parsed("<svg viewbox=0 x=1></svg>", handlers) == expected


def test_xml_names_have_case_and_namespace_declarations_are_kept():
    feed = '<r xmlns:p="urn:p" id="1" ID="2"><p:e p:a="1" id="3"/></r>'
    document = streamx.parse(feed, {"*": edit_attrs(keep=["id"], set={"N": "1"})}, parser="xml")
    assert document.xml == '<r xmlns:p="urn:p" id="1" N="1"><p:e id="3" N="1"/></r>'


def test_an_edit_waits_for_an_earlier_function_and_shows_in_its_node():
    held = []
    handlers = [{"b": watch(lambda b: held.append((b, dict(b.attrs))))}, {"b": edit_attrs(keep=[])}]
    assert parsed("<b id=1>x</b>", handlers) == "<b>x</b>"
    assert [(dict(b.attrs), before) for b, before in held] == [({}, {"id": "1"})]


def test_the_attributes_of_a_repeated_body_tag_are_edited_too():
    page, handlers = "<body id=a><p>x<body onload=f()>", {"body": edit_attrs(drop=["on*"])}
    written = streamx.rewrite(page, handlers)
    for document in (streamx.parse(page, handlers), streamx.parse(written)):
        assert dict(document.find("body").attrs) == {"id": "a"}


def test_mistakes_are_refused_before_parsing():
    with pytest.raises(TypeError, match="list of names"):
        edit_attrs(keep="href")
    with pytest.raises(TypeError, match="must be a str"):
        edit_attrs(set={"width": 3})
    for values in ({"a b": ""}, {"a": "\0"}):
        with pytest.raises(MarkupError):
            edit_attrs(set=values)
    for handlers in ({".text": edit_attrs()}, {"p": COLLAPSE}):
        with pytest.raises(HandlerError, match="means nothing"):
            streamx.HandlerSet(handlers)
    with pytest.raises(HandlerError, match="no use for"):
        streamx.sax("<p>", {"p": edit_attrs()})


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("a \r\n\t b&#32; &nbsp; c", "a b &nbsp; c"),
        ("a <i>x</i> <!--c--> b", "a <!--c-->b"),
        ("a <b> b </b> c", "a <b> b </b> c"),
        ("a <u></u> b", "a U b"),
        ("<pre>a  <b>b  </b></pre>c  <textarea>d  </textarea>", None),
        ("<script>//a\n  b</script>c  ", None),
    ],
)
def test_white_space_collapses_wherever_the_input_is_cut(page, expected):
    handlers = {".text": COLLAPSE, "i": DROP, "u": on_open(lambda _: "U")}
    expected = expected or page.replace("c  ", "c ")
    assert parsed(page, handlers) == expected
    for size in (1, 3, 100):
        written = streamx.rewrite(chunks.of_size(page, size), handlers, fragment="div")
        assert parsed(written, None) == expected


def test_a_space_is_not_lost_with_a_text_that_a_function_changes():
    handlers = [{".text": COLLAPSE, "i": DROP}, {".text": lambda text: text.data.rstrip()}]
    assert parsed("a  <i></i>  b", handlers) == "a b"


@pytest.mark.parametrize("key", ["a", ".text"])
@pytest.mark.parametrize("normalize", [False, True])
def test_rewrite_refuses_none_and_leaves_the_file(key, normalize, tmp_path):
    path = tmp_path / "page.html"
    path.write_text("<p>See <a href=/x>this</a>")
    handlers = {key: lambda node: None}
    with pytest.raises(TypeError, match=r"returned None for .* line 1.*streamx\.DROP"):
        streamx.rewrite(path, handlers, path, normalize=normalize)
    assert path.read_text() == "<p>See <a href=/x>this</a>"
    parser = streamx.Parser(handlers, out=io.StringIO(), normalize=normalize)
    with pytest.raises(TypeError, match="returned None"):
        parser.feed(path.read_text()), parser.close()
    assert "this" not in streamx.parse(path, handlers).text
