"""Choosing again when a page's first choice of text turns out to be its site's boilerplate."""

from collections.abc import Container

from streamx.content.element_kinds import BODY, DOUBTFUL
from streamx.content.locating import LEAST_PROSE, Candidate, Ranking
from streamx.content.notices import MOST_NOTICES
from streamx.content.page import ParsedPage
from streamx.content.sharing import MANY_PAGES, Shared, pages_with
from streamx.content.titles import Title

_LONGEST_LEAD = 300
_MOST_SHORT_PAGE_NOTICES = 2


def is_in_doubt(page: ParsedPage, alone: Ranking, texts: Container[str]) -> bool:
    """Whether most of the text that the page chose by itself is among `texts`."""
    passages = alone.best.passages
    shared = sum(size for at, size in passages.items() if page.texts[at] in texts)
    return 2 * shared > sum(passages.values())


def overrule(page: ParsedPage, alone: Ranking, title: Title, texts: Shared) -> Ranking:
    """Rank the page again without the shared `texts`. Return that ranking if it is clearly better
    than `alone`, and otherwise `alone`.
    """
    first = alone.best
    pages = pages_with(page.placed_texts(), texts)
    own = sum(size for at, size in first.passages.items() if not pages[at])
    own_share = own / sum(first.passages.values())
    if 2 * own_share >= 1:
        return alone
    shared = {text for text, count in zip(page.texts, pages, strict=True) if count}
    shared -= {text for text, count in zip(page.texts, pages, strict=True) if not count}
    again = page.rank(None if title.headline is None else title, shared)
    second = again.best
    if second.score <= 2 * own_share * first.score or not _is_fit(second, first):
        return alone
    size = sum(second.passages.values())
    comes_first = first.start < second.start or size <= _LONGEST_LEAD
    # A first choice under the headline stays if it is a story with a long notice, or a new version.
    reused = sum(0 < pages[at] < MANY_PAGES for at in first.passages)
    is_version = reused > (MOST_NOTICES if size >= LEAST_PROSE else _MOST_SHORT_PAGE_NOTICES)
    is_story = is_version or not pages[first.start] or own >= LEAST_PROSE
    return alone if is_story and comes_first and again.headline_start <= first.start else again


def _is_fit(second: Candidate, first: Candidate) -> bool:
    """Whether `second` may replace `first`. Comments and side bars may not, though unshared."""
    if not second.passages.keys().isdisjoint(first.passages):
        return False
    return second.kind <= (BODY if first.kind == BODY else max(first.kind, DOUBTFUL))
