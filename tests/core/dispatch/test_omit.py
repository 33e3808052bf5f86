"""`OMIT` spares memory, and takes nothing from other dicts or from a result."""

import pytest

import streamx
from streamx import OMIT, watch

PAGE = "<div>a<ul><li>b</li></ul>c</div>"


def reading(texts, **others):
    return {"div, li": watch(lambda element: texts.append(element.text)), **others}


def test_the_content_is_offered_and_not_kept_for_the_element_around_it():
    texts = []
    streamx.scan(PAGE, reading(texts, ul=OMIT))
    assert texts == ["b", "ac"]


@pytest.mark.parametrize(
    ("others", "expected"), [({}, "abc"), ({"p": OMIT}, "abc"), ({"ul": OMIT}, "ac")]
)
def test_the_content_stays_unless_every_dict_that_waits_omits_it(others, expected):
    texts = []
    streamx.scan(PAGE, [reading([], ul=OMIT), reading(texts, **others)])
    assert texts == ["b", expected]


def test_any_number_of_dicts_may_omit():
    texts = []
    streamx.scan(PAGE, [*(reading([], ul=OMIT) for _ in range(40)), reading(texts, p=OMIT)])
    assert texts == ["b", "abc"]


def test_a_result_loses_nothing():
    handlers = reading([], ul=OMIT)
    assert streamx.parse(PAGE, handlers).html == streamx.parse(PAGE).html
    assert streamx.rewrite(PAGE, handlers, normalize=True) == streamx.parse(PAGE).html


def test_an_unwrapped_element_leaves_its_children():
    texts = []
    streamx.scan(PAGE, [reading(texts, ul=OMIT), {"ul": streamx.UNWRAP}])
    assert texts == ["b", "abc"]


def test_it_is_for_elements_only():
    with pytest.raises(streamx.HandlerError, match="OMIT means nothing"):
        streamx.scan(PAGE, {".text": OMIT})
