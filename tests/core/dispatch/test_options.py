"""The keywords that every call takes."""

import enum

import pytest

import streamx
from support import trees

SPACED = "<p> a <b>\xa0</b> \n<i>b</i><!-- c --></p>"


def leaves(root):
    return [node.data for node in root.descendants if not isinstance(node, streamx.Element)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [" a ", "\xa0", " \n", "b", " c "]),
        ({"ignore_blanks": True}, [" a ", "\xa0", "b", " c "]),
        ({"trim": True}, ["a", "\xa0", "", "b", "c"]),
        ({"trim": True, "ignore_blanks": True}, ["a", "\xa0", "b", "c"]),
    ],
)
def test_trim_and_ignore_blanks_are_off_by_default_and_independent(options, expected):
    assert leaves(streamx.parse(SPACED, **options)) == expected
    offered, whole = [], []
    streamx.scan(list(SPACED), trees.on_leaves(offered.append), **options)
    streamx.scan(SPACED, {"p": whole.append}, **options)
    assert [node.data for node in offered] == leaves(whole[0]) == expected


def test_white_space_written_as_references_is_trimmed_too():
    document = streamx.parse("<p>&#32;a&#10;\r\n<p>&Tab;", trim=True, ignore_blanks=True)
    assert leaves(document) == ["a"]


def test_noscript_content_is_parsed_unless_scripting_is_on():
    page = "<body><noscript><b>a</b></noscript>"
    assert leaves(streamx.parse(page)) == ["a"]
    scripted = streamx.parse(page, scripting=True)
    assert leaves(scripted) == ["<b>a</b>"]
    assert trees.first(scripted, "noscript").html == "<noscript><b>a</b></noscript>"


def test_a_fragments_nodes_are_the_documents_children():
    assert [node.name for node in streamx.parse("<td>a<th>b", fragment="tr")] == ["td", "th"]
    assert streamx.parse("<g/>", fragment="svg path").root.namespace == trees.SVG


def test_none_drops_a_top_level_element_of_a_fragment():
    assert trees.fragment("<p>a</p>b", {"p": lambda _: None}).html == "b"


def test_the_document_has_its_base_url():
    assert streamx.parse("", base_url="https://a.invalid/").base_url == "https://a.invalid/"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"ignoreBlanks": True}, TypeError, "'ignoreBlanks'.*ignore_blanks"),
        ({"encoding": b"utf-8"}, TypeError, "encoding"),
        ({"fragment": "<div>"}, ValueError, "fragment"),
        ({"fragment": ""}, ValueError, "fragment"),
        ({"parser": "nonsense"}, ValueError, "'nonsense'"),
        ({"window": -1}, ValueError, "window"),
        ({"limits": {"depth": 1}}, TypeError, "Limits"),
        ({"on_error": "strict"}, TypeError, "on_error"),
    ],
)
def test_every_call_refuses_a_bad_option_by_name(options, error, message):
    with pytest.raises(error, match=message):
        streamx.parse("<p>", **options)
    with pytest.raises(error, match=message):
        streamx.scan("<p>", {}, **options)
    with pytest.raises(error, match=message):
        streamx.Parser(keep_tree=True, **options)


@pytest.mark.parametrize(
    "name", ["Handler", "Parse", "Source", "Limit", "NotKept", "LateRepair", "Markup"]
)
def test_every_error_is_a_streamx_error(name):
    assert issubclass(getattr(streamx, f"{name}Error"), streamx.StreamxError)


def test_a_parse_starts_afresh_whatever_the_last_one_left():
    page = b"<form><table><td><select><option>a</select><b>\xe9</table><x-y>c"
    expected = streamx.parse(page).html
    earlier = [
        "<b><form><x-y>",
        "<template><td>",
        "<plaintext>",
        "<frameset>",
        "<a href='",
        "<pre>",
    ]
    for markup in earlier:
        for options in ({}, {"fragment": "template"}, {"fragment": "svg g"}, {"encoding": "gbk"}):
            streamx.parse(markup.encode(), scripting=True, on_error=id, **options)
            assert streamx.parse(page).html == expected


@pytest.mark.parametrize("parser", ["html", "html5lib"])
def test_an_option_may_be_a_subclass_of_str(parser):
    context = enum.StrEnum("Context", ["tr"]).tr
    assert streamx.parse("<td>a", fragment=context, parser=parser).html == "<td>a</td>"
