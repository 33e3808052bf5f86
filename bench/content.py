"""Score and time `streamx.content` beside trafilatura, on pages whose text people have labelled."""

import argparse
import multiprocessing
import re
import tarfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from statistics import fmean, median

import trafilatura

import streamx
from generated import article
from shared import SHARED
from streamx import content

ROUNDS = 9
Site = list[tuple[bytes, str]]  # Each page with its labelled text.
Extractor = Callable[[list[bytes]], list[str]]

EXTRACTORS: dict[str, Extractor] = {
    "streamx": lambda pages: [each.text for each in content.read_site(pages)],
    "streamx, each page alone": lambda pages: [content.read(page).text for page in pages],
    "trafilatura": lambda pages: [
        trafilatura.extract(page, include_comments=False) or "" for page in pages
    ],
    "trafilatura, fast=True": lambda pages: [
        trafilatura.extract(page, include_comments=False, fast=True) or "" for page in pages
    ],
}


def read_sites(path: Path) -> list[Site]:
    """The archive has a folder for each site, with `NAME.html` and `NAME.txt` for each page."""
    with tarfile.open(path) as archive:
        files = {
            PurePosixPath(member.name): archive.extractfile(member).read()
            for member in archive
            if member.isfile()
        }
    sites: dict[str, Site] = {}
    for name in sorted(name for name in files if name.suffix == ".html"):
        label = files[name.with_suffix(".txt")].decode()
        sites.setdefault(name.parent.name, []).append((files[name], label))
    return [sites[name] for name in sorted(sites)]


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - 3, 1) if words else 0)
    return Counter(tuple(words[start : start + 4]) for start in starts)


def score(texts: list[str], labels: list[str]) -> tuple[float, float, float]:
    """Return precision and recall, each averaged over the pages, and their F1."""
    precisions, recalls = [], []
    for found, wanted in zip(map(shingles, texts), map(shingles, labels), strict=True):
        right = (found & wanted).total()
        precisions.append(right / max(found.total(), 1))
        recalls.append(right / max(wanted.total(), 1))
    precision, recall = fmean(precisions), fmean(recalls)
    return precision, recall, 2 * precision * recall / (precision + recall)


def one_round(name: str, sites: list[Site]) -> tuple[list[str], float]:
    """It runs in a new process, so that no cache has seen these pages."""
    extract = EXTRACTORS[name]
    extract([article(seed) for seed in range(4)])  # Loads what is loaded on first use.
    start = time.process_time()
    texts = [text for site in sites for text in extract([page for page, _ in site])]
    return texts, time.process_time() - start


def report(title: str, sites: list[Site]) -> None:
    labels = [label for site in sites for _, label in site]
    texts, seconds = {}, {name: [] for name in EXTRACTORS}
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for _ in range(ROUNDS):
            for name in EXTRACTORS:
                texts[name], taken = pool.apply(one_round, (name, sites))
                seconds[name].append(taken)
    print(f"\n{title}: {len(sites)} sites, {len(labels)} pages")
    print(f"{'':26}{'precision':>10}{'recall':>8}{'F1':>8}{'ms a page':>11}{'speed':>8}")
    for name in EXTRACTORS:
        precision, recall, f1 = score(texts[name], labels)
        taken = median(seconds[name])
        print(
            f"{name:26}{precision:10.3f}{recall:8.3f}{f1:8.3f}{1000 * taken / len(labels):11.2f}"
            f"{median(seconds['trafilatura']) / taken:7.1f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=Path, default=SHARED / "pages" / "sites.tar.xz")
    parser.add_argument("--tuning-only", action="store_true", help="leave the held-out half alone")
    arguments = parser.parse_args()
    if not arguments.sites.is_file():
        parser.error(f"{arguments.sites} is absent. Pass --sites, or set STREAMX_SHARED.")
    sites = read_sites(arguments.sites)
    print(f"trafilatura {trafilatura.__version__}, streamx compiled: {streamx.COMPILED}")
    report("Tuned on", sites[::2])
    if not arguments.tuning_only:
        report("Held out", sites[1::2])


if __name__ == "__main__":
    main()
