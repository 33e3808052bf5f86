"""The format `js`: the first object or array literal in a script, which is never evaluated.

The literal is found and divided by its tokens. json5 reads the strings and numbers that
JSON lacks. It is too slow for a whole literal, and refuses one that holds a function or a variable.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

_TOKEN = re.compile(
    r"""(?xs) (?:\s+ | //[^\n]* | /\*.*?(?:\*/|\Z) | <!-- )*+
    ( "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? | `(?:[^`\\]++|\\.)*+`?
    | (?:\d[\d_]*+\.?|\.\d)[\d_]*+(?:[eE][-+]?\d+)?\w*+
    | (?:[\w$]|\\u[0-9a-fA-F]{4})++ | => | \.\.\. | \S )"""
)
_REGEX_REST = re.compile(r"(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?\w*")
# After these tokens an expression starts. Elsewhere `{` opens a block and `[` an index.
_BEFORE_VALUE = frozenset({"", *"=(,:[?|&!", "return", "default"})
_BEFORE_ARRAY = _BEFORE_VALUE | {"=>", ";", "{", "of"}
_CONSTANTS = {"true": True, "false": False, "!0": True, "!1": False}
_NUMBER = re.compile(r"[-+]?\.?\d.*")
_QUOTES = "\"'`"
_ESCAPES = re.compile(r"(?s)(?:\\u[0-9a-fA-F]{4})+|\\u\{\w+\}|\\x..|\\.")
_DEEPEST = 200
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda name: None)


def first_literal(script: str) -> Any:
    """Return the literal's value. A member that only running it could give is None."""
    before = earlier = ""
    tokens = _tokens(script)
    for token, start in tokens:
        if (token == "{" and before in _BEFORE_VALUE) or (token == "[" and before in _BEFORE_ARRAY):
            try:
                return _DECODER.raw_decode(script, start)[0]
            except ValueError:
                return _literal(token, tokens, 1)
        if (earlier, before) == ("parse", "(") and re.match(r"""["'`]\s*[\[{\\]""", token):
            return _DECODER.decode(_string(token))  # As in `JSON.parse('{"a": 1}')`.
        earlier, before = before, token
    raise ValueError("it holds no JavaScript object or array literal.")


def _tokens(script: str) -> Iterator[tuple[str, int]]:
    """Yield each token with its offset. Comments are skipped."""
    position = 0
    token = ""
    while match := _TOKEN.match(script, position):
        position = match.end()
        if match[1] == "/" and token in _BEFORE_ARRAY:
            rest = _REGEX_REST.match(script, position)
            position = rest.end() if rest else position
        token = script[match.start(1) : position]
        yield token, match.start(1)


def _literal(bracket: str, tokens: Iterator[tuple[str, int]], depth: int) -> Any:
    """Read the members of an object or array, up to its closing bracket."""
    if depth > _DEEPEST:
        raise ValueError(f"its literal is nested more than {_DEEPEST} deep.")
    found: Any = {} if bracket == "{" else []
    key = None
    parts: list[Any] = []  # The tokens of a key or a value. The first may be a nested literal.
    unclosed = 0  # Brackets within those.
    for token, _ in tokens:
        is_at_key = bracket == "{" and key is None
        if token in ("{", "[") and not (parts or is_at_key):
            parts.append(_literal(token, tokens, depth + 1))
        elif token == ":" and is_at_key and not unclosed:
            key, parts = parts, []
        elif unclosed or token not in (",", "]", "}"):
            unclosed += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
            parts.append(token)
        else:
            if bracket == "[" and (parts or token == ","):
                found.append(_value(parts))
            elif key is not None and len(key) == 1:  # Not a method, a spread or a computed key.
                found[_string(key[0] if key[0][0] in _QUOTES else f'"{key[0]}"')] = _value(parts)
            if token != ",":
                return found
            key, parts = None, []
    raise ValueError("its JavaScript literal is not closed.")


def _value(parts: list[Any]) -> Any:
    """Return a nested literal, a string, a number or a boolean. Any other expression is None."""
    if parts and not isinstance(parts[0], str):
        return parts[0] if len(parts) == 1 else None
    text = "".join(parts[:3])
    if len(parts) == 1 and text[0] in _QUOTES:
        return None if text[0] == "`" and "${" in text else _string(text)
    if len(parts) == 1 + text.startswith(("+", "-")) and _NUMBER.fullmatch(text):
        try:
            return _DECODER.decode(text)
        except ValueError:
            return _json5(text.replace("_", "").removesuffix("n"))
    return _CONSTANTS.get(text)


def _string(token: str) -> str:
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError(f"the string {token:.40} in its JavaScript literal is not closed.")
    inside = token[1:-1]
    if "\\" not in inside:
        return inside
    try:
        text: str = _DECODER.decode(f'"{inside}"')
    except ValueError:
        text = _ESCAPES.sub(lambda escapes: _unescaped(escapes[0]), inside)
    return text


@lru_cache(maxsize=256)
def _unescaped(escapes: str) -> str:
    if escapes.startswith("\\u{"):
        return chr(int(escapes[3:-1], 16))
    halves: str = _json5(f'"{escapes}"')
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _json5(token: str) -> Any:
    import json5

    try:
        return json5.loads(token)
    except ValueError:
        raise ValueError(f"{token:.40} in its JavaScript literal cannot be read.") from None
