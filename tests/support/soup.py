"""Seeded malformed HTML, heavy in what makes the standard move nodes after placing them."""

import random


def _tags(names):
    return [tag for name in names.split() for tag in (f"<{name}>", f"<{name}>", f"</{name}>")]


_TEXT = ["a", "word ", " two words", " ", "\n", " \n ", "é", "流", "😀", "x < y", "]]>"]
THEMES = {
    "blocks": [*_tags("p div li ul dd h1 h2 pre button form span x-y"), "<br>", "<hr>", "</br>"],
    "tables": [
        *_tags("table table tr td td th tbody caption colgroup"),
        *("<table><tr><td>", "</td></tr>", "<col>", "<input type=hidden>", "<form>", "stray"),
    ],
    "formatting": [
        *_tags("a b i em font nobr p div object"),
        *("</b>", "</a>", "<a href=/1>", "<b id=2>", "<b><div>", "<i><p>", "</i>"),
    ],
    "foreign": [
        *_tags("svg math g foreignObject desc mi mtext"),
        *("<path/>", "<svg viewbox='0 1' xlink:href=u>", "<![CDATA[c<d]]>", "<font color=red>"),
        "<annotation-xml encoding=text/html>",
    ],
    "templates": [*_tags("template template tr td div"), "<col>"],
    "selects": [
        *_tags("select option optgroup button"),
        *("<option selected>", "<selectedcontent></selectedcontent>", "<hr>", "<input>"),
    ],
    "document": [
        *_tags("html head body frameset noscript"),
        *("<frame>", "<body class=late>", "<html lang=en>", "<link>", "<!doctype html>"),
    ],
    "raw": [
        *("<script>a<b</script>", "<script><!--<script></script>--></script>", "<xmp><b></xmp>"),
        *("<style>p{}</style>", "<title>&lt;t</title>", "<textarea>\nt</textarea>", "<pre>\n"),
    ],
    "syntax": [
        *("&amp;", "&notit;", "&#x41;", "&#0;", "&#x80", "&bogus;", "&", "&#10;", "\r", "\r\n"),
        *("\0", "<!--c-->", "<!-->", "<!x>", "</>", "</ x>", "<?pi data?>", "<", "<!-- -- --!>"),
        *("<P ID=a id=b>", "<img alt='>' src=a&amp=b>", '<i title="\r\n&lt\0">', "<br/>"),
    ],
}
_BROKEN_UTF_8 = [b"\xff", b"\xc3", b"\xe6\xb5", b"\xf0\x9f\x98", b"\x80", b"\xed\xa0\x80"]
_CUT_SHORT = ["<a href='x", "<!-- c", "<script>s", "&#x4", "</", "<plaintext><b>", "<textarea>t"]


def page(seed, pieces=40, themes=tuple(THEMES)):
    """Return the bytes of a page, meant to be read as UTF-8, that mixes a few of `themes`."""
    chance = random.Random(seed)
    chosen = chance.sample(themes, min(len(themes), chance.randint(1, 4)))
    parts = [b"<!doctype html>"] if chance.random() < 0.5 else []
    text_share = chance.choice([0.05, 0.3, 0.4])  # With little text, a frameset stays possible.
    for _ in range(chance.randint(1, pieces)):
        roll = chance.random()
        if roll < 0.03 and "syntax" in chosen:
            parts.append(chance.choice(_BROKEN_UTF_8))
        else:
            pool = _TEXT if roll < text_share else THEMES[chance.choice(chosen)]
            parts.append(chance.choice(pool).encode())
    if chance.random() < 0.1:
        parts.append(chance.choice(_CUT_SHORT).encode())
    return b"".join(parts)


def pages(batch, count, **keywords):
    """Yield `count` seeds, each with its page. Batches do not overlap."""
    for seed in range(batch * 1_000_000, batch * 1_000_000 + count):
        yield seed, page(seed, **keywords)
