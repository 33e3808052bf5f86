import pickle
import random

import pytest

import streamx
from streamx.handlers import absolute_urls

SITE = "https://example.com"
HERE = f"{SITE}/a/"


def rewritten(markup, base_url=HERE):
    return streamx.rewrite(markup, absolute_urls(base_url), fragment="div", normalize=True)


def value_after(name, attribute, value):
    markup = streamx.Element(name, {attribute: value}).html
    return streamx.parse(rewritten(markup), fragment="div").root[attribute]


@pytest.mark.parametrize(
    "pair",
    [
        *("a href", "area href", "link href", "script src", "img src", "iframe src", "embed src"),
        *("video poster", "audio src", "track src", "source srcset", "link imagesrcset"),
        *("form action", "button formaction", "input src", "object data", "q cite", "a ping"),
        *("table background", "img longdesc"),
    ],
)
def test_url_attributes_are_resolved(pair):
    assert value_after(*pair.split(), "../x") == f"{SITE}/x"


@pytest.mark.parametrize(
    "markup",
    [
        '<div href="x" data="y"></div><a title="x"></a><img usemap="#map">',
        '<img src=""><form action=""></form>',
        '<a href="mailto:a@example.com"></a><img src="data:image/gif;base64,AA==">',
        '<a href="//[broken"></a><img srcset="//[broken 2x">',
        '<svg><use href="#icon" xlink:href="#icon"></use></svg>',
    ],
)
def test_other_values_stay(markup):
    assert rewritten(markup) == markup


def test_svg_references_to_other_files_are_resolved():
    assert f'xlink:href="{HERE}i.svg#a"' in rewritten('<svg><use xlink:href="i.svg#a"/></svg>')


def test_ping_is_a_list():
    assert value_after("a", "ping", "x  /y") == f"{HERE}x  {SITE}/y"


@pytest.mark.parametrize(
    ("srcset", "expected"),
    [
        ("x 1x,y 2x", "@x 1x,@y 2x"),
        (" ,x,, y\n100w , z,", " ,@x,, @y\n100w , @z,"),
        ("w_1,h_2/x 1x", "@w_1,h_2/x 1x"),
        ("data:image/gif;base64,AA== 1x, y 2x", "data:image/gif;base64,AA== 1x, @y 2x"),
        ("x (a, b) 1x, y (c, d", "@x (a, b) 1x, @y (c, d"),
        ("x(1 1x, y", "@x(1 1x, @y"),
    ],
)
def test_a_srcset_is_split_as_the_standard_says(srcset, expected):
    assert value_after("img", "srcset", srcset) == expected.replace("@", HERE)


def test_a_base_element_counts_for_others_and_not_for_itself():
    assert rewritten("<base href=b/><a href=x></a>") == (
        f'<base href="{HERE}b/"><a href="{HERE}b/x"></a>'
    )


def test_nothing_changes_until_an_absolute_base_is_known():
    markup = '<base href="b/"><a href="x"></a>'
    assert rewritten(markup, None) == markup
    assert f'"{HERE}x"' in rewritten(f'<base href="{HERE}"><a href=x>', None)


def test_the_base_url_of_the_call_is_the_default():
    document = streamx.parse("<html manifest=m><a href=x>", absolute_urls(), base_url=HERE)
    assert (document.root["manifest"], document.find("a")["href"]) == (f"{HERE}m", f"{HERE}x")


def test_no_url_ends_the_parse():
    chance = random.Random(0)
    pieces = ["http:", "//", "[", "]", "::1", "@", ":x", "\\", "%", "#", "?", "\u2100", "..", " "]
    for _ in range(200):
        base, url = ("".join(chance.choices(pieces, k=chance.randint(0, 6))) for _ in range(2))
        markup = f'<base href="{base}"><a href="{url}"></a><img srcset="{url}">end'
        assert rewritten(markup).endswith("end")


def test_only_the_changed_values_are_rewritten():
    markup = "<A title='t' HREF = 'x?a&amp;b' ping=y>1</A><a href class=c><img src=//e.org/i\n>"
    assert streamx.rewrite(markup, absolute_urls(HERE)) == (
        f"<A title='t' HREF = '{HERE}x?a&amp;b' ping={HERE}y>1</A>"
        f'<a href="{HERE}" class=c><img src=https://e.org/i\n>'
    )


def test_resolve_attrs_takes_any_attribute_in_xml_too():
    handlers = pickle.loads(pickle.dumps({"item": streamx.resolve_attrs(["Url"], HERE)}))
    markup = '<feed><item Url="x?a&amp;b" url="y"/></feed>'
    assert streamx.rewrite(markup, handlers, parser="xml") == markup.replace("x?", f"{HERE}x?")


def test_a_later_handler_sees_the_absolute_url():
    found = []
    read = {"a": streamx.on_open(lambda link: found.append(link.attrs["href"]))}
    streamx.scan("<a href=x>", [read, absolute_urls(HERE), read])
    assert found == ["x", f"{HERE}x"]
