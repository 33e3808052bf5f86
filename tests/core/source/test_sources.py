"""Everything that a call can read from, and what it says when it cannot."""

import gzip
import io
import os
import random
from pathlib import Path

import pytest

import streamx
from support import chunks
from support.packing import PACKERS

TEXT = "<meta charset=utf-8>" + "".join(f"<p>é{number}" for number in range(200))
DATA = TEXT.encode()
SOURCES = {
    "str": lambda: TEXT,
    "bytes": lambda: DATA,
    "bytearray": lambda: bytearray(DATA),
    "memoryview": lambda: memoryview(DATA),
    "binary file": lambda: io.BytesIO(DATA),
    "text file": lambda: io.StringIO(TEXT),
    "gzip file": lambda: gzip.open(io.BytesIO(gzip.compress(DATA))),  # noqa: SIM115
    "list of bytes": lambda: chunks.at_random(DATA, 1),
    "generator of str": lambda: (chunk for chunk in chunks.at_random(TEXT, 2)),
}
each_packer = pytest.mark.parametrize("suffix", PACKERS)


def is_read_whole(source):
    texts = []
    streamx.scan(source, {".text": lambda node: texts.append(node.data)})
    return texts == [f"é{number}" for number in range(200)]


def written(path, data):
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("kind", SOURCES)
def test_every_kind_of_source_gives_the_same_page(kind):
    assert is_read_whole(SOURCES[kind]())


def test_a_path_is_read(tmp_path):
    assert is_read_whole(written(tmp_path / "page.html", DATA))


@each_packer
def test_a_compressed_file_is_unpacked_whatever_its_name(tmp_path, suffix):
    assert is_read_whole(written(tmp_path / f"page.html.{suffix}", PACKERS[suffix](DATA)))
    assert is_read_whole(written(tmp_path / "page.html", PACKERS[suffix](DATA)))
    assert is_read_whole(written(tmp_path / f"plain.html.{suffix}", DATA))


@each_packer
def test_every_member_of_a_compressed_file_is_read(tmp_path, suffix):
    members = b"".join(map(PACKERS[suffix], chunks.of_size(DATA, 500)))
    assert is_read_whole(written(tmp_path / f"page.{suffix}", members))


def test_a_missing_file_is_an_error_that_names_it(tmp_path):
    with pytest.raises(streamx.SourceError, match=r"nowhere\.html.*Check the path") as caught:
        streamx.parse(tmp_path / "nowhere.html")
    assert isinstance(caught.value.__cause__, FileNotFoundError)


def test_a_folder_is_an_error_that_names_it(tmp_path):
    with pytest.raises(streamx.SourceError, match=tmp_path.name):
        streamx.parse(tmp_path)


def test_a_text_file_that_cannot_be_decoded_says_to_open_it_in_binary(tmp_path):
    path = written(tmp_path / "latin.html", b"<p>\xe9 ")
    with (
        path.open(encoding="utf-8") as file,
        pytest.raises(streamx.SourceError, match=r"latin\.html.*binary"),
    ):
        streamx.parse(file)


def test_a_read_that_fails_does_not_pass_for_the_end_of_the_page():
    class Failing:
        def __init__(self):
            self.pieces = [b"<p>1</p><p>half"]

        def read(self, size):
            if not self.pieces:
                raise ConnectionResetError("the line dropped")
            return self.pieces.pop()

    seen = []
    with pytest.raises(streamx.SourceError, match="the line dropped"):
        streamx.scan(Failing(), {"p": seen.append})
    assert [p.text for p in seen] == ["1"]


@pytest.mark.parametrize("buffering", [0, -1])
def test_a_pause_in_a_non_blocking_pipe_does_not_pass_for_its_end(buffering):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with open(reading, "rb", buffering) as pipe, open(writing, "wb", 0) as feeder:
        feeder.write(b"<p>half")
        with pytest.raises(streamx.SourceError, match="non-blocking"):
            streamx.parse(pipe)


def test_an_error_in_the_callers_iterable_reaches_the_caller():
    def pieces():
        yield b"<p>"
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        streamx.parse(pieces())


def test_the_callers_file_and_generator_stay_open():
    file = io.BytesIO(DATA)
    streamx.parse(file)
    assert not file.closed
    pieces = (piece for piece in ["<p>1</p>", "<p>2</p>"])
    streamx.scan(pieces, {"p": lambda _: streamx.STOP})
    assert list(pieces) == ["<p>2</p>"]


def test_a_buffer_may_be_reused_for_each_chunk():
    def pieces():
        buffer = bytearray()
        for piece in chunks.of_size(DATA, 7):
            buffer[:] = piece
            yield buffer

    assert is_read_whole(pieces())


@pytest.mark.parametrize("source", ["", b"", [], [b"", b""]])
def test_no_input_is_an_empty_page(source):
    assert streamx.parse(source).html == "<html><head></head><body></body></html>"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("page.html", "Path"),
        ("/data/my pages/a.htm", "Path"),
        ("dump.html.gz", "Path"),
        ("C:\\pages\\a.html", "Path"),
        ("https://example.invalid/a?b=c", "fetch"),
    ],
)
def test_a_str_that_is_plainly_a_name_says_what_to_write(name, advice):
    with pytest.raises(streamx.SourceError, match=advice):
        streamx.parse(name)
    assert streamx.parse(name, fragment="div").text == name


@pytest.mark.parametrize("text", ["hello", "see page.html", "1.5", "and/or"])
def test_plain_words_are_markup(text):
    assert streamx.parse(text).root.text == text


def test_nothing_is_opened_because_it_looks_like_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").write_text("<p>from the file")
    assert streamx.parse("notes").root.text == "notes"


def test_a_feed_is_read_as_xml_unless_a_parser_is_named():
    feed = '<?xml version="1.0"?>\n<rss><item>a</item></rss>'
    for source in (feed, chunks.bytewise(feed.encode())):
        assert streamx.parse(source).root.name == "rss"
    assert streamx.parse(feed, parser="html").root.name == "html"


@pytest.mark.parametrize(
    ("source", "message"),
    [(None, "NoneType"), (7, "int"), ([b"<p>", 7], "int"), ([b"<p>", "a"], "all bytes or all str")],
)
def test_what_is_no_source_is_a_type_error(source, message):
    with pytest.raises(TypeError, match=message):
        streamx.parse(source)


def test_a_file_object_of_compressed_bytes_is_unpacked():
    assert streamx.parse(io.BytesIO(gzip.compress(b"<p>x"))).text == "x"


@pytest.mark.parametrize("widest", ["a", "é", "茶", "\N{TEAPOT}", "\ud800"])
def test_a_str_of_any_width_gives_its_characters(widest):
    chance = random.Random(widest.encode("utf-8", "replace"))
    edges = [each for each in "\x7f\x80\xff\u07ff\u0800\ud7ff\ue000\U00010000" if each <= widest]
    for share in (1, 20, 1000):
        for size in (100, 127, 128, 160, 3000):
            letters = ["x"] * share + [widest] * 10 + edges
            text = "".join(chance.choices(letters, k=size)) + widest
            assert streamx.parse("<p>" + text).text == text.replace("\ud800", "\ufffd")


def test_a_tree_outlives_the_ascii_str_that_it_was_read_from():
    document = streamx.parse("".join(["<p>tea\n"] * 30_000))
    streamx.parse("".join(["<p>pot "] * 30_000))  # It would reuse the memory, were that freed.
    assert (document.text, document.select("p")[-1].line) == ("tea\n" * 30_000, 30_000)


def test_more_chunks_can_follow_an_ascii_str():
    assert streamx.parse(iter(["<p>tea" * 30_000 + "<p", ">thé"])).text == "tea" * 30_000 + "thé"


@pytest.mark.parametrize("content", [TEXT, DATA], ids=["str", "bytes"])
def test_a_list_of_long_chunks_is_read_as_their_sum(content):
    padding = "<!--" + "x" * 4000 + "-->"
    assert is_read_whole([content, padding if content is TEXT else padding.encode()])


def test_long_chunks_of_both_kinds_are_refused():
    with pytest.raises(TypeError, match="all bytes or all str"):
        streamx.parse([DATA * 3, TEXT * 3])
