"""A flag does something, or the call is refused."""

import os
from pathlib import Path

import pytest

from support.command import output, refusal

URL = "--base-url=https://e.example/tea/"
PAGE = "<table><tr><th>a<tr><td><a href=green title=green>1</a></table>"


@pytest.mark.parametrize(
    ("flag", "call"),
    [
        ("--table", "table --table 1"),
        ("--table", "table --table=records -o out.json"),
        ("--table", "select a --table t -o out.parquet"),
        ("--bom", "select a --bom"),
        ("--bom", "table --bom -o out.sqlite"),
        ("--keep-formulas", "content --keep-formulas"),
        ("--null", "select a -t0 -f jsonl"),
        ("--no-source", "table --no-source -o out.sqlite"),
        ("--text", "select a -ct"),
        ("--attr", "select a -a href --attr title"),
        ("--select", "table -s #a -s #b"),
        ("--output", "table -o out.csv -o out.json"),
        ("--base-url", f"select a -t {URL}"),
        ("--base-url", f"select a -c -a href {URL}"),
        ("--base-url", "select a -a href --base-url e.example"),
        ("--base-url", f"table {URL}"),
        ("--base-url", f"content {URL}"),
        ("--base-url", f"rewrite --drop b {URL}"),
        ("--parent-first", "rewrite --drop b --parent-first"),
        ("--header", "select a -HAccept:x"),
        ("--timeout", "table --timeout 5"),
        ("--validate", "select a --schema a.xsd --validate"),
        ("--force", "learn --force"),
        ("--preview", "learn -q --preview 3"),
        ("--greeting", "serve --port 0 --greeting hello"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(flag, call):
    assert flag in refusal(*call.split(), stdin=PAGE)
    assert not [name for name in os.listdir() if name.startswith("out.")]


def test_in_place_with_standard_output_leaves_the_file(save):
    path = save("page.html", PAGE)
    assert "no -o" in refusal("rewrite", path, "--drop", "a", "--in-place", "-o", "-")
    assert Path(path).read_text() == PAGE


def test_table_says_how_to_choose_a_table():
    assert "use --select" in refusal("table", "--table", "1", stdin=PAGE)


def test_a_value_or_an_input_that_looks_like_a_flag_is_none(save):
    save("--bom", "<p t0=x>")
    assert output("select", "p", "-at0", "-f", "jsonl", "--", "--bom") == '{"t0":"x"}\n'


def lines(*words, page):
    return output("select", *words, URL, stdin=page).splitlines()


def test_base_url_resolves_the_attributes_that_are_urls():
    assert lines("a", "-a", "HREF", page=PAGE) == ["https://e.example/tea/green"]
    assert lines("a", "-a", "title", page=PAGE) == ["green"]
    image = "<img src='' data-src=/a.png srcset='a.png 1x, //b.example/b.png 2x'><img src=//[x>"
    assert lines("img", "-a", "src", page=image) == ["", "//[x"]
    assert lines("img", "-a", "data-src", page=image) == ["https://e.example/a.png"]
    assert lines("img", "-a", "srcset", page=image) == [
        "https://e.example/tea/a.png 1x, https://b.example/b.png 2x"
    ]
    feed = '<?xml version="1.0"?><rss><enclosure url="a.mp3"/></rss>'
    assert lines("enclosure", "-a", "url", page=feed) == ["https://e.example/tea/a.mp3"]


def test_base_url_resolves_the_urls_in_markup():
    link = '<a href="https://e.example/tea/green" title="green">1</a>'
    assert lines("td, a", page=PAGE) == [f"<td>{link}</td>", link]


def test_the_page_s_base_is_resolved_against_base_url_and_then_counts():
    page = "<base href=black/><base href=/late/><p><i></i><a href=x></a>"
    url = "https://e.example/tea/black/"
    assert lines("a", "-a", "href", page=page) == [url + "x"]
    assert lines("i + *", "-a", "href", "-n", "1", page=page) == [url + "x"]
    assert lines("[href]", "-a", "href", page=page) == [url, "https://e.example/late/", url + "x"]
    whole, link = lines("html, a", page=page)
    assert link == f'<a href="{url}x"></a>'
    assert link in whole


def test_without_base_url_an_attribute_is_printed_as_it_is():
    assert output("select", "a", "-a", "href", stdin=f"<base href=//e.example>{PAGE}") == "green\n"
