"""What every set promises."""

from functools import partial

import pytest

import streamx
from streamx import handlers
from support import chunks, shared, soup

READERS = [
    handlers.links,
    handlers.markdown,
    handlers.metadata,
    handlers.outline,
    handlers.stats,
    handlers.tables,
    handlers.text,
]
OPTIONS = {"encoding": "utf-8", "base_url": "https://example.com/"}
PAGE = (
    b"<title>t</title><base href=/b/><meta property=og:type content=c><h1>h</h1><template>x"
    b"</template><ol><li><a href=x>a</a></ol><table><tr><th>h"
    b"<tr><td rowspan=5>a<td><table><td>b</table><tr>"
)

each_reader = pytest.mark.parametrize("reader", READERS)


def joined(found):
    """Where a text is cut into pieces depends on the input's chunks."""
    return ["".join(found)] if found and isinstance(found[0], str) else found


def results(call, reader, source, **options):
    found = []
    call(source, reader(found.append), **OPTIONS, **options)
    return joined(found)


def check_together(page, name):
    """In one list and in any call, each set gives what it gives alone, and the page is kept."""
    alone = [results(streamx.scan, reader, page) for reader in READERS]
    untouched = streamx.parse(page, **OPTIONS).html
    for call in (streamx.parse, partial(streamx.rewrite, normalize=True)):
        found = [[] for _ in READERS]
        sets = [reader(mine.append) for reader, mine in zip(READERS, found, strict=True)]
        assert str(call(chunks.at_random(page, 0, 200), sets, **OPTIONS)) == untouched, name
        assert list(map(joined, found)) == alone, name


def test_sets_combine_on_malformed_pages():
    check_together(PAGE, "fixed")
    for seed, page in soup.pages(0, 100 if streamx.COMPILED else 15):
        check_together(page, seed)


@pytest.mark.skipif(not streamx.COMPILED, reason="too slow uncompiled")
def test_sets_combine_on_real_pages():
    for name, page in shared.pages("served")[::32]:
        check_together(page, name)


@each_reader
def test_a_set_starts_afresh_even_after_a_failed_parse(reader):
    def broken():
        yield PAGE
        raise OSError

    expected = results(streamx.scan, reader, PAGE)
    assert expected
    found = []
    used = reader(found.append)
    with pytest.raises(OSError):
        streamx.scan(broken(), used, window=1, encoding="utf-8")
    for _ in range(2):
        found.clear()
        streamx.scan(PAGE, used, **OPTIONS)
        assert joined(found) == expected


@each_reader
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_page_as_windows_saves_it_gives_the_same(reader, encoding):
    page = "<H1>Café\n</H1><TABLE><TR><TD COLSPAN=2><A HREF=x>a\nb</A></TABLE>"
    saved = page.replace("\n", "\r\n").encode(encoding)
    clean = page.lower().replace("café", "Café")
    assert results(streamx.scan, reader, saved) == results(streamx.scan, reader, clean)


@pytest.mark.parametrize(
    "make", [*READERS, lambda emit: handlers.absolute_urls(), lambda emit: handlers.declutter()]
)
def test_no_set_holds_a_wrapper_or_a_table(make):
    row = b"<tr><td>" + b"cell " * 200 + b"<td><a href=x>link</a>"
    page = [b"<form><div><a name=top><ul><li><table>", *[row] * 200]
    options = {"window": 1000, "limits": streamx.Limits(buffer=100_000), **OPTIONS}
    assert streamx.rewrite(page, make(lambda result: None), **options).count("<tr>") == 200
    with pytest.raises(streamx.LimitError):
        streamx.rewrite(page, {"div": lambda div: div}, **options)


@each_reader
def test_a_repair_after_the_window_changes_nothing(reader):
    page = b"<b><div>" + b"<p>Line</p>\n" * 50 + b"</b>after</div><h1><a href=x>a</a></h1>"
    late = results(streamx.scan, reader, page, window=16)
    if reader is handlers.stats:
        assert late[0].depth == 5
    assert late == results(streamx.scan, reader, page)


def test_a_base_element_counts_for_the_urls_before_it_too():
    page = "<link rel=canonical href=c><a href=x></a><base href=/b/><a href=y></a>"
    before, after = "https://example.com/b/x", "https://example.com/b/y"
    assert [link.url for link in results(streamx.scan, handlers.links, page)] == [before, after]
    assert results(streamx.scan, handlers.metadata, page)[0].canonical == "https://example.com/b/c"
    document = streamx.parse(page, handlers.absolute_urls(), **OPTIONS)
    assert [a["href"] for a in document.select("a")] == [before, after]
