import gzip
import socket
import sys
import traceback
import urllib.request
import zlib

import httpx
import pytest

import streamx
from streamx import SourceError
from streamx.client import AsyncClient, Client
from support.packing import bomb
from support.site import PATIENCE, run_site

PAGE = "<p>Привет</p>"

site = pytest.fixture(run_site, name="site")
other_site = pytest.fixture(run_site, name="other_site")


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def parse(url, **keywords):
    return streamx.parse(streamx.fetch(url, **keywords))


def test_the_charset_and_final_url_are_passed_on(site):
    body = b"<meta charset=gbk>" + PAGE.encode("koi8-r")
    final = site.serve("/new", body, Content_Type='text/html; charset="KOI8-R"')
    document = parse(site.serve("/old", status=301, Location="/new"))
    assert (document.text, document.encoding, document.base_url) == ("Привет", "koi8-r", final)


def test_the_type_and_then_the_urls_suffix_choose_the_parser(site):
    def root(path, media_type):
        return parse(site.serve(path, b"<list/>", Content_Type=media_type)).root.name

    assert root("/api", "application/xml") == root("/raw/a.xml", "text/plain") == "list"
    assert root("/blob/a.xml", "text/html") == root("/notes", "text/plain") == "html"


def test_the_callers_options_win(site):
    url = site.serve("/", PAGE.encode(), Content_Type="text/html; charset=gbk")
    document = streamx.parse(streamx.fetch(url), encoding="utf-8", base_url="/mine")
    assert (document.text, document.base_url) == ("Привет", "/mine")


def test_an_unknown_charset_is_ignored(site):
    body = b"<meta charset=koi8-r>" + PAGE.encode("koi8-r")
    assert parse(site.serve("/", body, Content_Type="text/html; charset=none")).text == "Привет"


@pytest.mark.parametrize(
    ("body", "coding"),
    [
        (gzip.compress(PAGE.encode()), "gzip"),
        (gzip.compress(PAGE[:5].encode()) + gzip.compress(PAGE[5:].encode()), "gzip"),
        (gzip.compress(PAGE.encode()), None),
        (gzip.compress(gzip.compress(PAGE.encode())), "gzip"),
        (zlib.compress(PAGE.encode()), "deflate"),
        (zlib.compress(PAGE.encode(), wbits=-15), "Deflate"),
        (zlib.compress(gzip.compress(PAGE.encode())), "gzip, deflate"),
        (PAGE.encode(), "none"),
    ],
    ids=["gzip", "members", "file", "twice", "deflate", "raw", "two", "bogus"],
)
def test_a_compressed_body_is_unpacked(site, body, coding):
    assert parse(site.serve("/", body, Content_Encoding=coding)).text == "Привет"


@pytest.mark.parametrize(("coding", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_a_huge_compressed_body_is_unpacked_in_small_chunks(site, coding, pack):
    url = site.serve("/", pack(b" " * 5_000_000), Content_Encoding=coding)
    sizes = [len(chunk) for chunk in streamx.fetch(url)]
    assert sum(sizes) == 5_000_000
    assert max(sizes) < 1_000_000


@pytest.mark.parametrize("is_packed", [False, True])
def test_handlers_run_before_the_body_ends_and_stopping_hangs_up(site, is_packed):
    body, packer = b"<title>first</title>", zlib.compressobj(wbits=31)
    body = packer.compress(body) + packer.flush(zlib.Z_SYNC_FLUSH) if is_packed else body
    url = site.serve("/", body, stalls=True, Content_Length=999)
    with httpx.Client() as client:
        source = streamx.fetch(url, client=client)
        assert streamx.parse(source, {"title": lambda node: streamx.STOP}).text == "first"
        assert site.hung_up.wait(PATIENCE)
        assert not client.is_closed


def test_a_handlers_error_is_unchanged_and_hangs_up(site):
    def fail(node):
        raise httpx.ReadError("mine")

    url = site.serve("/", b"<title>first</title>", stalls=True, Content_Length=999)
    with pytest.raises(httpx.ReadError, match="mine"):
        streamx.scan(streamx.fetch(url), {"title": fail})
    assert site.hung_up.wait(PATIENCE)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ({"status": 404}, "404 Not Found"),
        ({"status": 302}, "302"),
        ({"status": 302, "Location": "/"}, "redirects more than 20"),
        ({"status": 302, "Location": "file:///page.html"}, "only http"),
        ({"body": b"<p>cut", "Content_Length": 99}, "complete"),
        ({"body": b"9\r\n<p>", "Content_Length": None, "Transfer_Encoding": "chunked"}, "complete"),
        ({"body": gzip.compress(PAGE.encode())[:-9], "Content_Encoding": "gzip"}, "truncated"),
        ({"body": zlib.compress(PAGE.encode())[:-5], "Content_Encoding": "deflate"}, "truncated"),
        ({"body": b"?" + gzip.compress(PAGE.encode())[1:], "Content_Encoding": "gzip"}, "corrupt"),
        ({"body": b"<p>", "status": 206, "Content_Range": "bytes 0-2/99"}, "206 Partial"),
        ({"body": b"\x1b\x02", "Content_Encoding": "br"}, "Brotli"),
    ],
)
def test_a_failure_is_a_source_error_that_shows_no_credentials(site, response, message):
    url = site.serve("/", **response).replace("//", "//me:hunter2@") + "?key=hunter2"
    with pytest.raises(SourceError, match=message) as caught:
        parse(url)
    assert str(site.server_port) in str(caught.value)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_a_stall_times_out(site):
    with pytest.raises(SourceError, match=r"timed out.*timeout="):
        parse(site.serve("/", b"<p>", stalls=True, Content_Length=99), timeout=0.1)


def test_a_refused_connection_is_a_source_error():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        with pytest.raises(SourceError, match="Cannot fetch"):
            parse(f"http://127.0.0.1:{unlistening.getsockname()[1]}/", timeout=2)


@pytest.mark.parametrize(
    "url",
    ["file:///page.html", "page.html", "ftp://me:hunter2@host/", "http://me:hunter2/x@host/"],
)
def test_only_http_urls_are_taken(url):
    with pytest.raises(SourceError) as caught:
        streamx.fetch(url)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_credentials_in_a_url_are_sent_and_not_shown(site):
    plain = site.serve("/", b"<p>")
    url = plain.replace("//", "//me:hunter2@")
    assert parse(url).base_url == plain
    assert site.requests[0]["Authorization"].startswith("Basic ")
    with pytest.raises(SourceError) as caught:
        streamx.parse(url)
    assert "hunter2" not in f"{streamx.fetch(url)} {caught.value}"


def test_headers_and_the_clients_settings_are_used(site, other_site):
    url = site.serve("/", status=302, Location=other_site.serve("/", b"<p>there"))
    with httpx.Client(auth=("me", "hunter2"), headers={"From": "client"}) as client:
        assert parse(url, client=client, headers={"User-Agent": "mine"}).text == "there"
    first, second = site.requests[0], other_site.requests[0]
    assert (first["From"], first["User-Agent"]) == ("client", "mine")
    assert ("Authorization" in first, "Authorization" in second) == (True, False)


def test_only_the_first_origin_gets_credentials(site, other_site):
    site.serve("/back", b"<p>")
    away = other_site.serve("/", status=302, Location=site.url + "/back")
    site.serve("/near", status=302, Location=away)
    url = site.serve("/", status=302, Location="/near")
    headers = {"X-Api-Key": "secret", "Cookie": "given=secret", "Accept-Language": "de"}
    headers["Content-Type"] = "text/plain"  # It does not mean that there is a body.
    with httpx.Client(cookies={"kept": "secret"}, headers={"X-Token": "secret"}) as client:
        parse(url, client=client, headers=headers)
    first, near, back = site.requests
    assert [str(sent).count("secret") for sent in (first, near)] == [4, 4]
    for sent in other_site.requests[0], back:
        assert ("secret" in str(sent), sent["Accept-Language"]) == (False, "de")


def test_a_cookie_that_a_redirect_renews_replaces_the_given_one(site):
    site.serve("/new")
    url = site.serve("/", status=302, Location="/new", Set_Cookie="id=new")
    parse(url, headers={"Cookie": "id=old; theme=dark"})
    assert site.requests[1]["Cookie"] == "theme=dark; id=new"


def test_a_relative_redirect_keeps_the_empty_segments_of_the_path(site):
    target = site.serve("/web/https://example.com/new")
    url = site.serve("/web/https://example.com/old", status=302, Location="new")
    assert parse(url).base_url == target


def test_a_clients_parameters_join_the_urls_own(site):
    url = site.serve("/")
    with httpx.Client(params={"key": "1", "page": "1"}) as client:
        assert parse(url + "?page=2&q=%FF", client=client).base_url == url + "?page=2&q=%FF&key=1"


@pytest.mark.parametrize("value", ["hunter2\r\nHost: a", "hunter2\n", "hunter2é"])
def test_a_header_that_cannot_be_sent_is_refused_and_not_shown(site, value):
    with pytest.raises(ValueError, match="'X-Key'") as caught:
        streamx.fetch(site.url, headers={"X-Key": value})
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "declared",
    [
        "text/html; charset=koi8-r, text/html",
        "text/plain; charset=gbk, text/html; charset=koi8-r, */*",
        'text/html; note="a, b; charset=gbk"; CHARSET=koi8-r; charset=gbk',
    ],
)
def test_the_charset_is_taken_as_a_browser_takes_it(site, declared):
    assert parse(site.serve("/", b"<p>", Content_Type=declared)).encoding == "koi8-r"


def test_a_bomb_is_refused(site):
    url = site.serve("/", gzip.compress(bomb()), Content_Encoding="gzip")
    with pytest.raises(streamx.LimitError, match="expansion="):
        streamx.scan(streamx.fetch(url), {"p": print})


def test_a_dropped_connection_is_noticed_in_urllibs_response_too(site):
    with urllib.request.urlopen(site.serve("/", b"<p>whole")) as response:
        assert streamx.parse(response).text == "whole"
    url = site.serve("/", b"<p>half", Content_Length=99)
    with urllib.request.urlopen(url) as response, pytest.raises(SourceError, match="92 bytes"):
        streamx.parse(response)


def test_a_client_may_have_read_the_body_already(site):
    url = site.serve("/", gzip.compress(PAGE.encode()), Content_Encoding="gzip")
    with httpx.Client(event_hooks={"response": [httpx.Response.read]}) as client:
        assert parse(url, client=client).text == "Привет"


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("http_proxy", "ftp://me:secret@127.0.0.1", "HTTP_PROXY"),
        ("http_proxy", "http://me:secret/@127.0.0.1", "HTTP_PROXY"),
        ("all_proxy", "socks5://127.0.0.1", r"httpx\[socks\]"),
        ("no_proxy", "[::1", "NO_PROXY"),
        ("SSL_CERT_FILE", "missing.pem", "SSL_CERT_FILE"),
    ],
)
def test_a_bad_setting_in_the_environment_is_a_source_error(name, value, said, site, monkeypatch):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv(name, value)
    url = site.serve("/")
    for call in (
        lambda: streamx.parse(streamx.fetch(url)),
        lambda: Client(url),
        lambda: AsyncClient(url),
    ):
        with pytest.raises(SourceError, match=said) as raised:
            call()
        assert "secret" not in "".join(traceback.format_exception(raised.value))


def test_a_proxy_that_refuses_is_named_as_the_cause(site):
    url = site.serve("/")  # As a proxy, it does not know CONNECT.
    with httpx.Client(proxy=url) as client, pytest.raises(SourceError, match="proxy refused"):
        streamx.parse(streamx.fetch(url.replace("http:", "https:"), client=client))
