"""Each case compares with what pydantic makes of the same texts, or counts a validator's runs."""

import dataclasses
import uuid
from datetime import date
from typing import Annotated

import pydantic
import pytest
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic.alias_generators import to_camel

from streamx import Css, ExtractError, LimitError, RuleError, compile_rules, extract

P = Css("p")


def model(namespace, **config):
    return type("Record", (BaseModel,), {**namespace, "model_config": ConfigDict(**config)})


def pydantic_dataclass(namespace, **config):
    return pydantic.dataclasses.dataclass(type("Record", (), namespace), config=config)


def plain_dataclass(namespace):
    return dataclasses.dataclass(type("Record", (), namespace))


def fields(**hints):
    return {"__annotations__": hints, "__module__": __name__}


pydantic_kinds = pytest.mark.parametrize("make", [model, pydantic_dataclass])
all_kinds = pytest.mark.parametrize("make", [model, pydantic_dataclass, plain_dataclass])


@all_kinds
@pytest.mark.parametrize(
    "validator",
    [
        BeforeValidator(lambda text: text + "00"),
        PlainValidator(lambda text: int(text + "00")),
        WrapValidator(lambda text, convert: convert(text + "0") * 10),
        AfterValidator(lambda number: number * 100),
    ],
)
def test_a_validator_runs_once_wherever_it_stands(make, validator):
    cents = Annotated[int, validator]
    hints = fields(
        bare=Annotated[cents, P],
        maybe=Annotated[cents | None, P],
        several=Annotated[list[cents], P],
        distinct=Annotated[frozenset[cents], P],
        either=Annotated[cents | date, P],
        rows=Annotated[list[list[cents]], Css("p", format="split")],
        named=Annotated[dict[str, cents], Css("i", format="json")],
    )
    record = extract('<p>5</p><i>{"a": "5"}</i>', make(hints))
    assert [*vars(record).values()] == [500, 500, [500], {500}, 500, [[500]], {"a": 500}]


@all_kinds
@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (pydantic.PositiveInt, "1,234", "0"),
        (pydantic.PositiveInt | None, "5", "-5"),
        (list[Annotated[float, Field(lt=2)]], "1,5", "2"),
        (Annotated[list[int], Field(max_length=1)], "1", "1<p>2"),
        (Annotated[str, Field(pattern="^a")], "ab", "ba"),
        (pydantic.StrictBool, "yes", "maybe"),
        (Annotated[uuid.UUID, pydantic.Strict()], "0" * 32, "0"),
        (pydantic.Json[list[int]], "[1]", "1"),
    ],
)
def test_a_constraint_holds(make, hint, good, bad):
    cls = make(fields(value=Annotated[hint, P]))
    assert extract(f"<p>{good}", cls).value is not None
    with pytest.raises(ExtractError, match=r"'value' \(p\)"):
        extract(f"<p>{bad}", cls)


@pydantic_kinds
@pytest.mark.parametrize(
    ("note", "config"),
    [
        (Field(), {"alias_generator": to_camel}),
        (Field(alias="Price"), {}),
        (Field(alias="Price"), {"validate_by_alias": False, "validate_by_name": True}),
        (Field(alias="Price"), {"loc_by_alias": False, "extra": "forbid"}),
        (Field(validation_alias=AliasChoices(AliasPath("a", 1, "b"), "c")), {}),
        (Field(validation_alias=AliasPath("a", -2)), {}),
    ],
)
def test_an_aliased_field_gets_its_value_and_its_error(make, note, config):
    cls = make(fields(unit_price=Annotated[int, P, note, Field(gt=0)]), **config)
    assert extract("<p>5", cls).unit_price == 5
    with pytest.raises(ExtractError) as caught:
        extract("<p>0", cls)
    assert (caught.value.field, caught.value.text) == ("unit_price", "0")


def test_two_fields_cannot_share_an_alias():
    cls = model(fields(a=Annotated[str, P], b=Annotated[str, P, Field(alias="a")]))
    with pytest.raises(RuleError, match="same alias"):
        compile_rules(cls)


@all_kinds
@pytest.mark.parametrize("make_inner", [model, pydantic_dataclass])
def test_the_validators_of_a_nested_record_run_once(make, make_inner):
    runs = []

    def noting(name):
        return lambda cls, value: runs.append(name) or value

    inner = make_inner(
        fields(n=Annotated[int, P, Field(alias="N", gt=0)])
        | {
            "before": model_validator(mode="before")(classmethod(noting("before"))),
            "after": model_validator(mode="after")(lambda self: runs.append("after") or self),
            "wrap": model_validator(mode="wrap")(
                classmethod(lambda cls, data, build: runs.append("wrap") or build(data))
            ),
            "each": field_validator("*")(classmethod(noting("field"))),
        }
    )
    div = Css("div")
    outer = make(
        fields(
            one=Annotated[inner | None, div],
            several=Annotated[list[inner], div, Field(min_length=1)],
        )
    )
    record = extract("<div><p>5", outer)
    assert (record.one.n, record.several[0].n) == (5, 5)
    assert sorted(runs) == sorted(["before", "after", "wrap", "field"] * 2)
    with pytest.raises(ExtractError) as caught:
        extract("<div><p>5</div><div><p>0", outer)
    assert (caught.value.field, caught.value.selector) == ("several.n", "p")


def test_a_model_validator_gets_the_texts_by_alias_and_may_add_to_them():
    class Size(BaseModel):
        width: Annotated[int, P, Field(alias="Width")]
        height: int
        depth: Annotated[int, Css("b")]
        weight: Annotated[int | None, Css("i")]

        @model_validator(mode="before")
        @classmethod
        def split(cls, data):
            assert data == {"Width": "3x4", "weight": None}
            data["Width"], data["height"] = data["Width"].split("x")
            return data | {"depth": 1}

    size = extract("<p>3x4</p><i></i>", Size)
    assert size.model_dump() == {"width": 3, "height": 4, "depth": 1, "weight": None}


@pydantic_kinds
def test_a_validator_of_all_fields_gets_the_text(make):
    strip = field_validator("*", mode="before")(classmethod(lambda cls, text: text.strip("~")))
    assert extract("<p>~5", make(fields(n=Annotated[int, P]) | {"strip": strip})).n == 5


@pydantic_kinds
@pytest.mark.parametrize("make_inner", [model, pydantic_dataclass])
@pytest.mark.parametrize("is_inner_strict", [True, False])
def test_a_strict_class_gets_values_of_its_types(make, make_inner, is_inner_strict):
    inner = make_inner(fields(n=Annotated[float, P]), strict=is_inner_strict)
    hints = fields(
        day=Annotated[date, Css("b")],
        counts=Annotated[set[int], P],
        inner=Annotated[tuple[inner, ...], Css("div")],
    )
    record = extract("<b>4 March 2020</b><div><p>5", make(hints, strict=True))
    assert [*vars(record).values()] == [date(2020, 3, 4), {5}, (inner(n=5.0),)]


@pydantic_kinds
def test_a_default_is_pydantics(make):
    hint = Annotated[int, P, Field(default="7", validate_default=True)]
    assert extract("<b>", make(fields(n=hint))).n == 7


def test_a_root_model_is_its_one_field():
    class Counts(pydantic.RootModel):
        root: Annotated[list[int], P]

    assert extract("<p>1<p>2", Counts).root == [1, 2]


class Thread(BaseModel):
    __css__ = "body > div"
    replies: Annotated[list["Thread"], Css("> div"), Field(alias="Replies")]
    visits: int = 0

    @model_validator(mode="after")
    def visit(self):
        self.visits += 1
        return self


def test_a_model_may_contain_itself():
    threads = [extract("<div>" * 128, Thread)]
    while threads[-1].replies:
        threads += threads[-1].replies
    assert [thread.visits for thread in threads] == [1] * 128
    with pytest.raises(LimitError, match="contains itself"):
        extract("<div>" * 129, Thread)
