"""The files that released versions stored still open whole."""

import json
import shutil

import pytest

import streamx
from streamx.content import Template
from streamx.search import find
from support import shared
from support.command import output, records
from support.records import sql


def released(name):
    return shared.path(f"released/{name}")


@pytest.fixture
def teas():
    return list(map(json.loads, released("records.jsonl").read_text("utf-8").splitlines()))


def test_a_rule_file_of_version_1_gives_its_records(teas):
    rules, page = released("rules-1.yaml"), released("teas.html")
    assert list(streamx.extract_all(page, rules)) == teas
    assert records("extract", rules, page) == teas


@pytest.mark.parametrize("is_written_first", [False, True])
@pytest.mark.parametrize("version", [1, 2])
def test_a_store_has_its_records_and_takes_more(version, is_written_first, teas, tmp_path):
    path = shutil.copyfile(released(f"store-{version}.sqlite"), tmp_path / "s.db")

    def found():
        return [hit.record for tea in teas for hit in find(path, tea["name"])]

    if not is_written_first:
        assert found() == teas
    for _ in range(2):  # The old records came from standard input, so they stay.
        output("extract", released("rules-1.yaml"), released("teas.html"), "-o", path)
        assert found() == [tea for tea in teas for _ in range(2)]
    assert sql("PRAGMA integrity_check", path) == [("ok",)]


def test_a_template_of_version_1_finds_the_main_text():
    template = Template.load(released("template-1.json"))
    assert template.read(released("white.html")).text == "Only withered."
