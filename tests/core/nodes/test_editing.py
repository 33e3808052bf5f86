"""Making and changing nodes."""

import random

import pytest

import streamx
from streamx import Comment, Element, Markup, MarkupError, Text
from support import sized, trees
from support.trees import fragment


@pytest.mark.parametrize(
    ("edit", "html"),
    [
        (lambda a, b: a.append("<", Element("br")), "<a>1&lt;<br></a><b>2</b>"),
        (lambda a, b: a.append(Markup("<i>x")), "<a>1<i>x</i></a><b>2</b>"),
        (lambda a, b: a.append(b), "<a>1<b>2</b></a>"),
        (lambda a, b: a.extend(b.children), "<a>12</a><b></b>"),
        (lambda a, b: a.insert(0, b), "<a><b>2</b>1</a>"),
        (lambda a, b: a.remove(), "<b>2</b>"),
        (lambda a, b: a.replace_with("x", Comment("c")), "x<!--c--><b>2</b>"),
        (lambda a, b: a.replace_with(b), "<b>2</b>"),
        (lambda a, b: a.replace_with(a), "<a>1</a><b>2</b>"),
        (lambda a, b: a.replace_with(*a.children), "1<b>2</b>"),
        (lambda a, b: a.insert_before(b), "<b>2</b><a>1</a>"),
        (lambda a, b: a.insert_after("x"), "<a>1</a>x<b>2</b>"),
        (lambda a, b: setattr(a, "name", "x-y"), "<x-y>1</x-y><b>2</b>"),
        (lambda a, b: setattr(a, "text", "<i>"), "<a>&lt;i&gt;</a><b>2</b>"),
        (lambda a, b: setattr(a, "inner_html", "<i>"), "<a><i></i></a><b>2</b>"),
        (lambda a, b: setattr(a, "children", [b, *a.children]), "<a><b>2</b>1</a>"),
        (lambda a, b: setattr(a.children[0], "data", "&amp;"), "<a>&amp;amp;</a><b>2</b>"),
    ],
)
def test_an_edit_shows_in_the_document(edit, html):
    document = fragment("<a>1</a><b>2</b>")
    edit(*document.children)
    assert document.html == html


def test_attrs_is_a_live_mutable_mapping():
    link = fragment("<a x=1 y=2 z=3>").root
    attrs = link.attrs
    link["x"] = '"&amp;\r\n'
    del attrs["y"]
    attrs.update(w="4")
    assert attrs.pop("z") == "3"
    assert list(attrs.items()) == [("x", '"&amp;\r\n'), ("w", "4")]
    assert fragment(link.html).root.attrs == attrs


def test_classes_write_through_to_the_attribute():
    paragraph = fragment("<p class='a b'>").root
    paragraph.classes.append("c")
    paragraph.classes.remove("a")
    assert paragraph["class"] == "b c"


def test_an_element_copies_the_attributes_it_is_given():
    attrs = {"id": "1"}
    element = Element("p", attrs)
    attrs["id"] = "2"
    assert element.html == '<p id="1"></p>'


def test_nodes_can_be_built_from_nothing():
    body = Element("p", {"id": "a"}, ["x", Text("y"), Comment("c"), Markup("<br>")])
    instruction = streamx.ProcessingInstruction("t", "d")
    document = streamx.Document([streamx.Doctype("html"), instruction, body])
    assert document.html == '<!DOCTYPE html><?t d?><p id="a">xy<!--c--><br></p>'
    assert document.root is body


def test_an_instructions_target_and_data_are_set_apart():
    (instruction,) = fragment("<?a b c?>").children
    instruction.target = "x"
    assert instruction.html == "<?x b c?>"
    instruction.data = "y"
    assert instruction.html == "<?x y?>"


def test_a_removed_node_stays_usable_and_can_go_into_another_document():
    source, target = fragment("<p>a<b>b</b></p>"), fragment("<div></div>")
    paragraph = source.root
    bold = paragraph.children[1]
    paragraph.remove()
    assert (paragraph.parent, source.html) == (None, "")
    target.root.append(paragraph)
    bold["id"] = "x"
    assert target.html == '<div><p>a<b id="x">b</b></p></div>'
    assert paragraph.parent is target.root


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (lambda p: p.append(p), ValueError),
        (lambda p: p.children[0].append(p), ValueError),
        (lambda p: p.append("x", 7), TypeError),
        (lambda p: setattr(p, "children", [None]), TypeError),
        (lambda p: p.attrs.update(a=1), TypeError),
        (lambda p: p.attrs.update({"a b": ""}), MarkupError),
        (lambda p: p.attrs.update({"a>": ""}), MarkupError),
        (lambda p: setattr(p, "name", "a b"), MarkupError),
        (lambda p: setattr(p, "name", ""), MarkupError),
        (lambda p: setattr(p, "text", b"x"), TypeError),
    ],
)
def test_a_refused_edit_changes_nothing(edit, error):
    document = fragment("<p><b>x</b></p>")
    with pytest.raises(error):
        edit(document.root)
    assert document.html == "<p><b>x</b></p>"


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_across_documents_match_a_plain_model(seed):
    chance = random.Random(seed)
    documents = [fragment("<div>" * 5) for _ in range(3)]
    nodes = [node for document in documents for node in trees.elements(document)]
    children = {node: node.children for node in (*documents, *nodes)}
    parents = {node: node.parent for node in children}
    values = {}

    def detach(node):
        if parents[node] is not None:
            children[parents[node]].remove(node)
        parents[node] = None

    def is_inside(node, root):
        while node is not None and node is not root:
            node = parents[node]
        return node is root

    for step in range(sized(3000, 600)):
        node, target = chance.choice(nodes), chance.choice(nodes + documents)
        roll = chance.random()
        if roll < 0.05:
            nodes.append(Element("div"))
            children[nodes[-1]], parents[nodes[-1]] = [], None
        elif roll < 0.3:
            node.remove()
            detach(node)
        elif roll < 0.6:
            node["n"] = values[node] = str(step) * chance.randint(1, 50)
        elif not is_inside(target, node):
            target.append(node)
            detach(node)
            children[target].append(node)
            parents[node] = target
    assert {node: node.children for node in children} == children
    assert {node: node.parent for node in parents} == parents
    assert {node: node["n"] for node in values} == values


def test_a_search_of_the_document_sees_each_edit_since_the_last():
    document = streamx.parse("<p id=1><b id=2></b></p><div id=3><i id=4></i></div>")

    def ids():
        return "".join(element["id"] for element in document.select("[id]"))

    assert ids() == "1234"
    document.select_one("p").append(document.select_one("i"))
    assert ids() == "1243"
    streamx.Element("x").append(document.select_one("b"))
    assert ids() == "143"
    document.select_one("p").name = "template"
    assert ids() == "13"
