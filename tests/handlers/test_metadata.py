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
