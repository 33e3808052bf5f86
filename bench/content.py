"""The extractors that `test_content.py` compares, its labelled pages, and their scoring."""

import re
import tarfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from statistics import fmean
from typing import Any

import trafilatura
import turbohtml

from generated import article
from streamx import content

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
    "turbohtml": lambda pages: [
        turbohtml.parse(page, positions=False, allow_declarative_shadow_roots=False).main_text()
        for page in pages
    ],
}
# Each gets a page and its URL, and returns what has the attributes `author` and `date`.
METADATA_READERS: dict[str, Callable[[bytes, str], Any]] = {
    "streamx, each page alone": lambda page, url: content.read(page, base_url=url),
    "trafilatura": lambda page, url: trafilatura.extract_metadata(page, default_url=url),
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


def prepare(name: str, sites: list[Site]) -> Callable[[], list[str]]:
    extract = EXTRACTORS[name]
    extract([article(seed) for seed in range(4)])  # Loads what is loaded on first use.
    return lambda: [text for site in sites for text in extract([page for page, _ in site])]
