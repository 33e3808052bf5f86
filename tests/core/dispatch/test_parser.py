"""The push form."""

import pytest

import streamx
from streamx import Parser, SourceError


@pytest.mark.parametrize("pieces", [["<p>é<b>", "x</b", ">"], [b"<p>\xc3", b"", b"\xa9<b>x"]])
def test_close_gives_the_document_that_the_handlers_left(pieces):
    parser = Parser({"b": streamx.DROP}, keep_tree=True, fragment="div")
    for piece in pieces:
        parser.feed(piece)
    document = parser.close()
    assert document.html == "<p>é</p>"
    assert parser.close() is document


def test_close_gives_none_if_the_tree_is_not_kept():
    seen = []
    parser = Parser({"body": seen.append}, keep_tree=False)
    assert parser.close() is None
    assert parser.close() is None
    assert len(seen) == 1


def test_parsers_fed_in_turn_do_not_mix():
    parsers = [Parser(keep_tree=True, fragment="div") for _ in range(2)]
    for pair in zip("<b id=1>one", "<i id=2>two", strict=True):
        for parser, character in zip(parsers, pair, strict=True):
            parser.feed(character)
    assert [p.close().html for p in parsers] == ['<b id="1">one</b>', '<i id="2">two</i>']


def test_input_after_stop_is_ignored():
    parser = Parser({"p": lambda _: streamx.STOP}, keep_tree=True, fragment="div")
    parser.feed("<p>1")
    assert not parser.stopped
    parser.feed("<p>2")
    assert parser.stopped
    parser.feed("<p>3")
    assert parser.close().html == "<p>1</p>"


def test_a_closed_parser_refuses_input():
    parser = Parser(keep_tree=True)
    parser.close()
    with pytest.raises(SourceError, match="closed"):
        parser.feed("<p>")


def test_a_parser_that_failed_gives_no_half_document():
    parser = Parser({"p": lambda _: 1 / 0}, keep_tree=True)
    with pytest.raises(ZeroDivisionError):
        parser.feed("<p>a</p>")
    with pytest.raises(SourceError, match="ended with an error"):
        parser.feed("<p>")
    with pytest.raises(SourceError, match="ended with an error"):
        parser.close()


@pytest.mark.parametrize("reenter", [lambda parser: parser.feed("<b>"), Parser.close])
def test_a_handler_may_not_drive_its_own_parser(reenter):
    parser = Parser({"p": lambda _: reenter(parser)}, keep_tree=False)
    with pytest.raises(streamx.HandlerError, match="STOP"):
        parser.feed("<p>a</p>")


def test_the_tree_cannot_be_edited_between_feeds():
    seen = []
    parser = Parser({"p": streamx.watch(seen.append)}, keep_tree=True, fragment="div")
    parser.feed("<p>a</p>")
    with pytest.raises(streamx.HandlerError, match="still running"):
        seen[0].append("b")
    document = parser.close()
    seen[0].append("c")
    assert document.html == "<p>ac</p>"
