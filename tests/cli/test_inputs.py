import bz2
import gzip
import lzma
import os
import zlib

import brotli
import pytest

from support.command import call, output, refusal
from support.warc import archive, response

TEXT = "Привет, мир! Это обычная страница на русском языке."
FEED = "<rss><channel><link>https://example.com/</link></channel></rss>"


def texts(*inputs, stdin=b""):
    return output("select", "p", "--text", *inputs, stdin=stdin).splitlines()


def test_pages_as_people_save_them_give_the_same_text(save):
    page = f"<html>\n<p class=x>{TEXT}\n</p>"
    saved = {
        "utf-8 with a mark.html": page.encode("utf-8-sig"),
        "utf-16.html": page.encode("utf-16"),
        "utf-16 big.html": ("\ufeff" + page).encode("utf-16be"),
        "declared.html": b"<meta charset=koi8-r>" + page.encode("koi8-r"),
        "undeclared.html": page.encode("cp1251"),
        "crlf café.HTM": page.replace("\n", "\r\n").replace("p", "P").encode(),
        "packed.html.gz": gzip.compress(page.encode()),
        "packed.html.bz2": bz2.compress(page.encode()),
        "packed.html.xz": lzma.compress(page.encode()),
    }
    assert texts(*(save(*file) for file in saved.items())) == [f"{name}\t{TEXT}" for name in saved]


def test_standard_input_may_be_compressed_and_one_of_several(save):
    assert texts(save("a.html", "<p>a"), "-", stdin=gzip.compress(b"<p>b")) == ["a.html\ta", "-\tb"]


def test_a_folder_gives_its_pages_in_order_whatever_a_crawler_named_them(save):
    for name in ("b.html", "a/index.php?id=7", "a/z.htm", ".git/x.html", "icon.svg"):
        save(f"site/{name}", "<!DOCTYPE html><p>page")
    save("site/notes.txt", "no <p>page")
    save("site/logo.png", b"\x89PNG<p>")
    os.symlink(".", "site/circle")
    os.mkfifo("site/pipe")
    status, out, err = call("select", "p", "--text", "site")
    expected = [f"site/{n}\tpage" for n in ("a/index.php?id=7", "a/z.htm", "b.html")]
    assert (status, out.splitlines(), "Skipped 5 files" in err) == (0, expected, True)


def test_a_folder_without_pages_is_a_failure(save):
    save("site/notes.txt", "words")
    assert "no HTML or XML page in 'site'" in refusal("select", "p", "site", status=1)


def test_a_name_that_is_not_utf8_is_spelled_out(save):
    try:
        save(os.fsdecode(b"site/caf\xe9.html"), "<p>a")
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert output("select", "p", "site", "-tf", "csv").endswith("site/caf\\xe9.html,a\r\n")


def test_xml_is_known_by_its_name_or_its_content(save):
    link = "<link>https://example.com/</link>"  # To HTML, `link` is always empty.
    files = [
        save("plain.XML.gz", gzip.compress(f"<list>{link}</list>".encode())),
        save("feed", FEED),
        save("feed.html", f"<?xml version='1.0'?>\n<!-- <html> --><list>{link}</list>"),
        save("wide", f"<?xml version='1.0' encoding='UTF-16'?>{FEED}".encode("utf-16")),
    ]
    printed = output("select", "link", "-t", "--no-source", *files, "-", stdin=FEED)
    assert printed == "https://example.com/\n" * 5
    assert output("select", "link", "-t", "--parser", "html", files[1]) == "\n"


def test_xml_needs_no_declaration_even_in_a_folder(save):
    save("in/paper.nxml", "<article><source>J Tea</source></article>")
    save("in/walk", "<gpx><source>Watch</source></gpx>")
    assert output("select", "source", "-t", "--no-source", "in") == "J Tea\nWatch\n"


def test_a_servers_type_comes_before_the_suffix(site):
    api = site.serve("/api", b"<doc><title><![CDATA[T]]></title></doc>", Content_Type="text/xml")
    page = site.serve("/pom.xml", b"<title>U</title><p>a<br>b", Content_Type="text/html")
    assert output("select", "title", "-t", "--no-source", api, page) == "T\nU\n"


def test_tag_soup_behind_an_xml_declaration_is_html():
    assert texts(stdin="<?xml version='1.0'?><html><p>a&nbsp;b<br>") == ["a b"]


def test_xml_is_validated_and_included_from_beside_the_file(save):
    save("in/part.xml", "<p>part</p>")
    include = "<include xmlns='http://www.w3.org/2001/XInclude' href='part.xml'/>"
    assert texts(save("in/book.xml", f"<book>{include}</book>"), "--xinclude") == ["part"]
    schema = save("p.dtd", "<!ELEMENT p EMPTY>")
    assert "in/part.xml" in refusal("select", "i", "in/part.xml", "--schema", schema, status=1)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_bad_input_is_named_and_the_rest_go_on(jobs, save, site):
    bad = [
        "missing.html",
        "-",
        save("cut.html.gz", gzip.compress(b"<div>" + b"words " * 99)[:-9]),
        save("broken.xml", "<a><b></a>"),
        site.serve("/gone", status=404),
        site.serve("/dropped", b"<div>", Content_Length=999),
        save("misnamed.html", archive()[:-9]),
    ]
    good = save("good.html", "<p>a")
    status, out, err = call("select", "p", "-t", "-j", jobs, *bad, good, stdin=b"\x1f\x8b\x08")
    assert (status, out) == (1, "good.html\ta\n")
    assert [str(n) in line for n, line in zip(bad, err.splitlines(), strict=True)] == [True] * 7


def test_a_url_is_read_with_its_charset_and_headers_and_named_without_its_password(site):
    url = site.serve("/", f"<p>{TEXT}".encode("koi8-r"), Content_Type="text/html; charset=koi8-r")
    secret = url.replace("//", "//me:secret@")
    assert texts(secret, "--source", "-H", "X-Team: blue") == [f"{url}\t{TEXT}"]
    assert site.requests[0]["X-Team"] == "blue"


def test_a_server_that_stalls_times_out(site):
    url = site.serve("/", b"<div>", Content_Length=99, stalls=True)
    assert "longer --timeout." in refusal("select", "p", url, "--timeout", "0.2", status=1)


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


def test_an_archive_gives_its_pages_with_their_urls_however_they_were_sent(save):
    page = f"<p>{TEXT}".encode()
    pages = [
        response(
            "http://a.example/",
            b"<meta charset=gbk>" + page.decode().encode("koi8-r"),
            Content_Type='Text/HTML; charset="KOI8-R"',
        ),
        response(
            "http://a.example/gzip",
            chunked(gzip.compress(page)),
            Content_Encoding="gzip",
            Transfer_Encoding="chunked",
        ),
        response("http://a.example/br", brotli.compress(page), Content_Encoding="br"),
        response("http://a.example/deflate", zlib.compress(page), Content_Encoding="deflate"),
        response("http://a.example/raw", zlib.compress(page)[2:-4], Content_Encoding="deflate"),
        response("http://a.example/un", page, Content_Encoding="gzip", Transfer_Encoding="chunked"),
        response("<http://a.example/wget>", page, Content_Type=None),
    ]
    others = [
        response("http://a.example/logo", page, Content_Type="image/png"),
        response("http://a.example/missing", page, "404 Not Found"),
    ]
    crawl = save("crawl.warc.gz", archive(*others, *pages, gzip=True))
    assert texts(crawl) == [f"{url.strip('<>')}\t{TEXT}" for url, *_ in pages]


def test_an_archive_may_come_from_a_pipe_or_a_server(site):
    crawl = archive(response("http://a.example/", b"<p>a"), gzip=True)
    assert texts(stdin=crawl) == texts(site.serve("/c.warc.gz", crawl)) == ["http://a.example/\ta"]


def test_a_bad_page_in_an_archive_is_named_and_the_rest_go_on(save):
    crawl = archive(
        response("http://a.example/1", gzip.compress(b"<div>" * 9)[:-9], Content_Encoding="gzip"),
        response("http://a.example/2", b"<p>half", warc={"WARC-Truncated": "length"}),
        response("http://a.example/3", b"ff\r\n<p>half", Transfer_Encoding="chunked"),
        response("http://a.example/4", brotli.compress(os.urandom(99))[:50], Content_Encoding="br"),
        response("http://a.example/5", b"<p>whole"),
    )
    status, out, err = call("select", "p", "-t", save("crawl.warc", crawl))
    assert (status, out) == (1, "http://a.example/5\twhole\n")
    assert [f"example/{n + 1}" in line for n, line in enumerate(err.splitlines())] == [True] * 4


@pytest.mark.parametrize("is_packed", [False, True])
def test_an_archive_that_is_cut_anywhere_is_reported(is_packed, save):
    first = response("http://a.example/1", b"<p>whole")
    crawl = archive(first, response("http://a.example/2", b"<p>" + b"half " * 9), gzip=is_packed)
    cuts = range(len(crawl) - 330, len(crawl) - 5, 13)
    files = [save(f"{cut}.warc", crawl[:cut]) for cut in cuts]
    status, out, err = call("select", "p", "-t", *files)
    assert (status, out.count("whole"), err.count("\n")) == (1, len(files), len(files))
    assert all(line.count("half") in (0, 9) for line in out.splitlines())
