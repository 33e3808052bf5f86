import subprocess

import pytest

from support.command import output, records, start
from support.site import PATIENCE

PAGE = """<p>Try <a href="/tea" title="two
lines">green
  <b>tea</b><script>x()</script></a> or <a name=end>none</a> <a href="">here</a>"""


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        (["--text"], "green tea\nnone\nhere\n"),
        (["--attr", "href"], "/tea\n\n"),
        (["--attr", "HREF", "--count"], "2\n"),
        (["--attr", "title"], "two lines\n"),
        (["--attr", "title", "--null"], "two\nlines\0"),
        (["--count"], "3\n"),
        (["--count", "--limit", "2"], "2\n"),
        (["--attr", "absent"], ""),
    ],
)
def test_each_form_is_a_match_a_line(flags, printed):
    assert output("select", "a", *flags, stdin=PAGE) == printed


def test_html_takes_one_line_and_reads_back_the_same():
    line = output("select", "a", "--limit", "1", stdin=PAGE)
    assert line.count("\n") == 1
    assert output("select", "a", "-0", stdin=line) == output("select", "a", "-0n1", stdin=PAGE)


@pytest.mark.parametrize("name", ["(click)", "*ngIf", ":class", "@tap", "[src]", "viewBox"])
def test_an_attribute_is_read_from_each_selector_of_a_list(name):
    page = f"<p {name}=1></p><b {name}=no></b><svg {name}=2>"
    assert output("select", "p, svg", "--attr", name, stdin=page) == "1\n2\n"


def test_an_attribute_may_be_called_text_or_html():
    assert output("select", "body", "--attr", "text", stdin="<body text=red>words") == "red\n"


def test_several_inputs_are_named_and_share_the_limit(save):
    one, two = save("1.html", "<p>a<p>b"), save("2.html", "<p>c<p>d")
    limited = output("select", "p", one, two, "never-opened.html", "-t", "--limit", "3")
    assert limited == "1.html\ta\n1.html\tb\n2.html\tc\n"
    assert output("select", "p", one, two, "--count") == "1.html\t2\n2.html\t2\n"
    assert records("select", "p", two, "-tn1", "--source", "-f", "jsonl") == [
        {"source": "2.html", "text": "c"}
    ]


def test_the_limit_ends_an_endless_input():
    with start("select", "p", "-t", "--limit", "1", stderr=subprocess.STDOUT) as process:
        process.stdin.write(b"<p>first</p><p>second")
        process.stdin.flush()
        assert (process.wait(PATIENCE), process.stdout.read()) == (0, b"first\n")


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        (["a::attr(href)"], "/tea\n\n"),
        (["a::attr(href)", "-n1", "--base-url=https://a.example"], "https://a.example/tea\n"),
        (["a::text", "--limit=2"], "green\nnone\n"),
        (["a ::text", "--count"], "4\n"),
        (["b::outer-html"], "<b>tea</b>\n"),
        (["b::html", "-fjsonl"], '{"html":"tea"}\n'),
        (["b::text", "-fjsonl"], '{"text":"tea"}\n'),
        (["a:not([id='::']) b"], "<b>tea</b>\n"),
    ],
)
def test_a_selector_may_end_in_what_to_read(words, printed):
    assert output("select", *words, stdin=PAGE) == printed
