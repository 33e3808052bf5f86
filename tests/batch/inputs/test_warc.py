"""A damaged archive or record is reported, and no part of a page passes for the page."""

import gzip
import zlib

import brotli
import pytest

import streamx
from streamx import Limits
from support.packing import zstd
from support.warc import archive, response

RULES = {"each": "p", "fields": {"text": ":scope"}}
HTML = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def record(block, fields=b"Content-Type: application/http; msgtype=response"):
    head = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/\r\n%s\r\n"
    return head % fields + b"Content-Length: %d\r\n\r\n%s\r\n\r\n" % (len(block), block)


LAST = record(HTML + b"\r\n<p>last")


@pytest.fixture
def read(tmp_path):
    def read(data, name="a.warc", **options):
        (tmp_path / name).write_bytes(data)
        faults = []
        options |= {"jobs": 1, "on_failure": lambda _, error: faults.append(str(error))}
        records = streamx.extract_many(tmp_path / name, RULES, **options)
        return [found["text"] for found in records], " | ".join(faults)

    return read


def test_a_cut_is_noticed_anywhere_in_a_record(read):
    quiet = [cut for cut in range(len(LAST)) if not read(LAST + LAST[:cut])[1]]
    assert quiet == [0]
    assert "truncated" in read(b"")[1]


def test_a_changed_byte_does_not_fit_the_digest(read):
    crawl = archive(response("http://a.example/", b"<p>100"))
    for old, new in (b"<p>100", b"<p>900"), (b"200 OK", b"300 OK"), (b"text/html", b"text/htmm"):
        texts, faults = read(crawl.replace(old, new) + LAST)
        assert texts == ["last"]
        assert "does not match its digest" in faults


def test_a_corrupt_member_ends_a_packed_archive_with_an_error(read):
    member = gzip.compress(LAST, 0)
    texts, faults = read(member + member.replace(b"last", b"lost") + member, "a.warc.gz")
    assert (texts, "corrupt" in faults) == (["last"], True)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (record(HTML + b"Content-Length: 99\r\n\r\n<p>half"), "7 of its 99 bytes"),
        (
            record(HTML.replace(b"200", b"206") + b"Content-Range: bytes 0-6/99\r\n\r\n<p>half"),
            "a range",
        ),
        (record(b"<p>half", b"Content-Type: text/html\r\nWARC-Segment-Number: 1"), "several"),
        (record(b"<p>no head"), "no HTTP response"),
        (
            record(HTML + b"Content-Encoding: deflate\r\n\r\n" + zlib.compress(b"<p>a")[:-2]),
            "trunc",
        ),
        (record(HTML + b"\r\n<p>" + b"a" * 200_000), "buffer=200,000"),
        (record(HTML + b"Content-Encoding: br\r\n\r\n" + brotli.compress(b" " * 10**6)), "buffer="),
    ],
    ids=["length", "range", "segment", "head", "deflate", "large", "bomb"],
)
def test_a_bad_record_is_reported_and_the_rest_go_on(read, damaged, cause):
    texts, faults = read(damaged + LAST, limits=Limits(buffer=200_000))
    assert texts == ["last"]
    assert cause in faults


@pytest.mark.parametrize(
    ("coding", "pack"), [(b"br", brotli.compress), (b"deflate", zlib.compress)]
)
def test_a_body_is_not_unpacked_past_the_limit(read, coding, pack):
    bomb = record(HTML + b"Content-Encoding: %s\r\n\r\n%s" % (coding, pack(b" " * 10**6)))
    texts, faults = read(bomb + LAST, limits=Limits(expansion=1))
    assert (texts, "expansion=1" in faults) == (["last"], True)


@pytest.mark.parametrize(
    "block",
    [
        b"HTTP/1.1 100 Continue\r\n\r\n" + HTML + b"\r\n<p>\xc3\xa9",
        b"HTTP/1.0  200\ncontent-type:text/html;\n charset=macintosh\n\n<p>\x8e",
        HTML + b"Content-Type: text/html; charset=macintosh\r\n\r\n<p>\x8e",
        HTML.replace(b"200", b"206") + b"Content-Range: bytes 0-4/5\r\n\r\n<p>\xc3\xa9",
        b"HTTP/2 200\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b"<p>\xc3\xa9"),
        HTML
        + b"Content-Encoding: gzip, br\r\n\r\n"
        + brotli.compress(gzip.compress(b"<p>\xc3\xa9")),
    ],
    ids=["continue", "loose", "two types", "whole range", "packed, no type", "two codings"],
)
def test_a_response_is_read_as_a_browser_would(read, block):
    for fields in b"Content-Type: Application/HTTP", b"WARC-Date: 2024-03-01":
        assert read(record(block, fields)) == (["é"], "")


def test_a_pages_content_type_chooses_its_parser(read):
    xml = record(HTML.replace(b"text/html", b"text/xml") + b"\r\n<p><![CDATA[a]]></p>")
    html = record(HTML + b"\r\n<p>b<br>").replace(b"a.example/", b"a.example/pom.xml")
    assert read(xml + html) == (["a", "b"], "")


def test_a_records_fields_may_be_in_any_case(read):
    crawl = record(b"<p>a", b"Content-Type: text/html").replace(b"response", b"resource")
    for name in b"WARC-Type", b"WARC-Target-URI", b"Content-Length", b"Content-Type":
        crawl = crawl.replace(name, name.lower())
    assert read(crawl + LAST) == (["a", "last"], "")


@pytest.mark.parametrize("end", [b"\r\n", b"\n"])
def test_a_chunk_may_end_in_a_bare_line_feed(read, end):
    head = HTML + b"Transfer-Encoding: chunked\r\n\r\n"
    body = b"4|<p>a|2;x=y|b\r|0||".replace(b"|", end)
    assert read(record(head + body)) == (["ab"], "")
    assert "size that it states" in read(record(head + body.replace(b"4", b"3")))[1]


def test_a_body_in_brotli_may_be_longer_than_a_chunk(read):
    body = brotli.compress(b"<p>a" + b" " * 10**6 + b"b", quality=1)
    assert read(record(HTML + b"Content-Encoding: br\r\n\r\n" + body)) == (["a b"], "")


@pytest.mark.parametrize("is_packed", [False, True])
def test_zstandard_may_have_a_dictionary_frame(read, is_packed):
    records = [record(HTML + b"\r\n<p>page %d" % number) for number in range(300)]
    dictionary = zstd.train_dict(records, 2000)
    frame = zstd.compress(dictionary.dict_content) if is_packed else dictionary.dict_content
    data = b"\x5d\x2a\x4d\x18" + len(frame).to_bytes(4, "little") + frame
    assert "truncated" in read(data[:-1], "a.warc.zst")[1]
    data += b"".join(zstd.compress(each, zstd_dict=dictionary) for each in records[:2])
    assert read(data, "a.warc.zst") == (["page 0", "page 1"], "")
