"""What is extracted from one page, before and after its lines are compared with other pages'."""

from functools import cached_property

import streamx
from streamx.content.clean_html import clean_html
from streamx.content.declared_text import adds_much, declared_page
from streamx.content.element_kinds import DOUBTFUL
from streamx.content.evidence import Evidence
from streamx.content.line_reader import Line
from streamx.content.locating import Ranking
from streamx.content.main_text import MainText
from streamx.content.notices import without_notices
from streamx.content.page import ParsedPage
from streamx.content.result import Content, Detail
from streamx.content.sharing import Shared, pages_with
from streamx.content.titles import Title
from streamx.content.vocabulary import SOFT_HYPHEN

_LONGEST_EXCERPT = 1500  # A text of more characters is taken to be whole.


class Extraction:
    def __init__(self, page: ParsedPage, ranking: Ranking, title: Title) -> None:
        self.page = page
        self.title = title
        self._titles = (title.text, page.titles.alone.text)
        descriptions = [page.metas.get("description", ""), page.metas.get("og:description", "")]
        self._main = MainText(ranking, self._titles, descriptions)
        self.lines = self._main.lines
        self._is_boilerplate = ranking.best.kind > DOUBTFUL  # Chosen for want of better.

    def kept(self, shared_lines: Shared) -> list[Line]:
        if not shared_lines:
            return self.lines
        return without_notices(self.lines, pages_with(self.lines, shared_lines))

    def content(self, shared_lines: Shared) -> Content:
        main = self._main
        lines = shown = self.kept(shared_lines)
        text = _text_of(lines)
        if whole := self._declared_text(text):
            main, lines, text = whole, whole.lines, _text_of(whole.lines)
        return Content._with(
            self.title.text.replace(SOFT_HYPHEN, ""), text, _Details(self, shown, main, lines)
        )

    def _declared_text(self, shown: str) -> MainText | None:
        """Return JSON-LD's `articleBody`, if the text that is `shown` is at most its opening."""
        shortest = 0 if self._is_boilerplate else len(shown)
        if shortest >= _LONGEST_EXCERPT or not (page := declared_page(self.page, shortest)):
            return None
        whole = MainText(page.rank(), self._titles, [])
        text = _text_of(whole.lines)
        return whole if len(text) > shortest and adds_much(text, shown) else None


class _Details:
    """`shown` are the lines on the page. `lines`, which are from `main`, are those of the text."""

    def __init__(
        self, extraction: Extraction, shown: list[Line], main: MainText, lines: list[Line]
    ) -> None:
        self._page = extraction.page
        self._headline = extraction.title.headline
        self._shown = shown
        self._main = main
        self._lines = lines

    def work_out(self, name: Detail) -> str | None:
        if name == "html":
            return clean_html(self._main, self._lines)
        if name == "markdown":
            markup = clean_html(self._main, self._lines)
            return streamx.parse(markup, fragment="div").to_markdown().rstrip("\n")
        from streamx.content import authors, dates, languages  # They compile many patterns.

        language = languages.language_of(self._evidence)
        if name == "language":
            return language
        find = authors.author_of if name == "author" else dates.date_of
        return find(self._evidence, language or "")

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._page, self._headline, self._shown)


def _text_of(lines: list[Line]) -> str:
    return "\n".join([line.text for line in lines]).replace(SOFT_HYPHEN, "")
