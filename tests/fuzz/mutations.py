"""First inputs, and mutations that know where tags start and end."""

import random
import re
from pathlib import Path

from fuzz.case import HEADER_SIZE
from support import css, dat, soup, vocabulary

_TOKENS = [
    token.encode() for token in (*vocabulary.PIECES, *(p for t in soup.THEMES.values() for p in t))
]
_TOKEN = re.compile(rb"<[^<>]*>?|[^<]+")
_XML = [
    b"<?xml version='1.0'?><a xmlns='u' xmlns:m='v'><m:b m:id='1'>t&amp;</m:b><![CDATA[c]]></a>",
    b"<!DOCTYPE p [<!ENTITY e '<b>x</b>'>]><p class='k'>&e;<!--c--><?pi d?><i/>\r\n&e;</p>",
]


def _wide(seed):
    """Elements with many children, or many types of child, are handled in ways of their own."""
    children = b"".join(b"<x%d/>t" % (number % (1 + seed % 40)) for number in range(40))
    row = b"<svg>%s</svg>" % children if seed % 2 else b"<br>t" * 40
    return css.nested(seed, 6) + row + soup.page(seed, 6) + row + soup.page(-seed, 6)


def seeds(count):
    """Yield generated pages and the project's tree cases, each under a random header."""
    chance = random.Random(0)
    files = sorted((Path(__file__).parents[1] / "core" / "tree" / "cases").glob("*.dat"))
    written = [case.text.encode() for file in files for case in dat.read(file)]
    for seed in range(count):
        pages = [soup.page(seed), css.nested(seed, 30), vocabulary.page(seed)]
        pages += [chance.choice(written), chance.choice(_XML), _wide(seed)]
        (page,) = chance.choices(pages, [10, 2, 4, 3, 1, 1])
        yield chance.randbytes(HEADER_SIZE) + page


def mutate(data, seed):
    """Change one choice in the header, or add, drop, copy or move a few tokens."""
    chance = random.Random(seed)
    header = bytearray(data[:HEADER_SIZE].ljust(HEADER_SIZE, b"\0"))
    tokens = _TOKEN.findall(data[HEADER_SIZE:])
    start = chance.randint(0, len(tokens))
    span = slice(start, start + chance.randint(1, 4))
    taken = tokens[span]
    match chance.randrange(7):
        case 0 | 1:
            header[chance.randrange(HEADER_SIZE)] = chance.randrange(256)
        case 2 | 3:
            tokens[start:start] = chance.choices(_TOKENS, k=chance.randint(1, 3))
        case 4:
            del tokens[span]
        case 5:
            tokens.insert(chance.randint(0, len(tokens)), b"".join(taken))
        case 6:
            del tokens[span]
            tokens.insert(chance.randint(0, len(tokens)), b"".join(taken))
    return bytes(header) + b"".join(tokens)
