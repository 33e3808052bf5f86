"""How long a search takes in a store of a million records."""

import random
from contextlib import chdir
from statistics import median
from tempfile import TemporaryDirectory

import pytest

from publishing import TOO_SLOW, table
from stores import CHARACTERS, KINDS, WORDS, make_store
from streamx.search import QueryLimitError, find

BAR = 0.050
SEARCHES = {
    "the commonest character": "的",
    "a common character": "茶",
    "a rare character": CHARACTERS[-1],
    "a common pair": "的是",
    "a rarer pair": "绿茶",
    "three common characters": "的是的",
    "five common characters": "绿茶的是茶",
    "two common characters": "的 茶",
    "the commonest English word": "the",
    "two English words": "green tea",
    "both languages": "绿茶 tea",
    "one record's code": "A-777",
    "a word in no record": "咖啡",
    "common words that never meet": " ".join(KINDS),
    "eight common words that never meet": " ".join([*KINDS, *CHARACTERS[:3], *WORDS[:3]]),
    "eight common words that seldom meet": " ".join([*CHARACTERS[:4], *WORDS[:4]]),
    "a hundred characters, apart": " ".join(CHARACTERS[:100]),
    "200 characters in a row": CHARACTERS[:200],
    "the commonest pair 100 times": "的是" * 100,
    "the commonest character, apart": "的 " * 100,
}
# No few of their terms narrow these down, so a refusal passes too, if it is as quick.
MAY_BE_REFUSED = {
    "the commonest character 200 times": "的" * 200,
    "the commonest word 50 times": "-".join(["the"] * 50),
}
MIXTURES = 200


def mixture(chance: random.Random) -> str:
    """Return common words and phrases of them, which are the hardest to search for."""
    commonest = chance.choice([2, 4, 8, 20, 100])

    def word() -> str:
        joint, terms = chance.choice([("", CHARACTERS), ("-", WORDS)] * 4 + [("", KINDS)])
        return joint.join(chance.choices(terms[:commonest], k=chance.choice([1, 1, 1, 1, 2, 3, 5])))

    return " ".join(word() for _ in range(chance.choice([2, 3, 4, 6, 8, 12, 20, 60])))[:200]


@pytest.fixture(scope="module")
def store(pytestconfig):
    with TemporaryDirectory() as folder, chdir(folder):
        yield make_store(pytestconfig.option.records or 1_000_000)


def hits_for(words):
    """Return None for a refusal."""
    try:
        return len(find("site.sqlite", words))
    except QueryLimitError:
        return None


@pytest.mark.benchmark(group="searches")
@pytest.mark.parametrize("name", SEARCHES | MAY_BE_REFUSED)
def test_search(benchmark, name, store):
    hits = benchmark.pedantic(hits_for, [(SEARCHES | MAY_BE_REFUSED)[name]], rounds=15)
    assert hits is not None or name in MAY_BE_REFUSED
    benchmark.extra_info.update(search=name, hits=hits, store=store)


@pytest.fixture(scope="module")
def mixtures():
    chance = random.Random(2)
    return [mixture(chance) for _ in range(MIXTURES)]


@pytest.mark.benchmark(group="mixtures")
@pytest.mark.parametrize("number", range(MIXTURES))
def test_mixture(benchmark, number, mixtures, store):
    hits = benchmark.pedantic(hits_for, [mixtures[number]], rounds=3)
    benchmark.extra_info.update(search=mixtures[number], hits=hits, store=store)


def summarise(benchmarks, config):
    rows, mixed, too_slow, sections = [], [], [], {}
    for each in benchmarks:
        info, milliseconds = each["extra_info"], each["median"] * 1e3
        sections["store"] = info["store"]
        hits = "refused" if info["hits"] is None else info["hits"]
        if each["group"] == "searches":
            rows.append((info["search"], hits, f"{milliseconds:.1f}"))
        else:
            mixed.append((hits, milliseconds))
        if each["median"] > BAR:
            too_slow.append(f"- {info['search']}: {milliseconds:.0f} ms")
    if mixed:
        hits, times = zip(*mixed, strict=True)
        figures = f"median {median(times):.1f}, most {max(times):.1f}"
        rows.append((f"{len(mixed)} mixtures", f"{hits.count('refused')} refused", figures))
    sections["searches"] = rows and table(("Search", "Hits", "CPU ms"), rows)
    return sections | {TOO_SLOW: "\n".join(too_slow)}
