"""Selectors take linear time on deep and wide pages, and what they remember for it is right."""

import random

import pytest

import streamx
from support import chunks, sized, steps


def deep(size):
    return "<div>a<span>b" * size + "<i>c</i>d"


def wide(size):
    return "<ul>" + "<li><b>x</b>" * size


def named(size):
    return "".join(f"<n-{number}></n-{number}>" for number in range(size)) * 2


def long_tag(size):
    return f"<div {' '.join(f'k{number}=v' for number in range(size * 3))}>" + "<a></a>" * size


def in_tree(page, selector):
    return streamx.parse(page).select(selector)


def in_stream(page, selector):
    return list(streamx.select(page, selector))


@steps.counted
@pytest.mark.parametrize("search", [in_tree, in_stream])
@pytest.mark.parametrize(
    ("make", "selector"),
    [
        (deep, "div:contains(absent)"),
        (deep, "div:contains(cd)"),
        (deep, "p div div i, div:has(p), div:has(> span > i)"),
        (wide, "ul:has(p) li"),
        (wide, "ul:has(> p) > li"),
        (wide, "ul:contains(absent) li"),
        (wide, "p ~ li, li:has(~ p), li:nth-last-child(2n)"),
        (named, ":first-of-type"),
        (named, ":last-of-type"),
        (named, ":nth-last-of-type(2n)"),
        (long_tag, "[id] > a"),
    ],
)
def test_the_work_is_linear(search, make, selector):
    steps.assert_linear(lambda size: search(make(size), selector), 40)


def labels(nodes):
    return [node["id"] for node in nodes]


def test_positions_among_many_types():
    for seed in range(sized(60, 4)):
        chance = random.Random(seed)
        names = chance.choices([f"n-{number}" for number in range(chance.choice([20, 80]))], k=150)
        page = "<p>" + "".join(f"<{name} id={at}></{name}> " for at, name in enumerate(names))
        before = [names[:at].count(name) for at, name in enumerate(names)]
        after = [names[at + 1 :].count(name) for at, name in enumerate(names)]
        for selector, passes in {
            ":first-of-type": [count == 0 for count in before],
            ":nth-of-type(2n)": [count % 2 for count in before],
            ":last-of-type": [count == 0 for count in after],
            ":nth-last-of-type(2)": [count == 1 for count in after],
            ":nth-last-of-type(2n)": [count % 2 for count in after],
        }.items():
            expected = [str(at) for at, does in enumerate(passes) if does]
            assert labels(in_tree(page, "[id]" + selector)) == expected
            pieces = chunks.at_random(page, seed, 900)
            assert labels(in_stream(pieces, "[id]" + selector)) == expected


def test_text_that_runs_over_nodes_in_a_deep_page():
    pieces = [
        *["<span id=@>"] * 8,
        *["</span>"] * 3,
        "a",
        "b",
        "<!--a-->",
        "<template>a</template>",
    ]
    for seed in range(sized(300, 15)):
        chosen = random.Random(seed).choices(pieces, k=120)
        page = "".join(piece.replace("@", str(at)) for at, piece in enumerate(chosen))
        for word in ("ab", "bab", "aaab"):
            expected = labels(span for span in in_tree(page, "span") if word in span.text)
            assert labels(in_tree(page, f"span:contains({word})")) == expected
            found = in_stream(chunks.at_random(page, seed), f"span:contains({word})")
            assert labels(found) == expected
