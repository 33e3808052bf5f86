"""Awkward and deep pages are read to their end."""

import random

import pytest

import streamx
from support import chunks, peers, shapes, sized, trees

each_shape = pytest.mark.parametrize("shape", shapes.SHAPES)


@each_shape
def test_an_awkward_page_gives_the_peers_tree(shape):
    page = b"".join(shapes.generate(shape, 60))
    assert trees.dump(streamx.parse(page)) == peers.agreed_tree(page.decode())


@each_shape
def test_an_awkward_page_far_past_the_window_is_read_to_its_end(shape):
    page = b"".join(shapes.generate(shape, sized(20_000, 1100)))
    links = []
    streamx.scan(chunks.of_size(page, 1000), {"a": lambda a: links.append(a["href"])}, window=500)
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
