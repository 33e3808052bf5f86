"""No token costs as much as the stack of open elements is deep."""

import tracemalloc

import pytest

import streamx
from support import steps


@steps.counted
@pytest.mark.parametrize(
    ("opening", "unit"),
    [
        ("<select><object>", "<p>x"),
        ("<select><selectedcontent></selectedcontent><object>", "<p>x"),
        ("<rt>", "</body>"),
        ("<div>", "<body k{}=v>"),
    ],
)
def test_the_work_is_linear_in_the_depth(opening, unit):
    def run(size):
        page = opening * size + "".join(map(unit.format, range(size)))
        streamx.scan(page, {"body div a": id}, window=0, on_error=id)

    steps.assert_linear(run, 50)


def test_markers_that_misnested_cells_leave_take_no_memory():
    parser = streamx.Parser({"a": id}, window=0)
    parser.feed("<table>" + "<td><object>" * 100)
    tracemalloc.start()
    for _ in range(30):
        parser.feed("<td><object>" * 100)
    blocks = tracemalloc.take_snapshot().statistics("lineno")
    tracemalloc.stop()
    assert sum(block.size for block in blocks if "layout" in str(block)) < 20_000


def test_many_body_tags_with_new_attributes_are_refused_in_a_stream():
    page = "".join(f"<body k{number}={'v' * 200}>" for number in range(400))
    with pytest.raises(streamx.LimitError, match="expansion="):
        streamx.scan(page, {"a": id}, limits=streamx.Limits(expansion=2))


def test_looking_ahead_finds_the_attributes_of_every_body_tag():
    page = "".join(f"<body k{number}={'v' * 200}>" for number in range(400))
    counts = []
    handlers = {"body": lambda name, attributes: counts.append(len(attributes))}
    streamx.sax(page, handlers, limits=streamx.Limits(expansion=2))
    assert counts == [400]
