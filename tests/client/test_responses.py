"""The return type says how a response is decoded."""

import gzip
import pickle
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

import httpx
import pytest
from pydantic import BaseModel, Field

import streamx
from streamx import Css, ExtractError, LimitError, Limits, SourceError
from streamx.client import DecodeError, StatusError, get, head
from support.packing import bomb
from support.site import PATIENCE

LIST = b"<li><a href=1>Tea</a><b>4</b></li><li><a href=2>Cake</a><b>7</b></li>"


@dataclass
class Product:
    __css__ = "li"
    name: Annotated[str, Css("a")]
    price: Annotated[int, Css("b")]


class Link(BaseModel):
    url: Annotated[str, Css("a::attr(href)", format="url")]


@dataclass
class Author:
    id: int
    text: str


class Book(BaseModel):
    number: int = Field(alias="isbn")
    title: str
    published: date | None = None
    edition: Literal[1, 2] = 1
    in_print: bool = False
    tags: list[str]
    author: list[Author] = []


@dataclass
class Folder:
    name: str
    folder: "list[Folder]" = field(default_factory=list)


TEA, CAKE = Product("Tea", 4), Product("Cake", 7)


@pytest.fixture
def decode(declare, site):
    def decode(returns, body, media="text/html", options=(), **response):
        site.serve("/", body, Content_Type=media, **response)
        return declare(get("/", **dict(options)), returns)()

    return decode


def test_a_record_comes_alone_in_a_list_or_in_an_iterator(decode):
    assert decode(Product, LIST + b"<li>a bad one, which is never read</li>") == TEA
    assert decode(list[Product], LIST) == list(decode(Iterator[Product], LIST)) == [TEA, CAKE]
    assert decode(list[Product], b"<p>none") == []


def test_a_page_is_read_with_its_charset_compression_and_final_url(declare, site):
    body = gzip.compress(gzip.compress("<a href=чай>".encode("koi8-r")))
    site.serve("/new/", body, Content_Type="text/html; charset=koi8-r", Content_Encoding="gzip")
    site.serve("/old", status=301, Location="/new/")
    assert declare(get("/old"), Link)().url.startswith(site.url + "/new/")
    assert declare(get("/old"), streamx.Document)().select_one("a")["href"] == "чай"


def test_records_are_read_from_xml_if_the_server_or_the_method_says_so(decode):
    feed = b"<rss><li><a><![CDATA[Tea]]></a><b>4</b></li></rss>"
    assert decode(Product, feed, "application/rss+xml") == TEA
    assert decode(Product, feed, "text/html", {"parser": "xml"}) == TEA


def test_records_come_before_the_body_ends_and_closing_hangs_up(decode, site):
    records = decode(Iterator[Product], LIST, stalls=True, Content_Length=999)
    assert [next(records), next(records)] == [TEA, CAKE]
    records.close()
    assert site.hung_up.wait(PATIENCE)


@pytest.mark.parametrize(
    ("rest", "response", "error", "message"),
    [
        (b"<li><a>Pie</a><b>1", {"Content_Length": 999}, SourceError, "complete"),
        (b"<li><a>Pie</a><b>ask</b></li>", {}, ExtractError, "price"),
    ],
)
def test_a_fault_comes_after_the_whole_records(decode, rest, response, error, message):
    records = decode(Iterator[Product], LIST + rest, **response)
    assert [next(records), next(records)] == [TEA, CAKE]
    with pytest.raises(error, match=message):
        next(records)
    with pytest.raises(error, match=message):
        decode(list[Product], LIST + rest, **response)


def test_absence_is_an_error_unless_the_type_allows_none(decode):
    assert decode(Product | None, b"<p>none") is None
    assert decode(Product | None, LIST, status=404) is None
    assert decode(list[int] | None, b"", status=204) is None
    with pytest.raises(ExtractError, match="no record"):
        decode(Product, b"<p>none")
    with pytest.raises(StatusError, match="500"):
        decode(Product | None, LIST, status=500)


def test_json_becomes_any_type(decode):
    data = b'{"isbn": 1, "title": "T", "published": "2020-01-02", "tags": []}'
    book = Book(isbn=1, title="T", published=date(2020, 1, 2), tags=[])
    assert decode(list[Book], b"[%s]" % data, "application/json") == [book]
    assert decode(Any, b'\xef\xbb\xbf{"a": "\xc3\xa9"}', "text/plain; charset=latin1") == {"a": "é"}
    assert decode(list[str], '["茶"]'.encode("gbk"), "application/json; charset=gbk") == ["茶"]


@pytest.mark.parametrize(
    ("returns", "xml", "value"),
    [
        (
            Book,
            "<b isbn=' 7 ' xmlns:dc='urn:a'><dc:title> T </dc:title><published/>"
            "<edition>2</edition><in_print>true</in_print><tags>a</tags>"
            "<author id='1'>A<![CDATA[da]]><born>1815</born></author></b>",
            Book(
                isbn=7, title=" T ", edition=2, in_print=True, tags=["a"], author=[Author(1, "Ada")]
            ),
        ),
        (
            list[Book],
            "<all><b><isbn>1</isbn><title/><tags><tag>a</tag><tag>b</tag></tags></b>"
            "<b isbn='2' title='x'><tags/></b><b isbn='3' title='y'/></all>",
            [
                Book(isbn=1, title="", tags=["a", "b"]),
                Book(isbn=2, title="x", tags=[]),
                Book(isbn=3, title="y", tags=[]),
            ],
        ),
        (Folder, "<f name='a'><folder name='b'/></f>", Folder("a", [Folder("b")])),
        (Folder, "<f name='a' xmlns:x='urn:a'><x:name>b</x:name></f>", Folder("a")),
        (int, "<count>\n3\n</count>", 3),
        (dict[str, Decimal | None], "<r><eur>1.5</eur><usd/></r>", {"eur": 1.5, "usd": None}),
        (
            Any,
            "<a b='1'><c>x</c><c d='2'>y</c></a>",
            {"b": "1", "c": ["x", {"d": "2", "text": "y"}]},
        ),
    ],
    ids=["fields", "lists", "recursive", "prefix", "number", "mapping", "open"],
)
def test_xml_takes_the_shape_of_the_type(decode, returns, xml, value):
    assert decode(returns, xml.encode(), "text/xml") == value


@pytest.mark.parametrize(
    ("returns", "body", "media", "message"),
    [
        (Book, b'{"isbn": "hunter2"}', "application/json", "isbn: Input should be a valid integer"),
        (Book, b"<p>Log in, hunter2", "text/html", "this text/html does not fit.*Invalid JSON"),
        (list[str], b'["\xe9"]', "application/json", "not UTF-8"),
        (Folder, b"<f><name>a</name><name>b</name></f>", "text/xml", "name: Input should be"),
        (Any, b"<a>" * 3000 + b"</a>" * 3000, "text/xml", "nested too deeply"),
        (list[Product], b"[]", "application/json", "reads markup"),
    ],
    ids=["field", "html", "bytes", "twice", "deep", "json"],
)
def test_a_body_that_does_not_fit_says_where_and_is_not_quoted(
    decode, returns, body, media, message
):
    with pytest.raises(DecodeError, match=message) as caught:
        decode(returns, body, media)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_text_and_bytes(decode):
    assert decode(str, "é".encode(), "text/plain") == "é"
    assert decode(str, "é".encode("utf-16"), "text/plain; charset=gbk") == "é"
    assert decode(str, "<meta charset=gbk>茶".encode("gbk")) == "<meta charset=gbk>茶"
    file = gzip.compress(b"a download stays packed")
    assert decode(bytes, gzip.compress(file), Content_Encoding="gzip") == file


def test_the_raw_response_comes_with_any_status(decode, declare, site):
    raw = decode(httpx.Response, gzip.compress(b"[1]"), status=418, Content_Encoding="gzip")
    assert (raw.status_code, raw.json(), raw.url) == (418, [1], site.url + "/")
    assert declare(head("/"), httpx.Response)().headers["Content-Encoding"] == "gzip"


def test_a_bad_status_has_the_start_of_the_body_and_shows_no_credentials(declare, site):
    site.serve("/", b"no" * 99_000, status=403, stalls=True, Content_Length=10**9)
    base = site.url.replace("//", "//me:hunter2@") + "?key=hunter2"
    with pytest.raises(StatusError, match="403 Forbidden") as caught:
        declare(get("/"), Product, {"base_url": base})()
    assert "hunter2" not in "".join(traceback.format_exception(caught.value)[-1:])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.status, error.response.text) == (403, "no" * 32768)


def test_a_bad_status_is_reported_even_if_its_body_is_cut(decode):
    with pytest.raises(StatusError, match="502"):
        decode(None, b"Bad", status=502, Content_Length=99)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_xml_is_known_by_its_declaration_behind_a_byte_order_mark(decode, encoding):
    body = "<?xml version='1.0'?><a><b>茶</b></a>".encode(encoding)
    assert decode(list[str], body, "text/plain") == ["茶"]


def test_a_cut_a_stall_and_a_bomb_are_errors(decode):
    with pytest.raises(SourceError, match="truncated"):
        decode(int, gzip.compress(b"123")[:-4], "application/json", Content_Encoding="gzip")
    with pytest.raises(SourceError, match="timed out"):
        decode(bytes, b"a", options={"timeout": 0.1}, stalls=True, Content_Length=99)
    with pytest.raises(LimitError, match="expansion="):
        decode(httpx.Response, bomb(), Content_Encoding="zstd")
    with pytest.raises(LimitError, match="buffer=10"):
        decode(str, b"a" * 11, options={"limits": Limits(buffer=10)})
