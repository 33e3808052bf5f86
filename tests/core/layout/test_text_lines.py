import streamx
from streamx.core.nodes.text_lines import lines_of


def test_each_line_has_its_block_and_the_text_of_its_links():
    page = streamx.parse(
        "<h2><a href=#a>a</a></h2><div>b <a href=/>c\n d</a><br>e<p>&nbsp;</p></div>"
        "<table><tr><td>f <td><td>g<br>h</table><pre>\n\n i\n j </pre>"
    )
    assert [(line.text, line.link_text, line.block.name) for line in lines_of(page)] == [
        ("a", "", "h2"),
        ("b c d", "c d", "div"),
        ("e", "", "div"),
        ("f\t\tg h", "", "tr"),
        (" i\n j", "", "pre"),
    ]


def test_a_line_can_be_left_out_by_its_text_nodes():
    page = streamx.parse("<p>a <b>b</b> c<br>d<nav>x</nav>")
    first, second = lines_of(page, page.select("nav"))
    assert page.to_markdown(without=first.text_nodes()) == "d\n\nx\n"
    assert second.text == "d"
