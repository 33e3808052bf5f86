"""Real pages give the tree on which turbohtml and selectolax agree."""

import codecs

import pytest
import webencodings

import streamx
from support import chunks, peers, shared, sized, trees

PARTS = 4


def euro_or_replacement(error):
    return ("€", error.start + 1) if error.object[error.start] == 0x80 else ("\ufffd", error.end)


codecs.register_error("standard-gbk", euro_or_replacement)


def decoded(data, encoding):
    if encoding == "gbk":
        return data.decode("gb18030", "standard-gbk")
    return webencodings.decode(data, encoding)[0]


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize(("archive", "count"), [("served", 258), ("rendered", 130)])
def test_real_pages_give_the_browsers_tree_at_any_chunk_size(archive, count, part):
    pages = shared.pages(archive)
    assert len(pages) == count
    sample = sized(pages, [page for page in pages if len(page[1]) < 100_000][::10])
    for number, (name, data) in enumerate(sample[part::PARTS]):
        document = streamx.parse(data)
        text = decoded(data, document.encoding)
        expected = peers.agreed_tree(text)
        assert expected is not None, f"the peers differ on {name}"
        assert trees.dump(document).split("\n") == expected.split("\n"), name
        html = document.html
        is_same = html == peers.serialised(text)  # A diff of two such lines would take minutes.
        assert is_same, name

        for size in (61, 1460, 65_536):
            is_same = streamx.parse(chunks.of_size(data, size)).html == html
            assert is_same, (name, size)

        links = []
        handlers = {"a": streamx.on_open(links.append), "td": streamx.watch(str)}
        streamx.scan(chunks.of_size(data, 509 + number), handlers)
        assert [a.attrs for a in links] == [a.attrs for a in trees.elements(document, "a")], name
