"""Compare two readings of each page, and name the kind of each difference."""

import functools
from collections import Counter

import streamx
from browser import readings
from browser.departures import BY_CHROMIUM, BY_STREAMX
from support import chunks, peers, trees

SAME = "the same"
SEVERAL = "several of these kinds"
UNEXPLAINED = "unexplained"

_TREE = {"nodes", "quirks", "html"}


def differences(chromium, pages):
    """Return, for each page, the parts of the two readings that differ."""
    return [
        {part for part, ours in readings.read(page).items() if ours != theirs[part]}
        for page, theirs in zip(pages, chromium.read(pages), strict=True)
    ]


def _could_cause(departure, page, parts):
    if departure.avoided_in(page) == page:
        return False
    return bool(departure.selector or parts & _TREE)


def _peers_object(page):
    """Changing a spelling could also hide a fault of ours in reading it."""
    agreed = peers.agreed_tree(page.data.decode("utf-8-sig", "replace"))
    ours = trees.dump(streamx.parse(page.data, encoding="utf-8", parser="html"))
    return agreed not in (None, ours)


def _kind(chromium, page, parts):
    if parts & _TREE and _peers_object(page):
        return UNEXPLAINED
    suspects = [kind for kind in (*BY_CHROMIUM, *BY_STREAMX) if _could_cause(kind, page, parts)]
    trials = {
        kind.name: kind.avoided_in(page)
        for kind in suspects
        if not (kind.selector and parts & _TREE)
    }
    if len(suspects) > 1:
        trials[SEVERAL] = functools.reduce(lambda page, kind: kind.avoided_in(page), suspects, page)
    left = differences(chromium, list(trials.values()))
    return next((name for name, parts in zip(trials, left, strict=True) if not parts), UNEXPLAINED)


def compare(chromium, pages, at_once):
    """Return how many pages there are of each kind, and the unexplained ones."""
    kinds = Counter()
    unexplained = []
    for batch in chunks.of_size(list(pages), at_once):
        for page, parts in zip(batch, differences(chromium, batch), strict=True):
            kind = _kind(chromium, page, parts) if parts else SAME
            kinds[kind] += 1
            if kind == UNEXPLAINED:
                unexplained.append((page, sorted(parts)))
    return kinds, unexplained
