"""`streamx.select`: lazy, closable, and in document order."""

import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import streamx
from streamx import SourceError
from support import shapes, sized


def test_nested_matches_come_complete_and_in_document_order():
    found = list(
        streamx.select("<div id=a><div id=b>x</div><div id=c></div></div><div id=d>", "div")
    )
    assert [div["id"] for div in found] == list("abcd")
    assert found[0].children == found[1:3]


def test_it_reads_only_as_far_as_the_matches_that_are_taken():
    read = []

    def source():
        for number in range(100):
            read.append(number)
            yield f"<p>{number}</p>"

    found = streamx.select(source(), "p")
    assert read == []
    assert (next(found).text, next(found).text, read) == ("0", "1", [0, 1])
    assert iter(found) is found


def open_files():
    if not os.path.isdir("/proc/self/fd"):
        pytest.skip("open files are listed only on Linux")
    return {os.path.realpath(entry) for entry in os.scandir("/proc/self/fd")}


def test_breaking_out_or_closing_closes_the_file(tmp_path):
    path = (tmp_path / "page.html").resolve()
    path.write_text("<p>x" * 100 + " " * (1 << 20))  # A smaller file is read and closed at once.
    for _ in streamx.select(path, "p"):
        assert str(path) in open_files()
        break
    assert str(path) not in open_files()

    with streamx.select(path, "p") as found:
        first = next(found)
    assert str(path) not in open_files()
    assert (list(found), first.html, first.parent.name) == ([], "<p>x</p>", "body")


def test_the_callers_own_file_stays_open(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("<p>x<p>y")
    with path.open("rb") as file:
        found = streamx.select(file, "p")
        next(found)
        found.close()
        assert not file.closed


def test_a_wrong_call_fails_before_the_first_match_is_asked_for():
    with pytest.raises(SourceError, match="looks like a name"):
        streamx.select("page.html", "p")
    with pytest.raises(TypeError, match="'windw' is not an option"):
        streamx.select("<p>", "p", windw=1)


def test_the_matches_before_a_fault_are_delivered_and_then_it_is_raised(tmp_path):
    texts = []
    with pytest.raises(streamx.ParseError):
        for item in streamx.select("<r><i>1</i><i>2</i><i>3</r>", "i", parser="xml"):
            texts.append(item.text)
    assert texts == ["1", "2"]

    path = tmp_path / "cut.html.gz"
    path.write_bytes(gzip.compress(b"<p>x" * 50)[:-8])
    with pytest.raises(SourceError, match=r"cut\.html\.gz"):
        list(streamx.select(Path(path), "p"))


@pytest.mark.parametrize("shape", ["rows_with_strays", "rows_then_stray"])
def test_a_huge_table_with_strays_simply_works(shape):
    count = sized(3000, 200)
    for selector, expected in [("tr:nth-child(2n)", count // 2), ("table tr:last-child", 1)]:
        found = streamx.select(shapes.generate(shape, count), selector, window=500)
        assert sum(1 for _ in found) == expected


def test_a_late_repair_is_refused_only_if_it_changes_an_answer():
    def count(shape, selector):
        return sum(1 for _ in streamx.select(shapes.generate(shape, 200), selector, window=100))

    assert count("late_misnesting", "div p") == count("late_misnesting", "i p") == 200
    assert count("late_misnesting", "div > span") == count("late_body", "body.other p") == 0
    for shape, selector in [
        ("late_misnesting", "div > p"),
        ("late_body", "body#late p"),
        ("rows_then_stray", "table:first-child tr"),
    ]:
        with pytest.raises(streamx.LateRepairError, match=r"line \d+.*window=100"):
            count(shape, selector)


def test_the_match_in_hand_is_the_users_own_to_edit_and_move():
    holder = streamx.Element("ol")
    for item in streamx.select("<ul class=x>" + "<li><b>a</b>" * 200, "li"):
        assert item.parent["class"] == "x"
        item["seen"] = "yes"
        item.select_one("b").remove()
        holder.append(item)
    assert holder.inner_html == '<li seen="yes"></li>' * 200


def test_a_thread_that_starts_during_the_loop_can_read_the_matches():
    page = "".join(f"<p><b>{number}</b></p>" for number in range(3000))
    with ThreadPoolExecutor(2) as pool:
        texts = [
            pool.submit(lambda p: p.select_one("b").html, p) for p in streamx.select(page, "p")
        ]
    assert [text.result() for text in texts] == [f"<b>{number}</b>" for number in range(3000)]
