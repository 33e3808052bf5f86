"""One page's way from its candidates to its content."""

from collections.abc import Container
from dataclasses import dataclass

from streamx.content.lines import Line, LineReader
from streamx.content.locating import Candidate, Ranking
from streamx.content.page import ParsedPage
from streamx.content.trimming import trim


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    text: str  # A line for each paragraph, heading, list item or table row.


def rank(page: ParsedPage, titles: Container[str] = (), texts: Container[str] = ()) -> Ranking:
    """`titles` and `texts` are those that the site's pages share."""
    ranking = Ranking(page, page.titles.choose(titles), texts)
    if texts and not ranking.candidates[0].score:  # It has no text of its own.
        return Ranking(page, ranking.title, ())
    return ranking


class Reading:
    def __init__(self, ranking: Ranking, candidate: Candidate) -> None:
        self.document = ranking.page.document
        self.title = ranking.title
        self._flow = {holder.element for holder in candidate.holders}
        self._flow |= {cell.parent for cell in self._flow if cell.name in ("td", "th")}
        lines = LineReader(ranking, candidate).lines
        self.lines = [line for line in lines if line.text != self.title.text]

    def kept(self, shared_lines: Container[str]) -> list[Line]:
        return trim(self.lines, self._flow, shared_lines)

    def content(self, shared_lines: Container[str]) -> Content:
        return Content(self.title.text, "\n".join([line.text for line in self.kept(shared_lines)]))
