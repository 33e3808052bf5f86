"""Only a successful reload by the same job replaces a page's records."""

import gzip
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from streamx.search import find
from support.command import call, output, start
from support.records import sql, store
from support.warc import archive, response

RULES = "each: li\nfields: {name: b, price: {css: i, format: num}}"
PAGE = "<h1>Shop</h1><ul><li><b>sencha</b><i>4</i><li><b>assam</b><i>3</i></ul>"
NEW_PAGE = "<h1>Shop</h1><li><b>gyokuro</b><i>9</i>"
CLASSES = """\
import dataclasses, typing, streamx
@dataclasses.dataclass
class Tea:
    __css__ = "li"
    name: typing.Annotated[str, streamx.Css("b")]
@dataclasses.dataclass
class Shop:
    name: typing.Annotated[str, streamx.Css("h1")]
"""


def save(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def load(page=PAGE, rules=RULES, file="r.yaml"):
    return call("extract", save(file, rules), save("a.html", page), "-o", "s.db")


def column(name="name"):
    return sorted(value for [value] in sql(f"SELECT {name} FROM records WHERE {name} NOT NULL"))


def test_each_job_replaces_only_its_own_records():
    save("m.py", CLASSES)
    jobs = [
        ("extract", save("r.yaml", RULES)),
        ("extract", save("other.yaml", "fields: {name: h1}")),
        ("extract", "m.py:Tea"),
        ("extract", "m.py:Shop"),
        ("select", "b", "--text"),
        ("select", "b", "--text", "--limit", "1"),
        ("select", "h1", "--text"),
        ("select", "h1"),
    ]
    for page, count in [(PAGE, 11), (NEW_PAGE, 8)]:
        for job in jobs:
            output(*job, save("a.html", page), "-o", "s.db")
        assert sql("SELECT count(*) FROM records") == [(count,)]
    assert (find("s.db", "sencha"), len(find("s.db", "gyokuro"))) == ([], 4)


def test_each_selection_of_tables_is_a_job():
    save("a.html", "<table id=a><tr><th>name<tr><td>1</table><table id=b><tr><th>name<tr><td>2")
    for selector in ("#a", "#b", "#a"):
        output("table", "a.html", "--select", selector, "-o", "s.db")
    assert column() == ["1", "2"]


@pytest.mark.parametrize(
    ("edited", "field", "expected"),
    [
        ("each: li\nfields: {name: b, more: i}", "name", ["assam", "sencha"]),
        ("each: 'li:first-child'\nfields: {name: i}", "name", ["4"]),
        ("each: li\nfields: {title: b}", "title", ["assam", "sencha"]),
    ],
)
def test_an_edited_rule_file_is_the_same_job(edited, field, expected):
    load()
    load(rules=edited)
    assert sorted(value for [value] in sql(f"SELECT {field} FROM records")) == expected


def test_a_rule_file_that_is_rewritten_for_something_else_is_another_job():
    load()
    load(rules="fields: {shop: h1}")
    assert (column(), column("shop")) == (["assam", "sencha"], ["Shop"])


def test_the_same_rules_in_another_file_are_the_same_job():
    load()
    load(NEW_PAGE, f"# Moved.\n{RULES}", "moved.yaml")
    assert column() == ["gyokuro"]


def test_rules_from_a_pipe_are_known_by_what_they_say():
    for rules in (RULES, "fields: {name: h1}", RULES):
        output("extract", "/dev/stdin", save("a.html", PAGE), "-o", "s.db", stdin=rules)
    assert column() == ["Shop", "assam", "sencha"]


@pytest.mark.parametrize(
    ("rules", "page", "status"),
    [
        (RULES, "<h1>503</h1>", 0),
        (RULES, "", 0),
        ("fields: {name: b, all: {css: i, many: true}}", "<h1>503</h1>", 0),
        (RULES.replace("num", "num, required: true"), NEW_PAGE + "<li><b>assam</b>", 1),
    ],
)
def test_a_reload_that_finds_nothing_or_an_invalid_record_changes_nothing(rules, page, status):
    load(rules=rules)
    before = sql("SELECT * FROM records")
    actual, _, said = load(page, rules)
    assert (actual, sql("SELECT * FROM records")) == (status, before)
    assert f"keeps the earlier records of {os.path.abspath('a.html')!r}" in said
    assert (load(NEW_PAGE, rules), column()) == ((0, "", ""), ["gyokuro"])


def test_a_first_load_stores_the_valid_records():
    assert load(PAGE + "<li>", RULES.replace("num", "num, required: true"))[0] == 1
    assert column() == ["assam", "sencha"]


@pytest.mark.parametrize("value", [0, False, "-"])
def test_any_value_counts_as_found(value):
    store([{"name": "old"}])
    store([{"name": value}])
    assert column() == [value]


def test_a_bad_capture_in_an_archive_costs_no_other_its_records():
    save("r.yaml", RULES.replace("num", "num, required: true"))
    pages = [b"<h1>503</h1>", PAGE.encode() + b"<li>", NEW_PAGE.encode()]
    Path("a.warc").write_bytes(archive(*(response("http://shop.example/", p) for p in pages)))
    for _ in range(2):
        call("extract", "r.yaml", "a.warc", "-o", "s.db")
        assert column() == ["assam", "gyokuro", "sencha"]


@pytest.mark.parametrize("name", ["-", "/dev/stdin", "/dev/fd/0"])
def test_a_descriptor_adds_whatever_is_behind_it(name):
    words = "extract", save("r.yaml", RULES), name, "-o", "s.db"
    output(*words, stdin=gzip.compress(PAGE.encode()))
    for page in (NEW_PAGE, "<li><b>oolong</b>"):
        with open(save("a.html", page)) as file, start(*words, stdin=file) as process:
            assert process.wait() == 0
    assert (column(), column("source")) == (["assam", "gyokuro", "oolong", "sencha"], [])


def test_a_named_pipe_adds():
    os.mkfifo("pipe.html")
    with ThreadPoolExecutor(1) as feeder:
        for page in (PAGE, NEW_PAGE):
            feeder.submit(save, "pipe.html", page)
            output("extract", save("r.yaml", RULES), "pipe.html", "-o", "s.db")
    assert column() == ["assam", "gyokuro", "sencha"]


def back_to_version_2():
    sql(
        "DROP TABLE streamx_jobs; ALTER TABLE streamx_records_texts DROP COLUMN job;"
        "PRAGMA user_version = 2"
    )


def test_records_of_version_2_go_to_a_job_that_has_their_fields():
    load()
    back_to_version_2()
    load(rules="fields: {name: h1}", file="other.yaml")
    load("<h1>503</h1>")
    assert (column(), sql("PRAGMA user_version")) == (["Shop", "assam", "sencha"], [(3,)])
    load(NEW_PAGE)
    assert (column(), find("s.db", "sencha")) == (["Shop", "gyokuro"], [])


def test_version_2_is_searched_as_it_is():
    load()
    back_to_version_2()
    assert (len(find("s.db", "sencha")), sql("PRAGMA user_version")) == (1, [(2,)])


def load_zip(path, **pages):
    with zipfile.ZipFile(path, "w") as file:
        for name, page in pages.items():
            file.writestr(f"{name}.html", page)
    return call("extract", save("r.yaml", RULES), path, "-o", "s.db")


def test_a_page_in_an_archive_replaces_only_its_own_records():
    load_zip("a.zip", index=PAGE, more="<li><b>oolong</b>")
    load_zip("b.zip", index="<li><b>puer</b>")
    load_zip("./a.zip", index=NEW_PAGE)
    assert sql("SELECT name, source FROM records ORDER BY name") == [
        ("gyokuro", os.path.abspath("a.zip") + "/index.html"),
        ("oolong", os.path.abspath("a.zip") + "/more.html"),
        ("puer", os.path.abspath("b.zip") + "/index.html"),
    ]


def test_a_page_in_an_archive_keeps_its_records_if_a_reload_finds_nothing():
    load_zip("a.zip", index=PAGE, more="<li><b>oolong</b>")
    load_zip("a.zip", index="<h1>Not found</h1>", more=NEW_PAGE)
    assert column() == ["assam", "gyokuro", "sencha"]


def test_saved_pages_from_pipes_are_only_added_even_if_they_share_a_url():
    for page in (PAGE, NEW_PAGE):
        saved = (
            "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n--B\n"
            f"Content-Type: text/html\nContent-Location: file:///C:/Book1.htm\n\n{page}\n--B--\n"
        )
        output("extract", save("r.yaml", RULES), "-o", "s.db", stdin=saved)
    assert column() == ["assam", "gyokuro", "sencha"]
