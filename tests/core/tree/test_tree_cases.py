"""Every tree case, our own and html5lib's, by every route and however the input is cut."""

import dataclasses
from pathlib import Path

import pytest

import streamx
from support import chunks, dat, peers, shared, trees

OWN = [pytest.param(p, id=p.stem) for p in sorted((Path(__file__).parent / "cases").glob("*.dat"))]
each_file = pytest.mark.parametrize(
    "path", OWN + shared.files("conformance/tree-construction/*.dat")
)
each_cut = pytest.mark.parametrize("cut", [chunks.whole, chunks.bytewise])

# The fixtures that processing instructions outdate, each with what now comes before `html`.
# In four of them only the parse errors changed.
OUTDATED = {
    "comments01:12": '| <!-- ?xml version="1.0" -->\n',
    "comments01:13": '| <!-- ?xml version="1.0" -->\n',
    "comments01:14": "| <!-- ?xml version -->\n",
    "html5test-com:12": '| <?import namespace="foo" implementation="#bar"?>\n',
    "tests1:40": "",
    "tests1:41": "| <!-- ?# -->\n",
    "tests1:44": "| <?COMMENT ?>\n",
    "tests1:47": "| <?COM--MENT ?>\n",
}


def cases(path):
    for case in dat.read(path):
        if case.name in OUTDATED:
            yield dataclasses.replace(case, tree=OUTDATED[case.name] + case.tree.split("\n", 1)[1])
        else:
            yield case


@each_file
@each_cut
def test_parse_gives_the_standards_tree(path, cut):
    for case in cases(path):
        document = streamx.parse(cut(case.text.encode()), **case.options)
        assert trees.dump(document) == case.tree, (case.name, case.text)


@each_file
@each_cut
def test_complete_handlers_get_the_standards_tree(path, cut):
    for case in cases(path):
        found = trees.dump_from_complete_nodes(cut(case.text.encode()), **case.options)
        assert found == case.tree, (case.name, case.text)


@each_file
@each_cut
def test_start_tag_handlers_get_the_standards_tree(path, cut):
    for case in cases(path):
        found = trees.dump_from_start_tags(cut(case.text.encode()), **case.options)
        document = streamx.parse(case.text, **case.options)
        assert found == trees.dump(document, root_attributes=False), (case.name, case.text)


@pytest.mark.parametrize("path", OWN)
def test_our_own_cases_hold_the_tree_that_two_other_parsers_give(path):
    for case in cases(path):
        assert peers.agreed_tree(case.text, case.context, case.scripting) == case.tree, case.name


def test_the_outdated_fixtures_are_those_that_open_an_instruction():
    paths = shared.path("conformance/tree-construction").glob("*.dat")
    everything = [case for path in paths for case in cases(path)]
    opening = {case.name: case for case in everything if "<?" in case.text}
    assert len(everything) == 1471
    assert set(opening) == set(OUTDATED)
    for case in opening.values():
        assert peers.agreed_tree(case.text) == case.tree, case.name
