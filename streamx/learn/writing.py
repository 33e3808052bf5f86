"""Rules as the YAML that a person would write: a line for each field."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

_LONGEST_SAMPLE = 40


def rules_as_yaml(rules: Mapping[str, Any], records: Sequence[Mapping[str, Any]]) -> str:
    """Return the rules as YAML, with a sample value in a comment beside each field."""
    lines = []
    for key, value in rules.items():
        is_section = isinstance(value, dict)
        lines += [f"{key}:", *_field_lines(value, records)] if is_section else [_entry(key, value)]
    return "\n".join(lines) + "\n"


def _field_lines(fields: Mapping[str, Any], records: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for name, rule in fields.items():
        values = [record[name] for record in records if record[name] not in (None, "", [])]
        if isinstance(rule, dict) and "fields" in rule:
            inner = _field_lines(rule["fields"], [item for items in values for item in items])
            yield "  " + _entry(name, None).removesuffix(" null")
            yield from (f"    {_entry(key, rule[key])}" for key in rule if key != "fields")
            yield "    fields:"
            yield from (f"    {line}" for line in inner)
        else:
            comment = f"  # {shortened(values[0], _LONGEST_SAMPLE)}" if values else ""
            yield f"  {_entry(name, rule)}{comment}".rstrip()


def shortened(value: object, length: int) -> str:
    """Return the value as one short line, without control characters."""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    text = "".join(
        character if character.isprintable() else " " for character in text[: length + 1]
    )
    return text if len(text) <= length else text[: length - 1] + "…"


def _entry(key: str, value: object) -> str:
    is_scalar = not isinstance(value, dict)
    text: str = yaml.safe_dump(
        {key: value},
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
        default_flow_style=not is_scalar,
    ).strip()
    return text if is_scalar else text[1:-1]
