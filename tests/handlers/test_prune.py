import pytest

import streamx
from streamx.handlers import prune


def pruned(markup, handlers):
    return streamx.parse(markup, handlers, fragment="div").html


def test_matches_go_with_their_content_and_the_text_after_them_stays():
    markup = "<p>a<script>x</script>b<!-- c --><nav><b>menu</b></nav>d"
    assert pruned(markup, prune("script", "nav", ".comment")) == "<p>ab</p>d"


def test_an_element_without_an_end_tag_ends_where_a_browser_ends_it():
    assert pruned("<dl><dt>term<dd>meaning</dl>", prune("dt")) == "<dl><dd>meaning</dd></dl>"


def test_no_keys_drop_nothing():
    assert pruned("<p>a<!--b--></p>", prune()) == "<p>a<!--b--></p>"


def test_text_without_a_dot_is_an_element_name():
    assert pruned("a<svg><text>b</text></svg>", prune("text")) == "a<svg></svg>"


def test_sets_combine_in_a_list_and_can_be_used_again():
    handlers = [prune("b"), prune("i")]
    assert pruned("<b>1</b>2<i>3</i>", handlers) == "2"
    assert pruned("4<i>5</i>", handlers) == "4"


def test_dropped_content_is_not_held_while_streaming():
    chunks = [b"<main>a<aside>", *[b"<p>advert</p>" * 100] * 200, b"</aside>b</main>"]
    limits = streamx.Limits(buffer=200_000)
    texts = []
    collect = {"main": lambda main: texts.append(main.text)}
    streamx.scan(chunks, [prune("aside"), collect], limits=limits)
    assert texts == ["ab"]
    with pytest.raises(streamx.LimitError):
        streamx.scan(chunks, collect, limits=limits)


def test_a_misspelt_key_is_refused_at_once():
    with pytest.raises(streamx.HandlerError, match=r"did you mean '\.comment'"):
        prune(".Comment")
