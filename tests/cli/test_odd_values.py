"""No value ends a job, and none is changed without a word."""

import csv
import json
import math
import random
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from pyarrow import parquet

from streamx.batch.outputs.parquet import ParquetWriter
from streamx.search import find
from support.command import call, output, records

RULES = "each: p\nfields: {word: ':scope::attr(id)', v: {css: ':scope', format: json}}"
DEEP = json.loads("[" * 600 + "]" * 600)
CUT = "cut \ud83d"
ODD = [CUT, {CUT: [CUT]}, {}, [{}], 2**53 + 1, 10**40, 2.5, True, "a\0\x01\f\x1b\uffff", DEEP]
EAST, WEST = timezone(timedelta(hours=8)), timezone(-timedelta(hours=3, minutes=30))
TEN = datetime(2020, 1, 1, 10)


@pytest.fixture
def extract(save):
    """Return standard error."""

    def extract(values, name):
        page = "".join(f"<p id=w{at}>{json.dumps(value)}" for at, value in enumerate(values))
        status, _, said = call("extract", save("r.yaml", RULES), "-o", name, stdin=page)
        assert status == 0, said
        return said

    return extract


def test_json_and_sqlite_keep_every_value(extract):
    assert [extract(ODD, f"o.{suffix}") for suffix in ("json", "jsonl", "db")] == [""] * 3
    assert [record["v"] for record in json.loads(Path("o.json").read_bytes())] == ODD
    assert [json.loads(line)["v"] for line in Path("o.jsonl").read_bytes().splitlines()] == ODD
    assert [find("o.db", f"w{at}")[0].record["v"] for at in range(len(ODD) - 1)] == ODD[:-1]
    assert records("search", "o.db", "w0") == [{"word": "w0", "v": CUT}]


def test_xml_has_the_exact_text_beside_what_it_cannot_hold(extract):
    assert extract([*ODD, {"a\n\tb": "\r"}], "o.xml") == ""
    values = [record.find("v") for record in ElementTree.parse("o.xml").getroot()]
    assert (values[0].text, json.loads(values[0].get("json"))) == ("cut \ufffd", CUT)
    assert json.loads(values[1][0].get("name-json")) == CUT
    assert (values[5].text, json.loads(values[8].get("json"))) == (str(10**40), ODD[8])
    assert (values[-1][0].attrib, values[-1][0].text) == ({"name": "a\n\tb"}, "\r")


def read_column(name):
    if name.endswith(".parquet"):
        return parquet.read_table(name)["v"].to_pylist()
    with open(name, encoding="utf-8", newline="") as file:
        read = yaml.safe_load if name.endswith(".yaml") else csv.DictReader
        return [record["v"] for record in read(file)]


@pytest.mark.parametrize("name", ["o.csv", "o.yaml", "o.parquet"])
def test_a_lone_surrogate_is_spelled_out_and_reported_once(name, extract):
    said = extract(ODD, name)
    assert (said.count("\n"), "'cut \\ud83d'" in said) == (1, True)
    values = read_column(name)
    assert (len(values), values[0], values[8]) == (len(ODD), "cut \\ud83d", ODD[8])
    assert list(map(str, values[2:7:2])) == ["{}", "9007199254740993", "2.5"]


def test_deep_nesting_comes_back_from_a_worker(save):
    pages = [save(name, f"<p>{json.dumps(DEEP)}") for name in ("a.html", "b.html")]
    output("extract", save("r.yaml", RULES), *pages, "-j", "2", "-o", "o.csv")
    assert read_column("o.csv") == [json.dumps(DEEP)] * 2


def test_a_lone_surrogate_leaves_a_nested_parquet_column_nested(extract):
    assert "lone surrogate" in extract([{"a": [CUT]}], "o.parquet")
    assert read_column("o.parquet") == [{"a": ["cut \\ud83d"]}]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "yaml", "xml", "db", "parquet"])
def test_whatever_a_class_holds_is_written(suffix, save):
    save(
        "odd.py",
        "import dataclasses, typing, streamx\n"
        "class Own:\n    def __str__(self): return 'own'\n"
        "VALUES = [float('nan'), float('-inf'), 10**5000, b'\\xff', Own(), {1: {2}}, 'last']\n"
        "@dataclasses.dataclass\nclass R:\n    __css__ = 'p'\n"
        "    v: typing.Annotated[str, streamx.Css()]\n"
        "    def __post_init__(self): self.v = VALUES[int(self.v)]\n",
    )
    name, page = f"o.{suffix}", "".join(f"<p>{at}" for at in range(7))
    status, _, said = call("extract", "odd:R", "-o", name, stdin=page)
    assert status == 0, said
    text = str(read_column(name)) if suffix == "parquet" else Path(name).read_text("latin-1")
    assert all(part in text.lower() for part in ("nan", "0" * 900, "own", "last"))
    if suffix == "db":
        assert math.isnan(find(name, "nan")[0].record["v"])


def test_yaml_quotes_what_either_version_could_misread(extract):
    texts = "08540 12E45 1e3 0o17 0x1F 0b1 1_000 +1e-3 .5e3 1. 1:30 y N On NULL ~ -.INF .NaN = <<"
    texts = [*texts.split(), "2027-1-2", "2027-01-02T03:04:05Z", ""]
    values = [{text: text} for text in texts]
    extract([*values, "Green tea", 7, 1e30], "o.yaml")
    assert read_column("o.yaml") == [*values, "Green tea", 7, 1e30]
    tokens = yaml.scan(Path("o.yaml").read_text("utf-8"))
    plain = {token.value for token in tokens if getattr(token, "plain", False)}
    assert {text for text in plain if text[0] not in "vw"} == {"Green tea", "7", "1.0e+30"}


def test_yaml_escapes_the_line_breaks_that_only_one_version_has():
    written = output("select", "a", "-a", "id", "-f", "yaml", stdin="<a id='a&#x2028;b'>")
    assert written == '- id: "a\\Lb"\n'


def through_parquet(*batches):
    writer = ParquetWriter("o.parquet")
    for batch in batches:
        writer.write_records([{"v": value} for value in batch])
    writer.commit()
    return read_column("o.parquet")


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([TEN.replace(tzinfo=EAST), TEN], ["2020-01-01T10:00:00+08:00", "2020-01-01T10:00:00"]),
        (
            [TEN.replace(tzinfo=UTC), TEN.replace(tzinfo=EAST)],
            ["2020-01-01T10:00:00Z", "2020-01-01T10:00:00+08:00"],
        ),
        ([TEN.date(), TEN], ["2020-01-01", "2020-01-01T10:00:00"]),
        ([TEN.date(), 5], ["2020-01-01", "5"]),
        ([datetime.min.replace(tzinfo=EAST)], ["0001-01-01T00:00:00+08:00"]),
        ([time(10, tzinfo=EAST)], ["10:00:00+08:00"]),
        ([2.5, True], ["2.5", "true"]),
        ([2.5, 2**53 + 1], ["2.5", "9007199254740993"]),
        ([1, 2**63], ["1", "9223372036854775808"]),
        ([b"a", "b"], ["a", "b"]),
        ([Decimal(1), Decimal("NaN")], ["1", "NaN"]),
        ([Decimal("1E+80")], ["1E+80"]),
        ([["a"], "bc"], ['["a"]', "bc"]),
        ([[2.5], [True]], ["[2.5]", "[true]"]),
        ([{"a": 1}, {}], ['{"a":1}', "{}"]),
        ([{"a": {}}, None], ['{"a":{}}', None]),
    ],
)
def test_parquet_makes_text_of_what_no_one_type_holds(values, texts):
    for step in (1, -1):
        assert through_parquet(values[::step]) == texts[::step]
        assert through_parquet(*([value] for value in values[::step])) == texts[::step]


TYPED = [
    [2**63 - 1, -(2**63)],
    [2**53, 2.5, math.inf],
    [True, False],
    [TEN.replace(tzinfo=WEST), datetime(2021, 2, 3, 4, 5, 6, 7, WEST)],
    [TEN, datetime.max],
    [date.min, date.max],
    [time(1, 2, 3, 4)],
    [timedelta(days=-1, microseconds=1)],
    [Decimal("-1.10"), Decimal("1E+40"), Decimal("0.001")],
    [b"\xff", b""],
    [[], [None], [1]],
    [{"a": None, "b": [{"c": "d"}]}, {"b": [], "a": 1}],
]


@pytest.mark.parametrize("values", TYPED)
def test_parquet_keeps_the_type_that_holds_every_value(values):
    found = through_parquet([None], *([value] for value in values))
    assert found == [None, *values]
    if isinstance(values[0], datetime):
        assert found[1].utcoffset() == values[0].utcoffset()


def test_parquet_is_the_same_wherever_its_batches_end():
    chance = random.Random(12)
    for _ in range(100):
        values = chance.choices([None, *chance.choice(TYPED), *chance.choice(TYPED)], k=4)
        whole = through_parquet(values)
        assert whole == values or all(isinstance(value, str | None) for value in whole)
        cut = chance.randrange(5)
        assert through_parquet(values[:cut], values[cut:]) == whole
