"""Check in Chromium that `rewrite`'s output reads as its normalised output does."""

import streamx
from browser.pages import Page
from support import chunks, edits, soup

# Chromium departs from the standard in some templates, selects and framesets.
_THEMES = ("blocks", "tables", "formatting", "raw")


def differences(chromium, count):
    """Return how many edited pages were compared, and those that differ."""
    pairs = []
    for seed, page in soup.pages(14, count, themes=_THEMES):
        copied = edits.check_rewrite(page, seed)
        if copied is not None:
            options = {"normalize": True, "encoding": "utf-8", "parser": "html"}
            pairs.append((copied, streamx.rewrite(page, edits.handlers_for(seed), **options)))
    differing = []
    for batch in chunks.of_size(pairs, 250):
        read = chromium.read([Page("edited", text.encode()) for pair in batch for text in pair])
        for pair, one, other in zip(batch, read[::2], read[1::2], strict=True):
            if one["html"] != other["html"]:
                differing.append(pair)
    return len(pairs), differing
