"""Seeded selectors over the names and attributes that `soup` and `nested` pages use."""

import random

NAMES = ["p", "div", "b", "i", "a", "li", "ul", "span", "table", "tr", "td", "tbody", "body", "x-y"]
_ATTRIBUTES = [
    *(".k", ".l", ".late", "#a", "[id]", "[href]", "[class~=l]", "[href^='/']", "[id='2']"),
    *("[class*=k]", "[href$='1']", "[type=HIDDEN]", "[class='K' i]"),
]
_FORMULAS = ["1", "2", "odd", "even", "3n+2", "n+2", "-n+2"]
_BACKWARDS = ["first-child", "first-of-type", "root"]
_FORWARDS = ["last-child", "only-child", "last-of-type", "only-of-type", "empty"]


def _simple(chance, depth, in_has):
    roll = chance.random()
    if roll < 0.3:
        return chance.choice(_ATTRIBUTES)
    if roll < 0.5:
        return ":" + chance.choice(_BACKWARDS + _FORWARDS)
    if roll < 0.7 or not depth:
        name = chance.choice(["child", "last-child", "of-type", "last-of-type"])
        of = name.endswith("child") and depth and chance.random() < 0.3
        among = f" of {_complex(chance, depth - 1, in_has, 1)}" if of else ""
        return f":nth-{name}({chance.choice(_FORMULAS)}{among})"
    if roll < 0.85 and not in_has:
        combinator = chance.choice(["", "", "> ", "+ ", "~ "])
        return f":has({combinator}{_complex(chance, depth - 1, True, 2)})"
    inner = ", ".join(_complex(chance, depth - 1, in_has, 2) for _ in range(chance.randint(1, 2)))
    return f":{chance.choice(['not', 'not', 'is', 'where'])}({inner})"


def _compound(chance, depth, in_has):
    name = chance.choice(NAMES) if chance.random() < 0.55 else ""
    count = chance.choice([0, 0, 1]) if name else chance.choice([0, 1, 1, 1, 2])
    return name + "".join(_simple(chance, depth, in_has) for _ in range(count)) or "*"


def _complex(chance, depth, in_has, longest):
    text = _compound(chance, depth, in_has)
    for _ in range(chance.randrange(longest)):
        text += chance.choice([" ", " ", " > ", " > ", " + ", " ~ "])
        text += _compound(chance, depth, in_has)
    return text


def selector(seed):
    chance = random.Random(seed)
    return ", ".join(_complex(chance, 2, False, 3) for _ in range(chance.choice([1, 1, 1, 2])))


def nested(seed, size=60):
    """Return a page with classes, deep and wide enough that long walks are remembered."""
    chance = random.Random(seed)
    names = chance.sample(["div", "span", "b", "x-y", "ul", "i"], 3)
    opening = chance.choice([0.3, 0.5, 0.9])
    parts = ["<!doctype html>" * (seed % 2)]
    stack = []
    for _ in range(size):
        if chance.random() < opening or not stack:
            stack.append(chance.choice(names))
            attributes = chance.choice(["", "", " class=k", " class='l K'", " id=a", " href=/1"])
            parts.append(f"<{stack[-1]}{attributes}>")
        else:
            parts.append(f"</{stack.pop()}>")
        parts.append(chance.choice(["", "", "", "a", "word", "<!---->"]))
    return "".join(parts).encode()
