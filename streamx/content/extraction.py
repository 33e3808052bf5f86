"""The lines extracted from one page, and the `Content` that is made from them."""

from dataclasses import dataclass

from streamx.content.lines import Line, LineReader
from streamx.content.locating import Ranking
from streamx.content.notices import without_notices
from streamx.content.sharing import Shared, pages_with
from streamx.content.titles import Title
from streamx.content.trimming import trim


@dataclass(frozen=True, slots=True)
class Content:
    """A page's `title` and main `text`.

    >>> from streamx import content
    >>> content.read("<h1>Tea</h1><p>Steam the leaves.")
    Content(title='Tea', text='Steam the leaves.')
    """

    title: str
    text: str  # A line for each paragraph, heading, list item or table row.


class Extraction:
    def __init__(self, ranking: Ranking, title: Title) -> None:
        self.document = ranking.page.document
        self.title = title
        titles = (title.text, ranking.title.text)
        self.lines = trim([line for line in LineReader(ranking).lines if line.text not in titles])

    def kept(self, shared_lines: Shared) -> list[Line]:
        return without_notices(self.lines, pages_with(self.lines, shared_lines))

    def content(self, shared_lines: Shared) -> Content:
        return Content(self.title.text, "\n".join([line.text for line in self.kept(shared_lines)]))
