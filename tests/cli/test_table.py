import pytest

from support.command import call, output, records

PRICES = """<table id=prices>
<thead><tr><th rowspan=2>Tea<th colspan=2>Price<tr><th>net<th>gross</thead>
<tr><td>Green, "fine"<td>10<td>12
<tr><td>Black<td colspan=2>free
</table>"""


def lines(*words, stdin=b""):
    return output("table", *words, stdin=stdin).split("\r\n")[:-1]


def test_header_rows_become_one_line_of_csv():
    assert lines(stdin=PRICES) == [
        "Tea,Price net,Price gross",
        '"Green, ""fine""",10,12',
        "Black,free,free",
    ]


def test_a_table_without_a_header_gets_none_invented_in_csv():
    assert lines(stdin="<table><tr><td>1<td>2<tr><td>3") == ["1,2", "3"]


def test_each_table_keeps_its_own_header_and_one_can_be_selected():
    page = f"<table><tr><th>Only a header</table>{PRICES}<table><tr><th>Day<tr><td>Monday</table>"
    assert lines(stdin=page)[3:] == ["", "Day", "Monday", "", "Only a header"]
    assert lines("--select", "#prices", stdin=page) == lines(stdin=PRICES)


def test_the_same_table_on_several_pages_has_one_header(save):
    pages = [save(f"{n}.html", f"<table><tr><th>Source<tr><td>{n}</table>") for n in (1, 2)]
    assert lines(*pages) == ["_source,Source", "1.html,1", "2.html,2"]


def test_no_cell_is_lost_to_a_blank_repeated_or_missing_heading():
    page = "<table><tr><th>a<th><th>a<th>a_2<tr><td>1<td>2<td>3<td>4<td>5<tr><td>6</table>"
    first, second = records("table", "-f", "jsonl", stdin=page)
    assert first == {"a": "1", "column_2": "2", "a_3": "3", "a_2": "4", "column_5": "5"}
    assert list(second.values()) == ["6", None, None, None, None]


def test_an_outer_table_keeps_its_header_around_a_nested_one():
    page = "<table><tr><th>out<tr><td>1<tr><td>2<table><tr><th>in<tr><td>3</table></table>"
    assert records("table", "-f", "jsonl", stdin=page) == [
        {"table": 0, "out": "1"},
        {"table": 1, "in": "3"},
        {"table": 0, "out": "2"},
    ]


def test_a_table_of_nothing_but_headings_keeps_its_rows():
    for count in (3, 30):
        page = "<table>" + "".join(f"<tr><th>{n}" for n in range(count))
        assert lines(stdin=page) == list(map(str, range(count)))


def test_finding_no_table_is_said():
    assert call("table", stdin="<p>") == (0, "", "streamx: No <table> with rows matches 'table'.\n")


@pytest.mark.parametrize("selector", ["table", "#layout"])
def test_a_huge_table_in_a_layout_cell_is_not_held(selector):
    rows = "".join(f"<tr><td><b>a</b> <b>{n}</b></tr>\n<!-- -->" for n in range(200_000))
    late = " " * 1_000_000
    page = f"<table id=layout><tr><td>Top{late}<tr><td>Menu<td>x <table>{rows}</table> y</table>"
    inner = [f"a {n}" for n in range(200_000)] if selector == "table" else []
    found = lines("--select", selector, "--max-buffer=12M", "--window=64K", stdin=page)
    assert found == ["Top", *inner, "Menu,x y"]


def test_an_empty_row_and_a_late_formula_survive_the_short_way_to_csv():
    assert lines(stdin="<table><tr><td>a<tr><td>") == ["a", '""']
    assert lines(stdin="<table><tr><td>a<td><tr><td>b<td>\uff1d1") == ["a,", "b,'\uff1d1"]
