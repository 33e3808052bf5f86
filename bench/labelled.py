"""Pages from trafilatura's evaluation set, split by site, and that set's own way of scoring."""

import hashlib
import json
import tarfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

PARTS = ("tuned", "held-out")


class Page(NamedTuple):
    html: bytes
    label: dict[str, Any]  # `url`, `with` and `without`, and often `title`, `author` and `date`.


def part_of(url: str) -> str:
    """A third of the hosts are held out. Do not read those pages, or tune a rule on their score."""
    host = (urlsplit(url).hostname or url).removeprefix("www.")
    return "tuned" if int(hashlib.sha256(host.encode()).hexdigest(), 16) % 3 else "held-out"


def read_pages(path: Path, part: str) -> list[Page]:
    with tarfile.open(path) as archive:
        files = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
    labels = json.loads(files["labels.json"])
    return [Page(files[each["file"]], each) for each in labels if part_of(each["url"]) == part]


def url_of(page: Page) -> str:
    """A few labels give the URL without its scheme."""
    url = page.label["url"]
    return url if "://" in url else f"https://{url}"


def collapsed(text: str) -> str:
    return " ".join(text.split())


def score_passages(texts: Sequence[str], pages: Sequence[Page]) -> tuple[float, float, float]:
    """Return precision, recall and F over the passages that the texts must and must not have."""
    counts = Counter(
        (key, collapsed(passage) in text)
        for text, page in zip(map(collapsed, texts), pages, strict=True)
        for key in ("with", "without")
        for passage in page.label[key]
    )
    right = counts["with", True]
    precision = right / (right + counts["without", True])
    recall = right / (right + counts["with", False])
    return precision, recall, 2 * precision * recall / (precision + recall)


def share_exact(values: Sequence[str | None], pages: Sequence[Page], key: str) -> float:
    """Of the pages that have the label `key`, return the share whose value equals it."""
    labels = (page.label.get(key) for page in pages)
    results = [
        value == (label if isinstance(label, str) else "; ".join(label))
        for value, label in zip(values, labels, strict=True)
        if label
    ]
    return sum(results) / len(results)
