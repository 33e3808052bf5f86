"""Pages whose main text is not simply the longest run of paragraphs."""

import json
import random

import pytest

from streamx import content
from support.articles import english

_RNG = random.Random(2)
A, B, C, D = (english(_RNG, 30) for _ in range(4))
LONG = english(_RNG, 200)
MENU = "<nav><a href=/>Home</a></nav>"


def lines_of(page):
    return content.read(page).text.split("\n")


def teasers(count, words=40):
    return "".join(
        f"<div class=k><h2><a href=/{n}>Quite another story, number {n}</a></h2>"
        f"<p>{english(random.Random(n), words)}</div>"
        for n in range(count)
    )


@pytest.mark.parametrize("count", [2, 6, 40])
def test_a_short_post_beats_the_long_teasers_after_it(count):
    post = "A cartoonist has drawn a long and angry strip about kettles."
    page = f"<div><h1>Kettles</h1><div class=a><p>{post}</div><div>{teasers(count)}</div></div>"
    assert lines_of(page) == [post]


@pytest.mark.parametrize("post", ["Worth your time.", "今天喝了好茶。"])
@pytest.mark.parametrize(
    "teaser",
    [
        "<div><h3><a href=/{n}>Story {n}</a></h3><p>{text}</div>",
        "<article><time>May</time><a href=/{n}><h2>Story {n}</h2></a><p>{text}</article>",
        "<li><a href=/{n}>Quite another story, number {n}</a><p>{text}</li>",
        "<div><p>{text}… <a href=/{n}>Lire la suite</a></div>",
        "<h3><a href=/{n}>Story {n}</a></h3><p>{text}",
    ],
)
@pytest.mark.parametrize("wrapped", ["<p>{}</p>", "<div><p>{}</div>"])
def test_one_short_sentence_beats_teasers_of_any_shape(wrapped, teaser, post):
    others = "".join(teaser.format(n=n, text=text) for n, text in enumerate([A, B, C, D]))
    page = f"{MENU}<main><h1>Kettles</h1>{wrapped.format(post)}<div>{others}</div></main>"
    assert lines_of(page) == [post]


def test_linked_headings_in_the_article_start_the_items_of_a_guide():
    found = lines_of(f"<article><h1>The best kettles</h1><p>{A}</p>{teasers(4)}</article>")
    assert {A, *(english(random.Random(n), 40) for n in range(4))} <= set(found)


def test_a_teaser_may_have_its_link_at_its_end():
    post = "A cartoonist has drawn a long and angry strip about kettles."
    others = "".join(
        f"<div><h3>Another story, number {n}</h3><p>{text}</p><a href=/{n}>Read more</a></div>"
        for n, text in enumerate([A, B, C, D])
    )
    assert lines_of(f"<div><h1>Kettles</h1><p>{post}</div><section>{others}</section>") == [post]


@pytest.mark.parametrize(("site", "texts"), [("Tea Forum", [A, B, C]), ("Tea Blog", [A])])
def test_replies_are_a_part_of_the_text_only_in_a_forum(site, texts):
    replies = "".join(f"<div class=reply><p>{text}</div>" for text in (B, C))
    page = f"<title>Which? | {site}</title><h1>Which?</h1><div><p>{A}</div><div>{replies}</div>"
    assert lines_of(page) == texts


@pytest.mark.parametrize(
    ("head", "url", "texts"),
    [
        ("<title>Which? - 茶论坛</title>", None, [A, B, C]),
        ("", "https://forum.example/12", [A, B, C]),
        ('<script type=application/ld+json>{"@type": "QAPage"}</script>', None, [A, B, C]),
        ("<title>Which? | Our Community</title>", None, [A]),
        ("", "https://news.example/world-tea-forum-opens", [A]),
    ],
)
def test_in_a_forum_the_posts_may_be_named_as_comments(head, url, texts):
    posts = "".join(f"<div class=comment><p>{text}</div>" for text in (B, C))
    page = f"{head}<h1>Which?</h1><div><p>{A}</div><div>{posts}</div>"
    assert content.read(page, base_url=url).text.split("\n") == texts


def test_a_page_of_nothing_but_teasers_gives_them():
    assert len(content.read(f"<h1>News</h1><div>{teasers(5)}</div>").text) > 5 * 150


def test_linked_headings_within_the_named_body_start_its_parts():
    page = f"<h1>Guide</h1><div class=entry-content><p>{A}</p>{teasers(2)}<p>{B}</div>"
    assert english(random.Random(1), 40) in lines_of(page)


@pytest.mark.parametrize(
    "lead",
    [
        f"<p>{A}</p>",
        f"<div class=article-intro>{A}</div>",
        f"<div class=teaser-text><p>{A}</div>",
        f"<h2>{A}</h2>",
        f"<meta name=description content='{A[:60]}'><div>{A}</div>",
    ],
    ids=lambda lead: lead[:22],
)
def test_the_lead_under_the_headline_is_part_of_the_text(lead):
    caption = f"<figure><figcaption><p>{D}</figcaption></figure><div class=photo><p>{C}</div>"
    page = f"<header><h1>Tea</h1>{lead}</header>{caption}<div><div><p>{LONG}<p>{B}</div></div>"
    assert lines_of(page) == [A, LONG, B]


def test_a_lead_that_repeats_the_first_paragraph_is_given_once():
    page = f"<header><h1>Tea</h1><p class=excerpt>{A}</header><div><p>{A}<p>{LONG}</div>"
    assert lines_of(page) == [A, LONG]


def test_an_article_beats_its_own_teaser():
    page = f"<h1>Tea</h1><div class=k><p>{A}</div><div class=teaser-wide><p>{LONG}<p>{B}</div>"
    assert lines_of(page)[-2:] == [LONG, B]


@pytest.mark.parametrize("steps", [[A, B], ["Boil the water and pour it on the leaves.", "Wait."]])
@pytest.mark.parametrize("wrapper", ["article", "div"])
def test_a_recipe_has_its_ingredients_and_its_steps(wrapper, steps):
    items = ["5 g tea", "1 l water", "2 slices of lemon", "Honey"]
    page = (
        f"{MENU}<{wrapper}><h1>Iced tea</h1><section class=a><h2>Ingredients</h2><ul><li>"
        f"{'<li>'.join(items)}</ul></section><section class=b><h2>Method</h2><ol><li>"
        f"{'<li>'.join(steps)}</ol></section></{wrapper}><footer>Imprint</footer>"
    )
    assert lines_of(page) == ["Ingredients", *items, "Method", *steps]


@pytest.mark.parametrize(
    ("around", "item"),
    [
        ("<aside class=ingredients><ul>{}</ul></aside>", "<li>{}"),
        ("<section><table>{}</table></section>", "<tr><td>{}"),
        ("<section>{}</section>", "<div>{}</div>"),
        ("<section>{}</section>", "<p>{}"),
        ("<ul>{}</ul>", "<li><label><input type=checkbox> {}</label>"),
    ],
)
def test_ingredients_may_have_any_markup(around, item):
    items = ["200 g Mehl", "2 Eier", "Salz", "250 ml Milch"]
    listed = around.format("".join(map(item.format, items)))
    page = f"{MENU}<article><h1>Crêpes</h1>{listed}<div class=b><p>{A}<p>{B}</div></article>"
    assert lines_of(page) == [*items, A, B]


def test_a_list_in_main_beats_a_notice_outside_it():
    items = ["Socks", "Raincoat", "Pocket knife", "Torch"]
    page = f"<main><h1>Packing</h1><ul><li>{'<li>'.join(items)}</ul></main><div><p>{A[:110]}.</div>"
    assert lines_of(page) == items


def test_a_question_may_be_a_button_that_unfolds_its_answer():
    page = f"<h1>Help</h1><div><h3><button>Why?</button></h3><p>{A}</div>"
    assert lines_of(page) == ["Why?", A]


def test_verses_beat_a_longer_sentence_beside_them():
    verses = [f"The kettle sings, verse {n}" for n in range(12)]
    page = f"<div class=a>{'<br>'.join(verses)}</div><aside><p>{A}</aside>"
    assert lines_of(page) == verses


@pytest.mark.parametrize(
    "post",
    [
        "<div class='post bg{odd}'><dl class=postprofile><dt>Ann<dd>Posts: 7</dl>"
        "<div class=postbody><div class=content>{text}</div>"
        "<div class=signature>Bye</div></div></div>",
        "<div class=row{odd}><div class=k>{text}</div></div>",
        "<article class=message><div class=avatar>Ann</div>"
        "<article class=k>{text}</article></article>",
        "<table id=post10{n}><tr><td><a href=/ann>Ann</a><td><div id=t10{n}>{text}</div></table>",
        "<div class=post-10{n}><div class=k><p>{text}</div></div>",
        "<li class=comment><div class=k><p>{text}</div></li>",
    ],
    ids=lambda post: post[:24],
)
def test_a_thread_has_all_its_posts(post):
    texts = [A, "Thanks, that worked.", LONG, B, C]
    posts = "".join(post.format(n=n, odd=n % 2, text=text) for n, text in enumerate(texts))
    found = lines_of(f"{MENU}<h1>Which tea?</h1><div>{posts}</div><footer>Imprint</footer>")
    assert [line for line in found if line in texts] == texts
    assert not {"Home", "Imprint", "Posts: 7", "Bye"} & set(found)


@pytest.mark.parametrize("body", [f"{A}\n\n{LONG}", f"<p>{A}</p><script>x()</script><p>{LONG}</p>"])
@pytest.mark.parametrize("shown", ["", f"<p>{A}"])
def test_a_text_that_is_only_in_json_ld_is_read(shown, body):
    data = json.dumps({"@graph": [{"@type": "NewsArticle", "articleBody": body}]})
    script = f"<script type=application/ld+json>{data.replace('</', '<' + chr(92) + '/')}</script>"
    found = content.read(f"{script}<h1>Tea</h1><div id=app>{shown}</div>")
    assert (found.title, found.text) == ("Tea", f"{A}\n{LONG}")
    assert found.markdown == f"{A}\n\n{LONG}"


@pytest.mark.parametrize("shown", [f"<p>{C}", f"<div class=cookie><p>{LONG}</div>"])
@pytest.mark.parametrize("body", ["Der Tee wird gedämpft.\n" * 12, ["Der Tee wird gedämpft."] * 12])
def test_json_ld_is_preferred_to_a_notice(shown, body):
    data = json.dumps({"@type": "Article", "articleBody": body})
    page = f"<script type=application/ld+json>{data}</script><h1>Tee</h1>{shown}"
    assert lines_of(page) == ["Der Tee wird gedämpft."] * 12


def test_the_text_on_the_page_is_preferred_to_its_copy_in_json_ld():
    data = json.dumps({"@type": "Article", "articleBody": f"{A} {B} Advertisement"})
    assert lines_of(f"<script type=application/ld+json>{data}</script><p>{A}<p>{B}") == [A, B]


@pytest.mark.parametrize(
    "end",
    [
        f"<h3>About the author</h3><p>{D}",
        "<p><b>Weiterlesen:</b><p>Die besten Kessel des Jahres.",
        "<p>Subscribe to our newsletter for more.",
        "<p>© 2024 The Kettle",
        "<p>Schlagwörter: Tee, Kessel",
        "<p>Photo: Ann Lee",
    ],
)
def test_what_a_site_appends_to_a_text_is_left_out(end):
    assert lines_of(f"<div><p>{A}<p>{LONG}<p>{B}<p>{C}</p>{end}</div>") == [A, LONG, B, C]


def test_a_label_amid_the_text_does_not_end_it():
    page = f"<div><p>{LONG}<p>{LONG}.<h3>See also</h3><p>{A}<p>{B}</div>"
    assert lines_of(page)[-2:] == [A, B]


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Report 14. - 20. January 2022 - SLF</title>", "Report 14. - 20. January 2022"),
        ("<title>The harvests of 1990 - 2020</title>", "The harvests of 1990 - 2020"),
        ("<title>Report 1 May - 7 May - SLF</title>", "Report 1 May - 7 May"),
        ("<title>Bericht Januar - März - SLF</title>", "Bericht Januar - März"),
        ("<title>Öffnungszeiten Mo - Fr - Bücherei</title>", "Öffnungszeiten Mo - Fr"),
        ("<title>Kettles for $5 - $10|Shop</title>", "Kettles for $5 - $10"),
        ("<title>Green tea in spring - a guide | Daily</title>", "Green tea in spring - a guide"),
        (
            "<title>The green teas of the spring - and how to brew them</title>",
            "The green teas of the spring - and how to brew them",
        ),
        (
            "<title>Green tea - part 2 - Daily</title>"
            "<meta property=og:title content='Green tea - part 2'>",
            "Green tea - part 2",
        ),
    ],
)
def test_a_dash_within_a_title_does_not_end_it(head, title):
    assert content.read(f"{head}<p>{A}").title == title


def test_soft_hyphens_are_left_out():
    found = content.read("<h1>Tee&shy;kanne</h1><p>Die Tee&shy;kanne ist aus Por&shy;zel&shy;lan.")
    assert (found.title, found.text) == ("Teekanne", "Die Teekanne ist aus Porzellan.")
    assert found.markdown == found.text
