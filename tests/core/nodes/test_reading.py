"""Reading the nodes of a finished document."""

import pytest

import streamx
from support import trees
from support.trees import first, fragment


def test_an_element_has_a_name_a_namespace_and_attributes():
    link = fragment('<A HREF="/a?b&amp;c" class=" x  y\tz" hidden>').root
    assert (link.name, link.namespace) == ("a", trees.HTML)
    assert link.attrs == {"href": "/a?b&c", "class": " x  y\tz", "hidden": ""}
    assert (link["href"], link.get("hidden")) == ("/a?b&c", "")
    assert (link.get("id"), link.get("id", 7)) == (None, 7)
    assert link.classes == ["x", "y", "z"]
    assert "hidden" in link.attrs
    assert "id" not in link.attrs


def test_a_missing_attribute_is_a_key_error():
    with pytest.raises(KeyError, match="href"):
        fragment("<a>").root["href"]


def test_foreign_names_keep_their_case_and_prefix():
    svg, math = fragment("<svg viewbox=1 xlink:href=u><clippath/></svg><math></math>").children
    assert (svg["viewBox"], svg["xlink:href"], svg.get("viewbox")) == ("1", "u", None)
    assert svg.attrs == {"viewBox": "1", "xlink:href": "u"}
    assert [(node.name, node.namespace) for node in (svg, *svg.children, math)] == [
        ("svg", trees.SVG),
        ("clipPath", trees.SVG),
        ("math", trees.MATHML),
    ]


def test_text_is_the_doms_text_content():
    div = fragment("<div>a<!--c--><b>b</b><?p d?><script>s</script><template>t</template>").root
    assert div.text == "abs"


def test_get_text_leaves_out_nested_script_and_style():
    div = fragment("<div> a <b>b</b><script>s</script><style>t</style> <i>c</i>").root
    assert div.get_text() == " a b c"
    assert div.get_text("|", strip=True) == "a|b|c"
    assert first(div, "script").get_text() == "s"


def test_a_templates_children_are_its_content():
    assert [node.name for node in fragment("<template><td><td>").root.children] == ["td", "td"]


def test_nodes_lead_to_their_parents_and_siblings():
    document = fragment("<p>a<b></b><!--c--></p>")
    text, bold, comment = document.root.children
    assert bold.parent is document.root
    assert list(text.parents) == [document.root, document]
    assert document.parent is None
    assert (bold.previous_sibling, bold.next_sibling) == (text, comment)
    assert (text.previous_sibling, comment.next_sibling) == (None, None)
    assert list(text.next_siblings) == [bold, comment]
    assert list(comment.previous_siblings) == [bold, text]


def test_each_kind_of_node_has_its_class_and_fields():
    page = '<!DOCTYPE Html PUBLIC "p" "s"><!--c--><?target some data?>t'
    doctype, comment, instruction, root = streamx.parse(page).children
    assert isinstance(doctype, streamx.Doctype)
    assert (doctype.name, doctype.public_id, doctype.system_id) == ("html", "p", "s")
    assert (type(comment), comment.data) == (streamx.Comment, "c")
    assert isinstance(instruction, streamx.ProcessingInstruction)
    assert (instruction.target, instruction.data) == ("target", "some data")
    assert [(type(node), node.data) for node in first(root, "body")] == [(streamx.Text, "t")]


def test_a_node_knows_the_line_it_starts_on():
    div = fragment("<div\nid=a>x\r\n<b>\r</b><!--\n--><i>").root
    assert [node.line for node in (div, *div.children)] == [1, 2, 3, 4, 5]
    assert streamx.Element("p").line is None


def test_an_empty_element_is_true():
    assert fragment("<br>").root


def test_repr_shows_what_a_node_is():
    link = fragment("<a href=x>text").root
    assert (repr(link), repr(link.children[0])) == ("<Element a href='x'>", "<Text 'text'>")


def test_child_texts_are_those_of_the_child_elements():
    row = streamx.parse("<table><tr> <td>a<b>b</b><td><td><i>c</i><!--d-->").select_one("tr")
    assert row.child_texts() == ["ab", "", "c"]
    row.children[1].append("\xa0\n")
    assert row.child_texts(strip=True) == ["ab", "", "c"]
