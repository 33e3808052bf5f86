"""A handler edits nodes far below its own."""

import pytest

import streamx
from streamx import watch
from support import steps


def mark_all(element):
    for inner in element.select("div"):
        inner["seen"] = ""


@steps.counted
def test_the_work_is_linear_in_the_depth():
    steps.assert_linear(lambda depth: streamx.parse("<div>" * depth, {"body": watch(mark_all)}))


def test_what_one_handler_may_edit_the_next_may_not():
    sections = []

    def edit_first(section):
        sections.append(section.select("div"))
        sections[0][-1]["seen"] = str(len(sections))

    page = f"<section>{'<div>' * 50}</section>" * 2
    with pytest.raises(streamx.HandlerError, match="only that node's subtree"):
        streamx.parse(page, {"section": watch(edit_first)})
    assert sections[0][-1]["seen"] == "1"
