"""A page that never closes its items nests each record in the one before."""

import random

import pytest

import streamx
from support import sized, steps


@steps.counted
@pytest.mark.parametrize("field", ["a", "p", "::attr(id)"])
def test_the_work_is_linear_in_the_number_of_records(field):
    def run(count):
        page = "<div class=item>" * count + "<a>end</a>"
        records = streamx.extract_all(page, {"each": ".item", "fields": {"value": field}})
        assert len(list(records)) == count

    steps.assert_linear(run, 50)


@pytest.mark.parametrize("field", ["b", "span b", ":scope > b"])
def test_each_record_gets_its_own_first_match(field):
    pieces = [*["<div>"] * 4, "</div>", "<span>", "<b>{}</b>", "<template><b>t</b></template>"]
    for seed in range(sized(100, 4)):
        chosen = random.Random(seed).choices(pieces, k=150)
        page = "".join(piece.format(at) for at, piece in enumerate(chosen))
        firsts = [div.select_one(field) for div in streamx.parse(page).select("div")]
        records = streamx.extract_all(page, {"each": "div", "fields": {"value": field}})
        assert [record["value"] for record in records] == [b and b.text for b in firsts]
