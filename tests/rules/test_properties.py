"""Compiled rules equal a naive reading of the same rules on the finished tree."""

import os
import random

import pytest

import streamx
from support import chunks, naive_rules, soup

ROUNDS = int(os.environ.get("STREAMX_ROUNDS", "60"))
SIMPLE = ["div", "div", "p", "b", "li", "td", ".x", "span", "*"]
TAGS = ["div", "div", "p", "b", "ul", "li", "span", "table", "td"]
INSIDE = ["p:first-child", "b + *", "div:has(b)", "li:last-child", "p, b"]
WALKS = "parent parents next nextAll prev prevAll siblings children"


def page(chance, tags):
    if chance.random() < 0.2 and "template" in tags:
        return soup.page(chance.getrandbits(30), themes=("blocks", "tables", "formatting"))
    parts = []
    for number in range(chance.randint(10, 50)):
        tag = chance.choice(tags)
        attributes = chance.choice(["", " class=x", f" id=n{number}"])
        start = f"<{tag}{attributes}>"
        parts.append(chance.choice([start, start, f"{start}{number}</{tag}>", f"</{tag}>", " t "]))
    return "".join(parts).encode()


def field(chance, depth, in_run):
    if chance.random() < 0.15:
        return {"first_of": [field(chance, 2, in_run) for _ in range(2)]}
    css = chance.choice(SIMPLE + INSIDE)
    if not in_run and chance.random() < 0.3:
        css = f"{chance.choice(SIMPLE)}{chance.choice([' ', ' > '])}{chance.choice(SIMPLE)}"
    rule = {"css": css, "many": chance.random() < 0.5}
    if depth < 2 and chance.random() < 0.3:
        if chance.random() < 0.3:
            rule |= {"css": chance.choice(SIMPLE), "until": chance.choice(SIMPLE)}
        return rule | {"fields": fields(chance, depth + 1, in_run or "until" in rule)}
    if depth and chance.random() < 0.2:
        return rule | {"css": ":scope" if depth == 1 else css}
    endings = [""] if "," in css else ["", "", "::text", "::attr(id)", "::html"]
    return rule | {"css": css + chance.choice(endings)}


def fields(chance, depth, in_run):
    return {name: field(chance, depth, in_run) for name in "abc"[: chance.randint(1, 3)]}


def native_rules(chance):
    rules = {"drop": chance.sample(["span", ".x", "script"], chance.choice([0, 0, 1]))}
    roll = chance.random()
    if roll < 0.4:
        return rules | {"fields": fields(chance, 0, False)}
    if roll < 0.6:
        rules |= {"each": chance.choice(SIMPLE[:-1]), "until": chance.choice(SIMPLE)}
    else:
        rules |= {
            "each": chance.choice(SIMPLE + INSIDE),
            "context": {"z": chance.choice(SIMPLE[2:-1])},
        }
    return rules | {"fields": fields(chance, 1, "until" in rules)}


def chain(chance, is_top):
    def compound():
        position = chance.choice([*naive_rules.POSITIONS]) if chance.random() < 0.3 else ""
        return chance.choice(SIMPLE[:-1]) + position

    def selector(may_lead):
        text = chance.choice(["", "", "", "> ", "+ ", "~ "] if may_lead else [""]) + compound()
        if chance.random() < 0.3:
            text += chance.choice([" ", " ", " > ", " + ", " ~ ", ", "]) + compound()
        return text

    def link():
        if chance.random() < 0.5:
            return selector(True)
        name = chance.choice([*WALKS.split(), "closest", "closest", "filter", "eq", "eq"])
        if name == "eq":
            return {name: [chance.randint(-2, 1)]}
        has_selector = name in ("closest", "filter") or chance.random() < 0.2
        return {name: [chance.choice(SIMPLE + INSIDE)] if has_selector else []}

    return ([selector(False)] if is_top else []) + [link() for _ in range(chance.randint(0, 2))]


def crawler_rule(chance, depth, is_top, strategies=("array", "object", "switch", "case", "or")):
    strategy = chance.choice(strategies) if depth < 2 and chance.random() < 0.5 else "normal"
    rule = {
        "key": chance.choice("abc"),
        "dealStrategy": strategy,
        "selector": chain(chance, is_top),
        "methodInfo": chance.choice([{"text": []}, {"text": []}, {"html": []}, {"attr": ["id"]}]),
        "match": "1",
    }
    if strategy == "or":
        return rule | {"data": [crawler_rule(chance, depth + 1, is_top, ["array"]) for _ in "ab"]}
    count = 0 if strategy == "normal" else chance.randint(1, 2)
    inner_is_top = is_top and strategy == "case"
    return rule | {"data": [crawler_rule(chance, depth + 1, inner_is_top) for _ in range(count)]}


def seeds(batch):
    return range(batch * ROUNDS, (batch + 1) * ROUNDS)


def streamed(html, rules, seed):
    source = chunks.at_random(html, seed) if seed % 2 else html
    return list(streamx.extract_all(source, rules, encoding="utf-8"))


def emitted(html, rules, seed):
    found = []
    call = (streamx.parse, streamx.scan, streamx.rewrite)[seed % 3]
    call(html, rules.handlers(found.append), encoding="utf-8")
    return found


@pytest.mark.parametrize("batch", range(4))
def test_native_rules(batch):
    for seed in seeds(batch):
        chance = random.Random(seed)
        rules = native_rules(chance)
        compiled = streamx.compile_rules(rules)
        for _ in range(2):
            html = page(chance, [*TAGS, *TAGS, "template"]) + b"<script>s</script>"
            expected = naive_rules.Native(html, rules).records()
            assert streamed(html, compiled, seed) == expected, (seed, html, rules)
        assert emitted(html, compiled, seed) == expected, (seed, html, rules)


@pytest.mark.parametrize("batch", range(4))
def test_crawler_rules(batch):
    for seed in seeds(batch):
        chance = random.Random(seed)
        rules = [crawler_rule(chance, 0, True) for _ in range(2)]
        compiled = streamx.compile_rules([{"key": "p", "fields": {"none": {"data": rules}}}])
        for _ in range(2):
            html = page(chance, TAGS)
            expected = [naive_rules.Crawler(html).result(rules)]
            assert streamed(html, compiled, seed) == expected, (seed, html, rules)
        assert emitted(html, compiled, seed) == expected, (seed, html, rules)
