"""The public calls."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Unpack

from streamx import parse
from streamx.content.result import Content
from streamx.content.sample import SAMPLE_SIZE, Sample
from streamx.content.template import Template
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source


def read(page: Source, **options: Unpack[Keywords]) -> Content:
    """Return the title and main text of one page, judged by that page alone.

    `page` and `options` are as for `streamx.parse`.

    >>> from streamx import content
    >>> content.read("<nav><a href=/>Home</a></nav><h1>Tea</h1><p>Steam the leaves.").text
    'Steam the leaves.'
    """
    return Template().read(page, **options)


def learn(pages: Iterable[Source], **options: Unpack[Keywords]) -> Template:
    """Compare the first 20 `pages` of one site, and return what they share as a `Template`.

    `options` are those of `streamx.parse`.

    >>> from streamx import content
    >>> pages = [f"<div id=top>The Kettle</div><main>{tea} tea.</main>" for tea in ("Red", "Green")]
    >>> content.learn(pages).read("<div id=top>The Kettle</div><main>White tea.</main>").text
    'White tea.'
    """
    documents = [parse(page, **options) for page in islice(_each_of(pages), SAMPLE_SIZE)]
    if not documents:
        raise ValueError("There is no page to learn from. Pass two or more of one site.")
    return Sample(documents).template()


def read_site(pages: Iterable[Source], **options: Unpack[Keywords]) -> Iterator[Content]:
    """Yield the `Content` of each of one site's `pages`, without the boilerplate that they share.

    The first 20 pages are compared. `options` are those of `streamx.parse`.

    >>> from streamx import content
    >>> pages = [f"<div id=top>The Kettle</div><main>{tea} tea.</main>" for tea in ("Red", "Green")]
    >>> [each.text for each in content.read_site(pages)]
    ['Red tea.', 'Green tea.']
    """
    rest = _each_of(pages)
    sample = Sample(parse(page, **options) for page in islice(rest, SAMPLE_SIZE))
    yield from sample.contents()
    if following := list(islice(rest, 1)):
        template = sample.template()
        del sample  # It holds the pages' trees.
        for page in chain(following, rest):
            yield template.read(page, **options)


def _each_of(pages: Iterable[Source]) -> Iterator[Source]:
    if isinstance(pages, str | bytes | bytearray | os.PathLike) or hasattr(pages, "read"):
        raise TypeError("Pass a list of pages, such as sorted(Path('site').glob('*.html')).")
    return iter(pages)
