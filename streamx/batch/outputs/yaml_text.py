"""YAML in which text reads back as the same text, under version 1.1 and under 1.2."""

import re
from typing import Any

import yaml

from streamx.batch.outputs.values import as_json

# PyYAML quotes only what it would itself misread. This is wider than the numbers, dates, booleans
# and nulls of https://yaml.org/type/ and https://yaml.org/spec/1.2.2/#103-core-schema together.
_MAY_BE_MISREAD = re.compile(
    r"(?:[-+]?[._0-9][-+.,:_0-9a-fotxz \t]*|[-+]?\.(?:inf|nan)"
    r"|y|n|yes|no|on|off|true|false|null)\Z",
    re.IGNORECASE,
)
# These are line breaks in YAML 1.1 but not in 1.2. Both read their double-quoted escapes alike.
_DISPUTED_BREAK = re.compile("[\x85\u2028\u2029]")


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def represent_str(self, text: str) -> Any:
        style = '"' if _DISPUTED_BREAK.search(text) else None
        if _MAY_BE_MISREAD.match(text):
            style = "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_int(self, number: int) -> Any:
        """`str` refuses an integer of thousands of digits."""
        return self.represent_scalar("tag:yaml.org,2002:int", as_json(number).decode())


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(int, _Dumper.represent_int)


def as_yaml(plain: object) -> bytes:
    text: str = yaml.dump(plain, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    return text.encode()
