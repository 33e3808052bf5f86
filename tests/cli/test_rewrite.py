import gzip
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

import streamx
from support.command import call, output, refusal
from support.warc import archive, response

PAGE = "<!-- note --><p class=comment>a <font>b</font><script>c</script><br>"
HANDLERS = """
import streamx
BOLD = {"font": lambda font: streamx.Element("b", None, font.children)}
BROKEN = {"font": lambda font: 1 / 0}
MISSPELT = {".startelement": print}
"""


def whole(body):
    return f"<html><head></head><body>{body}</body></html>"


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_parts_are_dropped_and_unwrapped():
    flags = ["--drop", "script, br", "--drop", ".comment", "--unwrap", "font", "--normalize"]
    assert output("rewrite", *flags, stdin=PAGE) == whole('<p class="comment">a b</p>')


def test_the_output_is_utf8_and_says_so(save):
    page = save("old.html", "<meta charset=gbk><p>绿茶".encode("gbk"))
    output("rewrite", page, "--normalize", "-o", "new.html.gz")
    printed = output("rewrite", page, "--normalize").encode()
    assert printed == gzip.decompress(Path("new.html.gz").read_bytes())
    assert streamx.parse(printed).text == "绿茶"


def test_xhtml_is_well_formed():
    root = ElementTree.fromstring(output("rewrite", "--xhtml", "--drop", "script", stdin=PAGE))
    assert "".join(root.find(".//{http://www.w3.org/1999/xhtml}p").itertext()) == "a b"


@pytest.mark.parametrize("reference", ["fixes:BOLD", "code/fixes.py:BOLD"])
def test_handlers_come_from_a_module_or_a_file(reference, save):
    save("code/fixes.py" if "/" in reference else "fixes.py", HANDLERS)
    assert "a <b>b</b>" in output("rewrite", "--handlers", reference, stdin=PAGE)


@pytest.mark.parametrize(
    ("reference", "said"),
    [
        ("fixes", "module:name"),
        ("nowhere:BOLD", "No module named 'nowhere'"),
        ("fixes:ABSENT", "ABSENT"),
        ("fixes:MISSPELT", "did you mean '.startElement'"),
    ],
)
def test_bad_handlers_are_a_wrong_call(reference, said, save):
    save("fixes.py", HANDLERS)
    assert said in refusal("rewrite", "--handlers", reference)


def test_a_handler_that_raises_fails_its_page_and_leaves_the_file(save):
    save("fixes.py", HANDLERS)
    save("site/a.html", PAGE), save("site/b.html", "<p>b")
    flags = ["--handlers", "fixes:BROKEN", "--in-place", "--normalize"]
    said = refusal("rewrite", "site", *flags, status=1)
    assert "site/a.html: ZeroDivisionError" in said
    assert files_in("site") == {"a.html": PAGE, "b.html": whole("<p>b</p>")}


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_several_pages_each_get_a_file(jobs, save):
    save("fixes.py", HANDLERS)
    save("site/deep/a.html", "<font>1"), save("site/a.html", "2"), save("other/a.html", "3")
    flags = ["--handlers", "fixes:BOLD", "--normalize", "-j", jobs, "-o", "out"]
    output("rewrite", "site", "other/a.html", *flags)
    assert files_in("out") == {
        "deep/a.html": whole("<b>1</b>"),
        "a.html": whole("2"),
        "a-2.html": whole("3"),
    }


def test_the_urls_of_an_archive_stay_inside_the_folder(save):
    urls = ["http://a.example/", "http://a.example/../%2e%2e/..%2fx?id=1", "http://[bad"]
    output("rewrite", save("c.warc", archive(*(response(u, b"<p>") for u in urls))), "-o", "o/ut")
    assert sorted(files_in("o")) == [
        "ut/a.example/_./_./_._x_id=1.html",
        "ut/a.example/index.html",
        "ut/http___[bad.html",
    ]


def test_no_input_is_overwritten_without_in_place(save):
    page = save("site/a.html", PAGE)
    os.link(page, "same.html")
    assert "also an input" in refusal("rewrite", page, "-o", "same.html")
    assert "--in-place" in refusal("rewrite", "site", "-o", "site/out")
    assert "--in-place" in refusal("rewrite", "site")
    assert "is an input" in refusal("rewrite", page, "-o", "site", status=1)
    assert call("rewrite", "-", "--in-place")[0] == 2
    assert files_in("site") == {"a.html": PAGE}


def test_in_place_leaves_what_may_be_a_program_unless_it_is_named(save):
    program = save("site/index.php", "<html><?php echo $a->b ?>")
    assert "name it as an input" in refusal("rewrite", "site", "--in-place", status=1)
    assert program.read_text() == "<html><?php echo $a->b ?>"
    output("rewrite", program, "--in-place", "--normalize")
    assert program.read_text().endswith("</html>")


def test_in_place_a_file_that_is_reached_twice_is_rewritten_once(save):
    page = save("site/a.html", "<p>1<p>2<p>3<p>4")
    Path("site/link.html").symlink_to("a.html")
    output("rewrite", "site", page, "--drop", "p:first-child", "--in-place")
    assert [p.text for p in streamx.select(page, "p")] == ["2", "3", "4"]


@pytest.mark.parametrize("name", ["ch.xhtml", "ch.html"])
def test_xhtml_stays_xhtml(save, name):
    start = '<?xml version="1.0" encoding="UTF-8"?>\n<html xmlns="http://www.w3.org/1999/xhtml">'
    path = save(name, f'{start}<script src="a.js"/><p>a<br/>b</p></html>')
    for _ in range(2):
        output("rewrite", name, "--drop", "script", "--in-place")
        assert path.read_text() == f"{start}<p>a<br/>b</p></html>"


def test_a_picture_is_refused_and_left_as_it_is(save):
    path = save("a.png", picture := b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "PNG image" in refusal("rewrite", "a.png", "--drop", "p", "--in-place", status=1)
    assert path.read_bytes() == picture


def test_attributes_are_edited_by_flags():
    page = '<a href="/x" id="a" data-n="1">x</a><img src="a.png" id="b">'
    assert '<a href="/x">x</a><img src="a.png">' in output(
        "rewrite", "--keep-attrs", "href, alt", "--keep-attrs", "src", stdin=page
    )
    flags = ["--drop-attrs", "id,data-*", "--set-attr", "#b", "alt=a=b"]
    expected = '<a href="/x">x</a><img src="a.png" alt="a=b">'
    assert expected in output("rewrite", *flags, stdin=page)
    assert "'defer='" in refusal("rewrite", "--set-attr", "script", "defer")
    assert "attribute's name" in refusal("rewrite", "--set-attr", "a", "a b=c")


def test_slim_cuts_a_page_down():
    assert "<p>a <font>b</font><br>" in output("rewrite", "--slim", stdin=PAGE)


@pytest.mark.parametrize("flags", [(), ("--xhtml",)])
def test_a_handler_that_returns_none_fails_its_page(flags, save):
    save("fixes.py", "FORGETFUL = {'font': lambda font: None}")
    page = save("a.html", PAGE)
    words = ["rewrite", page, "--handlers", "fixes:FORGETFUL", "--in-place", *flags]
    assert "returned None" in refusal(*words, status=1)
    assert page.read_text() == PAGE


@pytest.mark.parametrize("start", ["", "<!-- <p> -->\n", "{% if a < b %}", "<?php $a ?>", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_partial_that_starts_with_a_row_keeps_its_cells(start, encoding, save):
    page = save("row.html", f"{start}<TR><td>a</td><td class=ad>b</td></TR>".encode(encoding))
    assert output("select", "td", "-t", page) == "a\nb\n"
    assert "<tr><td>a</td></tr>" in output("rewrite", page, "--drop", "td.ad", "--normalize")


@pytest.mark.parametrize("page", ["<!doctype html><td>a", "<p><td>a", "<track><td>a"])
def test_a_stray_cell_in_a_page_is_still_ignored(page):
    assert output("select", "body", "-t", stdin=page) == "a\n"


def test_in_place_only_files_that_change_are_written_and_they_keep_their_encoding(save):
    page = "<meta charset=gbk><p>绿茶"
    same, changed = save("site/a.html", page.encode("gbk")), save("site/b.html", "")
    changed.write_bytes(f"{page}<i>!</i>".encode("gbk"))
    os.utime(same, (0, 0))
    output("rewrite", "site", "--drop", "i", "--in-place")
    assert (same.stat().st_mtime, changed.read_bytes()) == (0, page.encode("gbk"))
