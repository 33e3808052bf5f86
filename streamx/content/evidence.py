"""The places where a page states facts about its main text, such as its author and its date."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from streamx import Element
from streamx.content.line_reader import Line
from streamx.content.linked_data import LinkedData
from streamx.content.page import ParsedPage
from streamx.content.phrases import PUBLISHED
from streamx.content.sentences import is_sentence
from streamx.content.teasers import is_teaser
from streamx.content.vocabulary import COMMENT_WORDS, word_set, words_in

MOST_TEXTS = 20  # An element with more text nodes is too large for a byline or a dateline.
_MOST_MATCHES = 60
_MOST_ANCESTORS = 30
# How far from the main text a byline or a date can be, in text nodes.
_BEFORE_HEADLINE = 8
_AFTER_TEXT = 25
_LONGEST_BYLINE = 160
_SHORTEST_PROSE = 50
_CONJUNCTIONS = word_set(", & and et und")
# What is inside an element with one of these names is about another text.
_OTHER_TEXT_WORDS = COMMENT_WORDS | word_set(
    "caption event next popular prev previous recent recommended related trending"
)
_OTHER_TEXT_TAGS = word_set("blockquote figcaption nav title")
_EDGES = word_set("header footer")


class Evidence:
    def __init__(self, page: ParsedPage, headline: Element | None, lines: list[Line]) -> None:
        self.page = page
        self.metas = page.index.metas(None)
        self._lines = lines
        self._heading = headline
        self._headline = page.index.span_of(headline)
        self._text = range(lines[0].start, lines[-1].end) if lines else self._headline
        if not self._headline or self._headline.start > self._text.stop:
            self._headline = range(self._text.start, self._text.start)

    @cached_property
    def linked_data(self) -> LinkedData:
        return LinkedData(self.page.index.json_ld(0))

    def declared(self, names: str) -> list[str]:
        """Return the content of the `meta` elements with these names, in the order of the names."""
        return [self.metas[name] for name in names.split() if name in self.metas]

    def elements(self, selector: str) -> list[Element]:
        """Return the matches that are about the main text, the nearest to its headline first."""
        start = min(self._headline.start, self._text.start) - _BEFORE_HEADLINE
        end = self._text.stop + _AFTER_TEXT
        span_of = self.page.index.span_of
        near = (
            each
            for each in self.page.document.select(selector)
            if start <= span_of(each).start <= end
        )
        own = filter(self._is_about_text, islice(near, _MOST_MATCHES))
        return sorted(own, key=lambda each: self._distance(span_of(each).start))

    def short_texts(self) -> Iterator[str]:
        """Yield the short texts around the headline and at the end of the main text, nearest first.

        Each is joined to the next, because a label and its value are often in two elements.
        """
        top = min(self._text.start, self._headline.stop + 2 * _AFTER_TEXT)
        positions = {
            *range(self._headline.start - _BEFORE_HEADLINE // 2, self._headline.start),
            *range(self._headline.stop, top + 3),
            *range(self._text.stop - 2, self._text.stop + _BEFORE_HEADLINE),
        }
        for at in sorted(positions, key=lambda at: (self._distance(at), at)):
            if text := self._short_text_at(at):
                yield f"{text}\n{self._list_at(at + 1)}"

    def _list_at(self, position: int) -> str:
        """Return a short text, with the others that it is listed with, as linked authors are."""
        texts = [self._short_text_at(position)]
        while len(texts) < MOST_TEXTS and self._short_text_at(position + 1) in _CONJUNCTIONS:
            texts += self._short_text_at(position + 1), self._short_text_at(position + 2)
            position += 2
        return " ".join(texts)

    def label_of(self, element: Element) -> str:
        """Return the short text just before an element."""
        return self._short_text_at(self.page.index.span_of(element).start - 1)

    def is_in_prose(self, element: Element) -> bool:
        """Whether it is part of what the main text says: in a sentence, or in a table's row."""
        return self._is_in_prose(self.page.index.span_of(element).start)

    def _is_in_prose(self, position: int) -> bool:
        at = bisect_right(self._lines, position, key=lambda line: line.start) - 1
        return at >= 0 and position < self._lines[at].end and _is_prose(self._lines[at])

    def _short_text_at(self, position: int) -> str:
        """Return "" for a long text, the headline, a sentence of the main text, or a comment."""
        texts = self.page.texts
        if not 0 <= position < len(texts) or position in self._headline:
            return ""
        text = " ".join(texts[position].split())
        ends_sentence = position in self._text and text.endswith(".") and text.count(" ") > 4
        if ends_sentence or len(text) > _LONGEST_BYLINE:
            return ""
        parent = self.page.index.parent_at(position)
        return text if self._is_about_text(parent) and not self._is_in_prose(position) else ""

    def _distance(self, position: int) -> int:
        before = self._headline.start - position
        return 3 * before if before > 0 else position - self._headline.stop

    def _is_about_text(self, element: Element) -> bool:
        """Whether nothing between the element and the main text shows it to be about another."""
        passed: set[str] = set()
        for outer in (element, *islice(element.parents, _MOST_ANCESTORS)):
            span = self.page.index.span_of(outer)
            if not isinstance(outer, Element):
                break
            if self._headline.start in span or self._text.start in span:
                # A header or footer is the site's if only the body holds both it and the text.
                return not (outer.name == "body" and passed & _EDGES and self._is_wrapped)
            is_list_beside = outer.name == "aside" and passed & {"li", "article"}
            if (is_list_beside and span.start >= self._text.stop) or self._is_other_text(outer):
                return False
            passed.add(outer.name)
        return True

    def _is_other_text(self, element: Element) -> bool:
        names = f"{element.get('class', '')} {element.get('id', '')}"
        if element.name in _OTHER_TEXT_TAGS or not _OTHER_TEXT_WORDS.isdisjoint(words_in(names)):
            return True
        return is_teaser(self.page.index, element, self._heading)

    @cached_property
    def _is_wrapped(self) -> bool:
        """Whether the headline and the text have an element of their own within the body."""
        index = self.page.index
        return bool(self._text) and any(
            self._headline.start in (span := index.span_of(child)) and self._text.start in span
            for child in self.page.document.select("body > *")
        )


def _is_prose(line: Line) -> bool:
    if line.block.tag == "tr":
        return "\t" in line.text
    return (
        line.size >= _SHORTEST_PROSE and is_sentence(line.text) and not PUBLISHED.search(line.text)
    )
