"""Declarative extraction: ten fields of each page, and five of each record on a huge one."""

from collections.abc import Callable
from dataclasses import astuple, make_dataclass
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

import frostwork
import scah
import soupsieve
from lxml.cssselect import CSSSelector

import streamx
from forms import Page
from generated import huge_shape
from jobs.model import Call, Document, Job
from jobs.trees import lxml_tree, parsel_tree, selectolax_tree, soup, turbohtml_tree

CARD = "li.product"


class Field(NamedTuple):
    css: str  # Empty for the record's own element.
    attribute: str | None = None
    many: bool = False

    def selector(self, text: str = "") -> str:
        return self.css + (f"::attr({self.attribute})" if self.attribute else text)


PAGE_FIELDS = {
    "title": Field("title"),
    "description": Field('meta[name="description"][content]', "content"),
    "keywords": Field('meta[name="keywords"][content]', "content"),
    "og_title": Field('meta[property="og:title"][content]', "content"),
    "og_image": Field('meta[property="og:image"][content]', "content"),
    "canonical": Field('link[rel="canonical"][href]', "href"),
    "heading": Field("h1"),
    "published": Field("time[datetime]", "datetime"),
    "sections": Field("h2", many=True),
    "images": Field("img[src]", "src", many=True),
}
LIST_FIELDS = {
    "titles": Field("title", many=True),
    "headings": Field("h1", many=True),
    "sections": Field("h2", many=True),
    "menu": Field("ul > li > a", many=True),
    "stressed": Field("p strong", many=True),
    "times": Field("time", many=True),
    "links": Field("a[href]", "href", many=True),
    "images": Field("img[src]", "src", many=True),
    "metadata": Field("meta[content]", "content", many=True),
    "relations": Field("link[rel]", "rel", many=True),
}
CARD_FIELDS = {
    "id": Field("", "data-id"),
    "name": Field("h2"),
    "url": Field("a", "href"),
    "label": Field("a"),
    "price": Field(".price"),
}


def native_rules(fields: dict[str, Field], **keys: str) -> dict[str, Any]:
    rules = {name: {"css": field.selector(), "many": field.many} for name, field in fields.items()}
    return {"fields": rules, **keys}


def record_class(fields: dict[str, Field], **namespace: str) -> type:
    hints = [
        (name, Annotated[list[str] if field.many else str | None, streamx.Css(field.selector())])
        for name, field in fields.items()
    ]
    return make_dataclass("Record", hints, namespace=namespace)


def crawler_rule(name: str, field: Field, first: str) -> dict[str, Any]:
    method = {"attr": [field.attribute]} if field.attribute else {"text": []}
    read = {"methodInfo": method, "removeSelector": ["script, style"] * bool(first)}
    if field.many:
        return {"key": name, "selector": [field.css], "dealStrategy": "array", "data": [read]}
    return {"key": name, "selector": [field.css + first] if field.css else [], **read}


def configuration(*rules: dict[str, Any]) -> streamx.Rules:
    return streamx.compile_rules([{"key": "page", "fields": {"none": {"data": rules}}}])


def plain(value: Any) -> Any:
    """The peers differ in white space, and in whether an empty value is one."""
    if isinstance(value, list):
        return [member for member in map(plain, value) if member]
    return "".join((value or "").split())  # Rules also put a space at a `br` or a block's edge.


def same_fields(theirs: Any, ours: dict[str, Any]) -> bool:
    if not isinstance(theirs, dict):
        theirs = dict(zip(ours, astuple(theirs), strict=True))
    return all(plain(theirs.get(name)) == plain(value) for name, value in ours.items())


def same_records(theirs: list[Any], ours: list[dict[str, Any]]) -> bool:
    return len(theirs) == len(ours) and all(map(same_fields, theirs, ours))


def extracting(rules: Any) -> Call:
    return Call(
        lambda page: streamx.extract(page.source, rules, encoding=page.encoding), same_fields
    )


def extracting_all(rules: Any) -> Call:
    return Call(
        lambda page: [*streamx.extract_all(page.source, rules, encoding=page.encoding)],
        same_records,
    )


def turbohtml_value(element: Any, field: Field) -> str:
    if field.attribute:
        return element.attr(field.attribute)
    return element.remove("script, style").text


def turbohtml_page(fields: dict[str, Field], page: Page) -> dict[str, Any]:
    tree = turbohtml_tree(page)
    record = {}
    for name, field in fields.items():
        if field.many:
            record[name] = [turbohtml_value(element, field) for element in tree.select(field.css)]
        elif (element := tree.select_one(field.css)) is not None:
            record[name] = turbohtml_value(element, field)
    return record


def selectolax_lists(page: Page) -> dict[str, Any]:
    tree = selectolax_tree(page)
    tree.strip_tags(["script", "style"])
    record = {}
    for name, field in LIST_FIELDS.items():
        found = tree.css(field.css)
        if field.attribute:
            record[name] = [element.attrs[field.attribute] for element in found]
        else:
            record[name] = [element.text() for element in found]
    return record


def turbohtml_cards(page: Page) -> list[dict[str, str]]:
    return [
        {
            "id": card.attr("data-id"),
            "name": card.select_one("h2").text,
            "url": (link := card.select_one("a")).attr("href"),
            "label": link.text,
            "price": card.select_one(".price").text,
        }
        for card in turbohtml_tree(page).select(CARD)
    ]


def frostwork_page(fields: dict[str, Field]) -> Call:
    """Its text fields are text nodes, so those of an element with children come in pieces."""
    schema = frostwork.Page()
    for name, field in fields.items():
        add = schema.field_all if field.many else schema.field
        add(name, field.selector(" ::text"))
    return Call(lambda page: schema.extract(page.whole(), page.encoding).to_dict(), same_fields)


@cache
def frostwork_cards() -> frostwork.Page:
    fields = {name: field.selector("::text") for name, field in CARD_FIELDS.items()}
    return frostwork.Page().many("cards", CARD, {**fields, "id": "li::attr(data-id)"})


def scah_query(start: Any, field: Field) -> Any:
    save = scah.Save.none() if field.attribute else scah.Save.only_raw_text()
    return (start.all if field.many else start.first)(field.css, save)


_SCAH_PAGE = [scah_query(scah.Query, field).build() for field in PAGE_FIELDS.values()]
_SCAH_CARDS = (
    scah.Query.all(CARD, scah.Save.none())
    .then(lambda card: [scah_query(card, CARD_FIELDS[name]) for name in ("name", "label", "price")])
    .build()
)


def scah_page(page: Page) -> dict[str, Any]:
    store = scah.parse(page.text(), _SCAH_PAGE)
    record = {}
    for name, field in PAGE_FIELDS.items():
        values = [
            element.get_attribute(field.attribute) if field.attribute else element.raw_text
            for element in store.get(field.css) or ()
        ]
        record[name] = values if field.many else next(iter(values), None)
    return record


def scah_cards(page: Page) -> list[dict[str, str]]:
    store = scah.parse(page.text(), [_SCAH_CARDS])
    return [
        {
            "id": card.get_attribute("data-id"),
            "name": card.get("h2")[0].raw_text,
            "url": (link := card.get("a")[0]).get_attribute("href"),
            "label": link.raw_text,
            "price": card.get(".price")[0].raw_text,
        }
        for card in store.get(CARD)
    ]


def parsel_page(fields: dict[str, Field], page: Page) -> dict[str, Any]:
    tree = parsel_tree(page)
    record = {}
    for name, field in fields.items():
        found = tree.css(field.selector())[: None if field.many else 1]
        found = found if field.attribute else found.xpath("string()")
        record[name] = found.getall() if field.many else found.get()
    return record


_LXML_PAGE = {
    name: CSSSelector(field.css, translator="html") for name, field in PAGE_FIELDS.items()
}
_SOUP_PAGE = {name: soupsieve.compile(field.css) for name, field in PAGE_FIELDS.items()}


def page_record(find: Callable[[str, int], list[Any]], text_of: Callable[[Any], str]) -> dict:
    """`find` gets a field's name, and how many elements are needed; 0 for all."""
    record = {}
    for name, field in PAGE_FIELDS.items():
        elements = find(name, 0 if field.many else 1)
        values = [e.get(field.attribute) if field.attribute else text_of(e) for e in elements]
        record[name] = values if field.many else next(iter(values), None)
    return record


def lxml_page(page: Page) -> dict[str, Any]:
    root = lxml_tree(page)
    return page_record(
        lambda name, limit: _LXML_PAGE[name](root)[: limit or None],
        lambda element: "".join(element.itertext()),
    )


def soup_page(page: Page) -> dict[str, Any]:
    tree = soup(page)
    return page_record(lambda name, limit: _SOUP_PAGE[name].select(tree, limit), lambda e: e.text)


def parsel_cards(page: Page) -> list[dict[str, str]]:
    return [
        {name: card.css(field.selector("::text")).get() for name, field in CARD_FIELDS.items()}
        for card in parsel_tree(page).css(CARD)
    ]


_CRAWLER_CARDS = configuration(
    {
        "key": "cards",
        "selector": [CARD],
        "dealStrategy": "array",
        "data": [crawler_rule(name, field, "") for name, field in CARD_FIELDS.items()],
    }
)


def crawler_cards(page: Page) -> list[dict[str, str]]:
    return streamx.extract(page.source, _CRAWLER_CARDS, encoding=page.encoding)["cards"]


PAGE = Job(
    "ten fields",
    ours={
        "extract, rules": extracting(streamx.compile_rules(native_rules(PAGE_FIELDS))),
        "extract, class": extracting(record_class(PAGE_FIELDS)),
        "extract, crawler": extracting(
            configuration(*(crawler_rule(*each, ":first") for each in PAGE_FIELDS.items()))
        ),
    },
    with_dict={"extract, rules": extracting(native_rules(PAGE_FIELDS))},
    exact={"turbohtml": Call(partial(turbohtml_page, PAGE_FIELDS), same_fields)},
    others={
        "frostwork": frostwork_page(PAGE_FIELDS),
        "scah": Call(scah_page, same_fields),
        "parsel": Call(partial(parsel_page, PAGE_FIELDS), same_fields),
        "lxml": Call(lxml_page, same_fields, is_slow=True),
        "BeautifulSoup": Call(soup_page, same_fields, is_slow=True),
    },
)

LISTS = Job(
    "ten lists",
    ours={"extract, rules": extracting(streamx.compile_rules(native_rules(LIST_FIELDS)))},
    exact={
        "turbohtml": Call(partial(turbohtml_page, LIST_FIELDS), same_fields),
        "selectolax": Call(selectolax_lists, same_fields),
    },
    others={
        "frostwork": frostwork_page(LIST_FIELDS),
        "parsel": Call(partial(parsel_page, LIST_FIELDS), same_fields),
    },
)

CARDS = Job(
    "five fields a card",
    ours={
        "extract_all, rules": extracting_all(
            streamx.compile_rules(native_rules(CARD_FIELDS, each=CARD))
        ),
        "extract_all, class": extracting_all(record_class(CARD_FIELDS, __css__=CARD)),
        "extract, crawler": Call(crawler_cards),
    },
    exact={"turbohtml": Call(turbohtml_cards)},
    others={
        "frostwork": Call(
            lambda page: frostwork_cards().extract(page.whole(), page.encoding).value("cards")
        ),
        "scah": Call(scah_cards),
        "parsel": Call(parsel_cards),
    },
    document=Document("cards.html", partial(huge_shape, "cards")),
)
