from pathlib import Path

import pytest

from streamx.content import Template
from support.command import call, output, records, refusal

PAGE = "<nav>Menu</nav><h1>Tea</h1><p><a href=b>Green</a> <img src=c alt=Cup>"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("site/more").mkdir(parents=True)
    Path("site/a.html").write_text(PAGE)
    Path("site/more/b.html").write_text("<p>Black")


def test_urls_are_absolute_and_matches_are_dropped():
    written = output("markdown", "--drop", "nav", "--base-url", "https://a.test/", stdin=PAGE)
    assert written == "# Tea\n\n[Green](https://a.test/b) ![Cup](https://a.test/c)\n"


def test_a_template_drops_boilerplate():
    Template(around=["nav"]).save("t.json")
    output(
        "markdown", "site/a.html", "--template", "t.json", "--no-links", "--no-images", "-o", "a.md"
    )
    assert Path("a.md").read_text() == "# Tea\n\nGreen\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_several_pages_are_labelled_and_separated(jobs):
    assert output("markdown", "site", "--drop", "nav, a, img", "-j", jobs) == (
        "Source: `site/a.html`\n\n# Tea\n\n---\n\nSource: `site/more/b.html`\n\nBlack\n"
    )


def test_a_format_of_records_gets_a_record_for_each_page():
    found = records("markdown", "site", "-f", "jsonl")
    assert found[1:] == [{"source": "site/more/b.html", "markdown": "Black\n"}]


def test_a_folder_gets_a_file_for_each_page_that_could_be_read():
    Path("site/bad.xml").write_text("<?xml version='1.0'?><a>b</c>")
    status, _, err = call("markdown", "site", "-o", "notes/")
    assert (status, "bad.xml" in err) == (1, True)
    assert sorted(path.name for path in Path("notes").rglob("*")) == ["a.md", "b.md", "more"]
    assert Path("notes/more/b.md").read_text() == "Black\n"


def test_wrong_calls_are_refused():
    assert "also an input" in refusal("markdown", "site/a.html", "-f", "json", "-o", "site/a.html")
    assert "cannot write .pdf" in refusal("markdown", "site/a.html", "-o", "a.pdf")
    assert "--format does not apply" in refusal("markdown", "site", "-f", "csv", "-o", "notes/")
    assert "not a template" in refusal("markdown", "site", "--template", "site/a.html", status=1)
