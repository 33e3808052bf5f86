"""A huge table's window is searched as bytes. What it holds must come out as if it were built."""

import pytest

import streamx

WINDOW = 600_000
ROW = f"<tr><td>{'tea ' * 250}"
ROWS = ROW * 400  # 400 KB, which is past the start of the search, and inside the window.


def chunks_of(page, size=50_000):
    return (page[at : at + size] for at in range(0, len(page), size))


@pytest.mark.parametrize(
    "inside",
    [
        "",
        "<tr><b>stray</b>",
        "<tr>\n<i>stray</i><td>",
        "<table><tr><td><b>inner</b></table>",
        "</table><b>after</b><table>",
        "<tr><table><b>another</b>",
        "<b><p>misnested</b></p>",
        "<body class=late>",
    ],
)
def test_what_comes_in_the_window_is_waited_for(inside):
    page = f"<font><div><table>{ROWS}{inside}{ROWS}{ROWS}</table>"
    selector = "b, i, .late tr:first-child"
    wanted = [each.html for each in streamx.parse(page).select(selector)]
    for source in (page, chunks_of(page)):
        assert [each.html for each in streamx.select(source, selector, window=WINDOW)] == wanted


def test_a_stray_after_the_window_is_foreseen_or_refused():
    page = f"<table>{ROWS * 3}<tr><b>stray</b></table>"
    assert next(streamx.select(page, "b, td", window=WINDOW)).name == "b"
    with pytest.raises(streamx.LateRepairError):
        list(streamx.select(chunks_of(page), "b, td", window=WINDOW))


def test_rows_come_as_soon_as_the_table_ends():
    rows = []
    parser = streamx.Parser({"tr": rows.append}, window=WINDOW)
    for chunk in chunks_of(f"<table>{ROWS}"):
        parser.feed(chunk)
    assert not rows
    parser.feed("</table><p>")
    assert len(rows) == 400
