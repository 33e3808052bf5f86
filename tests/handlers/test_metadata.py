import pytest

import streamx
from streamx.handlers import Metadata, declutter, metadata


def metadata_of(source, *others, **options):
    found = []
    streamx.scan(source, [metadata(found.append), *others], **options)
    (page,) = found
    return page


def json_ld(source):
    return f'<script type="application/ld+json">{source}</script>'


def test_a_page_s_own_description_is_collected():
    page = """<title> Green\n tea </title><base href=/shop/>
        <META NAME=Description content="All about it"><link rel="alternate CANONICAL" href=tea>
        <meta property=og:image content=1.png><meta name=og:image content=2.png>
        <meta property="twitter:title og:title" content=Tea><meta property=og:type>
        <meta property=article:author content=Ann><meta name=viewport content=x>"""
    assert metadata_of(page, base_url="https://example.com/") == Metadata(
        "Green tea",
        "All about it",
        "https://example.com/shop/tea",
        {"og:image": ["1.png", "2.png"], "og:title": ["Tea"], "article:author": ["Ann"]},
        meta={
            "description": ["All about it"],
            "og:image": ["1.png", "2.png"],
            "twitter:title": ["Tea"],
            "og:title": ["Tea"],
            "article:author": ["Ann"],
            "viewport": ["x"],
        },
    )


def test_the_title_is_the_first_that_is_not_an_image_s_or_a_template_s():
    others = "<svg><title>icon</title></svg><template><title>inert</title></template>"
    assert metadata_of(others) == Metadata()
    assert metadata_of(others + "<title>a</title><title>b</title>").title == "a"


@pytest.mark.parametrize(
    "bad", ["{'a': 1,}", "", "[" * 100_000, "1" * 5000], ids=["syntax", "empty", "deep", "number"]
)
def test_a_bad_block_of_json_ld_loses_nothing_else(bad):
    page = json_ld('{"a": "x\ny"}') + json_ld(bad) + json_ld('[{"b": 2}, {"c": 3}]') + "<title>t"
    assert metadata_of(page) == Metadata(
        title="t", json_ld=[{"a": "x\ny"}, {"b": 2}, {"c": 3}], bad_json_ld=[bad]
    )


def test_a_canonical_url_that_cannot_be_parsed_is_given_as_written():
    page = metadata_of("<link rel=canonical href=//[x>", base_url="https://example.com/")
    assert page.canonical == "//[x"


def test_reading_can_stop_at_the_body():
    stop = {"body": streamx.on_open(lambda body: streamx.STOP)}
    assert metadata_of("<title>a</title><p>b" + json_ld("{}"), stop) == Metadata(title="a")


def test_json_ld_is_read_before_declutter_drops_it():
    assert metadata_of(json_ld('{"a": 1}'), declutter()).json_ld == [{"a": 1}]


@pytest.mark.parametrize(
    "wrapped",
    [
        "<!-- %s -->",
        "<![CDATA[%s]]>",
        "// <![CDATA[\n%s\n// ]]>",
        "//<![CDATA[ %s //]]>",
        "/*<![CDATA[*/%s/*]]>*/",
        "<!--//--><![CDATA[//><!--\n%s\n//--><!]]>",
        "\ufeff%s;",
    ],
)
def test_json_ld_is_read_inside_comments_and_cdata(wrapped):
    page = metadata_of(json_ld(wrapped % '{"url": "https://a.example/*x*/ -->"}'))
    assert page == Metadata(json_ld=[{"url": "https://a.example/*x*/ -->"}])


def test_a_graph_gives_its_members_with_their_context():
    graph = '{"@context": "c", "@graph": [{"a": 1}, {"@context": "d", "@graph": {"b": 2}}]}'
    assert metadata_of(json_ld(graph) + json_ld('{"@id": "g", "@graph": [{"c": 3}]}')).json_ld == [
        {"@context": "c", "a": 1},
        {"@context": "d", "b": 2},
        {"@id": "g"},
        {"c": 3},
    ]


PRODUCT = """<body itemscope itemtype=https://schema.org/WebPage>
<div itemscope itemtype="https://schema.org/Product" itemid=/p/1>
  <h1 itemprop="name title">Green<br><b itemprop=kind>tea</b></h1><img itemprop=image src=1.png>
  <p itemprop=offers itemscope><span itemprop=price content=4.50>$4½</span>
    <time itemprop=from datetime=2020-01-01>New Year</time><time itemprop=to>May</time></p>
  <nav class=ad itemscope><i itemprop=name>Ad</i></nav><template><i itemprop=name>x</i></template>
  <a itemprop=image href=2.png>more</a>
</div><meta itemprop=inLanguage content=en>"""


@pytest.mark.parametrize("parent_first", [False, True])
def test_microdata_is_read_as_the_standard_s_json(parent_first):
    page = metadata_of(PRODUCT, base_url="https://a.example/", parent_first=parent_first)
    offer = {"properties": {"price": ["4.50"], "from": ["2020-01-01"], "to": ["May"]}}
    assert page.microdata == [
        {"type": ["https://schema.org/WebPage"], "properties": {"inLanguage": ["en"]}},
        {
            "type": ["https://schema.org/Product"],
            "id": "https://a.example/p/1",
            "properties": {
                "name": ["Green tea"],
                "title": ["Green tea"],
                "kind": ["tea"],
                "image": ["https://a.example/1.png", "https://a.example/2.png"],
                "offers": [offer],
            },
        },
        {"properties": {"name": ["Ad"]}},
    ]


def test_an_item_that_a_later_set_drops_does_not_take_the_next_properties():
    product = metadata_of(PRODUCT, {".ad": streamx.DROP}).microdata[1]
    assert product["properties"]["image"] == ["1.png", "2.png"]


def test_itemref_adds_properties_from_elsewhere_and_makes_no_cycle():
    page = """<p id=a><i itemprop=x>1</i></p><div itemscope itemref="a b a"></div>
        <p id=b itemprop=y itemscope itemref=b></p>"""
    assert metadata_of(page).microdata[0] == {"properties": {"x": ["1"], "y": [{"properties": {}}]}}


def test_an_item_as_large_as_the_page_is_not_held():
    page = [
        b"<body itemscope><div itemscope>",
        *[b"<p>" + b"word " * 200] * 200,
        b"<i itemprop=a>b",
    ]
    found = metadata_of(page, window=1000, limits=streamx.Limits(buffer=100_000), encoding="utf-8")
    assert found.microdata == [{"properties": {}}, {"properties": {"a": ["b"]}}]
