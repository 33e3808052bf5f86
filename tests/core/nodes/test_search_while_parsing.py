"""A node that a handler passed on is searched while its parse goes on."""

import streamx


def test_a_node_may_move_while_its_selector_is_compiled():
    rows = []
    parser = streamx.Parser({"li": rows.append, "ul": id})
    parser.feed("<ul><li><b>one</b></li><li><b>two</b></li>")

    class Selector(str):
        def __hash__(self):
            """Stands for a switch to the parsing thread."""
            parser.feed("</ul>" + "<p><i>other</i></p>" * 20)
            return super().__hash__()

    assert [b.text for b in rows[0].select(Selector("b"))] == ["one"]
