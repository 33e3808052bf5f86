import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import streamx
from streamx import ExtractError, compile_rules, extract, extract_all

SHOP = """<!doctype html><title>Shop</title><base href="/shop/">
<h1>Kettles</h1>
<ul>
<li class=product data-id=1><h2> Red
  kettle <span class=ad>SALE</span></h2><a href="red">more</a><script>track(1)</script>
  <span class=price>$1,299.00</span><span class=sku>No. 17</span>
  <i class=tag>new</i><i class=tag>red</i>
  <div class=seller><b>Ann</b><time>4 March 2020</time></div>
<li class=product data-id=2><h2></h2><img alt="Blue kettle">
  <span class=price>1.299,50 €</span>
</ul>"""


def one(html, field, **options):
    return extract(html, {"fields": {"value": field}}, **options)["value"]


def test_every_key_together():
    rules = {
        "drop": ["script", ".ad"],
        "each": "li.product",
        "context": {"page": "title"},
        "fields": {
            "id": {"css": "::attr(data-id)", "format": "int"},
            "url": {"css": "a::attr(href)", "format": "url"},
            "price": {"css": ".price", "format": "price", "required": True},
            "sku": {"css": ".sku", "format": [{"regexp": r"No\. (\d+)"}, "num"]},
            "tags": {"css": ".tag", "many": True},
            "seller": {
                "css": ".seller",
                "fields": {"name": "b", "since": {"css": "time", "format": "date"}},
            },
            "title": {"first_of": ["h2", "img::attr(alt)"], "default": "untitled"},
            "stock": {"css": ".stock", "default": "unknown"},
        },
    }
    first, second = extract_all(SHOP, rules, base_url="https://example.com/index.html")
    assert first == {
        "page": "Shop",
        "id": 1,
        "url": "https://example.com/shop/red",
        "price": 1299.0,
        "sku": 17,
        "tags": ["new", "red"],
        "seller": {"name": "Ann", "since": "2020-03-04"},
        "title": "Red kettle",
        "stock": "unknown",
    }
    assert second == {
        **dict.fromkeys(("url", "sku", "seller")),
        "page": "Shop",
        "id": 2,
        "price": 1299.5,
        "tags": [],
        "stock": "unknown",
        "title": "Blue kettle",
    }


ADDRESS = "<p id=a>1 Main  St<br>\n<b>Flat <u>2</u></b> Oslo&nbsp;<script>x</script><br> </p>"


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("p", "1 Main St Flat 2 Oslo"),
        ("p::text", "1 Main St Oslo"),
        ({"css": "p::text", "many": True}, ["1 Main St", "Oslo"]),
        ({"css": "p ::text", "many": True}, ["1 Main St", "Flat", "2", "Oslo"]),
        ({"css": "p", "raw": True}, "1 Main  St\nFlat 2 Oslo\xa0 "),
        ("b::html", "Flat <u>2</u>"),
        ("u::outer-html", "<u>2</u>"),
        ("*::attr(ID)", "a"),
        ("script", "x"),
        ("u::exists", True),
        ("i::exists", False),
        ("i::text, b::text", "Flat"),
        ({"fields": {"b": "b::text"}}, {"b": "Flat"}),
    ],
)
def test_what_a_selector_reads(field, expected):
    assert one(ADDRESS, field) == expected
    assert extract(ADDRESS, {"each": "body", "fields": {"v": field}}) == {"v": expected}


def test_names_that_are_reserved_as_handler_keys_are_selectors():
    html = "<!doctype html><p class=comment>a</p><p class=text>b</p><text>c</text><p class=Text>d"
    fields = {name: name for name in (".comment", ".text", "text", ".start_element")}
    assert list(extract(html, {"fields": fields}).values()) == ["a", "b", "c", None]
    assert extract(html, {"drop": ".text", "fields": {"v": "body"}}) == {"v": "a c d"}


def test_nested_matches_come_in_document_order():
    html = "<div>a<div>b<div>c</div></div></div><div>d</div>"
    assert one(html, "div::text") == "a"
    assert one(html, {"css": "div::text", "many": True}) == list("abcd")
    records = extract_all(html, {"each": "div", "fields": {"v": "::text"}})
    assert [record["v"] for record in records] == list("abcd")


def test_template_content_is_not_read():
    html = "<template><p>no<template></template><p>no</p></template><p>yes<template>no</template>"
    assert one(html, {"css": "p", "many": True}) == ["yes"]
    assert list(extract_all(html, {"each": "p", "fields": {"v": ":scope"}})) == [{"v": "yes"}]


def test_a_position_in_a_field_never_asks_for_what_is_not_kept():
    html = "<div></div><div id=d><ul><li><a>1</a><div></div><div><a>2</a></div></ul></div>"
    fields = {"inside": "div:nth-of-type(2) a", "above": "#d a", "child": "> a"}
    assert extract(html, {"each": "li", "fields": fields}) == {
        "inside": "2",
        "above": "1",
        "child": "1",
    }


def test_context_is_the_latest_match_outside_the_records():
    html = """<title>T</title><p>0</p><h2>A</h2><svg><title>icon</title></svg>
    <section id=s><li><h2>own</h2></li><li>2</li></section><h2>B</h2><li>3</li><h2>C</h2>"""
    context = {
        "title": "title",
        "heading": "h2",
        "section": "section::attr(id)",
        "all": {"css": "h2", "many": True},
    }
    records = extract_all(html, {"each": "p, li", "context": context, "fields": {"v": ":scope"}})
    assert [tuple(record.values()) for record in records] == [
        ("T", None, None, [], "0"),
        ("T", "A", "s", ["A"], "own"),
        ("T", "A", "s", ["A"], "2"),
        ("T", "B", "s", ["A", "B"], "3"),
    ]


def test_runs_of_siblings_are_records():
    html = "<h1>X</h1><dl><dt>a<dd>1<dd>2<dt>b<dd><dl><dt>c<dd>3</dl></dl><dd>stray"
    fields = {"term": "dt", "values": {"css": "> dd", "many": True}}
    expected = [
        {"term": "a", "values": ["1", "2"]},
        {"term": "b", "values": ["c 3"]},
        {"term": "c", "values": ["3"]},
    ]
    assert list(extract_all(html, {"each": "dt", "until": "dt", "fields": fields})) == expected
    nested = {"css": "dt", "until": "dt", "many": True, "fields": fields}
    assert one(html, nested) == expected
    assert extract(html, {"each": "body", "fields": {"v": nested}}) == {"v": expected}


def test_a_run_has_its_loose_text_and_the_context_of_its_start():
    html = "<h1>A</h1><h2>x</h2>one <p>two</p><h1>B</h1>lost<h2>y</h2>three"
    rules = {"each": "h2", "until": "h1", "context": {"part": "h1"}, "fields": {"v": ":scope"}}
    assert list(extract_all(html, rules)) == [
        {"part": "A", "v": "x one two"},
        {"part": "B", "v": "y three"},
    ]


def test_runs_at_the_top_of_a_fragment():
    rules = {"each": "dt", "until": "dt", "fields": {"all": ":scope", "value": "> dd"}}
    assert list(extract_all("<dt>a<dd>b<dt>c", rules, fragment="dl")) == [
        {"all": "a b", "value": "b"},
        {"all": "c", "value": None},
    ]


PAGES = {
    "drop": "b",
    "pages": [
        {"url": "/news/*", "drop": "i", "fields": {"news": "p"}},
        {"url": "*.example.org/*?page=*", "each": "p", "fields": {"listed": ":scope"}},
        {"url": "https://example.com/", "fields": {"home": "p"}},
    ],
}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://www.example.org/news/1?page=2", [{"news": "a"}]),
        ("http://WWW.example.org/list?page=2", [{"listed": "ai"}]),
        ("https://example.com", [{"home": "ai"}]),
        ("http://example.com/", []),
    ],
)
def test_the_first_page_whose_url_fits_is_used(url, expected):
    html = "<p>a<b>b</b><i>i</i>"
    assert list(extract_all(html, PAGES, base_url=url)) == expected
    found = []
    streamx.scan(html, compile_rules(PAGES).handlers(found.append), base_url=url)
    streamx.scan(html, compile_rules(PAGES).handlers(found.append, base_url=url))
    assert found == expected * 2


def test_pages_without_a_url_say_what_to_pass():
    with pytest.raises(ExtractError, match="base_url="):
        list(extract_all("<p>a", PAGES))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<link href=a>", "https://example.com/x/a"),
        ("<link href=a><base href=/y/><base href=/z/>", "https://example.com/y/a"),
        ("<base target=_top><base href=//cdn.example/><link href=' a '>", "https://cdn.example/a"),
        ("<template><base href=/y/></template><link href=a>", "https://example.com/x/a"),
        ("<base href='javascript:1'><link href=a>", "https://example.com/x/a"),
    ],
)
def test_urls_follow_the_first_base(html, expected):
    field = {"css": "link::attr(href)", "format": "url"}
    assert one(html, field, base_url="https://example.com/x/") == expected
    rules = {"each": "link", "fields": {"v": {**field, "css": "::attr(href)"}}}
    assert extract(html, rules, base_url="https://example.com/x/") == {"v": expected}


def test_xml_records():
    feed = """<?xml version="1.0"?><rss><channel><title>Feed</title><item><title>a</title>
    <link>/1</link></item><item><title><![CDATA[b <c>]]></title></item></channel></rss>"""
    fields = {"title": "title", "link": {"css": "link", "format": "url"}}
    rules = {"each": "item", "context": {"feed": "title"}, "fields": fields}
    assert list(extract_all(feed, rules, parser="xml", base_url="https://example.com")) == [
        {"feed": "Feed", "title": "a", "link": "https://example.com/1"},
        {"feed": "Feed", "title": "b <c>", "link": None},
    ]


BAD_PRICES = "<li><b>a</b><i>1</i>\n<li><b>b</b>\n<i>n/a</i>\n<li><b>c</b><li><b>d</b><i>4</i>"
PRICED = {
    "each": "li",
    "fields": {"name": "b", "price": {"css": "i", "format": "num", "required": True}},
}


def test_an_error_names_the_field_selector_text_and_line_after_the_good_records():
    records = extract_all(BAD_PRICES, PRICED)
    assert next(records) == {"name": "a", "price": 1}
    with pytest.raises(ExtractError, match=r"'price' \(i\) at line 3 .*'n/a'") as caught:
        next(records)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.field, error.selector, error.text, error.line) == ("price", "i", "n/a", 3)


def test_on_invalid_gets_bad_records_and_the_run_goes_on():
    errors = []
    records = extract_all(BAD_PRICES, PRICED, on_invalid=errors.append)
    assert [record["name"] for record in records] == ["a", "d"]
    assert [error.record for error in errors] == [{"name": n, "price": None} for n in "bc"]
    assert "required" in str(errors[1])


def test_an_alternative_that_is_not_used_cannot_fail():
    field = {"first_of": ["b", "i"], "format": "num"}
    assert one("<i>n/a</i><b>1</b>", field) == 1
    with pytest.raises(ExtractError, match="n/a"):
        one("<i>1</i><b>n/a</b>", field)


def test_no_record_is_an_error_for_extract_only():
    assert list(extract_all("<p>", PRICED)) == []
    with pytest.raises(ExtractError, match="nothing matches 'li'"):
        extract("<p>", PRICED)


def test_records_do_not_share_a_default():
    rules = {"each": "p", "fields": {"v": {"css": "b", "default": {"a": []}}}}
    first, second = extract_all("<p><p>", rules)
    first["v"]["a"].append(1)
    assert second == {"v": {"a": []}}


def test_a_dict_that_changes_is_compiled_again():
    rules = {"fields": {"v": "b"}}
    compiled = compile_rules(rules)
    assert extract("<b>1</b><i>2</i>", rules) == {"v": "1"}
    rules["fields"]["v"] = "i"
    assert extract("<b>1</b><i>2</i>", rules) == {"v": "2"}
    assert extract("<b>1</b><i>2</i>", pickle.loads(pickle.dumps(compiled))) == {"v": "1"}


def test_threads_and_interleaved_iterators_share_rules():
    rules = compile_rules({"each": "p", "context": {"h": "h1"}, "fields": {"v": ":scope"}})

    def chunks(number):
        return [f"<h1>{number}</h1>", *["<p>x</p>"] * 50]

    def headings(number):
        return {record["h"] for record in extract_all(chunks(number), rules)}

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(headings, range(20))) == [{str(number)} for number in range(20)]
    pairs = zip(extract_all(chunks(1), rules), extract_all(chunks(2), rules), strict=True)
    assert {(left["h"], right["h"]) for left, right in pairs} == {("1", "2")}


@pytest.mark.parametrize(("html", "expected"), [("<b>", True), ("<i>", True), ("<u>", False)])
@pytest.mark.parametrize("each", [{}, {"each": "p"}])
def test_first_of_tries_each_test_for_an_element(html, expected, each):
    rules = {**each, "fields": {"v": {"first_of": ["b::exists", "i::exists"]}}}
    assert extract(f"<p>{html}", rules) == {"v": expected}


@pytest.mark.parametrize("each", [{}, {"each": "p"}])
def test_an_empty_required_field_names_its_own_line(each):
    rules = {**each, "fields": {"v": {"css": "b", "format": "int", "required": True}}}
    with pytest.raises(ExtractError, match="at line 3"):
        extract("<p>\n\n<b></b>", rules)


@pytest.mark.parametrize("pattern", ["/café/*", "/caf%c3%a9/*"])
@pytest.mark.parametrize("path", ["/café/1", "/caf%C3%A9/1"])
def test_a_page_fits_its_url_with_or_without_escapes(pattern, path):
    rules = {"pages": [{"url": pattern, "fields": {"v": "p"}}]}
    assert extract("<p>1", rules, base_url=f"https://example.com{path}") == {"v": "1"}


@pytest.mark.parametrize("pattern", [r"/p/\d+", "^/p/", "/p/:id"])
def test_a_url_written_as_a_regular_expression_or_route_warns(pattern):
    with pytest.warns(streamx.RuleWarning, match=r"pages\[0\]\.url: .*Only \* is special"):
        compile_rules({"pages": [{"url": pattern, "fields": {"v": "p"}}]})
