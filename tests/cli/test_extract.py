import pytest

from support.command import call, output, records, refusal
from support.warc import archive, response

RULES = """each: li
fields:
  café: b
  price: {css: i, format: price, required: true}
"""
PAGE = "<ul><li><b>Green</b><i>$1,299.00</i><li><i>2</i></ul>"
RECORDS = [{"café": "Green", "price": 1299.0}, {"café": None, "price": 2.0}]
CLASSES = """
from dataclasses import dataclass
from typing import Annotated
from pydantic import BaseModel
from streamx import Css

@dataclass
class Tea:
    __css__ = "li"
    name: Annotated[str | None, Css("b")] = None

class Model(BaseModel):
    __css__ = "li"
    name: Annotated[str | None, Css("b")] = None
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rule_files_as_people_save_them_give_the_same_records(encoding, save):
    rules = save("my règles.YML", RULES.replace("\n", "\r\n").encode(encoding))
    assert records("extract", rules, stdin=PAGE) == RECORDS


@pytest.mark.parametrize("reference", ["teas:Tea", "teas.py:Model"])
def test_rules_may_be_a_class_in_worker_processes(reference, save):
    save("teas.py", CLASSES)
    assert records("extract", reference, save("a", PAGE), save("b", PAGE), "-j", "2") == [
        {"source": source, "name": name} for source in "ab" for name in ("Green", None)
    ]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_invalid_record_is_reported_and_the_rest_go_on(jobs, save):
    pages = save("a.html", "<li>\n<i>ask us</i><li><i>2</i>"), save("b.html", "<li><i>3</i>")
    status, out, err = call("extract", save("r.yaml", RULES), *pages, "-f", "csv", "-j", jobs)
    assert (status, out.split()) == (1, ["source,café,price", "a.html,,2.0", "b.html,,3.0"])
    assert err.count("\n") == 1
    assert all(part in err for part in ("a.html", "price", "ask us", "line 2"))


def test_a_long_run_of_invalid_records_is_counted(save):
    status, _, err = call("extract", save("r.yaml", RULES), stdin="<li>" * 1003)
    assert (status, err.count("\n")) == (1, 1001)
    assert "3 more records" in err


def test_links_are_resolved_against_each_pages_own_url(save, site):
    rules = save("r.yaml", "fields: {link: {css: 'a::attr(href)', format: url}}")
    page = b"<a href=next>"
    crawl = save("c.warc", archive(response("http://a.example/shop/", page)))
    url = site.serve("/old", status=301, Location=site.serve("/new/", page))
    assert records("extract", rules, crawl, url) == [
        {"source": "http://a.example/shop/", "link": "http://a.example/shop/next"},
        {"source": url, "link": f"{site.url}/new/next"},
    ]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("missing.yaml", None, "missing.yaml"),
        ("r.yaml", "feilds: {a: b}", "feilds"),
        ("r.yaml", "fields: {a: 'b >'}", "b >"),
        ("nowhere:Tea", None, "nowhere"),
    ],
)
def test_bad_rules_are_a_wrong_call(name, text, said, save):
    if text is not None:
        save(name, text)
    assert said in refusal("extract", name)


def test_finding_no_record_is_said(save):
    status, out, err = call("extract", save("r.yaml", RULES), "-f", "json", stdin="<p>")
    assert (status, out, "no record" in err) == (0, "[]\n", True)


def test_explain_describes_the_rules(save):
    assert "each match of li" in output("explain", save("r.yaml", RULES))
