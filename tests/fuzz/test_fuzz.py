"""A short seeded round of the fuzz target, and proof that it can fail."""

import pytest

import streamx
from fuzz import checked, mutations, target, twin, xml_target
from fuzz.case import HEADER_SIZE
from streamx.core.base import memory
from support import sized

# A header of zeros means `parse`, with chunks of at most one byte.
PLAIN_CASE = bytes(HEADER_SIZE) + b"<div>one<div>two"


@pytest.fixture(scope="module")
def pipes():
    with twin.started() as pipes:
        yield pipes


def test_whole_chunked_and_uncompiled_runs_show_the_same(pipes):
    for seed, data in enumerate(mutations.seeds(sized(200, 60))):
        target.check(data, pipes)
        target.check(mutations.mutate(data, seed), pipes)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda source: source if isinstance(source, bytes) else source[:3], "chunked: "),
        (lambda source: b"<div>one<div>too", "uncompiled: "),
    ],
    ids=["between cuts", "between builds"],
)
def test_a_planted_difference_is_caught(pipes, monkeypatch, damage, complaint):
    target.check(PLAIN_CASE, pipes)
    parse = streamx.parse
    monkeypatch.setattr(
        streamx, "parse", lambda source, *rest, **options: parse(damage(source), *rest, **options)
    )
    with pytest.raises(target.Difference, match=complaint):
        target.check(PLAIN_CASE, pipes)


@pytest.mark.parametrize(("start", "end"), [(0, 4), (-1, 2), (2, 1)])
def test_the_twin_refuses_a_span_that_python_would_clamp(start, end):
    memory.to_bytes(b"abc", start, end)
    with pytest.raises(IndexError, match="span"):
        checked.checking_spans(memory.to_bytes)(b"abc", start, end)


def test_the_twin_refuses_a_copy_past_the_targets_end():
    with pytest.raises(IndexError, match="span"):
        checked.checking_spans(memory.copy)(bytearray(2), 1, b"abc", 0, 2)


def test_the_xml_scanner_agrees_with_expat_on_mutated_documents():
    for seed, data in enumerate(xml_target.seeds(sized(300, 60))):
        xml_target.check(xml_target.mutate(data, seed))


def test_a_planted_difference_from_expat_is_caught(monkeypatch):
    xml_target.check(b"<a>1</a>")
    parse = streamx.parse
    monkeypatch.setattr(streamx, "parse", lambda source, **options: parse(b"<a>2</a>", **options))
    with pytest.raises(target.Difference, match="expat: "):
        xml_target.check(b"<a>1</a>")
