import json
import pickle
import random

import pytest

import streamx
from streamx import content
from streamx.content import Content, Template, TemplateError
from support import articles
from support.articles import chinese, english


def learned(layout=articles.LAYOUTS[1], language=english):
    *two, third = articles.site(3, layout, language)
    return content.learn([article.html for article in two]), third


@pytest.fixture
def saved(tmp_path):
    learned(language=chinese)[0].save(tmp_path / "site.json")
    return tmp_path / "site.json"


@pytest.mark.parametrize("language", [english, chinese])
@pytest.mark.parametrize("layout", articles.LAYOUTS)
def test_its_handlers_leave_the_headline_and_the_text_of_a_further_page(layout, language):
    template, further = learned(layout, language)
    body = streamx.parse(further.html, template.handlers()).select_one("body")
    assert body.get_text("\n", strip=True) == f"{further.title}\n{further.text}"


@pytest.mark.parametrize("layout", articles.LAYOUTS)
def test_its_handlers_prune_a_page_that_is_larger_than_the_buffer(layout):
    template, further = learned(layout)
    first = further.text.partition("\n")[0]
    before, _, after = further.html.partition(first)
    chunks = [before, *[f"<p>{first}</p>" * 10] * 100, after]
    seen = []
    handlers = [template.handlers(), {".text": lambda text: seen.append(text.data)}]
    streamx.scan(chunks, handlers, window=1000, limits=streamx.Limits(buffer=60_000))
    assert seen.count(first) == 1000
    assert max(map(len, seen)) < 1000  # The site's long notice is gone.


def test_a_page_of_another_layout_is_not_pruned():
    template, further = learned()
    assert "body > div.x6" in template.around
    page = f"<h1>About us</h1><div class=x6><p>{further.text.replace(chr(10), '<p>')}</div>"
    assert template.read(page) == Content("About us", further.text)


def test_a_further_page_keeps_its_text_where_the_samples_had_none():
    template, further = learned()
    assert "div.x2 > div.x5" in template.around
    more = [english(random.Random(seed), 60) for seed in range(100, 108)]
    page = further.html.replace("<div class=x5>", f"<div class=x5><p>{'<p>'.join(more)}<p>")
    assert "\n".join(more) in template.read(page).text


def test_one_page_gives_a_template_too():
    first, further = articles.site(2, articles.LAYOUTS[0])
    body = streamx.parse(further.html, content.learn([first.html]).handlers()).select_one("body")
    assert body.get_text("\n", strip=True) == f"{further.title}\n{further.text}"


def test_pages_without_text_give_a_template_that_drops_nothing():
    template = content.learn(["<nav><img></nav>", "<nav><img></nav>"])
    assert (
        streamx.rewrite("<nav>Tea</nav>", template.handlers(), fragment="div") == "<nav>Tea</nav>"
    )


@pytest.mark.parametrize("name", ["site.json", "site.json.gz"])
def test_it_is_the_same_after_saving_or_pickling(tmp_path, name):
    template, further = learned(articles.LAYOUTS[-1], chinese)
    template.save(tmp_path / name)
    for copy in (Template.load(tmp_path / name), pickle.loads(pickle.dumps(template))):
        assert copy.read(further.html) == Content(further.title, further.text)
        assert sorted(copy.around) == sorted(template.around) != []
        assert (copy.texts, copy.lines) == (template.texts, template.lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_read(saved, encoding):
    texts = Template.load(saved).texts
    saved.write_text(saved.read_text("utf-8"), encoding, newline="\r\n")
    assert Template.load(saved).texts == texts != {}


def test_a_selector_that_is_added_to_the_file_is_dropped(saved):
    further = learned(language=chinese)[1]
    edited = json.loads(saved.read_bytes())
    edited["drop"].append("div.x4 > p:first-child")
    saved.write_text(json.dumps(edited))
    assert Template.load(saved).read(further.html).text == further.text.partition("\n")[2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "new": 1}, "format version 2, and this streamx reads up to 1. Upgrade"),
        ({"version": "1"}, "no valid format version"),
        ({"format": "other"}, "is not a template"),
        ({"dorp": []}, "unknown key 'dorp'"),
        ({"drop": "nav"}, "list of strings for 'drop'"),
        ({"titles": [1]}, "list of strings for 'titles'"),
        ({"texts": ["Home"]}, "an object such as .* for 'texts'"),
        ({"lines": {"Home": {"p": "2"}}}, "an object such as .* for 'lines'"),
        ({"drop": ["nav >"]}, "bad selector 'nav >'"),
        ({"around": ["a["]}, r"bad selector 'a\['"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(saved, change, message):
    saved.write_text(json.dumps(json.loads(saved.read_bytes()) | change))
    with pytest.raises(TemplateError, match=f"site.json.* {message}"):
        Template.load(saved)


@pytest.mark.parametrize("data", [b"", b"each: li", b"[]", b'{"format": "streamx-t', b"\xff\0\xfe"])
def test_another_kind_of_file_is_refused(saved, data):
    saved.write_bytes(data)
    with pytest.raises(TemplateError, match="is not a template"):
        Template.load(saved)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TemplateError, match=r"absent\.json"):
        Template.load(tmp_path / "absent.json")
