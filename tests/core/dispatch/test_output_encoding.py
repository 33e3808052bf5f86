"""Bytes that `rewrite` writes keep the source's encoding, and every byte that is not edited."""

import gzip
import io
import os
import random

import pytest

import streamx
from streamx import DROP, UNWRAP, Comment, MarkupError, edit_attrs
from support import chunks, sized

# Valid characters, second codes for a character, invalid bytes and unfinished characters.
WORDS = {
    "utf-8": [b"caf\xc3\xa9", b"\xe9", b"\xf0\x9f\x8d\xb5", b"\xe4\xb8 "],
    "windows-1252": [b"caf\xe9", b"\x80\x81"],
    "windows-1253": [b"\xe1", b"\xaa"],
    "gbk": [b"\xc2\xcc\xb2\xe8", b"\x80", b"\xa2\xe3", b"\x81\x30\x81\x30", b"\xff", b"\x81 "],
    "big5": [b"\xaf\xf9", b"\xa2\xcc", b"\xa4\x51", b"\x88\x62", b"\xb3\x5c", b"\x81\x81"],
    "shift_jis": [
        b"\x92\x83",
        b"\x87\x90",
        b"\x81\xe0",
        b"\xed\x40",
        b"\x83\x5c",
        b"\xb1",
        b"\xa0",
    ],
    "euc-jp": [b"\xc3\xe3", b"\x8f\xb0\xa1", b"\x8e\xb1", b"\xa4 "],
    "euc-kr": [b"\xc2\xf7", b"\x81\x41", b"\xc9\xa1"],
    "iso-2022-jp": [b"\x1b$BCc<!\x1b(B", b"\x1b$@<>\x1b(Bx", b"\x1b(I1\x1b(Jx\x1b(Bx", b"\xe9"],
}


def written(source, handlers, **options):
    out = io.BytesIO()
    streamx.rewrite(source, handlers, out, **options)
    return out.getvalue()


def pages(encoding, seed, count):
    """Return a page, and what it should be without `i` and with a title on each `a`."""
    chance = random.Random(seed)
    is_wide = encoding.startswith("utf-16")
    codec = encoding if is_wide else "ascii"
    wide = [word.encode(codec, "surrogatepass") for word in ["é㰀", "🍵", "\ud800 "] if is_wide]
    start = ("\ufeff" if is_wide else f"<meta charset={encoding}>").encode(codec)
    page, expected = [start], [start]

    def add(source, result):
        page.append(source.encode(codec)), expected.append(result.encode(codec))

    for _ in range(count):
        word = b"".join(w + " ".encode(codec) for w in chance.choices(wide or WORDS[encoding], k=2))
        kind = chance.choice("pai")
        add(f"<{kind} id='", "" if kind == "i" else f"<{kind} id='")
        page.append(word), expected.append(b"" if kind == "i" else word)
        add("'>", {"i": "", "p": "'>", "a": '\' title="t">'}[kind])
        page.append(word), expected.append(b"" if kind == "i" else word)
        add(f"</{kind}>\r\n", "\r\n" if kind == "i" else f"</{kind}>\r\n")
    return b"".join([*page[:1], "<body>".encode(codec), *page[1:]]), b"".join(
        [*expected[:1], "<body>".encode(codec), *expected[1:]]
    )


HANDLERS = {"i": DROP, "a": edit_attrs(set={"title": "t"})}
ENCODINGS = [*WORDS, "utf-16le", "utf-16be"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_bytes_that_are_not_edited_stay_wherever_the_input_is_cut(encoding):
    for seed in range(sized(60, 10)):
        page, expected = pages(encoding, seed, 8)
        for source in (page, chunks.at_random(page, seed), chunks.of_size(page, 1)):
            assert written(source, {}) == page, seed
            assert written(source, HANDLERS) == expected, seed


@pytest.mark.parametrize("encoding", ["gbk", "iso-2022-jp", "utf-16le"])
def test_a_long_page_keeps_its_bytes(encoding):
    page, expected = pages(encoding, 0, 4000)
    assert written(iter(chunks.of_size(page, 5000)), HANDLERS, window=1000) == expected


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_moved_and_new_content_reads_back(encoding):
    def reverse(body):
        body.children = [*reversed(body.children), "茶é🍵\x1b"]
        return body

    for seed in range(sized(20, 4)):
        page, _ = pages(encoding, seed, 8)
        for handlers in ({"body": reverse}, {"a, p": UNWRAP, "i": lambda _: "茶"}):
            assert streamx.parse(written(page, handlers)).html == streamx.parse(page, handlers).html


@pytest.mark.parametrize(
    "page",
    [
        b"<meta charset=gbk><p>\x81<i></i>A",
        b"<meta charset=gbk><p>\xff<i></i>A",
        b"<meta charset=shift_jis><p>\x83<i></i>\x92\x83\x83",
        b"<meta charset=iso-2022-jp><p>\x1b$BCc\x1b(B<i></i>\x1b$BCc\x1b(B",
        b"<meta charset=iso-2022-jp><p>\x1b$BC\x1b(B<i>\x1b(J</i>\\<i>\x1b(B</i>\\\x1b$BCc",
        b"<meta charset=gbk><p>\x810<i></i>",
        b"<meta charset=gb18030><p>\x810<i></i>\x810\x8b7",
        b"<meta charset=iso-2022-jp><p>a\x1b(J\x1b(B<i></i>\x1b(Jb",
        b"<i></i>\xff\xfe<meta charset=windows-1252>",
        b"<i></i>\xef\xbb\xbf<meta charset=utf-8>",
    ],
)
def test_a_drop_does_not_change_how_the_bytes_around_it_are_read(page):
    assert written(page, {}) == page
    assert streamx.parse(written(page, HANDLERS)).html == streamx.parse(page, HANDLERS).html


@pytest.mark.parametrize(
    ("page", "encoding"),
    [
        (b"<p>a\x810", "gbk"),
        ("<p>a".encode("utf-16le") + b"b", "utf-16le"),
        (b"<p>a\x1b(B\x1b(J", "iso-2022-jp"),
    ],
)
def test_content_can_follow_a_character_that_the_input_ends_in(page, encoding):
    def append(element):
        element.append("new")
        return element

    assert written(page, {}, encoding=encoding) == page
    output = written(page, {"p": append}, encoding=encoding)
    assert streamx.parse(output, encoding=encoding).text == "a\ufffdnew"


def test_a_byte_order_mark_stays():
    page = "\ufeff<p>é<i>x</i>"
    assert streamx.rewrite(page, HANDLERS) == "\ufeff<p>é"
    assert written(page, HANDLERS) == "\ufeff<p>é".encode()
    for codec in ("utf-8", "utf-16le", "utf-16be"):
        assert written(chunks.of_size(page.encode(codec), 1), HANDLERS) == "\ufeff<p>é".encode(
            codec
        )
        assert written("\ufeff".encode(codec), HANDLERS) == "\ufeff".encode(codec)


def test_a_character_that_the_encoding_lacks_becomes_a_reference():
    page = b"<meta charset=latin1><p>x</p><a>"
    new = streamx.Element("b", {"title": "茶"}, ["é茶", Comment("é")])
    handlers = {"p": lambda _: new, "a": edit_attrs(set={"title": "€茶"})}
    assert written(page, handlers) == (
        b'<meta charset=latin1><b title="&#33590;">\xe9&#33590;<!--\xe9--></b>'
        b'<a title="\x80&#33590;">'
    )


def test_a_tag_that_must_be_repeated_may_have_references_too():
    page = b"<meta charset=latin1><p><a>1<i><p>2</i>3</a><b><a>4</b>5<p><a>6<p>7"
    handlers = {"a": edit_attrs(set={"title": "茶"}), "i": DROP}
    assert streamx.parse(written(page, handlers)).html == streamx.parse(page, handlers).html


@pytest.mark.parametrize(
    "new",
    [
        Comment("茶"),
        streamx.Element("script", None, "茶"),
        streamx.Element("b", {"茶": ""}),
        streamx.Element("b茶"),
        "\x85",
    ],
    ids=repr,
)
def test_where_no_reference_works_the_file_is_left_as_it_was(new, tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(page := b"<meta charset=latin1><body><p>x</p>")
    with pytest.raises(MarkupError, match=r"windows-1252, which lacks .*normalize=True"):
        streamx.rewrite(path, {"p": lambda _: new}, path)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (page, ["page.html"])


@pytest.mark.parametrize(
    ("rest", "title"),
    [
        (b"<meta charset=gbk>", "茶".encode("gbk")),
        ("é".encode(), "茶".encode()),
        (b"", b"&#33590;"),
    ],
)
def test_a_new_character_waits_until_the_encoding_is_known(rest, title):
    page = b"<a></a>" + b" " * 5000 + rest
    for source in (page, iter(chunks.of_size(page, 7))):
        result = written(source, {"a": edit_attrs(set={"title": "茶"})})
        assert result == page.replace(b"<a>", b'<a title="%s">' % title)


@pytest.mark.parametrize(
    ("label", "codec", "new"),
    [
        ("ISO-8859-1", "latin1", "é&#8364;"),
        ("UTF-16", "utf-16", "é€"),
        ("UTF-8", "utf-8-sig", "é€"),
    ],
)
def test_xml_keeps_its_encoding(label, codec, new):
    feed = f"\n<?xml version='1.0' encoding='{label}'?>\n<r a='é'>é<i/><a/></r>\n"
    handlers = {"i": DROP, "a": lambda _: "é€"}
    for size in (1, 1000):
        source = chunks.of_size(feed.encode(codec), size)
        assert written(source, {}) == feed.encode(codec)
        assert written(source, handlers) == feed.replace("<i/><a/>", new).encode(codec)


@pytest.mark.parametrize(
    "page",
    [
        "<meta charset={}><p>é",
        "<meta http-equiv=Content-Type content='text/html; charset={}'><p>é",
        "<?xml version='1.0' encoding='{}'?><r>é</r>",
    ],
)
def test_text_that_is_written_as_utf_8_says_so(page, tmp_path):
    expected = page.format("utf-8").encode()
    assert written(page.format("latin1"), {}) == expected
    assert written(page.format("UTF8"), {}) == page.format("UTF8").encode()
    with open(tmp_path / "out", "w", encoding="utf-8") as out:
        streamx.rewrite(page.format("latin1").encode("latin1"), {}, out)
    assert (tmp_path / "out").read_bytes() == expected


def test_a_declaration_cannot_be_changed_to_one_that_the_bytes_are_not_in():
    page, handlers = b"<meta charset=latin1><p>\xe9", {"meta": edit_attrs(set={"charset": "utf-8"})}
    with pytest.raises(MarkupError, match="normalize=True"):
        written(page, handlers)
    assert streamx.parse(written(page, handlers, normalize=True)).text == "é"


@pytest.mark.parametrize(("name", "pack"), [("a.html", bytes), ("a.html.gz", gzip.compress)])
def test_a_file_that_no_handler_changed_is_not_written(name, pack, tmp_path):
    path = tmp_path / name
    path.write_bytes(pack(b"<a title=t>\xe9"))
    for each in (path, tmp_path):
        os.utime(each, (0, 0))
    streamx.rewrite(path, {**HANDLERS, "body": lambda body: body}, path)
    assert path.stat().st_mtime == tmp_path.stat().st_mtime == 0
    streamx.rewrite(path, HANDLERS, tmp_path / "copy.html")
    assert (tmp_path / "copy.html").read_bytes() == b"<a title=t>\xe9"


@pytest.mark.parametrize("end", [b"", b"<i></i>"])
def test_a_large_file_is_replaced_only_if_it_changes_and_keeps_its_mode(end, tmp_path):
    path = tmp_path / "a.html"
    page = (b"<p>" + b"x" * 100_000) * 30
    path.write_bytes(page + end)
    path.chmod(0o604)
    before = path.stat()
    streamx.rewrite(path, HANDLERS, path)
    assert (path.stat().st_ino != before.st_ino, path.stat().st_mode) == (bool(end), before.st_mode)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (page, ["a.html"])
