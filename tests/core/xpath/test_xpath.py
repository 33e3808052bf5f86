"""What `Node.xpath` promises beyond agreeing with lxml."""

import math
from random import Random

import pytest

import streamx
from streamx import NotKeptError, SelectorError
from support import steps, xpath

PAGE = "<!doctype html><div id=a class='x  big'><dl><dt>Tea<dd>4<dt>Cake<dd>3</dl></div><p>end"


def test_results_are_live_nodes():
    document = streamx.parse(PAGE)
    assert document.xpath("/") == [document]
    assert document.xpath("node()") == [document.root]  # XPath has no doctype.
    assert document.children[0].xpath("string()") == ""
    first, second = document.select_one("dt").xpath("../dd")
    assert first is document.select_one("dd")
    second.remove()
    assert document.xpath("//dd/text()") == ["4"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("count(//dd)", 2.0),
        ("last()", 1.0),
        ("//dd = 3", True),
        ("//*[has-class('big', 'x')]/@id", ["a"]),
        ("//*[has-class('bi')] | //*[has-class('x', 'y')] | //*[has-class('')]", []),
        ("//dt[re:test(., '^c', 'i')]/text()", ["Cake"]),
        ("//dt[re:test(., '^c')]", []),
        ("//DIV/@ID", ["a"]),
        ("id('b a')/@id", ["a"]),
        ("//@id/following::dd[1]/text()", ["4"]),
        ("//p/text()/preceding::*[1]/text()", ["3"]),
        ("count((//div | //@id | //dl)/descendant-or-self::node())", 11.0),
        ("string(0.1 + 0.2)", "0.3"),
        ("string(100000 * 100000)", "10000000000"),
        ("string(1 div 1000000)", "0.000001"),
        ("string(-0)", "0"),
        ("1 div round(-0.2)", -math.inf),
        ("round(0.49999999999999994)", 0.0),
        ("substring('12345', -42, 1 div 0)", "12345"),
        ("substring('12345', -1 div 0, 1 div 0)", ""),
        ("count(//div[div div div or * * *])", 0.0),
    ],
)
def test_answers(path, expected):
    answer = streamx.parse(PAGE).xpath(path)
    assert (answer, type(answer)) == (expected, type(expected))


def test_variables_are_values_and_never_syntax():
    document = streamx.parse(PAGE)
    assert document.xpath("//dt[. = $name]", name="x' or 'a'='a") == []
    assert document.xpath("//dt[$n]/text()", n=2) == ["Cake"]
    assert document.xpath("//dt[$n]/text()", n="2") == ["Tea", "Cake"]
    assert document.xpath("//dt[$n]", n=False) == []
    assert document.xpath("$cells/text()", cells=document.select("dd")[::-1] * 2) == ["4", "3"]
    with pytest.raises(ValueError, match=r"\$cell holds a node of another tree"):
        document.xpath("$cell", cell=streamx.parse(PAGE).root)
    with pytest.raises(TypeError, match=r"\$n must be a str"):
        document.xpath("$n", n=None)


def test_order_and_texts_follow_repairs_and_edits():
    document = streamx.parse("<table><td>2</td><b>1</b></table><p>3")
    paragraph = document.select_one("p")
    paragraph.append(streamx.Text("4"), streamx.Element("i"), streamx.Text(""))
    document.select_one("body").insert(0, streamx.Element("b", children=["0"]))
    assert document.xpath("//p/text() | //td/text() | //b/text()") == ["0", "1", "2", "34"]


def test_html_names_match_as_written():
    page = "<svg viewBox=0><a xlink:href=u /></svg><fb:like a=1 A=2></fb:like><template><b>t"
    document = streamx.parse(page)
    prefixes = {"s": "http://www.w3.org/2000/svg", "xlink": "urn:any", "fb": "urn:any"}
    assert document.xpath("//s:a/@xlink:href | //fb:like/@*", prefixes) == ["u", "1"]
    assert document.xpath("name(//svg/@viewbox)") == "viewBox"
    assert document.xpath("string(//body[.//b])") == "t"


def test_xhtml_needs_no_prefix_but_other_xml_does():
    page = """<html xmlns="http://www.w3.org/1999/xhtml"><a id="1"/><a xmlns="urn:n" id="2"/>
        <svg xmlns="http://www.w3.org/2000/svg"><a id="3"/></svg></html>"""
    document = streamx.parse(page, parser="xhtml")
    assert document.xpath("/html//a/@id") == ["1", "3"]
    assert document.xpath("//h:a/@id", {"h": "http://www.w3.org/1999/xhtml"}) == ["1"]


def test_a_tree_without_a_document_has_a_root_above_it():
    item = streamx.Element("li", children=[streamx.Element("li", children=["x"])])
    assert item.xpath("/li") == item.xpath("/") == [item]
    assert item.xpath("//li[1]") == item.xpath("(/ | li)//li | .") == [item, *item.children]
    assert item.xpath("string(/)") == "x"


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_streamed_node_sees_its_subtree_and_its_ancestors_tags(is_kept):
    stream = streamx.select(PAGE, "dl")
    node = list(stream)[0] if is_kept else next(stream)  # noqa: RUF015
    assert node.xpath("dd/text() | ancestor::*/@id") == ["a", "4", "3"]
    assert node.xpath("dt[1]/following::dd[1]/text()") == ["4"]
    assert [each.name for each in node.xpath(". | ancestor::*")] == ["html", "body", "div", "dl"]
    for path in ("../*", "string(..)", "following-sibling::p", "dt/following::p", "preceding::*"):
        with pytest.raises(NotKeptError, match="keeps only its own subtree"):
            node.xpath(path)
    with pytest.raises(NotKeptError, match="start the path with a dot"):
        node.xpath("//dd")


def test_a_streamed_node_sees_attributes_from_a_repeated_tag():
    found = streamx.select("<p>a</p>" + " " * 200_000 + "<body class=late>", "p")
    assert next(found).xpath("../@class") == ["late"]


@pytest.mark.parametrize(
    ("path", "position", "problem"),
    [
        ("", 0, "the XPath ends"),
        ("//a[@href", 9, "expected ']'"),
        ("//a[@x='1]", 7, "no closing '"),
        ("//a[@x=“1”]", 7, "typographic quote"),
        ("//a b", 4, "expected an operator"),
        ("//a/folowing::b", 4, "Did you mean 'following'"),
        ("//a[ends-with(., 'x')]", 4, "no function 'ends-with'. Use re:test"),
        ("//a::text", 3, "belong to CSS"),
        ("a::attr(href)", 1, "belong to CSS"),
        ("//a/string()", 4, "cannot be a step"),
        ("//a[contains(.)]", 4, "takes 2 arguments, not 1"),
        ("count('a')", 0, "needs nodes, not a string"),
        ("//a | 1", 4, "needs nodes, not a number"),
        ("//x:a", 2, "prefix 'x' is not declared"),
        ("//a[$n]", 4, "has no value"),
        ("//a[re:test(., '(')]", 4, "not a valid regular expression"),
        pytest.param("(" * 5000, 64, "nested more than", id="deep"),
        pytest.param("1" + "+1" * 5000, 401, "operations depend", id="long"),
    ],
)
def test_a_bad_expression_is_refused_with_its_position(path, position, problem):
    with pytest.raises(SelectorError, match=problem) as caught:
        streamx.parse(PAGE).xpath(path)
    assert caught.value.position == position


def test_long_lists_of_alternatives_are_not_too_deep():
    document = streamx.parse(PAGE)
    assert document.xpath(f"count(//dd[{' or '.join(f'.={n}' for n in range(2000))}])") == 2
    assert document.xpath(f"count({' | '.join(['//dd'] * 500)})") == 2
    assert document.xpath("self::node()[" * 63 + "1" + "]" * 63) == [document]


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_expression_is_evaluated_or_refused(seed):
    random = Random(seed)
    document = streamx.parse(xpath.document(random, 15), parser="xml")
    pieces = [*"()[]/@*|,.:$'\"-=<!e1 \0\ud800é\\", "::", "//", "1e999", " div ", "re:test(", ""]
    refused = 0
    for _ in range(300):
        path = xpath.expression(random, depth=2)
        for _ in range(random.randint(1, 2)):
            at = random.randint(0, len(path))
            path = path[:at] + random.choice(pieces) + path[at + random.choice([0, 0, 1, 4]) :]
        try:
            assert isinstance(document.xpath(path, xpath.NAMESPACES), (list, str, float, bool))
        except SelectorError as error:
            assert 0 <= error.position <= len(path)
            refused += 1
    assert 100 < refused < 290


def deep(size):
    return streamx.parse("<div><a>x</a>" * size)


def chain(size):
    return streamx.parse("<div>" * size + "<a>x</a>")


def wide(size):
    return streamx.parse("<h2>t</h2>" + "<li><a>x</a></li>" * size)


@steps.counted
@pytest.mark.parametrize(
    ("make", "path"),
    [
        (deep, "//div//a"),
        (deep, "//div/a[last()] | //div"),
        (deep, "//a/ancestor::div"),
        (deep, "//a[ancestor::nav]"),
        (deep, "//div[.//b]"),
        (deep, "//a/following::a"),
        (chain, "//div[.//a]"),
        (deep, "//div[.//a/@href]"),
        (wide, "//li[../p]"),
        (chain, "//div[contains(., 'x')]"),
        (chain, "//div/following::a[1]"),
        (wide, "//li[last()]"),
        (wide, "//li/following-sibling::*[1]"),
        (wide, "//li/following-sibling::li"),
        (wide, "//li/preceding-sibling::h2[1]"),
        (wide, "//a/preceding::h2[1]"),
        (wide, "//li[not(following-sibling::h2)]"),
        (wide, "//li[count(preceding-sibling::*[1] | a | following-sibling::*[1]) = 3]"),
        (wide, "//a | //li | //text()"),
        (wide, "//li[. = //a][count(//a) > 1]"),
    ],
)
def test_the_work_is_linear(make, path):
    steps.assert_linear(lambda size: make(size).xpath(path), 150)


def test_depth_needs_no_recursion():
    size = 200_000 if streamx.COMPILED else 3000
    assert chain(size).xpath("count(//div[. = 'x']//a/ancestor::div | //div[.//a])") == size
