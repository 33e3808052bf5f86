"""Made-up sites whose pages have a known title and text."""

import random
from dataclasses import dataclass

_WORDS = ["tea", "leaf", "water", "kettle", "garden", "harvest", "spring", "village", "market"]
_CHARACTERS = "茶叶山水春天市场村民采摘清明时节价格上涨今年产量增加研究人员表示传统工艺"


def english(rng, words):
    return " ".join(rng.choices(_WORDS, k=words)).capitalize() + "."


def chinese(rng, words):
    return "".join(rng.choices(_CHARACTERS, k=2 * words)) + "。"


@dataclass
class Article:
    html: str
    title: str
    text: str


def _paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def _semantic(title, texts, menu, notice, other):
    return (
        f"<header><nav>{menu}</nav></header><main><article><h1>{title}</h1>{_paragraphs(texts)}"
        f"</article><aside>{other}</aside></main><footer><p>{notice}</footer>"
    )


def _meaningless_names(title, texts, menu, notice, other):
    return (
        f"<div class=x1>{menu}</div><div class=x2><div class=x3><h2>{title}</h2>"
        f"<div class=x4>{_paragraphs(texts)}</div></div><div class=x5>{other}</div></div>"
        f"<div class=x6><p>{notice}</div>"
    )


def _tables(title, texts, menu, notice, other):
    return (
        f"<table><tr><td>{menu}<td><h3>{title}</h3><table><tr><td>{'<br><br>'.join(texts)}</table>"
        f"<tr><td colspan=2>{notice}</table>"
    )


def _cut_by_advertisements(title, texts, menu, notice, other):
    pieces = [f"<div class=row><div class=col><p>{text}</div></div>" for text in texts]
    body = "<div class=k9><span>Advertisement</span></div>".join(pieces)
    return f"<form><div>{menu}</div><h1>{title}</h1><div>{body}</div><div>{notice}</div></form>"


def _notice_in_the_text(title, texts, menu, notice, other):
    return f"<div>{menu}</div><h1>{title}</h1><div>{_paragraphs([*texts, notice])}</div>"


LAYOUTS = [_semantic, _meaningless_names, _tables, _cut_by_advertisements, _notice_in_the_text]


def site(count, layout=_meaningless_names, language=english, seed=0):
    """The notice on every page is longer than any page's own text."""
    rng = random.Random(seed)
    name = language(rng, 2)[:-1]
    menu = " ".join(f"<a href=/{number}>{language(rng, 2)[:-1]}</a>" for number in range(8))
    notice = language(rng, 300)
    articles = []
    for _ in range(count):
        title = language(rng, 6)[:-1]
        texts = [language(rng, rng.randint(15, 40)) for _ in range(rng.randint(2, 5))]
        other = "".join(f"<p><a href=/more>{language(rng, 8)[:-1]}</a>" for _ in range(4))
        separator = "_" if language is chinese else " | "
        head = f"<!doctype html><title>{title}{separator}{name}</title><script>track()</script>"
        html = head + layout(title, texts, menu, notice, other)
        articles.append(Article(html, title, "\n".join(texts)))
    return articles
