"""What an element's tag and names say about it, on any site."""

import re
from functools import lru_cache

from streamx import BLOCK_TAGS, Element
from streamx.content.vocabulary import (
    ACCESSORY_WORDS,
    ADVERT_WORDS,
    COMMENT_WORDS,
    HEADINGS,
    NAVIGATION_WORDS,
    SIDE_WORDS,
    words_in,
)

CELLS = frozenset({"td", "th"})
PREFORMATTED = frozenset({"listing", "plaintext", "pre", "textarea", "xmp"})
BLOCKS = BLOCK_TAGS
# The blocks that a text is made of. Any other block or cell is a holder: it may hold a whole text.
TEXT_PARTS = HEADINGS | {"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd"}
HOLDERS = (BLOCKS | CELLS | {"body"}) - TEXT_PARTS

# The kinds of element, from the most to the least likely to hold the main text.
BODY, PLAIN, DOUBTFUL, INSET, CLUTTER, COMMENTS, HIDDEN = range(7)


def _kinds(words_by_kind: dict[int, str]) -> dict[str, int]:
    return {word: kind for kind, words in words_by_kind.items() for word in words.split()}


_BY_TAG = _kinds(
    {
        DOUBTFUL: "form header",
        INSET: "figure",
        CLUTTER: "aside button figcaption footer label nav",
        HIDDEN: "dialog head noscript title",
    }
)
_CLUTTER_ROLES = frozenset({
    "banner", "complementary", "contentinfo", "dialog", "menu", "navigation", "search", "toolbar",
    "tooltip",
})  # fmt: skip
_BY_CLASS = _kinds(
    {HIDDEN: "headerlink hidden hide screen-reader-text sr-only visually-hidden visuallyhidden"}
)
_BY_WORD = (
    _kinds({INSET: "btn button date image img media meta metadata photo player video"})
    | dict.fromkeys(SIDE_WORDS | {"callout", "more", "widget"}, DOUBTFUL)
    | dict.fromkeys(ADVERT_WORDS | NAVIGATION_WORDS | ACCESSORY_WORDS, CLUTTER)
    | dict.fromkeys(COMMENT_WORDS, COMMENTS)
)
# One of each makes a name such as `article-body` or `entryContent`.
_SUBJECTS = frozenset({"article", "blog", "entry", "news", "post", "story"})
_TEXTS = frozenset({"body", "content", "copy", "text"})
_TELLING = frozenset({*_BY_WORD, *_SUBJECTS, *"-".join(_BY_CLASS).split("-")})

# `has-sidebar` and `category-social` tell a page's state or topic, not the element's job.
_STATE = re.compile(r"(?:^|-)(?:category|tag|has|with|without|no|is|format)[-_A-Z]")


def kind_of(element: Element, tag: str, classes: str | None) -> int:
    if tag == "body" or tag == "html":
        return PLAIN
    if ("style" in element or "hidden" in element or "popover" in element) and element.is_hidden:
        return HIDDEN
    if "itemprop" in element and "articleBody" in element["itemprop"]:
        return BODY
    if "role" in element and element["role"] in _CLUTTER_ROLES:
        return CLUTTER
    kind = _BY_TAG.get(tag, PLAIN)
    if classes and (named := _kind_of_names(classes)) != PLAIN:
        kind = named if kind == PLAIN else max(kind, named)
    name = element.get("id")
    if name and (named := _kind_of_names(name)) != PLAIN and not _is_topic(element, tag):
        kind = named if kind == PLAIN else max(kind, named)
    return kind


def is_link(element: Element | None) -> bool:
    return element is not None and element.name == "a" and "href" in element


def is_state(name: str) -> bool:
    return _STATE.search(name) is not None


def size_of(text: str) -> int:
    """Bytes are a fairer measure than characters: one of Chinese says what three of English do."""
    return len(text) if text.isascii() else len(text.encode())


def _is_topic(element: Element, tag: str) -> bool:
    """A manual makes the id of a section from its heading, which may well be "Cookies"."""
    return tag in HEADINGS or element.matches("dt, section > section, .section > .section")


@lru_cache(4096)
def _kind_of_names(names: str) -> int:
    if _TELLING.isdisjoint(words_in(names)):
        return PLAIN
    kinds = set(map(_kind_of_name, names.split()))
    worst = max(kinds)
    return BODY if BODY in kinds and worst < CLUTTER else worst


@lru_cache(4096)
def _kind_of_name(name: str) -> int:
    if name in _BY_CLASS:
        return _BY_CLASS[name]
    words = words_in(name)
    if _TELLING.isdisjoint(words) or is_state(name):
        return PLAIN
    kind = max([_BY_WORD.get(word, PLAIN) for word in words])
    if kind == PLAIN and not _SUBJECTS.isdisjoint(words) and not _TEXTS.isdisjoint(words):
        return BODY
    return INSET if kind == CLUTTER and "embed" in words else kind  # It may quote a post.
