"""A `Content`'s Markdown, HTML, author, date and language."""

import copy
import dataclasses
import json
import pickle
import random

import pytest

import streamx
from streamx import content
from support import articles, shared
from support.articles import english

_RNG = random.Random(3)
A, B = (english(_RNG, 30) for _ in range(2))
OTHER_STORIES = 2 * (
    "<div><h3><a href=/x>Cake</a></h3><b class=author>Ann Lee</b><time>6 May 2024</time></div>"
)


def read(head="", top="", middle="", end="", **options):
    page = f"{head}<article><h1>Tea</h1>{top}<div><p>{A}</p>{middle}<p>{B}</div></article>{end}"
    return content.read(page, **options)


def json_ld(data):
    return f"<script type=application/ld+json>{json.dumps(data)}</script>"


def article(**properties):
    return json_ld({"@type": "NewsArticle", **properties})


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("<h2>Brewing</h2><ol start=3><li>Boil<li>Pour</ol>", "## Brewing\n\n3. Boil\n4. Pour"),
        (
            "<p><b>Green</b> <a href=tea>tea</a>, *hot*.",
            r"**Green** [tea](https://e.example/tea), \*hot\*.",
        ),
        ("<pre><code class='x language-sh'>a\n  b</code></pre>", "```sh\na\n  b\n```"),
        ("<div class=highlight-c><div class=highlight><pre>a</pre></div></div>", "```c\na\n```"),
        ("<pre data-lang=sh>a</pre>", "```sh\na\n```"),
        ("<pre class='sourceCode r'>a</pre>", "```r\na\n```"),
        ("<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>", "a\n\nb\n\nc\n\nd"),
        ("<table><tr><th><th>B<tr><td>1<td></table>", "| | B |\n| --- | --- |\n| 1 | |"),
        (
            "<figure><img data-src=a.png src=x.gif alt=Cup><figcaption>Tea</figcaption></figure>",
            "![Cup](https://e.example/a.png)",
        ),
        (
            "<div class=ad><img src=a.png>Buy</div><p>Yes.<p>Read more: <a href=x>"
            + "x" * 30
            + "</a>",
            "Yes.",
        ),
    ],
)
def test_markdown_has_the_markup_of_the_text_and_nothing_else(markup, markdown):
    found = read(middle=markup, end="<img src=logo.png>", base_url="https://e.example/")
    assert found.markdown == f"{A}\n\n{markdown}\n\n{B}"


@pytest.mark.parametrize(
    "markup",
    [
        "<p onclick=alert() style=color:red>Yes.<script>alert()</script>",
        "<p><a href=' java&#9;script:alert()'>Yes</a>.",
        "<p><a href='data:text/html,alert()'>Yes</a>.<img src=javascript:alert() onerror=alert()>",
        "<p>Yes.<iframe src=alert></iframe><svg onload=alert()><text>alert</text></svg>",
        "<form action=alert><p>Yes.<input autofocus onfocus=alert()></form>",
    ],
)
def test_html_runs_no_code(markup):
    found = read(middle=markup)
    assert "Yes" in found.html
    assert "alert" not in found.html + found.markdown


def test_the_page_s_text_stays_text_in_html():
    found = read(middle="<p>&lt;b&gt; &amp;amp; <a href='/\"&gt;x'>y</a>.<img src=a alt='\"><i>'>")
    parsed = streamx.parse(found.html)
    assert parsed.select("b, i") == []
    assert (parsed.find("a")["href"], parsed.find("img")["alt"]) == ('/">x', '"><i>')
    assert "<b> &amp; y." in parsed.text


def test_what_a_site_shares_is_left_out_of_the_markup_too():
    site = articles.site(2, articles.LAYOUTS[-1])
    for found in content.read_site([each.html for each in site]):
        assert streamx.parse(found.html).readable_text().split() == found.text.split()


def test_html_has_the_words_of_the_text_whatever_the_markup():
    rng = random.Random(4)
    tags = ["p", "div", "a", "td", "table", "li", "ul", "pre", "br", "h2", "b", "nav", "x-y", "hr"]
    names = ["", "", " class=ad", " href=x", " hidden", " class=intro"]
    words = ["tea", " ", "茶叶。", "&lt;", "\n", english(rng, 20)]

    def piece():
        tag = rng.choice(tags)
        return rng.choice([f"<{tag}{rng.choice(names)}>", f"</{tag}>", rng.choice(words)])

    for _ in range(200):
        page = "<h1>Title</h1>" + "".join(piece() for _ in range(40))
        found = content.read(page)
        assert streamx.parse(found.html).readable_text().split() == found.text.split(), page


@pytest.mark.skipif(not streamx.COMPILED, reason="too many real pages for plain Python")
def test_html_has_the_words_of_the_text_on_real_pages():
    for name, page in shared.pages("sites") + shared.pages("rendered"):
        found = content.read(page)
        shown = streamx.parse(found.html).text
        assert "".join(shown.split()) == "".join(found.text.split()), name


@pytest.mark.parametrize(
    ("parts", "author"),
    [
        ({"head": article(author=[{"name": "Lu Yu"}, "Sen no Rikyu"])}, "Lu Yu; Sen no Rikyu"),
        (
            {
                "head": json_ld(
                    [{"@type": "Article", "author": {"@id": "a"}}, {"@id": "a", "name": "Lu Yu"}]
                )
            },
            "Lu Yu",
        ),
        ({"head": "<meta name=Author content='A. Writer'>"}, "A. Writer"),
        ({"head": "<meta name=author content='Yu, Lu'>"}, "Yu, Lu"),
        ({"top": "<p itemprop=author><b itemprop=name>Lu Yu</b> knows tea"}, "Lu Yu"),
        ({"top": "<p class=byline>By Lu Yu and Ann Lee | 2 May 2024"}, "Lu Yu; Ann Lee"),
        ({"top": "<p class=byline>By Lu Yu, Science Editor, Kettle Weekly"}, "Lu Yu"),
        ({"top": "<p>Von <a href=/x>Anna von Berg</a>, Berlin"}, "Anna von Berg"),
        ({"top": "<p>作者\uff1a陆羽"}, "陆羽"),
        (
            {
                "head": "<meta name=author content=Cha><meta property=og:site_name content=Cha>",
                "top": "<a rel=author href=/x>Lu Yu</a>",
            },
            "Lu Yu",
        ),
        ({"top": "<p>By <a href=/1>Lu Yu</a> and <a href=/2>Ann Lee</a>"}, "Lu Yu; Ann Lee"),
        ({"head": article(author={"givenName": "Ann", "familyName": "Lee"})}, "Ann Lee"),
        ({"head": article(author="Institute for Tea Studies")}, "Institute for Tea Studies"),
        ({"head": article(author="3M")}, "3M"),
        ({"head": article(author="Tee GmbH & Co. KG")}, "Tee GmbH & Co. KG"),
        ({"head": "<html lang=nl>", "top": "<p>Door Jan van den Berg"}, "Jan van den Berg"),
        ({"top": "<p>By Ann Lee May 2, 2024"}, "Ann Lee"),
        ({"top": "<p>By Theresa May, New York"}, "Theresa May"),
        ({"top": "<p>Por Ana Ruiz y Luis Gil"}, "Ana Ruiz; Luis Gil"),
        ({"top": "<p>文/陆羽"}, "陆羽"),
        (
            {
                "head": "".join(
                    f"<meta name=citation_author content='{x}, A'>" for x in ("Li", "Wu")
                )
            },
            "Li, A; Wu, A",
        ),
        ({"end": "<aside><ul><li><a href=/x>Cake</a> <b class=author>Lu Yu</b></aside>"}, None),
        ({}, None),
        ({"top": "<p>By the way"}, None),
        ({"top": "<p>By Monday"}, None),
        ({"top": "<p>By Appointment Only"}, None),
        ({"top": "<h2>By Public Transport</h2>"}, None),
        ({"top": "<p>By Royal Appointment"}, None),
        ({"top": "<p>BY BICYCLE"}, None),
        ({"top": "<p>Von Anfang An"}, None),
        ({"top": "<p>Door County Cherries"}, None),
        ({"top": "<p class=authority>Port Authority"}, None),
        ({"top": "<p class=photo-author>Ann Lee"}, None),
        ({"top": "<p class=byline>Thursday"}, None),
        ({"head": "<meta name=author content='Super User'>"}, None),
        ({"end": OTHER_STORIES}, None),
        ({"head": "<meta property=article:author content=https://e.example/lu>"}, None),
        ({"head": "<meta name=author content=admin>"}, None),
        ({"end": "<div id=comments><b class=author>Lu Yu</b></div>"}, None),
        ({"head": article(comment={"@type": "Comment", "author": "Lu Yu"})}, None),
    ],
)
def test_author(parts, author):
    assert read(**parts).author == author


@pytest.mark.parametrize(
    ("parts", "date"),
    [
        (
            {"head": article(datePublished="2024-05-02T23:30:00-08:00", dateModified="2025-01-01")},
            "2024-05-02",
        ),
        (
            {"head": "<meta property=article:published_time content=2024-05-02T10:00Z>"},
            "2024-05-02",
        ),
        ({"top": "<meta itemprop=datePublished content=20240502>"}, "2024-05-02"),
        ({"top": "<time datetime=2024-05-02>Thursday</time>"}, "2024-05-02"),
        ({"top": "<p>Updated 9 June 2024<p>May 2nd, 2024"}, "2024-05-02"),
        ({"top": "<p class=date>2. Mai 2024"}, "2024-05-02"),
        ({"top": "<p>2 de mayo de 2024"}, "2024-05-02"),
        ({"top": "<p>02.05.2024"}, "2024-05-02"),
        ({"top": "<p>2 мая 2024"}, "2024-05-02"),
        ({"top": "<p>\uff12\uff10\uff12\uff14年\uff15月\uff12日"}, "2024-05-02"),
        ({"top": "<p>Updated 9 June 2024 | Published 2 May 2024"}, "2024-05-02"),
        ({"middle": "<p>This entry was posted on <time>2 May 2024</time> in Tea."}, "2024-05-02"),
        ({"top": "<p>2024年5月2日"}, "2024-05-02"),
        ({"top": "<p>5/13/2024"}, "2024-05-13"),
        ({"head": "<html lang=fr>", "top": "<p>02/05/2024"}, "2024-05-02"),
        ({"base_url": "https://e.example/2024/05/02/tea"}, "2024-05-02"),
        (
            {"top": "<p>Updated <time>9 June 2024</time> Published <time>2 May 2024</time>"},
            "2024-05-02",
        ),
        ({"head": article(datePublished="1985-03-02")}, "1985-03-02"),
        ({"middle": "<footer>2 May 2024</footer>"}, "2024-05-02"),
        ({"head": "<header><b class=date>Monday, 6 May 2024</b></header>"}, None),
        ({"end": "<footer>Built on 6 May 2024</footer>"}, None),
        ({"end": "<aside><ul><li><a href=/x>Cake</a> <time>6 May 2024</time></aside>"}, None),
        ({}, None),
        ({"top": "<p>02/05/2024"}, None),
        ({"top": "<p>May 2024"}, None),
        ({"top": "<p>Deadline: 2 May 2024"}, None),
        ({"top": "<p>When: <time datetime=2024-05-02>2 May</time>"}, None),
        ({"top": "<p>Version 10.11.12"}, None),
        ({"top": "<p>2 - 9 May 2024"}, None),
        ({"top": "<p>2 May 2024 to 9 May 2024"}, None),
        (
            {"middle": "<p>The shop opened on <time>2 May 2001</time>, and has sold tea since."},
            None,
        ),
        ({"middle": "<table><tr><td class=date>2 May 2024<td>Green</table>"}, None),
        ({"end": OTHER_STORIES}, None),
        ({"top": "<p>3 markets 2024"}, None),
        ({"top": "<time datetime=2024-02-30></time>"}, None),
        ({"head": article(datePublished="1970-01-01")}, None),
        ({"base_url": "https://e.example/2024/05/tea"}, None),
        ({"middle": "<p>The shop was opened on 2 May 2024."}, None),
        ({"end": "<div class=comment><time datetime=2024-05-02>then</time></div>"}, None),
    ],
)
def test_date(parts, date):
    assert read(**parts).date == date


@pytest.mark.parametrize(
    ("head", "language"),
    [
        ("<html lang=' EN-gb '>", "en-GB"),
        ("<html xml:lang=zh-hant-tw>", "zh-Hant-TW"),
        ("<meta http-equiv=Content-Language content=de>", "de"),
        ("<html lang='{{lang}}'><meta property=og:locale content=pt_BR>", "pt-BR"),
        (article(inLanguage="fr"), "fr"),
        ("<meta http-equiv=content-language content='de, en'>", None),
        ("", None),
    ],
)
def test_language(head, language):
    assert read(head).language == language


@pytest.mark.parametrize(
    "script",
    ["{", "[" * 5000, "null", '{"@type": ["Article", 1], "author": [{"name": {}}, 2], "@id": []}'],
    ids=lambda script: script[:9],
)
def test_bad_json_ld_is_passed_over(script):
    found = read(f"<script type=application/ld+json>{script}</script>")
    assert (found.author, found.date, found.language) == (None, None, None)


def test_a_copy_has_every_value_without_the_page():
    found = read(
        "<html lang=en>", "<p class=byline>By Lu Yu, 2 May 2024", end=f"<script>{'x' * 9999}"
    )
    stored = pickle.dumps(found)
    assert len(stored) < 2000
    for other in (pickle.loads(stored), copy.copy(found)):
        assert other == found
        assert (other.author, other.date, other.language) == ("Lu Yu", "2024-05-02", "en")
        assert (other.html, other.markdown) == (found.html, found.markdown)
    assert dataclasses.asdict(found) == {"title": "Tea", "text": found.text}


def test_an_empty_page_has_no_details():
    found = content.read("")
    assert (found.markdown, found.html, found.author, found.date) == ("", "", None, None)
