"""The evidence across pages."""

import random

import pytest

import streamx
from streamx import content
from support import articles, shared, steps
from support.articles import chinese, english


def read_site(pages):
    return [(each.title, each.text) for each in content.read_site(pages)]


def expected(site):
    return [(article.title, article.text) for article in site]


@pytest.mark.parametrize("language", [english, chinese])
@pytest.mark.parametrize("layout", articles.LAYOUTS)
def test_two_pages_show_what_is_boilerplate_and_a_third_is_read_by_it(layout, language):
    for seed in range(3):
        *two, third = articles.site(3, layout, language, seed)
        pages = [article.html for article in two]
        assert read_site(pages) == expected(two)
        assert content.learn(pages).read(third.html) == content.Content(third.title, third.text)


def test_one_page_alone_cannot_tell():
    first, second = articles.site(2, articles.LAYOUTS[-1])
    assert len(content.read(first.html).text) > 2 * len(first.text)
    assert read_site([first.html, second.html]) == expected([first, second])


def test_pages_after_the_sample_are_read_as_they_are_asked_for():
    site = articles.site(23)
    pages = iter([article.html for article in site])
    contents = content.read_site(pages)
    assert [next(contents).text for _ in range(21)] == [article.text for article in site[:21]]
    assert list(pages) == [site[21].html, site[22].html]


@pytest.mark.parametrize("language", [english, chinese])
def test_a_page_that_is_there_twice_keeps_its_text(language):
    one, other = articles.site(2, articles.LAYOUTS[0], language)
    later = one.html.replace("<aside>", "<aside><p>The weather is fine today, with some wind.")
    assert read_site([one.html, one.html]) == expected([one, one])
    assert read_site([one.html, later, other.html]) == expected([one, one, other])


@pytest.mark.parametrize(
    "top", ["", "<title>Site</title>", "<title>Site | {}</title><h1>Site</h1>"]
)
def test_a_short_text_after_long_boilerplate_is_not_taken_for_a_copy(top):
    rng = random.Random(8)
    notice, texts = english(rng, 400), [english(rng, 25) for _ in range(2)]
    pages = [
        f"{top.format(number)}<div class=a>{notice}</div><div class=b>{text}</div>"
        for number, text in enumerate(texts)
    ]
    assert [text for _, text in read_site(pages)] == texts


def test_a_few_words_are_the_text_if_all_else_is_a_notice():
    notice = "<div class=k><p>All prices include tax and packing.<p>We ship on Mondays and Fridays."
    texts = ["Steamed and dried.", "Rolled and dried."]
    pages = [f"<main><h1>{text[:6]}</h1><p>{text}</main>{notice}" for text in texts]
    assert [text for _, text in read_site(pages)] == texts


def test_a_front_page_with_whole_posts_takes_nothing_from_them():
    posts = articles.site(2, articles.LAYOUTS[0])
    whole = [post.html[post.html.index("<article>") : post.html.index("<aside>")] for post in posts]
    front = "<title>Blog</title><main>" + "".join(whole).replace("h1>", "h2>")
    assert read_site([front, *(post.html for post in posts)])[1:] == expected(posts)


def test_a_story_that_was_updated_under_a_new_headline_keeps_its_text():
    rng = random.Random(3)
    story = [english(rng, 30) for _ in range(6)]
    texts = [[english(rng, 30), *story] for _ in range(2)]
    pages = [f"<h1>{english(rng, 5)}</h1><div><p>{'<p>'.join(text)}</div>" for text in texts]
    assert [text for _, text in read_site(pages)] == ["\n".join(text) for text in texts]


def test_headings_items_and_rows_that_every_text_has_stay():
    rng = random.Random(4)
    pages, texts = [], []
    for grams in (5, 7):
        before, after = english(rng, 30), english(rng, 30)
        pages.append(
            f"<div><h2>About</h2><p>{before}<h2>Ingredients</h2><ul><li>Water<li>{grams} g</ul>"
            f"<table><tr><th>Step<th>Time</table><p>Enjoy!<p>{after}<p>Share this</div>"
        )
        texts.append(f"About\n{before}\nIngredients\nWater\n{grams} g\nStep\tTime\nEnjoy!\n{after}")
    assert [text for _, text in read_site(pages)] == texts


def test_short_lines_beyond_a_shared_one_stay():
    rng = random.Random(9)
    texts = [
        [f"Hall {n}", "* * *", english(rng, 30), "Tickets", f"Adults {n}0", f"Children {n}"]
        for n in (1, 2)
    ]
    pages = [f"<div><p>Print<p>{'<p>'.join(text)}<p>Share this</div>" for text in texts]
    assert [text for _, text in read_site(pages)] == ["\n".join(text) for text in texts]


def test_texts_that_fill_in_one_form_keep_its_wording():
    rng = random.Random(10)
    form = [english(rng, 30) for _ in range(4)]
    texts = [[line for fixed in form for line in (fixed, english(rng, 8))] for _ in range(2)]
    pages = [f"<h1>{english(rng, 5)}</h1><div><p>{'<p>'.join(text)}</div>" for text in texts]
    assert [text for _, text in read_site(pages)] == ["\n".join(text) for text in texts]


def test_a_notice_between_two_parts_of_a_text_does_not_end_it():
    rng = random.Random(11)
    notice = english(rng, 100)
    texts = [(english(rng, 60), english(rng, 40)) for _ in range(2)]
    pages = [
        f"<main><div class=a>{first}</div><div class=b>{notice}</div><div class=c>{second}</div>"
        for first, second in texts
    ]
    assert [text for _, text in read_site(pages)] == ["\n".join(text) for text in texts]


def test_a_page_keeps_its_text_if_the_other_s_is_where_it_has_a_postscript():
    rng = random.Random(12)
    first, postscript, second = english(rng, 60), english(rng, 40), english(rng, 60)
    pages = [
        f"<article>{first}</article><div class=b>{postscript}</div>",
        f"<div class=b>{second}</div>",
    ]
    assert [text for _, text in read_site(pages)] == [first, second]


def stories(texts):
    """Return a page for each list of paragraphs. One that starts with a tag is left as it is."""
    return [
        f"<h1>The story with the number {number}</h1><div class=story>"
        + "".join(each if each.startswith("<") else f"<p>{each}</p>" for each in text)
        + "</div>"
        for number, text in enumerate(texts)
    ]


def lines_of(pages):
    return [text.split("\n") for _, text in read_site(pages)]


@pytest.mark.parametrize("others", [1, 5])
def test_a_long_text_stays_though_its_opening_is_where_the_others_have_all_theirs(others):
    rng = random.Random(5)
    body = [english(rng, 40) for _ in range(3)]
    odd = f"<main class=a>{english(rng, 30)}</main><div class=b><p>{'<p>'.join(body)}</div>"
    pages = [*(f"<main class=a>{english(rng, 60)}</main>" for _ in range(others)), odd]
    assert lines_of(pages)[-1][-3:] == body
    assert content.learn(pages[:-1]).read(odd) == content.read(odd)


@pytest.mark.parametrize("language", [english, chinese])
@pytest.mark.parametrize("form", ["osoo", "osos", "ooooosss", "sssooooo"])
def test_paragraphs_that_two_stories_reuse_stay(form, language):
    rng = random.Random(13)
    reused = [language(rng, 30) for _ in form]
    texts = [
        [old if sort == "s" else language(rng, 30) for sort, old in zip(form, reused, strict=True)]
        for _ in range(2)
    ]
    assert lines_of(stories(texts)) == texts


@pytest.mark.parametrize(
    ("markup", "count"),
    [("<p class=k>{}</p>", 2), ("<p><em>{}</em></p>", 2), ("<div>{}</div>", 2), ("<p>{}</p>", 4)],
)
def test_a_notice_amid_the_text_is_known_by_its_markup_or_by_many_pages(markup, count):
    rng = random.Random(14)
    notice = markup.format(english(rng, 20))
    texts = [[english(rng, 30), english(rng, 30)] for _ in range(count)]
    assert lines_of(stories([[first, notice, last] for first, last in texts])) == texts


def test_a_quotation_and_a_run_of_short_lines_that_two_stories_end_with_stay():
    rng = random.Random(15)
    quoted, table = english(rng, 30), [f"Team {n}, {20 - n} points" for n in range(8)]
    for markup, lines in [([f"<blockquote><p>{quoted}</blockquote>"], [quoted]), (table, table)]:
        firsts = [english(rng, 60) for _ in range(2)]
        found = lines_of(stories([[first, *markup] for first in firsts]))
        assert found == [[first, *lines] for first in firsts]


def test_a_story_that_every_page_has_a_teaser_for_keeps_its_headline_and_its_opening():
    rng = random.Random(16)
    texts = [[english(rng, 60), english(rng, 8)], [english(rng, 60), english(rng, 60)]]
    teaser = f"<aside><h1>The story with the number 0</h1><p>{texts[0][0]}</aside>"
    pages = [
        f"<title>The story with the number {number} | Site</title><article>{page}</article>"
        f"<div class=k>{english(rng, 30)}</div>{teaser}"
        for number, page in enumerate(stories(texts))
    ]
    assert list(content.read_site(pages)) == [content.read(page) for page in pages]
    assert lines_of(pages) == texts


@pytest.mark.parametrize(("name", "paragraphs"), [("comments", 2), ("k", 6)])
def test_a_text_under_two_headlines_does_not_give_way_to_what_follows_it(name, paragraphs):
    rng = random.Random(17)
    story = [english(rng, 40) for _ in range(paragraphs)]
    pages = [
        f"<article>{page}</article><div class={name}>{english(rng, 70)}</div>"
        for page in stories([story, story])
    ]
    assert lines_of(pages) == [story, story]


@pytest.mark.parametrize(("words", "paragraphs"), [(8, 3), (25, 6)])
def test_a_text_under_two_headlines_does_not_give_way_to_its_standfirst(words, paragraphs):
    rng = random.Random(20)
    story = [english(rng, 40) for _ in range(paragraphs)]
    pages = [
        page.replace("</h1>", f"</h1><div class=k>{english(rng, words)}</div>")
        for page in stories([story, story])
    ]
    assert lines_of(pages) == [story, story]


def test_the_issues_of_a_column_keep_their_one_title():
    rng = random.Random(18)
    top = "<title>Morning briefing | Site</title><h1>Morning briefing</h1>"
    texts = [english(rng, 40) for _ in range(2)]
    found = read_site([f"{top}<p>{text}" for text in texts])
    assert found == [("Morning briefing", text) for text in texts]


def test_comparing_takes_only_shared_lines_from_a_text_that_is_mostly_the_page_s_own():
    rng = random.Random(19)
    forms = ["<p>{}</p>", "<div class=a>{}</div>", "<h2>{}</h2>", "<li>{}</li>", "<a href=x>{}</a>"]
    forms += ["</div><div class=b><p>{}</p>", "<blockquote>{}</blockquote>", "<br>{}"]

    def piece(longest):
        return rng.choice(forms).format(
            english(rng, rng.randint(6, longest))[: rng.choice([-1, 999])]
        )

    taken = 0
    for _ in range(60):
        common = [piece(16) for _ in range(3)]
        texts = [rng.sample([*common, *(piece(60) for _ in range(8))], 11) for _ in range(2)]
        pages = stories(texts)
        for page, found in zip(pages, lines_of(pages), strict=True):
            lost = set(content.read(page).text.split("\n")) - set(found)
            assert all(line in each for line in lost for each in pages), pages
            taken += len(lost)
    assert taken


def test_a_title_that_every_page_has_gives_way_to_the_headline():
    rng = random.Random(6)
    pages = [
        f"<title>市政府</title><h1>{name}</h1><p>{chinese(rng, 40)}" for name in ("通知", "公告")
    ]
    assert [title for title, _ in read_site(pages)] == ["通知", "公告"]


def test_pages_of_different_sites_are_read_as_each_alone():
    pages = [articles.site(1, articles.LAYOUTS[0], seed=seed)[0] for seed in range(3)]
    assert read_site([page.html for page in pages]) == expected(pages)


@pytest.mark.parametrize("call", [content.learn, read_site])
def test_one_page_in_place_of_a_list_is_refused(call, tmp_path):
    for page in ("<p>Tea", b"<p>Tea", tmp_path):
        with pytest.raises(TypeError, match="list of pages"):
            call(page)


def test_no_pages():
    assert read_site([]) == []
    with pytest.raises(ValueError, match="no page to learn from"):
        content.learn([])


def test_any_markup_gives_only_words_that_it_has():
    rng = random.Random(7)
    tags = ["p", "div", "a", "td", "table", "li", "pre", "br", "h1", "title", "nav", "o:p", "svg"]
    names = ["", " class=ad", " id='1 a'", " href=x", " hidden", " class='a\"b 茶'", " class=' '"]
    words = ["tea ", "茶叶。 ", '"\\ ', "\n", english(rng, 20) + " "]

    def piece():
        tag = rng.choice(tags)
        return rng.choice([f"<{tag}{rng.choice(names)}>", f"</{tag}>", rng.choice(words)])

    allowed = set("".join(words).split())
    for _ in range(60):
        before, after = ("<body>" + "".join(piece() for _ in range(12)) for _ in range(2))
        pages = [before + "".join(piece() for _ in range(20)) + after for _ in range(3)]
        template = content.learn(pages[:2])
        streamx.parse(pages[2], template.handlers())
        for found in [*content.read_site(pages), template.read(pages[2])]:
            assert set(found.text.split()) <= allowed, pages


@steps.counted
@pytest.mark.parametrize(
    "piece",
    [
        "<p>A line that only page {page} has, number {n}.</p><div class=ad>Buy</div>",
        "<div class=c{n}>A level that only page {page} has, number {n}.",
        "<span>A span that only page {page} has, number {n}. <i class=ad>{n}</i>",
        "<b>A line of one paragraph that all pages have, number {n}.</b><br>{page}.{n}<br>",
        "<div><div class=share><b>Share {n}</b></div>",
        "<span><i>A level that only page {page} has, number {n}.</i>",
    ],
)
def test_work_grows_with_the_page(piece):
    def run(size):
        pages = [
            f"<p>{english(random.Random(page), 30)}</p>"
            + "".join(piece.format(page=page, n=n) for n in range(size))
            for page in range(2)
        ]
        content.learn(pages).read(pages[0])

    steps.assert_linear(run, 20)


@pytest.mark.skipif(not streamx.COMPILED, reason="too many real pages for plain Python")
def test_a_real_site_s_handlers_drop_none_of_its_content():
    pages = [page for _, page in shared.pages("sites")]
    for pair in zip(pages[::2], pages[1::2], strict=True):
        handlers = content.learn(pair).handlers()
        for page, found in zip(pair, content.read_site(pair), strict=True):
            left = iter("".join(streamx.parse(page, handlers).get_text().split()))
            assert found.text
            assert all(character in left for character in "".join(found.text.split()))
