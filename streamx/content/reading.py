"""One page's way from its candidates to its content."""

from dataclasses import dataclass

from streamx.content.lines import Line, LineReader
from streamx.content.locating import Ranking
from streamx.content.notices import without_notices
from streamx.content.sharing import Shared, pages_with
from streamx.content.titles import Title
from streamx.content.trimming import trim


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    text: str  # A line for each paragraph, heading, list item or table row.


class Reading:
    def __init__(self, ranking: Ranking, title: Title) -> None:
        self.document = ranking.page.document
        self.title = title
        titles = (title.text, ranking.title.text)
        self.lines = trim([line for line in LineReader(ranking).lines if line.text not in titles])

    def kept(self, shared_lines: Shared) -> list[Line]:
        return without_notices(self.lines, pages_with(self.lines, shared_lines))

    def content(self, shared_lines: Shared) -> Content:
        return Content(self.title.text, "\n".join([line.text for line in self.kept(shared_lines)]))
