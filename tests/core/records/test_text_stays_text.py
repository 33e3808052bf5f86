"""Whatever handlers write or move, no text comes back as markup, with scripts on or off."""

import contextlib
import random

import pytest

import streamx
from streamx import UNWRAP, Comment, Element, MarkupError
from support import sized

TAG = "<img id=escaped>"
RAW = ["style", "script", "title", "textarea", "xmp", "iframe", "noembed", "noscript"]
NAMES = [*RAW, "noscript", "p", "div", "select", "table", "template", "form", "br", "STYLE"]
NAMES += ["svg", "svg", "math", "foreignObject", "mtext", "mglyph", "annotation-xml", "font"]
PIECES = [*(f"</{name}>" for name in RAW), "-->", "--!>", "<!--", "]]>", '"', "'", "?>"]
NAMESPACES = [None, None, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML"]


def write(data):
    def handler(node):
        node.data = data
        return node

    return handler


def rename(name):
    def handler(element):
        element.name = name
        return element

    return handler


@pytest.mark.parametrize("call", [streamx.parse, streamx.rewrite])
@pytest.mark.parametrize(
    ("page", "handlers"),
    [
        ("<p><noscript><!--c-->", {".comment": write(f"</NOSCRIPT>{TAG}")}),
        ("<p><noscript><style>s", {".cdata": lambda _: ["</nos", f"cript>{TAG}"]}),
        ("<math><mtext><table><mglyph><style>s", {".cdata": write(TAG)}),
        (f"<svg><foreignObject><style>{TAG}", {"foreignObject": UNWRAP}),
        (f"<div><style>{TAG}", {"div": rename("svg")}),
        ("<svg><g><style><!--c-->", {"g": rename("p"), ".comment": write(f"</style>{TAG}")}),
    ],
)
def test_text_that_a_browser_would_read_as_markup_raises(call, page, handlers):
    with pytest.raises(MarkupError):
        str(call(page, handlers))
    assert streamx.rewrite(page, {}, normalize=True) == streamx.parse(page).html


def test_an_end_tag_is_harmless_once_its_element_has_ended():
    page = "<svg><style></style><g><!--c--></svg><noscript></noscript><!--c-->"
    html = streamx.rewrite(page, {".comment": write("</style></noscript>")})
    assert html.count("<!--</style></noscript>-->") == 2


def edit_at_random(chance):
    def text():
        return "".join(chance.choices(PIECES, k=chance.randint(0, 2))) + TAG

    def handler(node):
        roll = chance.random()
        if roll < 0.1:
            return Element(chance.choice(NAMES), None, node, namespace=chance.choice(NAMESPACES))
        if not isinstance(node, Element):
            node.data = text()
        elif roll < 0.2:
            return UNWRAP
        elif roll < 0.3:
            node.name = chance.choice(NAMES)
        elif roll < 0.4:
            node["title"] = text()
        elif roll < 0.6:
            node.append(chance.choice([str, Comment])(text()))
        return node

    return dict.fromkeys(["body *", ".text", ".cdata", ".comment"], handler)


def test_no_edit_turns_text_into_an_element():
    written = 0
    for seed in range(sized(6000, 300)):
        chance = random.Random(seed)
        tags = [f"<{name}>" for name in chance.choices(NAMES, k=chance.randint(1, 6))]
        page = "".join(["<body>", *tags, chance.choice(["text", "<!--c-->"])])
        with contextlib.suppress(MarkupError):
            html = streamx.parse(page, edit_at_random(chance)).html
            written += 1
            for scripting in (False, True):
                assert not streamx.parse(html, scripting=scripting).find(id="escaped"), html
    assert written > sized(3000, 150)
