"""Reading a rule file as people save it."""

import json
import re
from pathlib import Path
from typing import Any

import webencodings  # type: ignore[import-untyped]

from streamx.rules.model.place import Place


def load(path: Path) -> tuple[Any, Place]:
    place = Place(str(path))
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except OSError as error:
        raise place.error(f"the file cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise place.error(f"the file is not UTF-8 ({error}). Save it as UTF-8.") from None
    if not text.strip():
        raise place.error("the file is empty. It needs at least `fields`.")
    if text.lstrip().startswith("```"):
        raise place.error("it starts with a Markdown fence. Remove the lines with ```.")
    if path.suffix.lower() in (".json", ".json5", ".jsonc"):
        return load_json(text, place), place
    from streamx.rules.notations import yaml_files

    return yaml_files.load(text, place)


def load_json(text: str, place: Place) -> Any:
    """Trailing commas and comments are allowed."""

    def without_repeats(pairs: Any) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                raise place.error(f"the key {key!r} is there twice in one object. Keep one.")
            members[key] = value
        return members

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except ValueError:
        import json5  # Far slower, so only for what needs it.

    try:
        _refuse_lost_backslash(text)
        return json5.loads(text, object_pairs_hook=without_repeats)
    except ValueError as error:
        problem = str(error).replace("<string>:", "line ")
        raise place.error(f"this is not JSON: {problem}.") from None


def _refuse_lost_backslash(text: str) -> None:
    """JSON5 would quietly read the pattern `\\d` as `d`."""
    for escape in re.finditer(r"\\(.)", text):
        if escape[1] not in "\"'\\/bfnrtu\r":
            line = text.count("\n", 0, escape.start()) + 1
            raise ValueError(f"line {line} has {escape[0]}; in JSON, write \\{escape[0]}")
