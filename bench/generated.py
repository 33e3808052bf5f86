"""Made-up pages, so that the demo and the benchmarks need no outside material."""

import random
import runpy
from collections.abc import Iterator
from itertools import count

from shared import SHARED

SHARED_SHAPES = SHARED / "shapes.py"

_ROWS = {
    "table": (
        '<tr class="order"><td>{0}</td><td><a href="/orders/{0}">Order {0}</a></td>'
        '<td class="price">{0}.25</td></tr>\n'
    ),
    "table_no_end_tags": "<tr><td>{0}<td>Order {0}<td>{0}.25\n",
}
_ORDER = (
    '<order id="{0}"><name>Tea &amp; cake {0}</name><note><![CDATA[<b>{0}</b>]]></note>'
    '<price currency="EUR">{0}.25</price></order>\n'
)
LONG_ORDER = _ORDER.replace("<![CDATA[<b>{0}</b>]]>", "{0}" + " The kettle is on the stove." * 100)
_FLAT_ROW = (
    "<row><id>{0}</id><name>Tea {0}</name><date>2026-03-01</date><price>{0}.25</price></row>\n"
)
_CARD = (
    '<li class="product" data-id="{0}"><h2>Teapot {0}</h2><a href="/teapots/{0}">details</a>'
    '<span class="price">{0}.25</span><div class="ad"><script>show({0})</script></div></li>\n'
)
CARDS = "cards"
TABLE_SHAPES = tuple(_ROWS)
_ROWS_PER_CHUNK = 1000

_BLOCKS = (
    '<p>{words} <a href="/wiki/{n}?from=body&amp;n={n}">{word}</a> <em>{word}</em> {words}</p>\n',
    '<div class="card card-{n}" data-id="{n}"><img src="/{n}.png" alt="{word}">{words}</div>\n',
    '<ul class="menu"><li><a href="/{word}">{word}</a><li><a href="#s{n}">{word}</a></ul>\n',
    "<table><tr><th>{word}<td>{n}<tr><th>{word}<td>{words}</table>\n",
    '<script>if (n < {n}) track("{words}");</script><!-- {word} -->\n',
    '<h2 id="s{n}">{word} &mdash; {word}</h2>\n',
)
_WORDS = ("the", "kettle", "stream", "of", "café", "window", "and", "parser", "river", "a", "tree")


def huge_table(shape: str, size: int) -> Iterator[bytes]:
    """Yield a page with one table of about `size` bytes, in chunks of whole rows."""
    yield b"<!doctype html><meta charset=utf-8><title>Orders</title><table>"
    yield from _rows(_ROWS[shape], size)
    yield b"</table>"


def huge_shape(shape: str, size: int) -> Iterator[bytes]:
    """Yield a table or a list of cards: the shared generator's, if that is there."""
    if SHARED_SHAPES.exists():
        yield from runpy.run_path(str(SHARED_SHAPES))["generate"](shape, size)
    elif shape == CARDS:
        yield b"<!doctype html><meta charset=utf-8><title>Teapots</title><ul>"
        yield from _rows(_CARD, size)
    else:
        yield from huge_table(shape, size)


def huge_xml(size: int, order: str = _ORDER) -> Iterator[bytes]:
    """Yield a document of about `size` bytes, in chunks of whole `order` elements."""
    yield b'<?xml version="1.0" encoding="utf-8"?>\n<shop>\n'
    yield from _rows(order, size)
    yield b"</shop>"


def flat_xml(size: int) -> Iterator[bytes]:
    """As `huge_xml`, with `row` elements that have four children and no attribute."""
    yield b'<?xml version="1.0" encoding="utf-8"?>\n<rows>\n'
    yield from _rows(_FLAT_ROW, size)
    yield b"</rows>"


def _rows(row: str, size: int) -> Iterator[bytes]:
    for first in count(0, _ROWS_PER_CHUNK):
        chunk = "".join(map(row.format, range(first, first + _ROWS_PER_CHUNK))).encode()
        yield chunk
        size -= len(chunk)
        if size <= 0:
            break


def ordinary_tables(size: int) -> Iterator[bytes]:
    """Yield a page of tables with 5 to 500 rows, of numbers, words, links, footnotes and spans."""
    rng = random.Random(0)
    kinds = (
        lambda: str(rng.randrange(10_000)),
        lambda: f"{rng.uniform(-5000, 5000):,.2f}",
        lambda: f"{rng.randrange(10**9):,}",
        lambda: " ".join(rng.choices(_WORDS, k=3)),
        lambda: f'<a href="/{rng.randrange(999)}">{rng.choice(_WORDS)} tea</a>',
        lambda: f"{rng.choice(_WORDS)} tea<sup>[{rng.randrange(9)}]</sup>",
    )
    yield b"<!doctype html><meta charset=utf-8>"
    while size > 0:
        columns = rng.choices(kinds, k=rng.randint(2, 8))
        head = "".join(f"<th>{rng.choice(_WORDS)} {n}</th>" for n in range(len(columns) + 1))
        label = rng.choice(("<td>row {}</td>", "<th scope=row>row {}</th>"))
        span = rng.choice((1, 1, 5))
        label = label.replace(">", f" rowspan={span}>", span > 1)
        rows = "".join(
            f"<tr>{label.format(n) * (n % span == 0)}"
            + "".join(f"<td>{make()}</td>" for make in columns)
            + "</tr>\n"
            for n in range(rng.choice((5, 10, 25, 50, 100, 500)))
        )
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>".encode()
        size -= len(table)
        yield table


def article(seed: int) -> bytes:
    """Return a page of ordinary size with a mix of ordinary markup."""
    rng = random.Random(seed)
    blocks = (
        rng.choice(_BLOCKS).format(
            n=n, word=rng.choice(_WORDS), words=" ".join(rng.choices(_WORDS, k=rng.randint(3, 40)))
        )
        for n in range(rng.randint(100, 1000))
    )
    return f"<!doctype html><meta charset=utf-8><title>{seed}</title>{''.join(blocks)}".encode()
