"""The public calls."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Unpack

from streamx.content.page import parse
from streamx.content.reading import Content
from streamx.content.sample import SAMPLE_SIZE, Sample
from streamx.content.template import Template
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source


def read(page: Source, **options: Unpack[Keywords]) -> Content:
    """Return the content of a page, by the evidence within it."""
    return Template().read(page, **options)


def learn(pages: Iterable[Source], **options: Unpack[Keywords]) -> Template:
    """Return what the pages of one site share. Only the first 20 are read."""
    documents = [parse(page, options) for page in islice(_each_of(pages), SAMPLE_SIZE)]
    if not documents:
        raise ValueError("There is no page to learn from. Pass two or more of one site.")
    return Sample(documents).template()


def read_site(pages: Iterable[Source], **options: Unpack[Keywords]) -> Iterator[Content]:
    """Yield the content of each page of one site, by what the first 20 share."""
    rest = _each_of(pages)
    sample = Sample(parse(page, options) for page in islice(rest, SAMPLE_SIZE))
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
