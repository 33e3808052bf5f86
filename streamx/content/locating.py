"""Choosing the element that holds a page's main text."""

from collections.abc import Container
from dataclasses import dataclass, field
from operator import attrgetter

from streamx.content import markup
from streamx.content.branches import Branch, Branches
from streamx.content.markup import is_link, size_of
from streamx.content.page import ParsedPage
from streamx.content.titles import Title
from streamx.content.vocabulary import HEADINGS

SHORTEST_PASSAGE = 30
LEAST_PROSE = 100  # On a page with less, such as a poem or a price list, every text counts.
_TRUST = {
    markup.BODY: 1.5,
    markup.PLAIN: 1.0,
    markup.DOUBTFUL: 0.7,
    markup.INSET: 0.4,
    markup.CLUTTER: 0.15,
    markup.COMMENTS: 0.04,
    markup.HIDDEN: 0.04,
}
_HALVING_DISTANCE = 1500  # This much prose between the headline and a text halves its score.
_BEFORE_HEADLINE = 0.4
_LEAST_GAIN = 0.25  # What a wider element must add to the prose,
_LEAST_DENSITY = 0.55  # and how much of all that it adds must be prose.
_MOST_STEPS = 40  # Each reads all of the text.


@dataclass(slots=True)
class Candidate:
    """The passages whose holders look alike. Advertisements often cut a text into such pieces."""

    distance: float = 0
    holders: dict[Branch, None] = field(default_factory=dict)
    passages: dict[int, int] = field(default_factory=dict)  # Their sizes, by position.
    score: float = 0

    @property
    def kind(self) -> int:
        return next(iter(self.holders)).kind

    @property
    def start(self) -> int:
        return next(iter(self.passages))

    def root(self, shared: Container[str]) -> Branch:
        """Return the element around the holders, and around what goes on in other markup."""
        branches = set(self.holders)
        while len(branches) > 1:  # They are all at one depth.
            branches = {branch.parent or branch for branch in branches}
        root = branches.pop()
        while root.tag in ("tr", "tbody", "table") and root.parent is not None:
            root = root.parent
        return _widened(root, shared)


class Ranking:
    """Finds the `best` candidate among the texts that are not `shared`."""

    def __init__(self, page: ParsedPage, title: Title, shared: Container[str] = ()) -> None:
        self.page = page
        self.title = title
        self.shared = shared
        self.headline = page.span_of(title.headline)
        found = self._rank(shared, SHORTEST_PASSAGE)
        if self.branches.top.trusted < LEAST_PROSE:
            found = self._rank(shared, 1)
        whole_page = Candidate(holders={self.branches.top: None})
        self.best = max(found, key=attrgetter("score"), default=whole_page)

    def _rank(self, shared: Container[str], shortest: int) -> list[Candidate]:
        self.branches = branches = Branches(self.page, self.title.headline)
        by_path: dict[int, Candidate] = {}
        nodes = self.page.nodes
        distance = 0.0
        headline = self.headline
        for position, text in enumerate(self.page.texts):
            if text in shared or (len(text) < shortest and text.isascii()):
                continue
            size = size_of(" ".join(text.split()) if "  " in text or "\t" in text else text)
            if size < shortest:
                continue
            parent = nodes[position].parent
            if is_link(parent) or is_link(parent.parent):  # Spares growing a branch for most links.
                continue
            branch = branches.at(parent)
            if branch.kind > markup.DOUBTFUL:
                branch.clutter += size
            if branch.is_link or position in headline or branch.tag == "title":
                continue
            score = size * _TRUST[branch.kind]
            branch.prose += size
            holder = branch.holder
            if branch.kind <= markup.DOUBTFUL and branch.tag not in HEADINGS:
                branch.trusted += min(score, size)
                holder.holds_prose = True
            if (candidate := by_path.get(holder.path)) is None:
                candidate = by_path[holder.path] = Candidate(distance)
            candidate.holders[holder] = None
            candidate.passages[position] = size
            candidate.score += score
            if position >= headline.stop > 0:
                distance += score
        for candidate in by_path.values():
            candidate.score /= 1 + candidate.distance / _HALVING_DISTANCE
            if max(candidate.passages) < headline.start:
                candidate.score *= _BEFORE_HEADLINE
        for branch in reversed(branches.known.values()):
            if (outer := branch.parent) is not None:
                outer.prose += branch.prose
                outer.trusted += branch.trusted
                outer.clutter += branch.clutter
        return list(by_path.values())


def _widened(root: Branch, shared: Container[str]) -> Branch:
    """A little more prose is enough if it is right beside the text, or in the named body."""
    outer = root
    has_met_body = root.own_kind == markup.BODY
    steps = 0
    while outer.parent is not None and outer.tag not in ("article", "main") and steps < _MOST_STEPS:
        is_beside = outer is root and outer.parent.holds_prose
        outer = outer.parent
        is_near = not has_met_body and (is_beside or outer.own_kind == markup.BODY)
        has_met_body |= outer.own_kind == markup.BODY
        gain = outer.trusted - root.trusted
        if gain > (0 if is_near else _LEAST_GAIN * root.trusted):
            added = _own_size(outer, shared) - _own_size(root, shared)
            if gain < _LEAST_DENSITY * (added - (outer.clutter - root.clutter)):
                break
            root = outer
            steps += 1
    return root


def _own_size(branch: Branch, shared: Container[str]) -> int:
    """Shared prose is left out. Short texts count, as a wide element is known by its menus."""
    texts = branch.element.get_text("\0", strip=True).split("\0")
    own = [text for text in texts if text not in shared or size_of(text) < SHORTEST_PASSAGE]
    return size_of(" ".join(" ".join(own).split()))
