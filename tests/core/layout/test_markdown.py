import pytest

import streamx
from support import markdown

BASE = "https://example.org/tea/green?x"


def markdown_of(page, **options):
    return streamx.parse(page).to_markdown(**options).removesuffix("\n")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<h1>a</h1><h3>b<br>c</h3>d<p>e<div>f</div>", "# a\n\n### b c\n\nd\n\ne\n\nf"),
        ("<h2><div>a</div><div>b</div></h2>", "## a b"),
        ("<h2>a<p>b", "## a\n\nb"),
        ("<h2>C# #</h2>", "## C# \\#"),
        ("a<br>b<br><br><br>c<br>", "a  \nb\n\nc"),
        ("<hr>a<hr>b", "a\n\n---\n\nb"),
        ("<p>&nbsp;<p>1&nbsp;000<i>&nbsp;g</i>", "1\xa0000\xa0*g*"),
        ("10<sup>3</sup> m<sup>2</sup>", "10 3 m2"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 2"),
        ("<math><mi>a</mi><annotation>x</annotation><annotation-xml>x</math>", "a"),
        ("a<video src=a.mp4>No video. <a href=a.mp4>Save</a></video><svg><metadata>x", "a"),
        ("<title>x</title>a<script>x</script><p hidden>x</p><i style=display:NONE>x</i>", "a"),
        ("<blockquote>a<p>b<blockquote>c</blockquote></blockquote>d", "> a\n>\n> b\n>\n> > c\n\nd"),
    ],
)
def test_blocks(page, expected):
    assert markdown_of(page) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("a<b> b </b>c<i></i><b> </b>", "a **b** c"),
        ("<b>a</b><strong>b <b>c</b></strong>", "**ab c**"),
        ("<b>a <i>b</i></b> c <i><b>d</b></i>", "**a *b*** c ***d***"),
        ("<b><p>a<p>b", "**a**\n\n**b**"),
        ("<b>注意：</b>茶", "**注意**：茶"),  # noqa: RUF001
        ("<b>a?!</b>b", "**a?!**&#98;"),
        ("a<b>(b)</b>", "a(b)"),
        ("<code>a <i>*b*</i></code> <code>`c</code>", "`a *b*` `` `c ``"),
        ("<code>a</code><kbd>b</kbd>", "`ab`"),
        ("snake_case, Q & A, 3.5 > 2 - 1!", "snake_case, Q & A, 3.5 > 2 - 1!"),
        ("<p><span>1</span>. a<p>1.5 l<p>- a<br>===", "1\\. a\n\n1.5 l\n\n\\- a  \n\\==="),
    ],
)
def test_emphasis_code_and_escapes(page, expected):
    assert markdown_of(page) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("a<ul><li>b<li><li><p>c<p>d</ul>e", "a\n\n- b\n- c\n\n  d\n\ne"),
        ("<ol start=9><li>a<li>b<ul><li>c</ul><li>d", "9. a\n10. b\n    - c\n11. d"),
        ("<ul><li>a<ol start=3><li>b", "- a\n\n  3. b"),
        ("<ol><li>a</ol><ol><li>b</ol>", "1. a\n\n1) b"),
        ("<ul><li>a</li><ul><li>b</ul><li>c", "- a\n  - b\n- c"),
        ("<ul><li><ol start=-2><li><h2>a", "- 0. ## a"),
        ("<ul><li><pre>a\n\n b</pre>", "- ```\n  a\n\n   b\n  ```"),
    ],
)
def test_lists(page, expected):
    assert markdown_of(page) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<pre>\n\n a\t<b>*b*</b><br>c\n\n</pre>", "```\n a\t*b*\nc\n```"),
        ("<pre><code class='x language-c++'>````</code></pre>", "`````c++\n````\n`````"),
        ("<div class=highlight-python><div><pre>a</pre>", "```python\na\n```"),
        ("<pre data-lang='a`b'>a</pre><pre> </pre>", "```\na\n```"),
        ("<pre><div>a</div><div>b</div></pre>", "```\na\nb\n```"),
        ("<blockquote><pre>a&#13;# b</pre>", "> ```\n> a\n> # b\n> ```"),
    ],
)
def test_fenced_code(page, expected):
    assert markdown_of(page) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<tr><th>a<th>b<tr><td>x|y<td>1<br>2", "| a | b |\n| --- | --- |\n| x\\|y | 1 2 |"),
        ("<tr><td>a<td>b<tr><td><td>c", "| | |\n| --- | --- |\n| a | b |\n| | c |"),
        ("<caption>c<tr><th>a<tr><td>b<td>d", "c\n\n| a | |\n| --- | --- |\n| b | d |"),
        (
            "<tr><th rowspan=2>a<th colspan=2>b<tr><td>c<td>d",
            "| a | b | |\n| --- | --- | --- |\n| | c | d |",
        ),
        ("<thead><tr><td>a<tbody><tr><td><ul><li>b<li>c", "| a |\n| --- |\n| b c |"),
        ("<tr><th>a<tr><td>b<tr><td><pre>c</pre>", "| a |\n| --- |\n| b |\n\n```\nc\n```"),
        # Tables that lay out the page.
        ("<tr><td>a<td>b", "a\n\nb"),
        ("<tr><td>a<tr><td>b", "a\n\nb"),
        ("<tr><td>a<td>b<tr><td><h2>c</h2><td>d", "a\n\nb\n\n## c\n\nd"),
        ("<tr><td>a<td><table><tr><th>b</table>c", "a\n\n| b |\n| --- |\n\nc"),
        (f"<tr><td>a<td>b<tr><td><p>{'c' * 600}<p>d", f"a\n\nb\n\n{'c' * 600}\n\nd"),
        ("</table><table role=presentation><tr><th>a<th>b", "a\n\nb"),
    ],
)
def test_tables(page, expected):
    assert markdown_of("<table>" + page) == expected


def test_in_xml_only_a_formula_s_annotation_is_left_out():
    formula = "<math xmlns='http://www.w3.org/1998/Math/MathML'>b<annotation>x</annotation></math>"
    page = streamx.parse(f"<p><annotation>a</annotation>{formula}</p>", parser="xml")
    assert page.to_markdown() == "ab\n"


def test_a_table_can_start_an_item():
    assert markdown_of("<ul><li>a<li><table><tr><th>b") == "- a\n- | b |\n  | --- |"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Go!<a href=/a> b <i>c</i> </a>d", "Go! [b *c*](https://example.org/a) d"),
        ("Go!<a href='/a (b)|'>c</a>", "Go\\![c](https://example.org/a%20\\(b\\)%7C)"),
        ("<a href=/><img src=i alt='[a]'></a>", "[![\\[a\\]](https://example.org/tea/i)](https://example.org/)"),
        ("<img src=data:,x data-src=/i><img src=''>", "![](https://example.org/i)"),
        ("<a href=//a.test/><h2>a</h2>b</a>", "## [a](https://a.test/)\n\n[b](https://a.test/)"),
        ("<a href=#top></a><a name=x>a</a> <a href=/></a>", "a [](https://example.org/)"),
        ("<a href=a>a</a><base href=/b/>", "[a](https://example.org/b/a)"),
    ],
)  # fmt: skip
def test_links_and_images(page, expected):
    assert markdown_of(page, base_url=BASE) == expected


@pytest.mark.parametrize(
    "base",
    [
        BASE,
        "http://a.test",
        "https://a.test/(b)/#c",
        "a/b",
        "http://a.test?b/c",
        "HTTP://A.test:80/b/../c",
        None,
    ],
)
def test_urls_are_resolved_as_resolve_url_does(base):
    urls = [
        "x",
        "a",
        "/a",
        "//b.test/c",
        "#d",
        "?e&f=1",
        "../g",
        "./h",
        "/i/../j",
        " k ",
        "",
        "l:m",
    ]
    urls += [
        "http://d.test",
        "https://D.test:443/",
        "http://d.test?v",
        "http:w",
        "httpx",
        "#",
        "//b.test",
        "//b.test#c",
        "///x",
    ]
    urls += ["\\n", "/o\tp", "https://c.test/q/./r", "é", "/s&amp;amp;t", "mailto:u@c.test"]
    page = "".join(f"<p><a href='{url}'>a</a>" for url in urls)
    found = markdown.page_of(markdown_of(page, base_url=base)).select("a")
    written = [link["href"] for link in streamx.parse(page).select("a")]
    expected = [markdown.normal_url(streamx.resolve_url(url, base or "")) for url in written]
    assert [link["href"] for link in found] == expected


@pytest.mark.parametrize(
    "url",
    ["javascript:f()", " JaVa\tScript:f()", "&#106;avascript&colon;f()", "\x01javascript:f()",
     "\xa0javascript:f()", "vbscript:f", "data:text/html,x", "file:///etc/passwd"],
)  # fmt: skip
@pytest.mark.parametrize("base", [BASE, None])
def test_a_url_that_runs_code_is_left_out(url, base):
    page = f"<a href=/>a</a> <a href='{url}'>b</a><img src='{url}'>"
    assert markdown_of(page, base_url=base).endswith(") b")


def test_links_and_images_can_be_left_out():
    page = "<a href=/a>b <img src=/c alt=d></a>"
    assert markdown_of(page, links=False) == "b ![d](/c)"
    assert markdown_of(page, images=False) == "[b](/a)"


def test_a_long_url_is_not_repeated_for_each_block_inside_its_link():
    assert len(markdown_of(f"<a href=/{'a' * 10_000}>" + "<p>b" * 1000)) < 20_000


def test_text_nested_deeper_than_renderers_allow_is_kept():
    page = markdown_of("<ul><li><blockquote>a " * 100)
    assert markdown.page_of(page).text.split() == ["a"] * 100


def test_given_nodes_are_left_out_and_columns_stay_in_place():
    page = streamx.parse("a<nav>x</nav>b<table><tr><th class=x>x<th>c")
    left_out = page.select("nav, .x")
    assert page.to_markdown(without=left_out) == "a\n\nb\n\n| | c |\n| --- | --- |\n"
    assert page.to_text(without=left_out) == "a\nb\n\n\tc\n"
    with pytest.raises(TypeError, match="takes nodes"):
        page.to_markdown(without=["nav"])


def test_any_node_can_be_the_root():
    page = streamx.parse("<table><tr><td hidden><b>a*</b><td>b<!--c-->")
    assert page.find("td").to_markdown() == "**a\\***\n"
    assert page.find("tr").to_markdown() == "b\n"
    assert [node.to_markdown() for node in page.select("td")[1].children] == ["b\n", ""]
