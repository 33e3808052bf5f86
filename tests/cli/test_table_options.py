import csv
import random
import sqlite3
from contextlib import closing

import pytest

import streamx
from streamx.handlers import tables
from support.command import call, output, records

TOWNS = """<table><tr><td>menu</table>
<table><caption>Towns</caption><tr><td><b>Town</b><td><b>People</b><td><b>Code</b>
<tr><td><a href=aby>Aby</a><td>1,250,000<sup class=comment>[3]</sup><td>007
<tr><td>Town<td>People<td>Code
<tr><td>Beck<td>(420)<td>012<tr><td>Cley</table>"""
TYPED = "--index 1 --header-rows 1 --drop .comment --numbers --links".split()  # noqa: SIM905


def test_list_describes_each_table():
    assert output("table", "--list", stdin=TOWNS).splitlines() == [
        "index,caption,rows,columns,first_cells",
        "0,,1,1,menu",
        "1,Towns,5,3,Town | People | Code",
    ]


def test_the_options_combine():
    assert records("table", *TYPED, "--base-url=https://a.example/", "-fjsonl", stdin=TOWNS) == [
        {"Town": "Aby", "Town URL": "https://a.example/aby", "People": 1250000, "Code": "007"},
        {"Town": "Beck", "Town URL": None, "People": -420, "Code": "012"},
        {"Town": "Cley", "Town URL": None, "People": None, "Code": ""},
    ]
    assert output("table", *TYPED, stdin=TOWNS).splitlines()[1:3] == [
        "Aby,aby,1250000,007",
        "Beck,,-420,012",
    ]


def test_no_header_rows_makes_every_row_data():
    page = "<table><tr><th>a<tr><td>1"
    found = records("table", "--header-rows=0", "-fjsonl", stdin=page)
    assert found == [{"column_1": "a"}, {"column_1": "1"}]


def test_records_from_several_tables_name_their_table():
    page = "<table><tr><th>table<tr><td>a</table><table></table><table><tr><td>b</table>"
    assert records("table", "-fjsonl", stdin=page) == [
        {"_table": 0, "table": "a"},
        {"table": 2, "column_1": "b"},
    ]


def test_the_last_cell_of_a_long_column_keeps_it_text():
    page = "<table><tr><th>a<th>b" + "<tr><td>1<td>2" * 2000 + "<tr><td>3<td><a href=x>n/a</a>"
    found = records("table", "--numbers", "--links", "-fjsonl", stdin=page)
    assert (len(found), found[0]) == (2001, {"a": 1, "b": "2", "b URL": None})


def test_an_ambiguous_column_stays_text_until_the_mark_is_named():
    page = "<table><tr><th>Sold<tr><td>1,234"
    status, printed, said = call("table", "--numbers", "-fjsonl", stdin=page)
    assert (status, printed) == (0, '{"Sold":"1,234"}\n')
    assert "'Sold' stayed text" in said
    assert records("table", "--numbers", "--decimal=,", "-fjsonl", stdin=page) == [{"Sold": 1.234}]


def test_rows_that_were_waiting_are_written_when_the_page_fails():
    page = "<t><table><tr><td>1</td><td>a</td></tr></table><oops></t>"
    status, printed, _ = call("table", "--numbers", "-fjsonl", "--parser=xml", stdin=page)
    assert (status, printed) == (1, '{"column_1":1,"column_2":"a"}\n')


def test_a_store_keeps_the_tables_of_two_indexes_apart(save):
    page = save("a.html", "<table><tr><th>n<tr><td>a</table><table><tr><th>n<tr><td>b</table>")
    for index in (0, 1, 0):
        output("table", page, f"--index={index}", "-o", "out.sqlite")
    with closing(sqlite3.connect("out.sqlite")) as database:
        assert sorted(database.execute("SELECT n FROM records")) == [("a",), ("b",)]


@pytest.mark.parametrize("flags", ["--decimal=.", "--list --links", "--drop=a[", "--index=-1"])
def test_a_wrong_call_is_refused(flags):
    assert call("table", *flags.split(), stdin=TOWNS)[:2] == (2, "")


ODD_ROWS = [
    "<tr hidden><td>no<td>no",
    "<tr><td rowspan=3>tall<td>{n}",
    "<tr><td colspan=2>wide {n}",
    "<tr><td><table><tr><td>inner<td>{n}<tr><td>inner<td>x</table><td>outer",
    "<tr><td hidden><table><tr><td>no<td>no</table><td>{n}",
    "<tr><td><template><tr><td>no</template>t<td><b><i>{n}</b></i>",
    "<tbody hidden><tr><td>no<tr><td>no<tr><td>no<tbody>",
    "<tr><td>a<td>{n}</tr>stray<!-- c -->",
    "<tr></tr>",
    "</table><table>",
]


@pytest.mark.parametrize("selector", ["table", "body > table", "tr:nth-child(even) table"])
def test_a_long_table_has_the_rows_that_the_handlers_find(selector, save):
    pick = random.Random(0)
    rows = pick.choices(["<tr><td><a href=x>a</a><td>{n}\n", *ODD_ROWS], [40] + [1] * 10, k=3000)
    path = save("a.html", "<table>" + "".join(row.format(n=n) for n, row in enumerate(rows)))
    found = []
    streamx.scan(path, tables(found.append, selector))
    written = csv.reader(output("table", path, "--select", selector).splitlines())
    assert list(written) == [row.cells for row in found]
