"""The text in JSON-LD's `articleBody`, for a page that leaves it to a script to show that text."""

import html
import re

import streamx
from streamx.content.linked_data import LinkedData
from streamx.content.page import ParsedPage

_MARKUP = re.compile(r"</(?:p|div|a|b|i|em|strong|li|h\d)>|<br\b", re.IGNORECASE)


def declared_page(page: ParsedPage, shortest: int) -> ParsedPage | None:
    """Return the `articleBody` as a page of its own, if it is longer than `shortest`."""
    scripts = [each for each in page.index.json_ld(shortest) if "articleBody" in each]
    body = LinkedData(scripts).paragraphs("articleBody") if scripts else ""
    if len(body) <= shortest:
        return None
    if not _MARKUP.search(body):
        body = html.unescape(body)
    if not _MARKUP.search(body):
        body = "".join(f"<p>{html.escape(line)}" for line in body.splitlines())
    base_url = page.document.base_url
    return ParsedPage(streamx.parse(f"<article>{body}", parser="html", base_url=base_url))


def adds_much(declared: str, shown: str) -> bool:
    """Whether at least half of the declared text is missing from the text on the page."""
    words = declared.split()
    known = set(shown.split())
    return len(declared) > 2 * len(shown) or 2 * sum(word in known for word in words) < len(words)
