from collections import Counter

import pytest

from support import sized
from support.layouts import held_out, tuning
from support.layouts.scoring import score_layout

# Each has a constant word or bracket that stays in a value unless an example shows otherwise.
NEED_EXAMPLES = ("shops as vcards", "Chinese ranking")


# The text and URL of a link in its heading are taken for a record.
SPURIOUS = {"folder index in pre": 2}


def each_of(layouts):
    return pytest.mark.parametrize("layout", layouts, ids=lambda layout: layout.name)


@each_of(tuning.LAYOUTS[:: sized(1, 16)])
def test_rules_from_two_pages_give_every_value_of_a_third(layout):
    counts = score_layout(layout, (20, 21), (100,), layout.name in NEED_EXAMPLES)
    assert counts["right"] == counts["true"] == counts["found"] - SPURIOUS.get(layout.name, 0)


@each_of(tuning.LAYOUTS[:: sized(6, 50)])
def test_examples_give_just_their_fields(layout):
    counts = score_layout(layout, (20, 21), (100,), has_examples=True)
    assert counts["right"] == counts["true"] == counts["found"]


@pytest.mark.skipif(sized(False, True), reason="it is too slow uncompiled")
def test_most_values_are_recovered_on_layouts_that_nothing_was_tuned_on():
    scores = [score_layout(layout, (20, 21), (100, 101)) for layout in held_out.LAYOUTS]
    total = sum(scores, Counter())
    assert len(scores) >= 20
    assert total["right"] >= 0.95 * max(total["true"], total["found"])
