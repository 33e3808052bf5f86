"""Seeded HTML that is mostly well nested, with any element inside any other, and a little soup."""

import random

from streamx.core.syntax.names import NAMES
from support import soup

_COMMON = "div div p span a a b i li ul h2 button dd dt x-y x-long-custom-name var var".split()  # noqa: SIM905
_CHILDREN = {
    "table": ["tbody", "tbody", "thead", "tr"],
    "tbody": ["tr"],
    "thead": ["tr"],
    "tr": ["td", "td", "th"],
    "ul": ["li"],
    "svg": ["g", "path", "a", "var", "script", "title"],
    "g": ["g", "path", "use"],
    "head": ["meta", "link", "title", "script", "style"],
}
_VOID = {"br", "hr", "img", "input", "link", "meta", "wbr", "source", "area", "col"}
_ATTRIBUTES = [
    *["", "", "", " id=a", ' class="x ad"', " CLASS='AD'", ' class="&#97;d"', ' href="/a?b&c"'],
    *[' title="a>b"', " title='\"q\">'", ' a="b" c = " >"', " x=y/", " /", ' a=x"y b="c>d"'],
]
_TEXTS = ["", "", " ", "\n  ", "\r\n", "tea", "a &amp; b", "&am", "p;", "é", "<!--c-->", "\0"]
_SOUP = [piece for theme in soup.THEMES.values() for piece in theme]


def page(seed):
    chance = random.Random(seed)
    soup_share = chance.choice([0, 0.02, 0.1])
    odd_share = chance.choice([0.02, 0.2])

    def content(parent, depth):
        parts = []
        for _ in range(chance.randint(0 if depth else 2, 3) if depth < 6 else 0):
            is_odd = chance.random() < odd_share
            parts.append(chance.choice(_TEXTS[: None if is_odd or parent not in _CHILDREN else 5]))
            if chance.random() < soup_share:
                parts.append(chance.choice(_SOUP))
            usual = _CHILDREN.get(parent) or [*_COMMON, "table", "svg", "script", "br", "img"]
            parts.append(element(chance.choice(NAMES[1:] if is_odd else usual), depth))
        return "".join(parts) + chance.choice(_TEXTS[: 5 if parent in _CHILDREN else None])

    def element(name, depth):
        start = f"<{name}{chance.choice(_ATTRIBUTES)}>"
        if name in _VOID:
            return start
        end = "" if chance.random() < soup_share else f"</{name}>"
        return start + content(name, depth + 1) + end

    head = element("head", 4) if chance.random() < 0.3 else ""
    return f"{chance.choice(['', '<!doctype html>'])}{head}<body>{content('body', 0)}".encode()
