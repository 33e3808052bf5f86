import io
import random

import pandas
import pytest

import streamx
from streamx.handlers import Row, prune, tables
from support import chunks

# Rows that follow a plain one take a shorter way through the code.
PLAIN = "<tr><td>plain"


def rows_of(source, *arguments, include_hidden=False, **options):
    rows = []
    streamx.scan(source, tables(rows.append, *arguments, include_hidden=include_hidden), **options)
    return rows


def cells_of(*arguments, **options):
    return [row.cells for row in rows_of(*arguments, **options)]


def test_a_row_has_its_cells_its_table_and_whether_it_is_a_header():
    page = "<table><tr><th>Tea<th>Price<tr><th>Green<td>4</table><table><td>other</table>"
    assert rows_of(page) == [
        Row(["Tea", "Price"], 0, True),
        Row(["Green", "4"], 0, False),
        Row(["other"], 1, False),
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<thead><tr><td>a<tr><td>b<tr><td>c<tbody><tr><td>d", [True, True, True, False]),
        ("<tr><th>a<tr><th>b<tr><td>c<tr><th>d", [True, True, False, False]),
        ("<thead><tr><th>a<tbody><tr><th>b<tfoot><tr><th>c", [True, False, False]),
        ("<tr></tr><tr><th>a", [True]),
    ],
)
def test_header_rows_are_those_of_the_head_or_else_the_leading_ones_of_th(rows, expected):
    assert [row.is_header for row in rows_of(f"<table>{rows}")] == expected


@pytest.mark.parametrize("lead", [0, 2])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td colspan=2>a<td>b", ["aab"]),
        ("<tr><td>a<td rowspan=2>b<td>c<tr><td>d<td>e<tr><td>f<td>g", ["abc", "dbe", "fg"]),
        ("<tr><td rowspan=2 colspan=2>a<td>b<tr><td>c", ["aab", "aac"]),
        ("<tr><td>a<td>b<td rowspan=2>c<tr><td>d", ["abc", ["d", "", "c"]]),
        ("<tr><td rowspan=2>a<tr><tr><tr><td>b", ["a", "a", "b"]),
        ("<tr><td rowspan=0>a<tr><td>b<tr><td>c<tbody><tr><td>d", ["a", "ab", "ac", "d"]),
        ("<tr><td rowspan=9>a<tfoot><tr><td>b", ["a", "b"]),
        ("<tr><td>a<td rowspan=3>b<tr><td colspan=2>c<tr><td>d", ["ab", "cc", "db"]),
        ("<tr><td colspan=0>a<td colspan=-2>b<td colspan=x rowspan=''>c<tr><td>d", ["abc", "d"]),
        ("<tr><td COLSPAN=' +00000002px'>a", ["aa"]),
        ("<tr><td rowspan=2>a<tr hidden><td>b<tr><td>c", ["a", "ac"]),
        ("<tr><td>a<td style='DISPLAY : None'>b<td>c", ["ac"]),
        ("<tr> <!-- --> <td>a</td> <script>x</script><input type=hidden><form><td>b", ["ab"]),
        ("<tr>\n<td>a</td>\n<!--x--><td></td>", [["a", ""]]),
        ("<tbody hidden><tr><td>a<tr><td>b<tbody><tr><td>c", ["c"]),
    ],
)
def test_cells_stand_where_the_standard_puts_them(rows, expected, lead):
    assert cells_of(f"<table>{PLAIN * lead}{rows}")[lead:] == [list(row) for row in expected]


def test_a_span_stops_at_the_standard_s_limit():
    assert cells_of(f"<table><td colspan={'9' * 5000}>a") == [["a"] * 1000]


@pytest.mark.skipif(not streamx.COMPILED, reason="too many rows for the uncompiled code")
@pytest.mark.parametrize(("rowspan", "rows"), [(70000, 65534), (0, 65541)])
def test_only_a_rowspan_of_zero_passes_the_standard_s_limit(rowspan, rows):
    assert len(rows_of(f"<table><td rowspan={rowspan}>a" + "<tr>" * 65540)) == rows


@pytest.mark.parametrize("lead", [0, 2])
@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("\n a \n\t<b>b</b>c&nbsp;", "a bc"),
        ("a  b", "a b"),
        ("1&nbsp;000 &amp; more", "1\xa0000 & more"),
        ("a<br>b", "a b"),
        ("<p>a</p><ul><li>b<li>c</ul>d", "a b c d"),
        ("a<script>x</script><style>x</style><template>x</template><!--x-->b", "ab"),
        ("<span style='color:red;display:none'>0042</span>42", "42"),
        ("<span hidden>x</span><i popover>x</i><span style='border:none'>a</span>", "a"),
        ("<span hidden=until-found>a</span>", "a"),
    ],
)
def test_a_cell_s_text_is_what_a_reader_sees(content, text, lead):
    assert cells_of(f"<table>{PLAIN * lead}<tr><td>{content}")[lead:] == [[text]]


def test_hidden_content_can_be_asked_for():
    page = "<table hidden><tr hidden><td hidden>a<i hidden>b</i><script>c</script>"
    assert rows_of(page) == []
    assert cells_of(page, include_hidden=True) == [["ab"]]


def test_a_table_in_a_hidden_tab_counts_but_not_one_in_a_template_or_a_hidden_cell():
    page = (
        "<template><table><td>a</table><tr><td>b</template>"
        "<table><td hidden><table><td>c</table></table><div hidden><table><td>d</table></div>"
    )
    assert rows_of(page) == [Row(["d"], 1)]


NESTED = (
    "<table id=outer><tr><td rowspan=2>a<td>b<table id=inner><tr><th>x<tr><td>y<tr><td>z</table>c"
    "<tr><td>d</table>"
)


def test_a_nested_table_has_its_own_rows_and_spans():
    assert rows_of(NESTED) == [
        Row(["x"], 1, True),
        Row(["y"], 1),
        Row(["z"], 1),
        Row(["a", "b c"], 0),
        Row(["a", "d"], 0),
    ]


def test_a_table_is_remembered_across_many_nested_ones():
    page = "<table><td rowspan=2>a<td>" + "<table><td>x</table>" * 200 + "<tr><td>b"
    rows = rows_of(page)
    assert [row.table for row in rows] == [*range(1, 201), 0, 0]
    assert rows[-1].cells == ["a", "b"]


@pytest.mark.parametrize("parser", ["html", "lxml", "html5lib"])
def test_a_selector_picks_tables_and_not_those_in_or_around_them(parser):
    assert cells_of(NESTED, "#outer", parser=parser) == [["a", "b c"], ["a", "d"]]
    inner = rows_of(NESTED, "p, td > table", parser=parser)
    assert inner == [Row(["x"], 0, True), Row(["y"], 0), Row(["z"], 0)]


def test_a_bad_selector_is_refused_at_once():
    with pytest.raises(streamx.SelectorError):
        tables(print, "a), b:is(c")


@pytest.mark.parametrize("fragment", ["table", "tbody"])
def test_the_rows_of_a_fragment_are_one_table(fragment):
    rows = rows_of("<tr><td rowspan=2>a<tr><td>b", fragment=fragment)
    assert rows == [Row(["a"], 0), Row(["a", "b"], 0)]


def test_rows_offered_after_their_table_has_ended_are_read_the_same():
    page = f"<table>{PLAIN * 2}<tr><td colspan=2>a<br>b</table>"
    rows = []
    streamx.scan(page, [{"table": lambda table: table}, tables(rows.append)], parent_first=True)
    assert rows == rows_of(page)


def test_pruned_content_is_not_in_the_cells():
    rows = []
    streamx.scan(
        "<table><td>42<sup>[1]</sup><tr class=ad><td>x", [prune("sup, .ad"), tables(rows.append)]
    )
    assert rows == [Row(["42"], 0)]


def test_a_row_arrives_with_the_chunk_that_ends_it():
    rows = []
    parser = streamx.Parser(tables(rows.append), window=1)
    parser.feed("<table><tr><td>a</td></tr><tr><td>b")
    assert rows == [Row(["a"], 0)]


@pytest.mark.parametrize(
    ("selector", "count"), [("table", 402), ("table table", 201), ("#layout", 201)]
)
def test_a_table_streams_wherever_it_starts_inside_layout_tables(selector, count):
    rows = ["<tr><td>" + "x" * 1000] * 200
    page = ["<table id=layout>", *rows, "<tr><td>menu<td><table><td><table>", *rows]
    limits = streamx.Limits(buffer=100_000)
    assert len(rows_of(page, selector, window=1000, limits=limits)) == count


def test_the_rows_of_nested_tables_are_those_of_the_finished_tree():
    chance = random.Random(1)
    parts = ["<table>", "<table>", "<tr>", "<td>", "<td>", "<td colspan=2>", "</table>", "</tr>"]
    parts += ["a", "b ", "<br>", "<span>c</span>", "<caption>", "<div>", "<!---->"]
    for _ in range(300):
        page = "".join(chance.choices(parts, k=40))
        for window in (0, 30, 1000):
            expected = []
            streamx.parse(page, tables(expected.append), window=window)
            assert rows_of(page, window=window) == expected, page


def test_a_table_survives_a_late_repair_of_what_is_around_it():
    page = f"<font><center><table>{PLAIN * 50}</table></font>"
    assert cells_of(page, window=16) == [["plain"]] * 50


def ordinary_table(chance):
    """A rectangle tiled with cells, under one header row."""
    width, height = chance.randint(2, 5), chance.randint(1, 8)
    contents = ["tea", " two  words ", "<b>caf&eacute;</b> 茶", "a<br>b", "1&nbsp;000", "", "1,5"]
    contents += ['<span style="display: none">key</span>shown', "<a href=x>link</a>"]
    free = {(row, column) for row in range(height) for column in range(width)}
    parts = ["<meta charset=utf-8><table><tr>", *[f"<th>h{n}</th>" for n in range(width)]]
    for row in range(height):
        parts.append("</tr>\n<tr>")
        for column in range(width):
            if (row, column) in free:
                down, across = chance.choice([(1, 1)] * 9 + [(2, 1), (1, 2), (3, 2)])
                area = {(row + r, column + c) for r in range(down) for c in range(across)}
                area = area if area <= free else {(row, column)}
                free -= area
                spans = f" rowspan={down} colspan={across}" if len(area) > 1 else ""
                parts.append(f"<td{spans}>{chance.choice(contents)}</td>")
    return "".join([*parts, "</tr></table>"]).encode(), width


def test_ordinary_tables_give_the_cells_that_pandas_gives():
    for seed in range(60):
        page, width = ordinary_table(random.Random(seed))
        as_text = dict.fromkeys(range(width), str)
        (frame,) = pandas.read_html(
            io.BytesIO(page), converters=as_text, keep_default_na=False, thousands=None
        )
        header, *body = rows_of(chunks.at_random(page, seed))
        assert header == Row(list(frame.columns), 0, True), seed
        assert [row.cells for row in body] == frame.to_numpy().tolist(), seed
