import dataclasses

import pytest

import streamx
from streamx.handlers import Link, links, prune

PAGE_URL = "https://example.com/shop/index.html?page=2#top"


def links_of(source, base_url=PAGE_URL, **options):
    found = []
    streamx.scan(source, links(found.append, base_url), **options)
    return found


def urls_of(*args, **options):
    return [link.url for link in links_of(*args, **options)]


def test_a_link_has_its_url_text_and_rel():
    page = '<a href="tea?a=1&amp;b=2" rel="NoFollow  next">\n Green\n <b>tea</b> </a>'
    assert links_of(page) == [
        Link("https://example.com/shop/tea?a=1&b=2", "Green tea", ("nofollow", "next"))
    ]


def test_a_reader_takes_the_links_of_any_selector_and_keeps_them():
    found = []
    page = "<nav><a href=é>thé\xa0vert </a><a>none</a></nav><a href=cake>Cake</a>"
    handlers = {"nav a": streamx.LinkReader(found.append, PAGE_URL).read}
    assert streamx.rewrite(page, handlers) == page
    assert found == [Link("https://example.com/shop/é", "thé\xa0vert")]


def test_a_link_is_frozen():
    (link,) = links_of("<a href=x>x</a>")
    with pytest.raises(dataclasses.FrozenInstanceError):
        link.url = "y"


def test_areas_count_and_anchors_without_href_do_not():
    page = "<a name=top>top</a><map><area href=/north alt=North></map>"
    assert links_of(page) == [Link("https://example.com/north", "North")]


@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("../about", "https://example.com/about"),
        ("/a/../b", "https://example.com/b"),
        ("//example.org/x", "https://example.org/x"),
        ("#end", "https://example.com/shop/index.html?page=2#end"),
        ("", "https://example.com/shop/index.html?page=2"),
        (" \n/padded\t ", "https://example.com/padded"),
        ("mailto:tea@example.com", "mailto:tea@example.com"),
        ("http://[broken", "http://[broken"),
        ("//[broken", "//[broken"),
        ("//exa\u2100mple.org/", "//exa\u2100mple.org/"),
        ("..\\img\\a.png?b\\c", "https://example.com/img/a.png?b\\c"),
        ("https://example.org/a?", "https://example.org/a?"),
        ("https://exam\nple.org/a", "https://example.org/a"),
    ],
)
def test_urls_are_made_absolute(href, url):
    assert urls_of(f'<a href="{href}">x</a>') == [url]


@pytest.mark.parametrize(
    ("markup", "url"),
    [
        ("<base href=https://example.org/a/>", "https://example.org/a/x"),
        ("<base href=../b/>", "https://example.com/b/x"),
        (
            "<base target=_top><base href=/first/><base href=/second/>",
            "https://example.com/first/x",
        ),
        ("<template><base href=/inert/></template>", "https://example.com/shop/x"),
        ("<svg><base href=/foreign/></base></svg>", "https://example.com/shop/x"),
        ("<base href=javascript:void(0)>", "https://example.com/shop/x"),
        ("<base href=http://[broken>", "https://example.com/shop/x"),
    ],
)
def test_the_first_real_base_element_counts(markup, url):
    assert urls_of(f"{markup}<a href=x>x</a>") == [url]


def test_without_any_base_a_url_stays_relative():
    assert urls_of("<a href=../x>x</a>", None) == ["../x"]


@pytest.mark.parametrize("fragment", [None, "div"])
def test_the_base_url_of_the_call_is_the_default(fragment):
    found = []
    streamx.scan("<p><a href=x>x</a>", links(found.append), base_url=PAGE_URL, fragment=fragment)
    assert [link.url for link in found] == ["https://example.com/shop/x"]


def test_the_base_of_one_page_does_not_reach_the_next():
    found = []
    handlers = links(found.append, PAGE_URL)
    for head in ("<base href=/one/>", "", "<base href=/two/>"):
        streamx.scan(f"{head}<a href=/x>x</a><a href=y>y</a>", handlers)
    assert [link.url for link in found if link.text == "y"] == [
        "https://example.com/one/y",
        "https://example.com/shop/y",
        "https://example.com/two/y",
    ]


def test_parse_keeps_the_page_as_it_is():
    page = "<base href=/a/><p><a href=x>x</a><area href=y>"
    assert streamx.parse(page, links(lambda link: None)).html == streamx.parse(page).html


def test_pruned_content_gives_no_links_and_no_text():
    page = "<nav><a href=menu>menu</a></nav><a href=tea>tea<script>track()</script></a>"
    found = []
    streamx.scan(page, [prune("nav", "script"), links(found.append)])
    assert found == [Link("tea", "tea")]


def test_a_link_arrives_with_the_chunk_that_completes_it():
    found = []
    parser = streamx.Parser(links(found.append), keep_tree=False)
    parser.feed(b"<p><a href=1>one</a><a href=2>tw")
    assert found == [Link("1", "one")]
    parser.feed(b"o</a>")
    assert found == [Link("1", "one"), Link("2", "two")]


def test_the_text_is_what_a_reader_sees():
    page = "<a href=/x>one<br>two<script>f()</script><svg><title>icon</title></svg><i hidden>3</a>"
    assert [link.text for link in links_of(page)] == ["one two"]


def test_links_in_a_template_are_not_on_the_page():
    page = "<a href=1>a</a><template><p><a href=2>b</a></template><a href=3>c</a>"
    assert urls_of(page, None) == ["1", "3"]


def test_a_repair_after_the_window_does_not_disturb_the_links():
    page = "<b><div>" + "<p><a href=x>x</a></p>" * 50 + "</b>"
    assert urls_of(page, None, window=16) == ["x"] * 50
