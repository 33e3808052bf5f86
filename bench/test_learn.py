"""How long `learn` takes on pairs of real articles, and what kind of page it takes them for."""

from collections import Counter

from streamx.learn import LearnError, learn
from support import shared


def kind_of(pages):
    try:
        return learn(pages).kind
    except LearnError:
        return "none"


def test_pairs_of_articles(benchmark):
    sites = {}
    for name, page in shared.pages("sites"):
        sites.setdefault(name.split("/")[1], []).append(page)
    benchmark.group = "learn"
    kinds = benchmark.pedantic(lambda: Counter(map(kind_of, sites.values())))
    benchmark.extra_info.update(kinds)


def summarise(benchmarks, config):
    if not benchmarks:
        return {}
    (timed,) = benchmarks
    kinds = timed["extra_info"]
    seconds = timed["min"] / sum(kinds.values())
    return {"learn": f"Pairs of articles, taken for: {kinds}; {seconds:.2f} s of CPU for each pair"}
