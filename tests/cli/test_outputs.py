import csv
import datetime
import gzip
import html
import io
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from support.command import call, output, refusal, start

ODD = 'a "b"; DROP TABLE x'
TEXT = "<&> ]]> '\"\x01 绿茶: no"
PAGE = f"<li><b>{html.escape(TEXT)}</b><i>007</i><u>x</u><u>y</u><li>"
RULES = {
    "each": "li",
    "fields": {ODD: "b", "code": "i", "n": {"css": "i", "format": "num"}, "tags": {"css": "u"}},
}
RULES["fields"]["tags"]["many"] = True
RECORDS = [
    {ODD: TEXT, "code": "007", "n": 7, "tags": ["x", "y"]},
    {ODD: None, "code": None, "n": None, "tags": []},
]
CUT = gzip.compress(b"<table><tr><td>half</tr>" + b"<p>words" * 9)[:-9]


@pytest.fixture
def extract_to(save):
    def extract_to(name):
        output("extract", save("rules.json", json.dumps(RULES)), "-o", name, stdin=PAGE)
        return Path(name)

    return extract_to


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def table(*rows, header="a"):
    return f"<table><tr><th>{header}" + "".join(f"<tr><td>{html.escape(row)}" for row in rows)


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("out.JSON", json.loads),
        ("out.yml", yaml.safe_load),
        ("out.jsonl.gz", lambda data: list(map(json.loads, gzip.decompress(data).splitlines()))),
    ],
)
def test_records_read_back_the_same(name, load, extract_to):
    assert load(extract_to(name).read_bytes()) == RECORDS


@pytest.mark.parametrize("dialect", ["csv", "tsv"])
def test_csv_holds_lists_as_json(dialect, extract_to):
    text = extract_to(f"out.{dialect}").read_text("utf-8")
    assert list(csv.reader(io.StringIO(text), delimiter="," if dialect == "csv" else "\t")) == [
        list(RECORDS[0]),
        [TEXT, "007", "7", '["x","y"]'],
        ["", "", "", "[]"],
    ]


def test_xml_is_well_formed_whatever_the_names_and_text(extract_to):
    first, second = ElementTree.parse(extract_to("out.xml")).getroot()
    assert (first[0].get("name"), first[0].text) == (ODD, TEXT.replace("\x01", "\ufffd"))
    assert [item.text for item in first.find("tags")] == ["x", "y"]
    assert second.find("code").attrib == {"null": "true"}


def test_formulas_are_neutralised_and_numbers_are_not():
    formulas = ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "\uff1d1", "-A1", '=a,"b"']
    harmless = ["-5", "+1.5", "-1,299.00", "-3%", "-1e-5", "-$4", "-", "a=b", "2027-01-02"]
    page = table(*formulas, *harmless, header="=head")
    cells = [row[0] for row in csv.reader(output("table", stdin=page).splitlines())]
    assert cells == ["'=head", *("'" + formula for formula in formulas), *harmless]
    kept = output("table", "--keep-formulas", "--bom", stdin=table("=1+1"))
    assert kept == "\ufeffa\r\n=1+1\r\n"


@pytest.mark.parametrize("cell", ["=1", " =1", "\t1", "\r1", "\xa0@a", "\uff0bA1", "-A1,"])
def test_a_lone_formula_is_found_in_any_column(cell, save):
    page = save("a.html", f'<a href="{cell.replace(chr(13), "&#13;")}">')
    text = output("select", "a", "--attr", "href", "-f", "csv", "--source", page)
    assert list(csv.reader(io.StringIO(text, newline="")))[1] == ["a.html", "'" + cell]


def test_parquet_keeps_types_and_lists(extract_to):
    from pyarrow import parquet

    assert parquet.read_table(extract_to("out.parquet")).to_pylist() == RECORDS


def test_parquet_widens_its_schema_for_later_records(save):
    from pyarrow import parquet

    rules = """fields:
      number: {css: i, format: num}
      mixed: {css: u, format: num, default: unknown}
      late: b"""
    pages = save("1", "<i>1</i><u>5</u>"), save("2", "<i>2.5</i><b>here</b>")
    output("extract", save("r.yaml", rules), *pages, "--no-source", "-o", "out.parquet")
    assert parquet.read_table("out.parquet").to_pydict() == {
        "number": [1.0, 2.5],
        "mixed": ["5", "unknown"],
        "late": [None, "here"],
    }
    output("table", "-o", "out.parquet", stdin=table("1") + "</table>" + table("2", header="b"))
    assert parquet.read_table("out.parquet").to_pydict() == {
        "table": [0, 1],
        "a": ["1", None],
        "b": [None, "2"],
    }


def test_a_classes_dates_and_decimals_reach_every_format(save):
    from pyarrow import parquet

    save(
        "sales.py",
        "import dataclasses, datetime, decimal, typing, streamx\n"
        "@dataclasses.dataclass\nclass Sale:\n"
        "    day: typing.Annotated[datetime.date, streamx.Css('b')]\n"
        "    total: typing.Annotated[decimal.Decimal, streamx.Css('i')]\n",
    )
    for suffix in ("parquet", "csv", "db"):
        output("extract", "sales:Sale", "-o", f"o.{suffix}", stdin="<b>2027-01-02</b><i>-1.10</i>")
    [sale] = parquet.read_table("o.parquet").to_pylist()
    assert (sale["day"], str(sale["total"])) == (datetime.date(2027, 1, 2), "-1.10")
    assert Path("o.csv").read_text().split() == ["day,total", "2027-01-02,-1.10"]
    assert query("o.db", "SELECT day, total FROM records") == [("2027-01-02", "-1.10")]


def test_sqlite_quotes_names_keeps_text_and_marks_the_file(extract_to):
    path = extract_to("out.sqlite")
    assert query(path, 'SELECT "a ""b""; DROP TABLE x", code, n, tags FROM records') == [
        (TEXT, "007", 7, '["x","y"]'),
        (None, None, None, "[]"),
    ]
    marks = query(path, "SELECT * FROM pragma_application_id, pragma_user_version")
    assert marks == [(0x73746D78, 3)]


def test_sqlite_adds_pages_and_columns_and_replaces_a_page_that_is_read_again(save):
    output("table", save("1.html", table("old")), save("2.html", table("two")), "-o", "s.db")
    output("table", save("1.html", table("new", header="b")), "-o", "s.db")
    assert query("s.db", "SELECT source, a, b FROM records") == [
        (os.path.abspath("2.html"), "two", None),
        (os.path.abspath("1.html"), None, "new"),
    ]


def test_sqlite_keeps_the_old_records_of_a_page_that_fails(save):
    output("table", save("1.html", table("old")), "-o", "s.db")
    assert call("table", save("1.html", CUT), save("2.html", table("two")), "-o", "s.db")[0] == 1
    assert query("s.db", "SELECT a FROM records") == [("old",), ("two",)]


def test_sqlite_loses_no_column_to_a_clash_of_names():
    output("table", "-o", "s.db", stdin="<table><tr><th>source<th>a<th>A<tr><td>1<td>2<td>3")
    assert query("s.db", "SELECT _source, source, a, A_ FROM records") == [(None, "1", "2", "3")]


@pytest.mark.parametrize("name", ["out.csv", "out.db", "out.parquet"])
def test_no_file_appears_if_the_only_input_fails(name):
    assert "truncated" in refusal("table", "-o", name, status=1, stdin=CUT)
    assert os.listdir() == []


def test_a_result_that_lacks_an_input_does_not_replace_an_older_one(save):
    words = "table", save("a.html", table("1")), "missing.html", "--no-source", "-o", "out.csv"
    assert (call(*words)[0], Path("out.csv").read_text()) == (1, "a\n1\n")
    save("out.csv", "old")
    assert "out.partial.csv" in call(*words)[2]
    assert (Path("out.csv").read_text(), Path("out.partial.csv").read_text()) == ("old", "a\n1\n")


def test_no_input_is_overwritten(save):
    page, rules = save("site/a.xml", "<a/>"), save("rules.json", json.dumps(RULES))
    os.symlink(page, "link.xml")
    assert "also an input" in refusal("extract", rules, "site", "-o", "link.xml")
    assert "also an input" in refusal("extract", rules, page, "-o", rules)
    with page.open("a") as appended:
        assert call("select", "a", page, stdout=appended)[0] == 2
    with page.open() as piped, start("select", "a", "-o", page, stdin=piped) as process:
        assert b"also an input" in process.stderr.read()
    assert (page.read_text(), json.loads(rules.read_text())) == ("<a/>", RULES)


def test_a_new_output_in_an_input_folder_is_not_read(save):
    save("site/a.html", "<p>a")
    assert output("select", "p", "site", "-o", "site/z.xml") == ""
    assert len(ElementTree.parse("site/z.xml").getroot()) == 1


def test_an_output_that_cannot_be_made_is_named():
    assert "Cannot write 'no/out.csv'" in refusal("table", "-o", "no/out.csv", status=1)


def test_in_sqlite_fields_that_differ_in_case_keep_their_own_columns():
    page = "<table><tr><th>a<tr><td>1</table><table><tr><th>A<th>a<tr><td>X<td>2</table>"
    output("table", "-o", "t.db", stdin=page)
    output("table", "-o", "t.db", stdin="<table><tr><th>A<tr><td>Y</table>")
    with closing(sqlite3.connect("t.db")) as database:
        rows = database.execute("SELECT a, A_ FROM records").fetchall()
    assert rows == [("1", None), ("2", "X"), (None, "Y")]
