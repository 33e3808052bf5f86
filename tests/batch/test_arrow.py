import json
import random
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import pyarrow
import pytest
from pyarrow import parquet

import streamx
from streamx import Css
from support.command import call

VALUES = [
    *"0 7 -7 007 -0 -0.0 1.5 -0.25 1.299 12. .5 1e3 +4 1,5 1,299 $3 x ٣ 9007199254740992".split(),  # noqa: SIM905
    *("", " ", " 12 ", "1 000", "a  b\n c ", "é\xa0茶\u3000", "&amp;&#32;", "1<i>2</i>", "0.1" * 9),
]
FIELDS = {
    "text": "t",
    "raw": {"css": "t", "raw": True},
    "own": "::attr(a)",
    "before": {"css": "::attr(z)", "default": "none"},
    "inner": "t::attr(a)",
    "int": {"css": "::attr(a)", "format": "int"},
    "num": {"css": "t", "format": "num", "default": 0},
    "price": {"css": "t", "format": "price"},
    "comma": {"css": "t", "format": {"num": {"decimal": ","}}},
    "texts": {"css": "t", "many": True},
    "nums": {"css": "t", "many": True, "format": "num"},
    "words": {"css": "t", "format": "split"},
    "has": "t::exists",
    "nested": {"css": "t", "many": True, "fields": {"a": "::attr(a)"}},
    "required": {"css": "t::text", "required": True},
}


def page(chance, count):
    def attributes():
        values = (value for value in chance.choices(VALUES, k=9) if "<" not in value)
        names = chance.sample("za", chance.randrange(3))
        return "".join(f' {name}="{value}"' for name, value in zip(names, values, strict=False))

    def children():
        return "".join(
            f"<t{attributes()}>{value}</t>"
            for value in chance.choices(VALUES, k=chance.randrange(3))
        )

    return "<x>" + "".join(f"<r{attributes()}>{children()}</r>" for _ in range(count)) + "</x>"


def table(source, rules, **options):
    found = streamx.extract_arrow(source, rules, **options).read_all()
    found.validate(full=True)
    return found


@pytest.mark.parametrize("parser", ["xml", "html"])
@pytest.mark.parametrize("name", FIELDS)
def test_the_table_holds_what_extract_all_gives(name, parser):
    markup = page(random.Random(name), 150)
    rules = {"each": "r", "fields": {"first": "::attr(a)", name: FIELDS[name], "last": "::attr(z)"}}
    errors, arrow_errors = [], []
    expected = list(streamx.extract_all(markup, rules, parser=parser, on_invalid=errors.append))
    found = table(markup, rules, parser=parser, on_invalid=arrow_errors.append)
    assert found.to_pylist() == expected
    assert [(str(e), e.record) for e in arrow_errors] == [(str(e), e.record) for e in errors]


@pytest.mark.parametrize("format", ["int", "num", "price"])
def test_plain_digits_are_read_as_the_format_reads_them(format):
    numbers = [value for value in VALUES if "<" not in value] + ["1" * 18, "9" * 19, "1.2345"]
    markup = "<x>" + "".join(f'<r a="{number}"/>' for number in numbers) + "</x>"

    def read(formats):
        rules = {"each": "r", "fields": {"n": {"css": "::attr(a)", "format": formats}}}
        return repr(list(streamx.extract_all(markup, rules, parser="xml", on_invalid=id)))

    assert read(format) == read([str, format])


def test_text_is_collapsed_and_repaired_as_python_does_it():
    chance = random.Random(5)
    pieces = [*(c.encode() for c in "a \n\x1f\x85\xa0é\u2009\u200b\u3000😆"), b"words go on " * 2]
    pieces += [b"\xff", b"\xe2\x80", b"\xc2", b"\xed\xa0\x80"]
    texts = [b"".join(chance.choices(pieces, k=chance.randrange(9))) for _ in range(1500)]
    markup = b"".join(b"<p>%s</p>" % text for text in texts)
    rules = {"each": "p", "fields": {"text": ":scope", "raw": {"css": ":scope", "raw": True}}}
    decoded = [text.decode(errors="replace") for text in texts]
    assert table(markup, rules, encoding="utf-8").to_pydict() == {
        "text": [" ".join(text.split()) for text in decoded],
        "raw": decoded,
    }


def test_types_come_from_the_rules_even_with_no_record():
    extra = {
        "mixed": {"css": "t", "format": "int", "default": "unknown"},
        "json": {"css": "t", "format": "json"},
        "either": {"first_of": [{"css": "t", "format": "int"}, {"css": "u", "format": "price"}]},
    }
    schema = table("<p>", {"each": "r", "fields": FIELDS | extra}).schema
    types = {field.name: str(field.type) for field in schema if field.type != pyarrow.string()}
    assert types == {
        **dict.fromkeys(["num", "price", "comma", "either"], "double"),
        **dict.fromkeys(["texts", "words"], "list<item: string>"),
        "int": "int64",
        "nums": "list<item: double>",
        "has": "bool",
        "nested": "list<item: struct<a: string>>",
    }


def test_a_long_input_comes_in_batches_and_is_read_as_they_are_taken():
    chunks = iter([b"<x>", *[b"<r a='1'><t>tea</t></r>" * 500] * 40, b"</x>"])
    rules = {"each": "r", "fields": {"n": FIELDS["int"], "t": FIELDS["texts"]}}
    reader = streamx.extract_arrow(chunks, rules, parser="xml")
    first = reader.read_next_batch()
    assert chunks.__length_hint__() > 0
    assert first.to_pylist() + reader.read_all().to_pylist() == [{"n": 1, "t": ["tea"]}] * 20_000


def test_context_runs_and_pages_without_each_are_columns_too():
    markup = "<h1>Teas</h1><dl><dt>a<dd>1<dt>b<dd>2</dl>"
    fields = {"name": "dt", "n": {"css": "dd", "format": "int"}}
    for rules in (
        {"each": "dt", "until": "dt", "context": {"title": "h1"}, "fields": fields},
        {"fields": fields},
    ):
        assert table(markup, rules).to_pylist() == list(streamx.extract_all(markup, rules))


@dataclass
class Plain:
    __css__ = "p"
    name: Annotated[str, Css("b")]
    cups: Annotated[int, Css("i")] = 1
    size: Annotated[float | None, Css("u")] = None


@dataclass
class Sale:
    __css__ = "div"
    day: Annotated[date, Css("::attr(day)")]
    at: Annotated[datetime, Css("::attr(at)")]
    total: Annotated[Decimal, Css("::attr(total)")]
    items: list[Plain]

    def __post_init__(self):
        self.total *= 2


def test_a_class_gives_its_types_defaults_and_own_code():
    markup = "<div day=2026-01-02 at=2026-01-02T03:00+01:00 total=1.25><p><b>a</b><u>2</u></div>"
    items = [asdict(Plain("a", 1, 2.0))]
    assert table(markup, Plain).to_pylist() == items
    at = datetime(2026, 1, 2, 2, tzinfo=UTC)
    assert table(markup, Sale).to_pylist() == [
        {"day": date(2026, 1, 2), "at": at, "total": Decimal("2.5"), "items": items}
    ]
    with pytest.raises(streamx.ExtractError, match=r"'at'.*with and without a zone"):
        table(markup + markup.replace("+01:00", ""), Sale)


@pytest.mark.parametrize(("format", "number"), [("int", 2**63), ("num", 2**53 + 1)])
def test_a_number_that_its_column_cannot_hold_is_refused(format, number):
    rules = {"each": "p", "fields": {"n": {"css": ":scope", "format": format}}}
    with pytest.raises(streamx.ExtractError, match=r"'n'.*Read the field as text"):
        table(f"<p>1<p>{number}", rules)


def test_the_rows_before_an_invalid_record_are_delivered():
    rules = {"each": "p", "fields": {"n": {"css": ":scope", "format": "int"}}}
    reader = streamx.extract_arrow("<p>1<p>2<p>x<p>4", rules)
    assert reader.read_next_batch().to_pydict() == {"n": [1, 2]}
    with pytest.raises(streamx.ExtractError, match="cannot be read from 'x'"):
        reader.read_next_batch()


def test_parquet_is_the_same_from_columns_as_from_records(tmp_path, monkeypatch):
    """A small file is read as records, and a pipe as columns."""
    monkeypatch.chdir(tmp_path)
    markup = page(random.Random(1), 300)
    odd = {"odd": {"css": "t", "format": "num", "default": "unknown"}, "none": "missing"}
    fields = {name: rule for name, rule in FIELDS.items() if name not in ("comma", "required")}
    Path("r.json").write_text(json.dumps({"each": "r", "fields": fields | odd}))
    Path("p.xml").write_text(markup, encoding="utf-8")
    call("extract", "r.json", "p.xml", "-o", "records.parquet")
    call("extract", "r.json", "--parser", "xml", "-o", "columns.parquet", stdin=markup)
    assert parquet.read_table("records.parquet").num_rows > 50
    assert parquet.read_table("columns.parquet") == parquet.read_table("records.parquet")


@pytest.mark.parametrize("markup", ["<x/>", "<x><r/></x>", "<x><r a='1'><t>2</t></r></x>"])
@pytest.mark.parametrize("source", ["p.xml", "-"])
def test_parquet_has_the_rules_types_whatever_the_values(markup, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = {"each": "r", "fields": {k: v for k, v in FIELDS.items() if k != "required"}}
    Path("r.json").write_text(json.dumps(rules))
    Path("p.xml").write_text(markup)
    call("extract", "r.json", source, "--parser", "xml", "-o", "o.parquet", stdin=markup)
    assert parquet.read_table("o.parquet") == table(markup, rules, parser="xml")
