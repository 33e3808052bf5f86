"""`streamx select --xpath`."""

import pytest

from support.command import call, output, records

PAGE = """<p>Try <a href="/tea" title="two
lines">green  <b>tea</b></a> or <a name=end>none</a><!--c-->"""


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["//b"], "<b>tea</b>\n"),
        (["//a", "--text"], "green tea\nnone\n"),
        (["//a", "--attr", "HREF"], "/tea\n"),
        (["//a/@title"], "two lines\n"),
        (["//a/text() | //comment()"], "green  \nnone\nc\n"),
        (["//a/text()", "--text", "--limit", "1"], "green\n"),
        (["//a/@*", "--count"], "3\n"),
        (["count(//a)"], "2\n"),
        (["//a = 'none'"], "true\n"),
        (["//@href | //@name", "--base-url", "https://a.test/"], "https://a.test/tea\nend\n"),
    ],
)
def test_each_result_is_a_line(arguments, printed):
    assert output("select", "--xpath", *arguments, stdin=PAGE) == printed


def test_xml_needs_no_declared_prefix_and_pages_can_be_read_in_parallel(save):
    for name in "ab":
        save(f"{name}.xml", f"<urlset xmlns='urn:s'><url><loc>{name}</loc></url></urlset>")
    found = records("select", "--xpath", "//loc/text()", "a.xml", "b.xml", "-j2", "-f", "jsonl")
    assert [record["value"] for record in found] == ["a", "b"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["//a"], "streamx select --xpath"),
        (["--xpath", "//a["], "column 5"),
        (["--xpath", "count(//a)", "--count"], "one value, not nodes"),
    ],
)
def test_a_bad_expression_is_refused_before_any_input_is_read(arguments, message):
    status, printed, error = call("select", *arguments, "absent.html")
    assert (status, printed) == (2, "")
    assert message in error
