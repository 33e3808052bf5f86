"""The pages that are compared, each with the selectors that are tried on it."""

import itertools
import random
from typing import NamedTuple

import streamx
from support import css, shared, soup, trees, vocabulary

ARCHIVES = ["served", "rendered", "sites"]

_FROM_ATTRIBUTES = [
    *(":link", ":any-link", ":checked", ":disabled", ":enabled", ":required", ":optional"),
    *(":lang(en)", ":lang(en-GB)", "[lang|=en]", "[type=hidden]", "[a]", "[a='']"),
    "[class='l k' i]",
]
_FOR_REAL_PAGES = [
    *("a[href^='http']", "div > p:first-of-type", "li:nth-last-child(2)", "tr:has(> td a)"),
    *("h2 ~ p:not(:empty)", "[class*=nav] li + li", "input[type=TEXT]", ":is(ul, ol) :only-child"),
    *(":any-link", ":checked", ":disabled", ":enabled", ":required", "p:lang(en)"),
]


class Page(NamedTuple):
    name: str
    data: bytes
    encoding: str = "utf-8"
    selectors: tuple[str, ...] = ()


def _from_seed(seed):
    chance = random.Random(-seed)
    (generator,) = chance.choices([soup.page, vocabulary.page, vocabulary.form], [9, 9, 2])
    # A few thousand selectors serve all pages: parsing one costs more than matching it.
    selectors = [css.selector(chance.randrange(5000)) for _ in range(2)]
    selectors.append(chance.choice(_FROM_ATTRIBUTES))
    return Page(f"seed {seed}", generator(seed), "utf-8", tuple(selectors))


def _hangs_chromium(page):
    """The copy of such an option is selected in its turn, and Chromium copies without end."""
    if b"<selectedcontent" not in page.data:
        return False
    document = streamx.parse(page.data, encoding=page.encoding, parser="html")
    return any(option.select("option[selected]") for option in trees.elements(document, "option"))


def generated(count):
    pages = map(_from_seed, itertools.count())
    return itertools.islice(itertools.filterfalse(_hangs_chromium, pages), count)


def real(archive, step=1):
    for number, (name, data) in enumerate(shared.pages(archive)[::step]):
        selectors = (*_FOR_REAL_PAGES, *map(css.selector, range(number * 4, number * 4 + 4)))
        yield Page(name, data, streamx.parse(data).encoding, selectors)
