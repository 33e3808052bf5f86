"""Checking native rules against the published JSON Schema, and wording what it finds."""

import json
from functools import cache
from importlib import resources
from typing import Any

from streamx.core.base.suggestions import unknown
from streamx.rules.model.place import Place

_KINDS = {
    "string": "text",
    "object": "a mapping",
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "nothing",
}
_USUAL_NAMES = {"selector": "css", "multiple": "many", "type": "format", "remove": "drop"}


def schema_text() -> str:
    return resources.files("streamx.rules").joinpath("schema.json").read_text("utf-8")


@cache
def _validator(definition: str) -> Any:
    from jsonschema import Draft202012Validator

    schema = json.loads(schema_text())
    if definition:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{definition}"}
    return Draft202012Validator(schema)


def check(rules: object, place: Place, definition: str = "") -> None:
    for error in _validator(definition).iter_errors(rules):
        is_format = "format" in (*place.path[-1:], *list(error.absolute_path)[-2:])
        if not (callable(error.instance) and is_format and error.schema.get("maxProperties")):
            keys, problem = _explain(error)
            raise place.at(*error.absolute_path, *keys).error(problem)


def _explain(error: Any) -> tuple[list[str], str]:
    found, expected = error.instance, error.validator_value
    match error.validator:
        case "additionalProperties":
            known = error.schema["properties"]
            key = next(key for key in found if key not in known)
            return [str(key)], _unknown_key(key, found[key], known)
        case "enum" if found == "regexp":
            return [], "this format needs its pattern, as in {regexp: '\\d+'}."
        case "enum" if found == "jmespath":
            return [], "this format needs its expression, as in {jmespath: 'items[0].name'}."
        case "enum" if "trim" in expected:
            return [], unknown("format", found, [*expected, "regexp", "jmespath"])
        case "enum":
            return [], f"expected {' or '.join(map(repr, expected))}, not {found!r}."
        case "type":
            return [], _wrong_type(found, [expected] if isinstance(expected, str) else expected)
        case "minLength" | "minItems" | "minProperties":
            return [], "this is empty."
        case "maxProperties":
            return [], "several formats go in a list, in order, as in [trim, {split: ','}]."
    return [], f"{error.message}."


def _unknown_key(key: object, value: object, known: dict[str, Any]) -> str:
    if _USUAL_NAMES.get(str(key)) in known:
        return f"unknown key {key!r}; did you mean {_USUAL_NAMES[str(key)]!r}?"
    problem = unknown("format" if "trim" in known else "key", key, known)
    if value is None:
        return f"{problem} If it is the rest of a value with a comma, put that value in quotes."
    if "each" in known and "did you mean" not in problem:
        return f"{problem} The names of a record's own fields go under `fields`."
    return problem


def _wrong_type(found: object, expected: list[str]) -> str:
    wanted = " or ".join(_KINDS[kind] for kind in expected)
    problem = f"expected {wanted}, not {'nothing' if found is None else f'{found!r:.60}'}."
    if "string" not in expected:
        return problem
    if found is None:
        return f"{problem} In YAML, a selector that starts with # needs quotes."
    if isinstance(found, list):
        return (
            f"{problem} In YAML, a selector that starts with [ needs quotes; alternatives go "
            "under first_of."
        )
    return f"{problem} If it is meant as text, put it in quotes."
