import json
import pickle
import subprocess
import sys
from dataclasses import asdict, dataclass
from typing import Annotated

import jsonschema
import pytest

from streamx import Css, RuleError, Rules, compile_rules, extract, extract_all

PAGE = """<ul><li><h2>Café</h2><a href=/1>more</a><b>1.5</b><time>2020-3-4</time><i>x</i><i>y</i>
<li><h2>Tea</h2><a href=/2>more</a><b>2</b><time>2021-12-1</time></ul>"""
RECORDS = [
    {"name": "Café", "url": "/1", "price": 1.5, "added": "2020-03-04", "tags": ["x", "y"]},
    {"name": "Tea", "url": "/2", "price": 2, "added": "2021-12-01", "tags": []},
]
YAML = """version: 1
each: li  # Café
fields:
  name: h2
  url: a::attr(href)
  price: {css: b, format: num}
  added: {css: time, format: date}
  tags: {css: i, many: yes}
"""
CRAWLER = """{"pages": [{"key": "list", "fields": {"none": {"data": [
  {"key": "items", "selector": ["li"], "dealStrategy": "array", "data": [
    {"key": "name", "selector": ["h2"], "methodInfo": {"text": []}},
    {"key": "url", "selector": ["a"], "methodInfo": {"attr": ["href"]}},
    {"key": "price", "selector": "b", "methodInfo": {"text": []}, "formats": [{"key": "num"}]},
    {"key": "added", "selector": "time", "methodInfo": {"text": []}, "formats": [{"key": "date"}]},
    {"key": "tags", "selector": "i", "dealStrategy": "array", "data": [{"methodInfo": {"text": []}}]
    },
  ]},
]}}}]}"""


@dataclass
class Item:
    __css__ = "li"
    name: Annotated[str, Css("h2")]
    url: Annotated[str, Css("a::attr(href)")]
    price: Annotated[float, Css("b")]
    added: Annotated[str, Css("time", format="date")]
    tags: Annotated[list[str], Css("i")]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="rules.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def test_three_notations_give_the_same_records(saved):
    assert list(extract_all(PAGE, saved(YAML))) == RECORDS
    assert [asdict(item) for item in extract_all(PAGE, Item)] == RECORDS
    assert extract(PAGE, saved(CRAWLER, "rules.json")) == {"items": RECORDS}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_crlf_change_nothing(saved, encoding):
    assert (
        list(extract_all(PAGE, saved(YAML.replace("\n", "\r\n"), "é a.YML", encoding))) == RECORDS
    )
    path = saved(CRAWLER.replace("\n", "\r\n"), "rules.JSON", encoding)
    assert extract(PAGE, path) == {"items": RECORDS}


def test_yaml_retypes_nothing_and_merges(saved):
    text = """fields:
  no: &missing {css: u, default: no}
  010: {<<: *missing, default: 010}
  2020: {css: u, default: 2020-01-01}
  on: {css: u, default: 12:30}
  raw: {css: u, default: 1.5}
  tag: {css: h2, format: {split: {on: a}}}
"""
    expected = {"no": "no", "010": "010", "2020": "2020-01-01", "on": "12:30", "raw": 1.5}
    assert extract(PAGE, saved(text)) == {**expected, "tag": ["C", "fé"]}


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fields:\n  a:\n    css: #id\n", "line 3, fields.a.css: YAML takes #id for a comment"),
        ("fields:\n  a: div #id\n", "as in 'div #id'"),
        ("fields:\n  a: {css: #id}\n", "not YAML.*quotes"),
        ("fields:\n  a: [href]\n", r"starts with \[ needs quotes"),
        ("fields:\n  a: {css: h1, h2}\n", "value with a comma"),
        ("fields:\n\ta: b\n", "line 2.*tabs"),
        ("fields:\n  a: b\n  a: c\n", "line 3, fields.a: this key is there twice"),
        ("fields:\n  a: {css: b, mnay: true}", "line 2, fields.a.mnay: .*did you mean 'many'"),
        ("fields:\n  a: {selector: b}", "did you mean 'css'"),
        ("fields:\n  a: {css: b, many: 1}", "expected true or false"),
        ("fields:\n  a: {many: true}", "`css` is missing"),
        ("fields:\n  a: {css: b, first_of: [c]}", "both `css` and `first_of`"),
        ("fields:\n  a: {css: b, required: true, default: 1}", "never uses its `default`"),
        ("fields:\n  a: b::txt", "did you mean '::text'"),
        ("fields:\n  a: b::attr()", "name of one attribute"),
        ("fields:\n  a: b::text, i", "first_of"),
        ("fields:\n  a: b:frist-child", "line 2, fields.a: Bad selector.*first-child"),
        ("each: dt\nfields:\n  a: + dd", "use `until`"),
        ("each: a::attr(b)\nfields: {a: b}", "line 1, each: .*cannot end in"),
        ("context: {a: b}\nfields: {c: d}", "needs `each`"),
        ("feilds: {a: b}", "did you mean 'fields'"),
        ("title: h1", "go under `fields`"),
        ("each: li", "`fields` is missing"),
        ("pages:\n- url: /a\n  fields: {a: ''}", r"line 3, pages\[0\].fields.a: this is empty"),
        ("version: 2\nnew_key: 1", "version 2.*Upgrade"),
        ("", "empty"),
        ("just text", "expected a mapping"),
        ("fields: !!python/object/apply:os.getcwd []", "not YAML"),
        ("fields: &a {b: {fields: *a}}", "contains itself"),
        pytest.param(ALIAS_BOMB, "aliases expand", id="alias bomb"),
    ],
)
def test_a_bad_file_names_itself_the_place_and_the_cause(saved, text, message):
    with pytest.raises(RuleError, match=rf"rules\.yaml.*{message}"):
        compile_rules(saved(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"fields":\n{"a" "b"}}', "not JSON: line 2"),
        ('{"fields": {"a": "b", "a": "c"}}', "'a' is there twice"),
        (r'{"fields": {"a": {"css": "b", "format": {"regexp": "\d"}}}}', r"write \\\\d"),
    ],
)
def test_bad_json_names_the_cause(saved, text, message):
    with pytest.raises(RuleError, match=message):
        compile_rules(saved(text, "rules.json"))


def test_what_is_no_readable_file_is_refused(saved, tmp_path):
    with pytest.raises(RuleError, match="Save it as UTF-8"):
        compile_rules(saved(YAML, encoding="cp1252"))
    with pytest.raises(RuleError, match=r"absent\.yaml: the file cannot be read"):
        compile_rules(tmp_path / "absent.yaml")
    with pytest.raises(RuleError, match=r"pass Path"):
        compile_rules("rules.yaml")


def test_the_published_schema_is_a_valid_one():
    schema = json.loads(Rules.json_schema())
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.validate({"each": "li", "fields": {"a": {"css": "b", "format": ["num"]}}}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"fields": {"a": {"css": "b", "format": "number"}}}, schema)


def test_pickled_rules_work_in_another_process_which_loads_them_on_first_use(saved):
    path = saved(YAML)
    message = pickle.dumps((PAGE, compile_rules(path)))
    path.unlink()
    script = """import sys, pickle, json, streamx
assert not {"streamx.rules", "yaml", "pydantic", "jsonschema"} & set(sys.modules)
print(json.dumps(list(streamx.extract_all(*pickle.load(sys.stdin.buffer)))))"""
    assert (
        json.loads(subprocess.check_output([sys.executable, "-c", script], input=message))
        == RECORDS
    )


def test_curly_quotes_are_named(tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("fields:\n  name: \u201ch1\u201d", "utf-8")
    with pytest.raises(RuleError, match=r"line 2, fields\.name: .*curly quotes"):
        compile_rules(path)
