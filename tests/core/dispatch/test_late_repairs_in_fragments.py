"""A block can move out of a formatting element that stands at the top of a fragment."""

import pytest

import streamx


@pytest.mark.parametrize("markup", ["<b><div>one<p>two</b>three", "<b><i><div>one<p>two</b>three"])
def test_rewrite_passes_the_late_repair_on(markup):
    written = streamx.rewrite(markup, {}, fragment="div", window=0, normalize=True)
    assert streamx.parse(written, fragment="div").html == streamx.parse(markup, fragment="div").html
