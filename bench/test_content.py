"""Score and time `streamx.content` beside its peers, on pages whose text people have labelled."""

from importlib.metadata import version

import pytest

import labelled
import worker
from content import EXTRACTORS, METADATA_READERS, prepare, read_sites, score
from publishing import table

ROUNDS = 5
ONE_PAGE_EXTRACTORS = [name for name in EXTRACTORS if name != "streamx"]
HEADINGS = ("Precision", "Recall", "F", "Author", "Date", "ms a page")

pytestmark = pytest.mark.benchmark(timer=worker.cpu_seconds)


def archive(config, option):
    path = config.getoption(option)
    if not path.is_file():
        pytest.exit(f"{path} is absent. Pass --{option}, or set STREAMX_SHARED.")
    return path


def extract(benchmark, name, sites, config):
    """Each round has a new process, so that no cache has seen these pages."""
    return benchmark.pedantic(
        worker.run,
        setup=lambda: worker.start(prepare, name, sites),
        rounds=config.option.rounds or ROUNDS,
    )


@pytest.mark.parametrize("name", EXTRACTORS)
def test_sites(benchmark, name, pytestconfig):
    sites = read_sites(archive(pytestconfig, "sites"))
    benchmark.group = "content, pairs of articles"
    texts = extract(benchmark, name, sites, pytestconfig)
    labels = [label for site in sites for _, label in site]
    benchmark.extra_info.update(pages=len(labels), scores=score(texts, labels))


@pytest.mark.parametrize("name", ONE_PAGE_EXTRACTORS)
@pytest.mark.parametrize("part", labelled.PARTS)
def test_labelled(benchmark, part, name, pytestconfig):
    pages = labelled.read_pages(archive(pytestconfig, "labelled"), part)
    benchmark.group = f"content, {part} pages"
    texts = extract(benchmark, name, [[(page.html, "")] for page in pages], pytestconfig)
    scores = list(labelled.score_passages(texts, pages))
    if read := METADATA_READERS.get(name):
        found = [read(page.html, labelled.url_of(page)) for page in pages]
        for key in ("author", "date"):
            scores.append(labelled.share_exact([getattr(each, key) for each in found], pages, key))
    benchmark.extra_info.update(pages=len(pages), scores=scores)


def summarise(benchmarks, config):
    sections = {}
    for group in dict.fromkeys(each["group"] for each in benchmarks):
        rows = []
        for each in (each for each in benchmarks if each["group"] == group):
            name, info = each["params"]["name"], each["extra_info"]
            scores = [f"{figure:.3f}" for figure in info["scores"]]
            scores += [""] * (len(HEADINGS) - 1 - len(scores))
            label = f"{name} ({version(name.partition(',')[0])})" if "streamx" not in name else name
            rows.append([label, *scores, f"{each['median'] * 1e3 / info['pages']:.2f}"])
        sections[group] = table((f"{info['pages']} pages", *HEADINGS), rows)
    return sections
