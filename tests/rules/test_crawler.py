import json

import pytest

import streamx
from streamx import ExtractError, LimitError, RuleError, RuleWarning, act
from support import chunks, shared

LIST = """<title>T</title><ul id=l><li><a href=/1 title=one>A</a><b>1</b></li>
<li class=x><a href=/2>B</a></li><li><a href=/3 title=three>C</a><b>3</b></li></ul><p id=1st>P"""
TEXT = {"text": []}


def page(*rules, **keys):
    return {"key": "p", "fields": {"none": {"data": list(rules)}}, **keys}


def answer(html, *pages, path="/", **options):
    return act({"pages": list(pages), "queueItem": {"responseBody": html, "path": path}}, **options)


def result(html, *rules):
    return answer(html, page(*rules))[0]["result"]


def normal(selector, key="v", method=TEXT, **keys):
    return {"key": key, "selector": selector, "methodInfo": method, **keys}


def group(strategy, selector, *rules, key="v", **keys):
    return {"key": key, "selector": selector, "dealStrategy": strategy, "data": [*rules], **keys}


def formatted(text, name, **settings):
    rule = normal("p", formats=[{"key": name, "settings": settings}])
    return result(streamx.Element("p", children=text).html, rule).get("v", "no value")


@pytest.mark.filterwarnings("ignore::streamx.RuleWarning")
def test_the_shared_cases():
    cases = json.loads(shared.path("cases/crawler-rules.json").read_text("utf-8"))
    assert cases
    for case in cases:
        item = {"responseBody": case["html"], "url": case["url"]}
        replies = act({"pages": case["pages"], "queueItem": item})
        assert [reply["result"] for reply in replies] == case["expected"], case["id"]
        pieces = chunks.of_size(case["html"], 7)
        records = streamx.extract_all(pieces, {"pages": case["pages"]}, base_url=case["url"])
        assert list(records) == case["expected"], case["id"]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("title", "T"),
        ([], "A1\nBC3P"),
        ("> p", "P"),
        ([""], None),
        (["ul", "ul a"], None),
        ("#1st", "P"),
        ("a[title!=one]", "BC"),
        ("p[id=1st]", "P"),
        ("li:not(:has([title!=x][href='/1'])) a", "BC"),
        ("li:not(:first) a", "BC"),
        ("li:not(:last) a", "AB"),
        ("li:lt(-1) a", "AB"),
        ("li:gt(-3) a", "BC"),
        ("li:eq(-2)", "B"),
        ("a:last, a:first", "AC"),
        ("li:gt(0):has(b):first", "C3"),
        ("li:first + li", "B"),
        ("ul:first > li:odd > a", "B"),
        (["li", ":last"], "1B3"),
        ([".x", "~ li"], "C3"),
        ("a:visible", None),
        ("a:hidden:parent", "ABC"),
        (["li:last", {"prevAll": []}], "BA1"),
        (["li:first", {"nextUntil": [":has(b)"]}], "B"),
        ([".x", {"siblings": []}, {"children": ["b"]}], "13"),
        (["b", {"parents": []}, {"first": []}], "C3"),
        (["b", {"prev": ["a"]}], "AC"),
        (["a", {"closest": ["li"]}, {"not": [".x"]}, {"slice": [1]}], "C3"),
        (["a", {"filter": [":even"]}], "AC"),
        (["li", {"has": ["b"]}, {"find": ["a"]}], "AC"),
        (["a:first", {"contents": []}, {"last": []}], "A"),
    ],
)
def test_selectors_and_traversals(selector, expected):
    assert result(LIST, normal(selector)).get("v") == expected


FORM = """<input id=t value=" x "><input id=c type=checkbox checked=""><textarea>a&lt;</textarea>
<select id=s><option disabled>0<option> one  </select>
<select id=m multiple><option selected value=1><option><option selected>3</select>
<p class="a b" data-user-id=7 data-o='{"a":1}' data-z=010 data-f=1.10>x<br>&nbsp;"""


@pytest.mark.parametrize(
    ("selector", "method", "expected"),
    [
        ("#t", {"val": []}, " x "),
        ("#c", {"val": []}, "on"),
        ("textarea", {"val": None}, "a<"),
        ("#s", {"val": []}, "one"),
        ("#m", {"val": []}, ["1", "3"]),
        (":checkbox", {"attr": "checked"}, "checked"),
        (":checkbox", {"prop": "checked"}, True),
        (":text", {"prop": "checked"}, None),
        ("p", {"prop": "tagName"}, "P"),
        ("p", {"text": [], "html": []}, "x<br>&nbsp;"),
        ("p", {"data": "userId"}, 7),
        ("p", {"data": []}, {"userId": 7, "o": {"a": 1}, "z": "010", "f": "1.10"}),
        (":input", {"is": "select"}, True),
        (":input", {"is": "p"}, None),
        ("p", {"hasClass": "b"}, True),
    ],
)
def test_methods(selector, method, expected):
    assert result(FORM, normal(selector, method=method)).get("v") == expected


@pytest.mark.parametrize(("selector", "text"), [(":scope + li a", "B"), (":scope > a", "A")])
def test_a_search_may_name_its_scope(selector, text):
    item = group("array", "li:first-child", normal(selector))
    assert result(LIST, item) == {"v": [{"v": text}]}


def test_a_removal_affects_its_own_rule_only():
    rules = [normal([], "cut", removeSelector=["b", "li"]), normal([], "whole")]
    assert result(LIST, group("array", "li:first", *rules)) == {"v": [{"cut": "A", "whole": "A1"}]}
    html = normal("ul", method={"html": []}, removeSelector="li:not(.x)")
    assert result(LIST, html)["v"].strip() == '<li class="x"><a href="/2">B</a></li>'


def test_keyless_rules():
    assert result(LIST, group("array", "li", normal("b", ""))) == {"v": ["1", "3"]}
    inner = group("array", "b", normal([], ""), key="")
    assert result(LIST, group("array", "li", inner)) == {"v": [["1"], [], ["3"]]}
    assert result(LIST, group("object", "li", normal("b", "b"), key=None)) == {"b": "13"}
    with pytest.raises(RuleError, match=r"pages\[0\].fields.none.data\[0\]: `key` is missing"):
        result(LIST, normal("b", ""))


def test_any_strategy_is_a_branch_of_or():
    branches = [
        group("array", "i", normal([], "")),
        group("object", "i", normal([], "i"), group("array", "i", key="list")),
        group("or", [], normal("i"), group("object", ".x", normal("a", "a"))),
        normal("a"),
    ]
    assert result(LIST, group("or", "ignored", *branches, key="k")) == {"k": {"a": "B"}}


def test_a_case_without_a_switch_is_a_condition():
    def case(match):
        return group("case", "a", normal("b", "b"), methodInfo=TEXT, match=match)

    assert result(LIST, group("array", "li", case("C"))) == {"v": [{}, {}, {"b": "3"}]}
    assert (result(LIST, case("BC")), result(LIST, case("bc"))) == ({"b": "13"}, {})


def test_an_item_may_look_outside_itself():
    rule = group("array", "dt", normal([], "term"), normal([{"next": []}], "value"))
    assert result("<dl><dt>a<dd>1<dt>b<dd>2</dl>", rule) == {
        "v": [{"term": "a", "value": "1"}, {"term": "b", "value": "2"}]
    }


@pytest.mark.parametrize(
    ("text", "name", "settings", "expected"),
    [
        (" a b ", "trim", {}, "a b"),
        (" a \n b ", "trim", {"middle": True, "end": True}, " ab"),
        ("a1 A2", "regexp", {"regexp": r"/a\d/g", "index": 1}, ""),
        ("a1 A2", "regexp", {"regexp": r"/a\d/gi", "index": 1}, "A2"),
        ("١٢ 34", "regexp", {"regexp": r"\d+"}, "34"),
        ("中文abc", "regexp", {"regexp": r"\b(?<name>\w+)", "index": 1}, "abc"),
        ("a\xa0b\n", "regexp", {"regexp": r"a\s[^]$"}, ""),
        ("a-b.c d", "regexp", {"regexp": r"[\w-.]+"}, "a-b.c"),
        (".-1", "regexp", {"regexp": r"[+-\d]+"}, "-1"),
        ("中文a_Z9", "regexp", {"regexp": r"[^\W]+", "scope": "m"}, "a_Z9"),
        ("中文kis", "regexp", {"regexp": r"[^\W]+"}, "kis"),
        ("kis中文", "regexp", {"regexp": r"[\W_]+"}, "中文"),
        ("b", "regexp", {"regexp": "(a)|b", "index": 1}, "no value"),
        *((text, "num", {}, None) for text in ("1,234", "12px", "1_0", "\uff11", " ", "1e999")),
        ("09/05/2017", "date", {}, None),
        ("2017-02-30", "date", {}, None),
        ("2017", "date", {}, None),
        ("2017-11", "date", {}, None),
        ("20170905", "date", {"input": "YYYYMMDD"}, "2017-09-05"),
        ("09/05/2017", "date", {"input": "MM/DD/YYYY", "output": "Do MMMM YY"}, "5th September 17"),
        ("2017-9-5", "date", {"format": "YYYY-MM-DD HH:mm"}, "2017-09-05 00:00"),
        ("2017-9-5 3:04 pm", "date", {"format": "YYYY-MM-DD HH:mm"}, "2017-09-05 15:04"),
        ("{bad", "json", {"parse": True}, None),
        ("[1]", "json", {"parse": True, "func": "process.exit()"}, [1]),
        ("/s?a=1", "qs", {"pointer": "/b"}, "no value"),
        ("/s", "qs", {}, {}),
        ("a,,b", "split", {"splitOf": ","}, ["a", "", "b"]),
        ("a b c", "split", {"start": -2, "join": ""}, "bc"),
    ],
)
def test_formats(text, name, settings, expected):
    assert formatted(text, name, **settings) == expected


def test_outside_act_a_failed_conversion_is_an_error():
    with pytest.raises(ExtractError, match=r"'v' \(b\) at line 2 .*'12px'"):
        streamx.extract("\n<b>12px</b>", [page(normal("b", formats=[{"key": "num"}]))])


@pytest.mark.parametrize(
    ("route", "fitting", "others"),
    [
        ("", ["", "/", "/?a=1"], ["/a"]),
        (r"/health/(\d+).shtml", ["/Health/12.shtml/"], ["/health/12xshtml", "/health/a.shtml"]),
        ("/a/:b?", ["/a", "/a/", "/a/1"], ["/a/1/2", "/ab"]),
        ("/a/:b+", ["/a/1", "/a/1/2"], ["/a"]),
        ("/a/:b*/c", ["/a/c", "/a/1/2/c"], ["/a/1"]),
        ("/:name.:type", ["/a.b"], ["/a"]),
        (r"/a\:b/*", ["/a:b/c/d"], ["/ab/c"]),
    ],
)
def test_routes(route, fitting, others):
    fits = [path for path in fitting + others if answer("<p>", page(path=route), path=path)]
    assert fits == fitting


def test_a_reply_names_each_page_that_fits():
    pages = [page(key="a"), page(key="b", pathRegexp=r"\d$"), page(key="c", pathRegexp="x")]
    assert answer("<p>", *pages, path="/1") == [{"rule": key, "result": {}} for key in "ab"]
    assert answer("", *pages) == []


@pytest.mark.parametrize(
    ("configuration", "message"),
    [
        (page(path="/health/d+.shtml"), r"write \(\\d\+\)"),
        (page(normal("p", formats=[{"key": "trimm"}])), "did you mean 'trim'"),
        (page(normal("p", dealStrategy="aray")), "did you mean 'array'"),
        (page(normal("p", removeSelector="a[")), "removes nothing"),
        (page(normal("p", selecter="a")), "did you mean 'selector'"),
    ],
)
def test_what_does_nothing_is_a_warning(configuration, message):
    with pytest.warns(RuleWarning, match=message):
        streamx.compile_rules({"pages": [configuration]})


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (normal(["ul", "a["]), r"data\[0\].selector\[1\]: Bad selector"),
        (normal("a:eq(x)"), "whole number"),
        (normal("a:not(b:first)"), "counts a position"),
        (normal([{"remove": []}]), "unknown traversal 'remove'"),
        (normal("a", method={"txt": []}), "methodInfo.txt: .*did you mean 'text'"),
        (normal("a", method={"text": ["x"]}), "would change the page"),
        (normal("a", method={"prop": "ownerDocument"}), "unknown property"),
        (normal("a", formats=[{"key": "regexp", "settings": {"regexp": "("}}]), "not a regular"),
        (normal("a", formats=[{"key": "regexp", "settings": {"regexp": "(a{999}){999}"}}]), "rep"),
        (normal("a", formats="num"), "formats: expected a list"),
        (group("array", "a", "b"), r"data\[0\].data\[0\]: expected a mapping"),
    ],
)
def test_a_bad_rule_fails_on_loading_even_if_its_page_does_not_fit(rule, message):
    with pytest.raises(RuleError, match=message):
        answer("<p>", page(rule, path="/other"))


@pytest.mark.parametrize(
    "request_",
    [
        [],
        {"pages": []},
        {"pages": "rules.yaml", "queueItem": {}},
        {"pages": [1], "queueItem": {}},
        {"pages": [], "queueItem": {"responseBody": ["<p>"]}},
    ],
)
def test_a_bad_request_is_refused(request_):
    with pytest.raises(RuleError):
        act(request_)


def test_a_body_that_looks_like_a_name_is_markup():
    assert result("page.html", normal("body")) == {"v": "page.html"}


def test_a_timeout_ends_slow_expressions_routes_and_selectors():
    slow = {"key": "regexp", "settings": {"regexp": "(a|aa)+$"}}
    text = "a" * 80 + "!"
    with pytest.raises(LimitError, match="timeout"):
        answer(f"<p>{text}", page(normal("p", formats=[slow])), timeout=0.05)
    with pytest.raises(LimitError, match="timeout"):
        answer("<p>", page(pathRegexp="(a|aa)+$"), path=f"/{text}", timeout=0.05)
    rule = normal("b")
    for _ in range(8):
        rule = group("switch", "div", rule)
    with pytest.raises(LimitError, match="timeout"):
        answer("<div>" * 200, page(rule), timeout=0.05)


def test_removals_happen_in_turn():
    assert result(LIST, normal("ul", removeSelector=["li:first", "li:first"])) == {"v": "\nC3"}


def test_the_first_option_is_selected_even_in_a_group():
    html = "<select><optgroup><option>a<option>b</optgroup><option>c</select>"
    assert result(html, normal(":selected")) == {"v": "a"}
