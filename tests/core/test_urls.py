import random
from itertools import islice
from urllib.parse import unquote

import ada_url
import pytest

from streamx import extract, parse, resolve_base, resolve_link, resolve_url
from support import sized

BASES = [
    "https://example.com",
    "https://example.com/a/b.html?q=1#top",
    "HTTP://user:pw@Example.com:80/a//b/../c/",
    "https://archive.example/web/2020/https://example.com/a/",
    "ftp://example.com/a;type=d",
    "file:///home/a/b.html",
    "file:///C:/a/b.html",
    "file://server/share/b.html",
    "s3://Bucket/a/b",
    "app://host",
    "app:/a/b",
    "about:blank",
]
STARTS = [
    "",
    "",
    "",
    "/",
    "//",
    "http:",
    "https:",
    "https://",
    "HTTPS://",
    "file:",
    "app:",
    "s3://",
]
PIECES = [
    *("/", "/", "/", "//", "\\", ".", "..", "../", "./", "%2e", "%2E%2e", "?", "#", ";", "\t"),
    *("a", "B", "a.example", "x=1", ":", ":443", ":080", ":99999", "1", "0x7f.1", "256", "%41"),
    *("[::1]", "[0:0::FFFF:1.2.3.4]", "[", "u@", "D:"),
]


def outcome(resolve, *arguments):
    try:
        return resolve(*arguments)
    except ValueError:
        return None


def random_urls(pieces):
    chance = random.Random(12)
    for _ in range(20_000):
        rest = "".join(chance.choices(pieces, k=chance.randint(0, 6)))
        yield chance.choice(STARTS) + rest, chance.choice(BASES)


def test_urls_resolve_as_in_a_library_that_follows_the_standard():
    for url, base in random_urls(PIECES):
        ours, theirs = outcome(resolve_url, url, base), outcome(ada_url.join_url, base, url)
        if theirs and "@" in theirs:  # It percent-encodes the user's name.
            ours, theirs = unquote(ours), unquote(theirs)
        assert ours == theirs, (url, base)


def test_characters_that_stay_unencoded_lead_to_the_same_address():
    for url, base in random_urls([*PIECES, "é", "茶", "a b", '"', "{"]):
        if theirs := outcome(ada_url.join_url, base, url):
            assert ada_url.normalize_url(resolve_url(url, base)) == theirs, (url, base)


@pytest.mark.parametrize(
    ("url", "base", "expected"),
    [
        ("b", "https://a.example/1/https://b.example/", "https://a.example/1/https://b.example/b"),
        ("thé vert?q=茶 a", "https://Bücher.example/", "https://bücher.example/thé vert?q=茶 a"),
        ("https://example.com", "", "https://example.com/"),
        ("https://example.com/a", "http://[", "https://example.com/a"),
        ("../a//b", "", "../a//b"),
        ("./a", "", "./a"),
        ("", "", ""),
        ("//example.com/a", "", "//example.com/a"),
        ("b", "/shop/a", "/shop/b"),
        ("../../b", "/shop/a", "/b"),
        ("b", "shop/a", "shop/b"),
        ("../../b", "shop/a", "../b"),
        ("b", "../shop/", "../shop/b"),
        ("b", "..", "../b"),
        ("..", "shop/a", "./"),
        ("./a:b", "c", "./a:b"),
        ("?b", "shop/a?c#d", "shop/a?b"),
        ("b", "//example.com", "//example.com/b"),
    ],
)
def test_characters_stay_as_written_and_the_base_may_be_relative(url, base, expected):
    assert resolve_url(url, base) == expected


@pytest.mark.parametrize("href", ["JavaScript:a", "data:,a", "http://", "//a b/"])
def test_a_base_that_cannot_be_one_is_ignored(href):
    assert resolve_base(href, "https://example.com/a") == "https://example.com/a"


@pytest.mark.parametrize("href", ["http://", "http://host:port/", "//[a"])
def test_a_broken_link_does_not_cost_its_record(href):
    rules = {"fields": {"url": {"css": "a::attr(href)", "format": "url"}}}
    assert extract(f"<a href='{href}'>", rules, base_url="https://example.com/") == {"url": href}


@pytest.mark.parametrize("base", [*BASES[:4], "https://example.com/é/茶?q=é", "", "/a/b"])
def test_a_link_in_a_page_resolves_as_its_url_alone_does(base):
    """A trailing tab changes no URL, but takes it past the short cut for ordinary ones."""
    page = parse("<a>", base_url=base)
    pieces = [*PIECES, "é", " ", "%", "%2f", "0xa", "-", "mailto:", "data:", "a.b", "../"]
    for url, _ in islice(random_urls(pieces), sized(20_000, 2_000)):
        expected = outcome(resolve_url, url + "\t", base)
        assert outcome(resolve_url, url, base) == expected, url
        assert resolve_link(url, page) == (url if expected is None else expected), url
