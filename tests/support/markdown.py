"""What a renderer makes of Markdown."""

from markdown_it import MarkdownIt

import streamx
from streamx.handlers.visible import NEVER_SHOWN

_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def html_of(markdown):
    return _RENDERER.render(markdown)


def page_of(markdown):
    return streamx.parse(html_of(markdown))


def has_raw_html(markdown):
    blocks = _RENDERER.parse(markdown)
    tokens = [*blocks, *(token for block in blocks for token in block.children or ())]
    return any(token.type.startswith("html") for token in tokens)


def normal_url(url):
    return _RENDERER.normalizeLink(url)


def visible_words(page):
    return page.readable_text(include_hidden=False, without=NEVER_SHOWN).split()
