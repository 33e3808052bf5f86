"""Awkward and deep pages are read to their end."""

import random

import pytest

import streamx
from support import chunks, peers, shapes, sized, trees

each_shape = pytest.mark.parametrize("shape", shapes.SHAPES)
# Their repairs reach too far back for a small window.
REFUSED_LATE = {
    "chosen_options": streamx.LateRepairError,
    "deep_misnesting": streamx.LimitError,
    "deep_then_links": streamx.LateRepairError,
}


@each_shape
def test_an_awkward_page_gives_the_peers_tree(shape):
    page = b"".join(shapes.generate(shape, 60))
    assert trees.dump(streamx.parse(page)) == peers.agreed_tree(page.decode())


@each_shape
def test_every_call_finds_the_end_of_an_awkward_page(shape):
    page = list(shapes.generate(shape, sized(300, 20)))
    ends = []
    streamx.scan(page, {"[href='/end']": lambda a: ends.append(a.text)})
    streamx.sax(page, {"[href='/end']": lambda name, attrs: ends.append(attrs["href"][1:])})
    ends += [a.text for a in streamx.select(page, "[href='/end']")]
    rules = {"each": "[href='/end']", "fields": {"text": "::text"}}
    ends += [record["text"] for record in streamx.extract_all(page, rules)]
    assert ends == ["end"] * 4
    assert (
        streamx.rewrite(page, {"a": streamx.watch(id)}, normalize=True) == streamx.parse(page).html
    )


@pytest.mark.parametrize("shape", REFUSED_LATE)
def test_repairs_that_a_small_window_cannot_follow_are_refused(shape):
    page = shapes.generate(shape, sized(20_000, 400))
    with pytest.raises(REFUSED_LATE[shape]):
        streamx.scan(page, {"a": id}, window=500, limits=streamx.Limits(expansion=sized(100, 1)))


@pytest.mark.parametrize("shape", sorted(shapes.SHAPES.keys() - REFUSED_LATE.keys()))
def test_an_awkward_page_far_past_the_window_is_read_to_its_end(shape):
    page = b"".join(shapes.generate(shape, sized(4000, 400)))
    links = []
    streamx.scan(
        chunks.of_size(page, 1000), {"a": lambda a: links.append(a.get("href"))}, window=500
    )
    assert links[-1] == "/end"

    handlers = {"a": streamx.watch(str)}
    streamed = streamx.parse(chunks.of_size(page, 1000), handlers, window=500)
    is_same = streamed.html == streamx.parse(page).html  # Too long for a diff.
    assert is_same


@pytest.mark.parametrize("parent_first", [False, True])
def test_nothing_recurses_on_depth(parent_first):
    depth = sized(100_000, 3000)
    page = "<div>" * depth + "x"
    document = trees.fragment(page, streamx.watch(id), parent_first=parent_first)
    assert document.text == "x"
    assert len(document.html) == len("<div></div>") * depth + 1
    assert trees.fragment(page, {"div": streamx.UNWRAP}, parent_first=parent_first).html == "x"
    assert streamx.Element("p", children=[document.root]).text == "x"

    texts = []
    streamx.scan(page, {".text": texts.append}, fragment="body", parent_first=parent_first)
    assert len(list(texts[0].parents)) == depth + 1


def test_any_bytes_give_one_page_however_they_are_cut():
    alphabet = b"<<<>>//!-?&#;='\" \r\n\0abpx1[]\x1b\x80\xc3\xe6\xfe\xff"
    for seed in range(sized(2000, 200)):
        chance = random.Random(seed)
        data = bytes(chance.choices(alphabet, k=chance.randint(0, 80)))
        document = streamx.parse(data)
        assert document.root.name == "html", data
        assert trees.dump(streamx.parse(chunks.at_random(data, seed, 4))) == trees.dump(document)
