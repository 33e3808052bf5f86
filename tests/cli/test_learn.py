import gzip
import json
import os
from pathlib import Path

import pytest

from support.command import call, output, records, refusal

BOOKS = """<meta charset=utf-8><div class=nav><a href=/>首页</a><a href=/a>关于</a></div><ul>
<li class=book><h2><a href=/b/1>红楼梦</a></h2><i class=author>曹雪芹</i><b class=price>¥59.70</b>
<li class=book><h2><a href=/b/2>西游记</a></h2><i class=author>吴承恩</i><b class=price>¥47.20</b>
<li class=ad><a href=/x>广告</a>
<li class=book><h2><a href=/b/3>三国演义</a></h2><b class=price>¥39.50</b></ul>"""


def test_learnt_rules_extract_the_records(save):
    save("books.html", BOOKS)
    status, out, err = call("learn", "books.html", "-o", "rules.yaml")
    assert (status, out) == (0, "")
    assert "Found 3 records" in err and "红楼梦" in err
    assert records("extract", "rules.yaml", "books.html") == [
        {"title": "红楼梦", "url": "/b/1", "author": "曹雪芹", "price": 59.7},
        {"title": "西游记", "url": "/b/2", "author": "吴承恩", "price": 47.2},
        {"title": "三国演义", "url": "/b/3", "author": None, "price": 39.5},
    ]


def test_without_o_the_rules_go_to_standard_output_and_examples_name_the_fields():
    rules = output("learn", "-q", "-e", "书名=西游记", "--example", "price = 47.2", stdin=BOOKS)
    assert rules == (
        "version: 1\neach: li.book\nfields:\n"
        "  书名: h2 a  # 红楼梦\n  price: {css: .price, format: price}  # 59.7\n"
    )


def test_json_rules_work_too_from_a_folder_in_any_encoding(save):
    save("pages/1.html", BOOKS.replace("utf-8", "gb18030").encode("gb18030"))
    save("pages/2.html.gz", gzip.compress(BOOKS.replace("西游记", "水浒传").encode("utf-16")))
    output("learn", "pages", "-q", "-j", "2", "-o", "rules.json")
    assert json.loads(Path("rules.json").read_bytes())["each"] == "li.book"
    assert records("extract", "rules.json", "pages")[4]["title"] == "水浒传"


def test_the_preview_resolves_a_downloads_links_and_cannot_drive_a_terminal(site):
    url = site.serve("/list", BOOKS.replace("曹", "\x1b[2J\x9b").encode())
    status, _, err = call("learn", url, "--preview", "1")
    assert (status, err.count("\n")) == (0, 2)
    assert url.replace("/list", "/b/1") in err
    assert err.replace("\n", "").isprintable()


def test_a_file_is_replaced_only_with_force_and_only_by_whole_rules(save):
    save("books.html", BOOKS)
    save("plain.html", "<p>Hello")
    rules = save("rules.yaml", "mine")
    assert "--force" in refusal("learn", "books.html", "-o", rules)
    assert "Found no records" in refusal("learn", "plain.html", "-o", rules, "--force", status=1)
    status, _, err = call("learn", "books.html", "absent.html", "-o", rules, "--force")
    assert status == 1 and "absent.html" in err and "no rules were written" in err
    assert rules.read_text() == "mine"
    output("learn", "books.html", "-o", rules, "--force", "-q")
    assert "each: li.book" in rules.read_text(encoding="utf-8")
    assert sorted(os.listdir()) == ["books.html", "plain.html", "rules.yaml"]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (("-o", "books.html", "--force"), 2, "also an input"),
        (("-o", "other.html"), 2, ".yaml or .json"),
        (("-o", "."), 2, "a file's name"),
        (("-o", "absent/rules.yaml"), 1, "Cannot write"),
        (("-e", "西游记"), 2, "name=value"),
        (("-e", "a=1", "-e", "a=2"), 2, "two examples"),
        (("-e", "title=论语"), 1, "on none of the pages"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(save, words, status, cause):
    page = save("books.html", BOOKS)
    assert cause in refusal("learn", page, *words, status=status)
    assert os.listdir() == ["books.html"] and page.read_bytes() == BOOKS.encode()
