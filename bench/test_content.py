"""Score and time `streamx.content` beside trafilatura, on pages whose text people have labelled."""

from importlib.metadata import version

import pytest

import worker
from content import EXTRACTORS, prepare, read_sites, score
from publishing import table

ROUNDS = 9
HALVES = {"tuned": slice(0, None, 2), "held-out": slice(1, None, 2)}


@pytest.fixture(scope="module")
def all_sites(pytestconfig):
    path = pytestconfig.option.sites
    if not path.is_file():
        pytest.exit(f"{path} is absent. Pass --sites, or set STREAMX_SHARED.")
    return read_sites(path)


@pytest.mark.benchmark(timer=worker.cpu_seconds)
@pytest.mark.parametrize("name", EXTRACTORS)
@pytest.mark.parametrize("half", HALVES)
def test_content(benchmark, half, name, all_sites, pytestconfig):
    sites = all_sites[HALVES[half]]
    benchmark.group = f"content, {half}"
    # Each round has a new process, so that no cache has seen these pages.
    texts = benchmark.pedantic(
        worker.run,
        setup=lambda: worker.start(prepare, name, sites),
        rounds=pytestconfig.option.rounds or ROUNDS,
    )
    labels = [label for site in sites for _, label in site]
    benchmark.extra_info.update(sites=len(sites), pages=len(labels), scores=score(texts, labels))


def summarise(benchmarks, config):
    sections = {}
    for half in HALVES:
        found = {b["params"]["name"]: b for b in benchmarks if b["params"]["half"] == half}
        peer = found.get("trafilatura")
        rows = []
        for name, each in found.items():
            info = each["extra_info"]
            scores = [f"{figure:.3f}" for figure in info["scores"]]
            speed = f"{peer['median'] / each['median']:.1f}" if peer else "-"
            rows.append([name, *scores, f"{each['median'] * 1e3 / info['pages']:.2f}", speed])
        if rows:
            title = f"{info['sites']} sites, {info['pages']} pages"
            against = f"Speed over trafilatura {version('trafilatura')}"
            headings = (title, "Precision", "Recall", "F1", "ms a page", against)
            sections[f"content, {half}"] = table(headings, rows)
    return sections
