import io
import random

import pandas
import pytest
from pandas.testing import assert_frame_equal

import streamx
from streamx.handlers import tables


def column(*cells, page="", **options):
    rows = "".join(f"<tr><td>{cell}" for cell in cells)
    (frame,) = streamx.read_html(f"{page}<table><tr><th>n{rows}", **options)
    return frame["n"].tolist()


def check_against_pandas(page):
    theirs = pandas.read_html(io.StringIO(page), flavor="lxml")
    for ours, expected in zip(streamx.read_html(page), theirs, strict=True):
        assert_frame_equal(ours, expected, obj=page)


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td>a<td>1<tr><td>b<td>2",
        "<tr><th><th>a<th>a<th>a<tr><td>x<td>1<td>2<td>3",
        "<thead><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d<tbody><tr><td>x<td>1<td>2.5",
        "<thead><tr><th><th colspan=2>b<tr><th>a<th>c<th>c<tbody><tr><td>x<td>1<td>2",
        "<tr><th>a<th>b<th>c<tr><td rowspan=2>x<td>1,200<td><tr><td>3,400",
        "<tr><th>a<th>b<tr><td>True<td>1e-05<tr><td>False<td>-2.5E3",
        "<tr><th>a<th>b",
        "<thead><tr><th>a<tfoot><tr><td>9<tbody><tr><td>1<tr><td>2",
        "<tr><th>a<tr><td>1<td>2",
        "<tr><th>a<th>b<tr><td>+5<td>x<tr><td>3<td>y",
    ],
)
def test_frames_equal_those_of_pandas(rows):
    check_against_pandas(f"<table>{rows}</table>")


@pytest.mark.parametrize("seed", range(20))
def test_generated_tables_equal_those_of_pandas(seed):
    pick = random.Random(seed)
    kinds = [
        lambda: str(pick.randint(-999, 99999)),
        lambda: f"{pick.randint(0, 10**9):,}",
        lambda: f"{pick.uniform(-5000, 5000):,.2f}",
        lambda: pick.choice(["", "7", "0.125"]),
        lambda: pick.choice(["green  tea", "<b>é</b>", "", "$4", "5%"]),
    ]
    makers = [lambda: "name", *pick.choices(kinds, k=4)]
    rows = ["".join(f"<td>{make()}" for make in makers) for _ in range(pick.choice([1, 5, 300]))]
    check_against_pandas(f"<table><tr><th>a<th>b<th>c<th>d<th>e<tr>{'<tr>'.join(rows)}</table>")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,250,000", "(420)", "+5", "\u22123"], [1250000, -420, 5, -3]),
        (["1.234,5", "1.000", "0,25"], [1234.5, 1000, 0.25]),
        (["1 234,5", "1&nbsp;000", "<p>2 000</p>"], [1234.5, 1000, 2000]),
        (["12,34,567.5", "1'000", ".5"], [1234567.5, 1000, 0.5]),
    ],
)
def test_a_column_that_reads_one_way_is_numbers(cells, numbers):
    assert column(*cells) == numbers


@pytest.mark.parametrize(
    "cell",
    [
        "007",
        "-01",
        "(01)",
        "0,123.5",
        "1,5",
        "1.2.3",
        "12,34",
        "1E5",
        "+4915112345",
        "4111111111111111",
        "-",
        "(5",
        "inf",
        "٣",
    ],
)
def test_one_other_cell_keeps_a_column_text(cell):
    assert column("2.5", cell) == ["2.5", cell]


@pytest.mark.parametrize("cell", ["19<sup>999</sup>", "<s>19</s> 999", "19<br>999"])
def test_digits_that_a_tag_separates_are_not_one_number(cell):
    assert column(cell) == ["19 999"]


def test_an_ambiguous_column_follows_its_table_or_its_page():
    (frame,) = streamx.read_html("<table><tr><td>1.234<td>0,5")
    assert frame.iloc[0].tolist() == [1234, 0.5]
    assert column("1.234", page="<html lang=en-GB>") == [1.234]
    assert column("1.234", page="<html lang=de>") == ["1.234"]
    assert column("1.234", decimal=",") == [1234]
    assert column("1", numbers=False) == ["1"]


def test_links_follow_spans_and_skip_footnotes_and_nested_tables():
    page = """<base href=/b/><table><tr><th>a<th>b
        <tr><td rowspan=2><a href=#1>*</a><a href=x>x</a><td><table><td><a href=in>i</a></table>
        <tr><td>y<a hidden href=h>h</a></table>"""
    (frame,) = streamx.read_html(page, index=0, links=True, base_url="https://a.example/")
    assert list(frame.columns) == ["a", "a URL", "b"]
    assert frame["a URL"].tolist() == ["https://a.example/b/x"] * 2


def test_bad_arguments_are_refused_and_no_table_is_an_empty_list():
    assert streamx.read_html("<p>") == []
    with pytest.raises(streamx.SourceError, match="looks like a name"):
        streamx.read_html("page.html")
    for wrong in ({"index": -1}, {"header_rows": "1"}, {"decimal": ";"}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            streamx.read_html("<p>", **wrong)


def test_fractions_are_the_nearest_floats():
    pick = random.Random(1)
    cells = [f"{pick.uniform(-1, 1) * 10 ** pick.randrange(9):.{n % 20 + 1}f}" for n in range(600)]
    assert column(*cells) == list(map(float, cells))


def test_a_late_cell_decides_a_column_s_type():
    assert column(*["1"] * 600, "x") == ["1"] * 600 + ["x"]
    assert column(*["1"] * 600, "0.5") == [1] * 600 + [0.5]


def test_rows_without_a_table_are_one():
    rows = "<tr><td>1<tr><td>2"
    (of_fragment,) = streamx.read_html(rows, fragment="tbody")
    (of_group,) = streamx.read_html(streamx.parse(f"<table>{rows}").find("tbody"))
    assert of_fragment[0].tolist() == of_group[0].tolist() == [1, 2]


@pytest.mark.parametrize("include_hidden", [False, True])
def test_tables_have_the_numbers_and_cells_that_the_handlers_give(include_hidden):
    pick = random.Random(2)
    parts = ["<table>", "<table>", "<table hidden>", "</table>", "<tr>", "<tr hidden>", "<td>"]
    parts += ["<td>a", "<td rowspan=2>b", "<td hidden>", "<tbody hidden>", "<template>", "<tbody>"]
    parts += ["</template>", "<div hidden>", "<caption>", "c<br>"]
    options = {"include_hidden": include_hidden}
    for _ in range(100):
        page, rows = "".join(pick.choices(parts, k=25)), []
        streamx.scan(page, tables(rows.append, **options))
        for number in range(4):
            frames = streamx.read_html(page, index=number, header_rows=0, numbers=False, **options)
            found = [cell for each in frames for cell in each.fillna("").to_numpy().flat if cell]
            cells = [cell for row in rows if row.table == number for cell in row.cells if cell]
            assert found == cells, page


def test_a_frame_s_columns_can_be_edited_one_by_one():
    (frame,) = streamx.read_html("<table><tr><td>a<td>b<td>1<td>2<tr><td>c<td><td>3<td>4")
    frame.loc[1, 0], frame.loc[0, 2] = "x", 9
    assert frame.fillna("").to_numpy().tolist() == [["a", "b", 9, 2], ["x", "", 3, 4]]


def test_ip_addresses_stay_text():
    addresses = ["192.168.100.200", "10.100.255.100"]
    assert column(*addresses) == addresses
    assert column(*addresses, "1.000.000.000")[1:] == [10100255100, 1000000000]


def test_a_lone_cell_that_equals_its_heading_is_data():
    (frame,) = streamx.read_html("<table><tr><td>a<tr><td>a<tr><td>b", header_rows=1)
    assert frame["a"].tolist() == ["a", "b"]


def test_an_argument_of_pandas_gets_its_counterpart():
    with pytest.raises(TypeError, match=r"header= is an argument of pandas.*header_rows="):
        streamx.read_html("<table>", header=0)
