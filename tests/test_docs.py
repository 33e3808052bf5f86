"""The manual's examples run and print what it says, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

EXAMPLE = re.compile(
    r"^(?P<skip><!-- not run -->\n)?```python\n(?P<code>.*?)^```\n"
    r"(?:\n*```text\n(?P<output>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
INLINE_CODE = re.compile(r"`[^`]*`")
RELATIVE_LINK = re.compile(r"\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCED.sub("", read(page))


def anchors(page):
    headings = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page([page for page in PAGES if "```python" in read(page)])
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = read(page)
    examples = list(EXAMPLE.finditer(text))
    assert len(examples) == text.count("```python"), "an example is indented or not closed"
    namespace = {"__name__": "__main__"}
    for example in examples:
        lines_before = text.count("\n", 0, example.start("code"))
        code = compile("\n" * lines_before + example["code"], str(page), "exec")
        if not example["skip"]:
            exec(code, namespace)
            printed = capsys.readouterr().out
            if example["output"] is not None:
                assert printed == example["output"], f"{page.name}, line {lines_before}"


@each_page(PAGES)
def test_relative_links_resolve(page):
    for path, anchor in RELATIVE_LINK.findall(INLINE_CODE.sub("", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_readme_lists_every_page():
    listed = {ROOT / path for path, _ in RELATIVE_LINK.findall(prose(ROOT / "README.md"))}
    assert set(PAGES) - listed == {ROOT / "README.md"}
