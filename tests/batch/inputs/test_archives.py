"""The pages in zip, EPUB, tar and MHTML files, and what a damaged one says."""

import gzip
import io
import random
import tarfile
import tempfile
import tracemalloc
import zipfile
from pathlib import Path

import pytest

import streamx
from streamx import Limits
from support import warc
from support.archives import epub_of, mhtml_of, part, tar_of, zip_of

RULES = {"each": "p", "fields": {"text": ":scope"}}
FILES = {"site/b.html": "<p>one", "site/logo.png": b"\x89PNG\0", "site/a.php?id=7": "<p>two"}
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>{}</p></body></html>'
PACKERS = {
    "a.zip": zip_of,
    "stored.zip": lambda files: zip_of(files, zipfile.ZIP_STORED),
    "bzip2.zip": lambda files: zip_of(files, zipfile.ZIP_BZIP2),
    "lzma.zip": lambda files: zip_of(files, zipfile.ZIP_LZMA),
    "a.zip.gz": lambda files: gzip.compress(zip_of(files)),
    "a.tar": tar_of,
    "gnu.tar": lambda files: tar_of(files, format=tarfile.GNU_FORMAT),
    "a.tgz": lambda files: tar_of(files, "gz"),
    "a.tar.bz2": lambda files: tar_of(files, "bz2"),
    "a.tar.xz": lambda files: tar_of(files, "xz"),
    "download": zip_of,
    "misnamed.html": lambda files: tar_of(files, "gz"),
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, data):
    Path(name).write_bytes(data)
    return Path(name)


def read(source, rules=RULES, **options):
    """Return each record's source and text, and the faults."""
    faults = []
    options = {
        "jobs": 1,
        "on_failure": lambda *fault: faults.append("{}: {}".format(*fault)),
    } | options
    records = streamx.extract_many([source], rules, with_source=True, **options)
    return [(name, record["text"]) for name, record in records], faults


def texts(source, **options):
    found, faults = read(source, **options)
    assert not faults
    return [text for _, text in found]


@pytest.mark.parametrize("name", PACKERS)
def test_pages_come_in_the_archives_order_and_are_named_after_it(name):
    expected = [(f"{name}/site/b.html", "one"), (f"{name}/site/a.php?id=7", "two")]
    assert read(saved(name, PACKERS[name](FILES))) == (expected, [])


@pytest.mark.parametrize("pack", [zip_of, tar_of])
def test_an_archive_may_be_bytes_a_file_or_chunks(pack):
    data = pack(FILES)
    for source in data, io.BytesIO(data), (data[n : n + 7] for n in range(0, len(data), 7)):
        assert texts(source) == ["one", "two"]


@pytest.mark.parametrize("pack", [zip_of, tar_of])
def test_the_litter_of_macos_is_no_page(pack):
    litter = b"\0\x05\x16\x07\0\x02\0\0Mac OS X"
    files = {"./a.html": "<p>a", "__MACOSX/._a.html": litter, "._a.html": litter}
    assert read(saved("x", pack(files))) == ([("x/a.html", "a")], [])


def test_a_zip_members_name_is_read_as_its_system_wrote_it():
    data = zip_of({"XX.html": "<p>a", "Y.html": "<p>b", "d\\e.html": "<p>c"})
    data = data.replace(b"XX.html", "é.html".encode()).replace(b"Y.html", b"\x81.html")
    assert [name for name, _ in read(saved("z", data))[0]] == ["z/é.html", "z/ü.html", "z/d/e.html"]


def test_members_may_be_compressed_or_be_archives():
    files = {
        "a.html.gz": gzip.compress(b"<p>a"),
        "b.tar.gz": tar_of({"c.zip": zip_of({"d.html": "<p>d"})}, "gz"),
        "e.mht": mhtml_of(part("<p>e")),
        "f.warc.gz": warc.archive(warc.response("http://f.example/", b"<p>f"), gzip=True),
        "g.docx": zip_of({"word/document.xml": "<p>g</p>"}),
    }
    assert read(saved("z", zip_of(files)))[0] == [
        ("z/a.html.gz", "a"),
        ("z/b.tar.gz/c.zip/d.html", "d"),
        ("z/e.mht/https://a.example/", "e"),
        ("http://f.example/", "f"),
    ]


def test_archives_are_not_followed_without_end():
    data = zip_of({"a.html": "<p>a"})
    for _ in range(9):
        data = zip_of({"a.zip": data})
    found, (fault,) = read(data)
    assert (found, "4 deep" in fault) == ([], True)


@pytest.mark.parametrize("name", ["a.zip", "a.mhtml", "a.tar"])
def test_a_page_with_an_archives_name_is_a_page(name):
    assert read(saved(name, b"<p>a")) == ([(name, "a")], [])


def test_an_archive_without_pages_is_a_fault_unless_it_is_in_a_folder():
    for files in {}, {"a.png": b"\x89PNG"}:
        assert "no HTML or XML page" in read(saved("a.zip", zip_of(files)))[1][0]
    saved("b.epub", zip_of({"a.html": "<p>a"}))
    saved("export.doc", mhtml_of(part("<p>b")))
    assert texts(Path()) == ["a", "b"]


# Damage


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tgz", "a.mhtml"])
def test_a_cut_is_noticed_anywhere(name):
    if name == "a.mhtml":
        data = mhtml_of(part("<p>one"), part("<p>two", coding="base64"), part("x", kind="a/b"))
        end = len(data) - len("\r\n")
    else:
        data = PACKERS[name](FILES)
        end = 7 * 512 if name == "a.tar" else len(data)  # Up to the first block of zeros.
    for cut in range(0, end, 1 + end // 300):
        found, faults = read(saved(name, data[:cut]))
        assert {text for _, text in found} <= {"one", "two"}, cut
        assert faults, cut
        assert all("Cannot read" in fault for fault in faults), faults


@pytest.mark.parametrize("name", ["a.zip", "bzip2.zip", "lzma.zip", "a.tgz"])
def test_a_changed_byte_gives_a_clear_error_or_the_right_text(name):
    data = PACKERS[name]({"a.html": "<p>one", "b.html": "<p>two"})
    for place in range(len(data)):
        damaged = data[:place] + bytes([data[place] ^ 0x15]) + data[place + 1 :]
        faults = []
        records = streamx.extract_many(
            saved(name, damaged),
            RULES,
            jobs=1,
            on_failure=lambda _, error: faults.append(error),  # noqa: B023
        )
        found = [record["text"] for record in records]
        assert all(isinstance(fault, streamx.StreamxError) for fault in faults), place
        assert faults or found == ["one", "two"], place


def test_a_damaged_tar_header_is_not_taken_for_the_end():
    found, (fault,) = read(saved("a.tar", tar_of(FILES).replace(b"logo", b"lego")))
    assert (len(found), "header is damaged" in fault) == (1, True)


def test_tar_archives_may_be_joined():
    assert texts(tar_of({"a.html": "<p>a"}) + tar_of({"b.html": "<p>b"})) == ["a", "b"]


@pytest.mark.parametrize(("offset", "value", "cause"), [(8, 1, "encrypted"), (10, 9, "Deflate64")])
def test_a_member_that_cannot_be_opened_is_named_and_the_rest_go_on(offset, value, cause):
    data = bytearray(zip_of({"a.html": "<p>a", "b.html": "<p>b"}))
    data[data.index(b"PK\x01\x02") + offset] = value
    found, (fault,) = read(saved("z", data))
    assert (found, fault.startswith("z/a.html"), cause in fault) == (
        [("z/b.html", "b")],
        True,
        True,
    )


BLANKS = b"<p>" + b" " * 300_000


@pytest.mark.parametrize(
    "make",
    [
        lambda: zip_of({"a.html": BLANKS * 9}),
        lambda: zip_of({f"{n}.html": BLANKS for n in range(9)}),
        lambda: zip_of({"a.html": gzip.compress(BLANKS * 9, 0)}),
        lambda: tar_of({f"{n}.html.gz": gzip.compress(BLANKS) for n in range(9)}, "gz"),
        lambda: zip_of({f"{n}.zip": zip_of({"a.html": BLANKS}) for n in range(9)}),
    ],
    ids=["one", "many", "packed twice", "tar", "nested"],
)
def test_an_archive_as_a_whole_is_under_the_limit_on_expansion(make):
    archive = saved("bomb", make())
    (fault,) = read(archive, limits=Limits(expansion=1))[1]
    assert "expansion=1" in fault
    assert not read(archive, {"each": "b", "fields": {"text": ":scope"}})[1]


# Large members


def large_page(text, size=5 << 20):
    comments = (b"<!--%s-->" % random.Random(n).randbytes(999).hex().encode() for n in range(50))
    block = b"".join(comments)
    return block * (size // len(block)) + b"<p>" + text.encode()


def large_archive(kind, size=5 << 20):
    files = {"a.html": large_page("a", size), "b.html": b"<p>b", "c.html": large_page("c")}
    if kind == "mhtml":
        return mhtml_of(*(part(page, coding="base64") for page in files.values()))
    return zip_of(files, zipfile.ZIP_STORED) if kind == "zip" else tar_of(files)


@pytest.mark.parametrize("kind", ["zip", "tar", "mhtml"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_large_member_is_neither_held_nor_stored(kind, jobs, monkeypatch):
    archive = saved("large", large_archive(kind, 40 << 20))
    monkeypatch.delattr(tempfile, "SpooledTemporaryFile")
    tracemalloc.start()
    try:
        assert texts(archive, jobs=jobs) == ["a", "b", "c"]
        assert tracemalloc.get_traced_memory()[1] < 25 << 20
    finally:
        tracemalloc.stop()


def test_a_cut_in_a_large_member_is_reported():
    data = large_archive("tar")
    found, faults = read(io.BytesIO(data[:-20_000]))
    assert [text for _, text in found] == ["a", "b"]
    assert faults[0].startswith("sources[0]/c.html") and "truncated" in faults[0]


# EPUB

CHAPTERS = {
    "text/10.xhtml": ("OPS/text/10.xhtml", XHTML.format("ten")),
    "text/th%C3%A9%202.html": ("OPS/text/thé 2.html", XHTML.format("two")),
    "../one": ("one", XHTML.format("one")),
    "nav.xhtml": ("OPS/nav.xhtml", XHTML.format("contents")),
}


def test_a_book_is_read_in_reading_order():
    assert texts(saved("a.epub", epub_of(CHAPTERS, [2, 1, 0]))) == ["one", "two", "ten"]


def test_a_book_without_its_package_file_is_read_as_a_zip_file():
    book = epub_of(CHAPTERS, [2], {"OPS/book.opf": "<package"})
    assert {"ten", "two", "contents"} <= {text for _, text in read(book)[0]}


def test_a_chapter_that_is_missing_or_locked_is_reported():
    lock = '<encryption><CipherReference URI="OPS/text/10.xhtml"/></encryption>'
    book = epub_of(CHAPTERS | {"lost.xhtml": None}, [4, 0, 2], {"META-INF/encryption.xml": lock})
    found, (lost, locked) = read(saved("a.epub", book))
    assert (found, "does not have it" in lost, "DRM" in locked) == (
        [("a.epub/one", "one")],
        True,
        True,
    )


# MHTML


@pytest.mark.parametrize("coding", ["quoted-printable", "base64", "binary"])
def test_a_saved_page_is_the_same_wherever_it_is_cut(coding):
    text = "чай=" * 30
    body = f"<meta charset=gbk><p>{text}\n------Part--x----more".encode("koi8-r")
    data = mhtml_of(part(body, kind='text/html; charset="KOI8-R"', coding=coding))
    for size in range(1, 40):
        pieces = [data[start : start + size] for start in range(0, len(data), size)]
        assert texts(pieces) == [f"{text} ------Part--x----more"], size


def test_a_saved_page_gives_its_frames_and_not_its_resources():
    data = mhtml_of(
        part("<p><a href=x>", "https://a.example/shop/\r\n tea/"),
        part("<p>style", kind="text/css"),
        part("<p>list</p>", kind="text/xml"),
        part("<p><a href=y>", "https://b.example/frame"),
        part("<p><a href=https://c.example/>", "cid:frame-1@mhtml.blink"),
    )
    rules = {"each": "p", "fields": {"text": {"css": "a::attr(href)", "format": "url"}}}
    assert read(saved("a.mht", data), rules)[0] == [
        ("a.mht/https://a.example/shop/tea/", "https://a.example/shop/tea/x"),
        ("a.mht/https://b.example/frame", "https://b.example/y"),
        ("a.mht/cid:frame-1@mhtml.blink", "https://c.example/"),
    ]


@pytest.mark.parametrize(
    "data",
    [
        mhtml_of(part("<p>a")).replace(b"\r\n", b"\n"),
        b"\xef\xbb\xbf" + mhtml_of(part("<p>a")).rstrip(),
        b"MIME-Version: 1.0\r\n" + part("<p>a"),
        mhtml_of(
            b"Content-Type: multipart/alternative; boundary=in\r\n\r\n--in\r\n\r\nplain\r\n--in\r\n"
            + part("<p>a")
            + b"\r\n--in--"
        ),
    ],
    ids=["LF", "BOM", "one part", "nested"],
)
def test_a_page_is_read_however_it_was_saved(data):
    assert texts(saved("a.mht", data)) == ["a"]


def test_damaged_base64_is_reported():
    data = mhtml_of(part("<p>one", coding="base64").replace(b"PHA", b"P?A"), part("<p>two"))
    found, (fault,) = read(data)
    assert ([text for _, text in found], "base64" in fault) == (["two"], True)


# Calls that read one document


def test_a_call_on_one_document_reads_the_main_page_of_a_saved_file():
    main = part("<p>чай".encode("koi8-r"), kind="text/html; charset=koi8-r", id="main")
    data = mhtml_of(part("<p>frame", "cid:x"), main, parameters=' start="<main>";')
    for source in saved("a.mhtml", data), saved("a.gz", gzip.compress(data)), io.BytesIO(data):
        document = streamx.parse(source)
        assert (document.text, document.base_url) == ("чай", "https://a.example/")
    assert streamx.parse(Path("a.mhtml"), base_url="http://b/").base_url == "http://b/"


def test_a_call_on_one_document_misreads_no_archive():
    page = mhtml_of(part("<p>a"))
    crawl = warc.archive(warc.response("http://a.example/", b"<p>a"))
    for data in zip_of(FILES), tar_of(FILES), crawl, page:
        bytewise = [data[n : n + 1] for n in range(len(data))]
        for source in [data, bytewise] + [saved("x", data)] * (data is not page):
            with pytest.raises(streamx.SourceError, match="extract_many"):
                streamx.parse(source)
    with pytest.raises(streamx.SourceError, match="truncated"):
        streamx.parse(saved("cut.mhtml", page[:-30]))


def test_rewrite_does_not_replace_a_saved_file_with_its_main_page():
    data = mhtml_of(part("<p>a"))
    path = saved("a.mhtml", data)
    with pytest.raises(streamx.SourceError, match="another path"):
        streamx.rewrite(path, {}, path)
    assert path.read_bytes() == data
