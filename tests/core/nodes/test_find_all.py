"""The `find_all` family gives BeautifulSoup's answers on the same tree."""

import re

import bs4
import pytest

import streamx
from streamx import Element
from support import shared, soup

PAGE = """<!doctype html><title>Shop</title><!--note-->
<body class="home  wide"><p id=a class="x y">one</p> <P CLASS="y\tx" data-n=3><b><i>two</i></b></p>
<p class="">three<b>four</b></p><a href="/a?b&amp;c" rel="nofollow me" name=top>link</a>
<div rel="nofollow me" hidden class="&#120;">one</div><My-Tag é=1 class=xy>two</my-tag>
<svg viewbox="0 1"><clippath id=c /><foreignobject><p>in</foreignobject><a xlink:href=u /></svg>
<table><tr><td headers="h1 h2">1<td>2</table><script>one</script><template><p>t</template>"""

FILTERS = [
    {},
    *({"name": name} for name in ("p", "P", "my-tag", "tag", "clipPath", "clippath", "a", b"b")),
    *({"name": name} for name in ("foreignObject", "foreignobject", "[document]", True, False, [])),
    {"name": re.compile("^b|y$")},
    {"name": ["td", re.compile("^s"), lambda tag: tag.get("id") == "a"]},
    {"name": lambda tag: tag.get("href") is not None},
    *({"class_": value} for value in ("x", "x y", "y x", "x  y", "", True, False, None, [])),
    {"class_": ["xy", "wide"]},
    {"class_": re.compile("^x y$")},
    {"class_": lambda value: value is None or len(value) == 2},
    {"name": "p", "attrs": "y"},
    {"name": "p", "attrs": {"class": "x"}, "id": "a"},
    {"attrs": {"id": "a"}, "id": "c"},
    *({"attrs": {name: True}} for name in ("name", "viewBox", "viewbox", "CLASS", "é")),
    {"attrs": {"viewbox": ["other", False]}},
    {"attrs": {"data-n": 3}},
    {"attrs": {"xlink:href": "u"}},
    {"href": "/a?b&c"},
    {"href": re.compile("^(/|http)")},
    {"rel": "me"},
    {"rel": "nofollow me"},
    {"headers": "h2"},
    {"hidden": ""},
]
STRING_FILTERS = [
    *({"string": value} for value in ("one", "note", True, ["two", "1"], re.compile("^t"))),
    {"string": lambda text: len(text) == 3},
    {"name": True, "string": "two"},
    {"name": ["p", "b"], "string": True},
    {"class_": "x", "string": lambda text: text.startswith("o")},
]


def twin_of(document):
    """Build the same tree in BeautifulSoup, and return the twin of each node."""
    top = bs4.BeautifulSoup("", "html.parser")
    twins = {document: top}
    for node in document.descendants:
        if isinstance(node, Element):
            twin = top.new_tag(node.name, attrs=dict(node.attrs))
        elif isinstance(node, streamx.Doctype):
            ids = (node.public_id or None, node.system_id or None)
            twin = bs4.Doctype.for_name_and_ids(node.name, *ids)
        elif isinstance(node, streamx.ProcessingInstruction):
            twin = bs4.ProcessingInstruction(f"{node.target} {node.data}")
        else:
            twin = bs4.NavigableString(node.data)
        twins[node.parent].append(twin)
        twins[node] = twin
    return twins


def assert_same(twins, node, method, filters):
    ours, theirs = getattr(node, method)(**filters), getattr(twins[node], method)(**filters)
    if not isinstance(ours, list):
        ours, theirs = [ours], [theirs]
    assert [id(twins.get(found)) for found in ours] == list(map(id, theirs)), (method, filters)


@pytest.mark.parametrize("filters", FILTERS + STRING_FILTERS)
@pytest.mark.parametrize("edited", [False, True])
def test_every_method_agrees_from_every_node(filters, edited):
    document = streamx.parse(PAGE)
    if edited:
        for element in document.find_all():
            element["seen"] = "1"
    twins = twin_of(document)
    for node in twins:
        methods = ["find_next_sibling", "find_previous_sibling"]
        is_about_document = callable(filters.get("name")) or isinstance(filters.get("name"), list)
        if "string" not in filters and not is_about_document:
            methods.append("find_parent")
        for method in methods:
            assert_same(twins, node, method, filters)
            assert_same(twins, node, method + "s", filters)
        if isinstance(node, Element | streamx.Document):
            assert_same(twins, node, "find", filters)
            for options in ({}, {"limit": 2}, {"recursive": False}):
                assert_same(twins, node, "find_all", filters | options)


def test_generated_pages_agree():
    for _, page in soup.pages(71, 40):
        document = streamx.parse(page, encoding="utf-8")
        twins = twin_of(document)
        for filters in FILTERS + STRING_FILTERS[-3:]:
            assert_same(twins, document, "find_all", filters)


def test_real_pages_agree():
    for _, page in shared.pages("served")[::50]:
        document = streamx.parse(page)
        twins = twin_of(document)
        for filters in FILTERS[::3] + STRING_FILTERS[::3]:
            assert_same(twins, document, "find_all", filters)


def test_a_function_for_parents_is_also_given_the_document():
    document = streamx.parse("<p>x")
    assert document.find("p").find_parents(lambda node: node.name != "body") == [
        document.root,
        document,
    ]


def test_calling_a_node_is_find_all():
    document = streamx.parse(PAGE)
    assert [p.text for p in document("p", "y")] == ["one", "two"]
    assert len(document("p", "y", limit=0)) == 2
    assert [text.parent.name for text in document(text="two")] == ["i", "my-tag"]


def test_xml_names_match_with_or_without_their_prefix():
    document = streamx.parse("<r xmlns:d='u'><d:t class='a b'/><t/><T/><at/></r>", parser="xml")
    assert [found.name for found in document.find_all("t")] == ["d:t", "t"]
    assert [found.name for found in document.find_all("d:t")] == ["d:t"]
    assert document.find(class_="a") is None


def test_a_filter_may_edit_the_tree():
    document = streamx.parse("<p><b>1</b></p>" * 600)
    elsewhere = Element("div")

    def move(element):
        if element.name == "p":
            elsewhere.append(element)
        return element.name == "b"

    assert len(document.find_all(move)) == 600
    assert document.find("p") is None


def test_find_stops_calling_at_the_first_match():
    seen = []
    streamx.parse("<p>" * 50 + "<b>" + "<p>" * 50).find(lambda e: seen.append(e) or e.name == "b")
    assert len(seen) == len(set(seen)) == 54


def test_a_streamed_node_has_ancestors_but_no_siblings():
    (cell,) = streamx.select("<table id=t><tr><td><b>1</b><i>2</i></table>", "td")
    assert cell.find_parent(id="t").name == "table"
    assert cell.find("b").find_next_sibling().name == "i"
    for ask in (cell.find_next_sibling, cell.find_previous_siblings, cell.parent.find_all):
        with pytest.raises(streamx.NotKeptError):
            ask()


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda node: node.find_all(node), TypeError, "cannot be a filter"),
        (lambda node: node.find_all([["p"]]), TypeError, "Flatten"),
        (lambda node: node.find_all(attrs={1: "x"}), TypeError, "must be a str"),
        (lambda node: node.find_all("p", limit=-1), ValueError, "negative"),
        (lambda node: node.find_parent(string="x"), TypeError, "by string"),
    ],
)
def test_a_mistaken_filter_is_refused(ask, error, message):
    with pytest.raises(error, match=message):
        ask(Element("p"))


def test_a_node_is_not_taken_for_a_handler():
    with pytest.raises(streamx.HandlerError):
        streamx.HandlerSet({"b": Element("hr")})
