"""The layout does not depend on when other handlers get their elements."""

import pytest

import streamx
from streamx.handlers import text

PAGE = "<div><p>one<br>two</p><ul><li>a<li hidden>b<li>c</ul></div><pre> x</pre>end"


@pytest.mark.parametrize("held", ["div", "p, li", "body"])
def test_with_parent_first_beside_a_handler_that_holds_elements(held):
    pieces, order = [], []
    others = {held: lambda node: order.append(node.name), ".text": lambda node: order.append("t")}
    streamx.scan(PAGE, [text(pieces.append), others], parent_first=True)
    assert "".join(pieces) == "one\ntwo\n\n- a\n- c\n\n x\n\nend\n"
    assert order[0] == held.split(",")[0]
