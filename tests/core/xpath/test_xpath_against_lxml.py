"""XPath gives lxml's answers on the same tree."""

from random import Random

import pytest
from lxml import etree

import streamx
from support import shared, xpath

ON_REAL_PAGES = """
//a/@href
//img[@alt]/@src
/html/head/title/text()
//meta[@name='description' or @property='og:title']/@content
//div//a
//div/p
//ul/li[1]
//li[last()]
//li[position() > 1 and position() < last()]/a
//tr[2]/td[position() <= 2]
(//a)[1]
(//p)[last()]/preceding::h2[1]
(//h1 | //h2)[1]/following::p[1]
//h2/following-sibling::*[1]
//p/preceding-sibling::h2[1]
//li/preceding-sibling::li
//dt/following-sibling::dd[1]/text()
//a/ancestor::div[1]/@class
//img/ancestor-or-self::*[@id]
//a/..
//b/parent::p
//h1 | //h2 | //h3
//a/@href | //img/@src | //title/text()
//*[@id]/@id
//a[@href][@title]/@*
//*[contains(@class, 'nav')]
//*[contains(concat(' ', normalize-space(@class), ' '), ' active ')]
//a[starts-with(@href, 'http')]
//a[substring(@href, string-length(@href) - 4) = '.html']
//a[not(@href)]
//a[normalize-space() = 'Home']
//a[contains(translate(., 'ABOUT', 'about'), 'about')]
//a[text() = 'Contact']
//div[contains(., 'the')]
//p[string-length() > 200]
//div[count(p) > 2]
//div[not(.//div)]
//a[ancestor::li]
//ul[li/a/@href]
//li[following-sibling::li][not(preceding-sibling::li)]
//p//text()
//p/text()[normalize-space()][1]
//br/following-sibling::text()[1]
//body//comment()
//p/node()[2]
//*[self::b or self::strong]
//*[local-name() = 'svg']/*
//*[name() = name(..)]
//img[@width > 100]
//img[@width = @height]
//label[@for = //input/@id]
//tr[position() mod 2 = 0]
//table/descendant::a[2]
//script[not(@src)]/text()
//a[re:test(@href, '^HTTPS?://.*[0-9]{4}', 'i')]/@href
count(//*)
count(//text())
sum(//img[number(@width) = @width]/@width)
round(count(//a) div count(//*) * 100)
string(//h1)
normalize-space(//title)
substring-before(substring-after(//link/@href, '//'), '/')
boolean(//form//input[@type != 'hidden'])
name(//head/*[last()])
""".strip().splitlines()


@pytest.mark.parametrize("archive", ["served", "rendered"])
def test_real_pages(archive):
    matched = set()
    for name, page in shared.pages(archive)[:: 4 if streamx.COMPILED else 40]:
        # XML cannot hold some names and characters, and lxml's copy has others in their place.
        document = streamx.parse(page.replace(b"\f", b" "))
        pair = xpath.Pair(document.root, document.to_lxml())
        for path in ON_REAL_PAGES:
            ours, theirs = pair.answers(path)
            assert ours == theirs, (name, path)
            matched |= {path} if ours else set()
    assert len(matched) > 45


@pytest.mark.parametrize("seed", range(40))
def test_generated_expressions(seed):
    random = Random(seed)
    text = xpath.document(random, 60)
    pair = xpath.Pair(streamx.parse(text, parser="xml").root, etree.fromstring(text))
    elements = [at for at, node in enumerate(pair.ours) if isinstance(node, streamx.Element)]
    for _ in range(150 if streamx.COMPILED else 30):
        path, at = xpath.expression(random), random.choice(elements)
        ours, theirs = pair.answers(path, at)
        assert ours == theirs, (path, at, text)


@pytest.mark.parametrize("axis", xpath.AXES)
def test_each_axis_on_a_tree_large_enough_for_the_short_cuts(axis):
    text = xpath.document(Random(axis), 500 if streamx.COMPILED else 150)
    pair = xpath.Pair(streamx.parse(text, parser="xml").root, etree.fromstring(text))
    for step in (f"{axis}::c[@x]", f"{axis}::text()", f"{axis}::*[. = '1']"):
        for path in (
            "//*/{}",
            "//node()/{}[1]",
            "//b/{}[2]",
            "//a/{}[last()]",
            "//*[{}]",
            "//*[{}/../b]",
        ):
            ours, theirs = pair.answers(path.format(step))
            assert ours == theirs, path.format(step)


def test_namespace_axis():
    text = xpath.document(Random(1), 80)
    ours, theirs = streamx.parse(text, parser="xml"), etree.fromstring(text)
    for path in ("//*/namespace::*", "//b/namespace::p", "//*[namespace::*[. = 'urn:other']]/@x"):
        # The order of an element's namespaces is left to the implementation.
        assert sorted(ours.xpath(path), key=str) == sorted(theirs.xpath(path), key=str) != []
