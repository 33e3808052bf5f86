"""Rules as the YAML that a person would write: a line for each field."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

_LONGEST_SAMPLE = 40


def rules_as_yaml(rules: Mapping[str, Any], records: Sequence[Mapping[str, Any]]) -> str:
    """A comment beside each field shows one of its values."""
    lines = [_entry(key, value) for key, value in rules.items() if key != "fields"]
    lines.append("fields:")
    for name, rule in rules["fields"].items():
        values = (record[name] for record in records if record[name] not in (None, "", []))
        lines.append(f"  {_entry(name, rule)}  # {shortened(next(values, ''), _LONGEST_SAMPLE)}")
    return "\n".join(line.rstrip() for line in lines) + "\n"


def shortened(value: object, length: int) -> str:
    """Return the value as one line, with no character that YAML or a terminal would obey."""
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
