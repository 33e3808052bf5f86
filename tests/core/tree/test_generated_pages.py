"""Malformed pages that nobody wrote by hand, against two other parsers."""

import pytest

import streamx
from support import peers, sized, soup, trees


@pytest.mark.parametrize("batch", range(4))
def test_malformed_pages_give_the_tree_on_which_the_peers_agree(batch):
    count = sized(1500, 200)
    compared = 0
    for _, page in soup.pages(batch, count):
        expected = peers.agreed_tree(page.decode(errors="replace"))
        if expected is not None:
            compared += 1
            assert trees.dump(streamx.parse(page, encoding="utf-8")) == expected, page
    assert compared > count * 0.8


@pytest.mark.parametrize("context", ["div", "table", "tr", "template", "svg path", "math mi"])
def test_malformed_fragments_give_the_tree_on_which_the_peers_agree(context):
    count = sized(400, 60)
    compared = 0
    for _, page in soup.pages(4, count, pieces=15):
        expected = peers.agreed_tree(page.decode(errors="replace"), context)
        if expected is not None:
            compared += 1
            found = streamx.parse(page, encoding="utf-8", fragment=context)
            assert trees.dump(found) == expected, page
    assert compared > count * 0.7
