"""Markdown, rendered by markdown-it-py, gives back the page's text and links and nothing else."""

import html
import random
from collections import Counter

import pytest

import streamx
from streamx.handlers.visible import NEVER_SHOWN
from support import markdown, shared, soup

BASE = "https://example.org/a/b"
PIECES = [
    *"\\`*_{}[]()<>#+-.!|~&=:;\"'$^/ \n\t", *"ab1", "é", "茶", "。", "€", "😀", "\u0301", "\xa0",
    "\u3000", "\u2028", "\x85", "\x1f", "\x0b",
    "**", "```", "~~~", "---", "1. ", "2) ", "&amp;", "&#35;", "<b>", "<!--",
    "](", "]: ", "![", "<http://a.test>", "    ", "word", "word ", "a_b", "| - |",
]  # fmt: skip
INLINE = ["b", "i", "b", "i", "code", "span", "sup", "a href=/u", "a href='/(v'"]
BLOCKS = ["p", "div", "h2", "ul", "ol", "ol start=7", "li", "li", "blockquote", "pre"]
VOID = ["<br>", "<hr>", "<img src=/i alt='*]'>", "<table><tr><th>", "<table><td>", "<td>", "<tr>"]


def any_text(chance, longest):
    return "".join(chance.choices(PIECES, k=chance.randint(1, longest)))


def any_page(seed):
    chance = random.Random(seed)
    names = INLINE if seed % 2 else INLINE + BLOCKS
    parts = []
    for _ in range(chance.randint(1, 30)):
        roll, name = chance.random(), chance.choice(names)
        if roll < 0.45:
            parts.append(html.escape(any_text(chance, 3)))
        elif roll < 0.9:
            parts.append(f"<{name}>" if roll < 0.7 else f"</{name.split()[0]}>")
        else:
            parts.append(chance.choice([*VOID, "</table>"]))
    return "".join(parts)


def letters_of(page):
    """Return each character that is not white space, with the names of the elements around it."""
    return [
        (letter, {parent.name for parent in node.parents})
        for node in page.descendants
        if isinstance(node, streamx.Text)
        for letter in "".join(node.data.split())
    ]


@pytest.mark.parametrize(
    "around", ["<p>", "<h2>", "<li>", "<b>", "<a href=/>", "<code>", "<table><th>"]
)
def test_any_text_survives(around):
    for seed in range(300):
        text = any_text(random.Random(seed), 12)
        written = streamx.parse(around + html.escape(text)).to_markdown()
        assert markdown.page_of(written).text.split() == text.split(), seed
        assert not markdown.has_raw_html(written), seed


def check_page(seed):
    page = streamx.parse(any_page(seed))
    written = page.to_markdown()
    before, after = letters_of(page), letters_of(markdown.page_of(written))
    assert [letter for letter, _ in after] == [letter for letter, _ in before], seed
    for (_, had), (_, has) in zip(before, after, strict=True):
        for rendered, source in [("strong", "b"), ("em", "i"), ("h2", "h2")]:
            assert rendered not in has or source in had, seed
        assert ("a" in has) == ("a" in had and "pre" not in had), seed
    assert not markdown.has_raw_html(written), seed


def test_any_text_in_any_markup_survives_and_gains_no_markup():
    for seed in range(1000):
        check_page(seed)


def test_the_text_of_a_malformed_page_survives():
    for seed, source in soup.pages(0, 300, themes=("blocks", "tables", "formatting", "syntax")):
        page = streamx.parse(source, encoding="utf-8")
        rendered = markdown.page_of(page.to_markdown())
        assert "".join(rendered.text.split()) == "".join(page.get_text().split()), seed


def visible_links(page):
    """Markdown has no links inside a code block."""
    for element in page.select(", ".join([*NEVER_SHOWN, "pre"])):
        element.remove()
    return {
        markdown.normal_url(url)
        for link in page.select("a[href]")
        if (url := streamx.resolve_link(link["href"], link)).startswith("http")
        and (markdown.visible_words(link) or link["href"][:1] not in "#")
        and not any(getattr(node, "is_hidden", False) for node in [link, *link.parents])
    }


def check_real_page(name, source):
    page = streamx.parse(source, base_url=BASE)
    rendered = markdown.page_of(page.to_markdown())
    words = Counter(markdown.visible_words(page))
    lost = words - Counter(markdown.visible_words(rendered))
    assert lost.total() <= 0.01 * words.total(), (name, lost)
    assert not visible_links(page) - {link["href"] for link in rendered.select("a")}, name


@pytest.mark.parametrize("archive", ["served", "rendered", "sites"])
def test_real_pages_keep_their_words_and_links(archive):
    for name, source in shared.pages(archive)[:: 1 if streamx.COMPILED else 16]:
        check_real_page(name, source)
