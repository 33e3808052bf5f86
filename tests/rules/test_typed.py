import enum
import uuid
from dataclasses import dataclass, field, make_dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal

import pydantic
import pytest

from streamx import Css, ExtractError, LimitError, RuleError, compile_rules, extract, extract_all

USER = """<div id=test><p>Hexilee</p><p> 20</p><p>true</p><a href=/a></a><a></a><a href=/b></a>
<address><b>Oslo</b></address></div>"""


@dataclass
class Address:
    __css__ = "address"
    city: Annotated[str, Css("b")]


@dataclass
class User:
    __css__ = "#test"
    name: Annotated[str, Css("p:nth-child(1)")]
    age: Annotated[int, Css("p:nth-child(2)")]
    likes_lemon: Annotated[bool, Css("p:nth-child(3)")]
    links: Annotated[list[str], Css("a::attr(href)")]
    home: Address
    work: Annotated[Address | None, Css(".work")]
    nickname: Annotated[str, Css(".nick", "a::attr(title)")] = "none"
    notes: list[str] = field(default_factory=list)


class Colour(enum.Enum):
    RED = "r"
    DARK_BLUE = 2


def test_a_dataclass_is_filled():
    assert extract(USER, User) == User("Hexilee", 20, True, ["/a", "/b"], Address("Oslo"), None)


def read(html, hint, *selectors, **keys):
    record = make_dataclass("Record", [("value", Annotated[hint, Css(*selectors or "p", **keys)])])
    return extract(html, record).value


@pytest.mark.parametrize(
    ("text", "hint", "format", "expected"),
    [
        ("2", float, None, 2.0),
        ("0.10", Decimal, None, Decimal("0.10")),
        ("$12,345,678,901,234,567.10", Decimal, "price", Decimal("12345678901234567.10")),
        ("$3.00", int, "price", 3),
        ("4 March 2020", date, None, date(2020, 3, 4)),
        ("03/04/2020", date, {"date": "%d/%m/%Y"}, date(2020, 4, 3)),
        ("2020-03-04 10:30", datetime, None, datetime(2020, 3, 4, 10, 30)),
        ("3/4/2020 9:30", datetime, {"date": "%d/%m/%Y %H:%M"}, datetime(2020, 4, 3, 9, 30)),
        ("1,2<p>3", list[list[int]], {"split": ","}, [[1, 2], [3]]),
        ("2020-03-04", pydantic.PastDate, None, date(2020, 3, 4)),
        ("r", Colour, None, Colour.RED),
        ("2", Colour, None, Colour.DARK_BLUE),
        ("Red", Colour, None, Colour.RED),
        ("2", Literal[1, 2], None, 2),
        ("0" * 32, uuid.UUID, None, uuid.UUID(int=0)),
        ("1<p>2", tuple[int, ...], None, (1, 2)),
        ("a<p>a", set[str], None, {"a"}),
        ("1, 2", list[int], {"split": ","}, [1, 2]),
        ('{"a": "1"}', dict[str, int], "json", {"a": 1}),
        ("1+2j", complex, complex, 1 + 2j),
        ("No. 7", int, {"regexp": r"\d+"}, 7),
        ("", int | None, None, None),
        ("", str, None, ""),
    ],
)
def test_text_becomes_the_annotated_type(text, hint, format, expected):
    assert repr(read(f"<p>{text}", hint, format=format)) == repr(expected)


@pytest.mark.parametrize(
    ("text", "hint", "format"),
    [
        ("n/a", int | None, None),
        ("", int, None),
        ("$3.50", int, "price"),
        ("03/04/2020", date, None),
        ("2020", pydantic.AwareDatetime, None),
        ("0", date | datetime, None),
        ("19<sup>99</sup>", Decimal, None),
        ("green", Colour, None),
        ("1<p>x", list[int], None),
        ("x", uuid.UUID, None),
    ],
)
def test_a_bad_value_is_an_error_even_for_an_optional_field(text, hint, format):
    with pytest.raises(ExtractError, match=r"'value' \(p\)"):
        read(f"<p>{text}", hint, format=format)


@dataclass
class Comment:
    __css__ = "body > div"
    text: Annotated[str, Css("::text")]
    replies: Annotated[list["Comment"], Css("> div")]


def test_a_class_may_contain_itself():
    expected = Comment("a", [Comment("b", [Comment("c", [])]), Comment("d", [])])
    assert extract("<div>a<div>b<div>c</div></div><div>d", Comment) == expected
    with pytest.raises(LimitError, match="contains itself"):
        extract("<div>" * 2000, Comment)


class Entry(pydantic.BaseModel):
    __css__ = "dt"
    __until__ = "dt"
    __drop__ = ("sup",)
    heading: Annotated[str, Css("h1", context=True)]
    term: Annotated[str, Css("dt"), pydantic.Field(alias="Term")]
    count: Annotated[int, Css("dd"), pydantic.Field(gt=0)] = 1

    @pydantic.field_validator("count", mode="before")
    @classmethod
    def read_a_dozen(cls, text):
        return 12 if text == "dozen" else text


def test_a_pydantic_model_keeps_its_validators():
    html = "<h1>H</h1><dl><dt>a<sup>1</sup><dd>dozen<dt>b\n<dt>c<dd>0</dl>"
    errors = []
    entries = extract_all(html, Entry, on_invalid=errors.append)
    assert [(e.heading, e.term, e.count) for e in entries] == [("H", "a", 12), ("H", "b", 1)]
    assert [(e.field, e.selector, e.text, e.line) for e in errors] == [("count", "dd", "0", 2)]


class Opaque:
    pass


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (str, "class Bad, value: give it a selector"),
        (Annotated[str, Css("a[")], "class Bad, value: Bad selector"),
        (Annotated[Opaque, Css("a")], "Pass a function"),
        (Annotated[str, Css("a", format="prize")], "did you mean 'price'"),
        (Annotated[str, Css("a", context=True)], "needs __css__"),
        (Annotated[Address, Css("a::text")], "cannot end in ::text"),
        ("Unknown", "'Unknown' is not defined"),
    ],
)
def test_a_bad_class_fails_when_compiled(hint, message):
    with pytest.raises(RuleError, match=message):
        compile_rules(make_dataclass("Bad", [("value", hint)]))


def test_a_plain_class_is_refused():
    with pytest.raises(RuleError, match="@dataclass"):
        compile_rules(Opaque)


def test_values_reach_their_own_fields_whatever_the_order_of_the_parameters():
    @dataclass
    class Gaps:
        __css__ = "p"
        first: Annotated[str, Css("b")] = "no b"
        unread: str = "kept"
        last: Annotated[str, Css("i")] = "no i"

    @dataclass
    class Keywords:
        __css__ = "p"
        last: Annotated[str, Css("i")] = field(kw_only=True, default="no i")
        first: Annotated[str, Css("b")] = "no b"

    @dataclass
    class Plain:
        __css__ = "p"
        first: Annotated[str, Css("b")] = "no b"
        last: Annotated[str, Css("i")] = "no i"

    page = "<p><b>1</b><i>2</i><p><i>2</i>"
    for cls in (Gaps, Keywords, Plain):
        assert [*extract_all(page, cls)] == [cls(first="1", last="2"), cls(last="2")]
