"""The format `js`: the first object or array literal in a script, which is never evaluated.

A tokenizer finds the literal and divides it. `json` reads what is JSON, and json5 the strings and
numbers that JSON lacks. No library does the whole job. json5 is slow, and refuses a literal that
holds a function or a variable. chompjs has no wheels for Linux or Windows on Arm, and takes the
first bracket for a literal, even that of `function () {` or `window["state"]`.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

_TOKEN = re.compile(
    r"""(?xs) (?:\s+ | //[^\n]* | /\*.*?(?:\*/|\Z) | <!-- | <!\[CDATA\[ )*+
    ( "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? | `(?:[^`\\]++|\\.)*+`?
    | (?:\d[\d_]*+\.?|\.\d)[\d_]*+(?:[eE][-+]?\d+)?\w*+
    | (?:[\w$]|\\u[0-9a-fA-F]{4})++ | => | \.\.\. | \S )"""
)
_REGEX_REST = re.compile(r"(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?\w*")
# After these tokens an expression starts. Elsewhere `{` opens a block and `[` an index.
_BEFORE_VALUE = frozenset({"", *"=(,:[?|&!", "return", "default"})
_BEFORE_ARRAY = _BEFORE_VALUE | {"=>", ";", "{", "of"}
_BEFORE_CASE = frozenset({*"{};:", "break"})
_CONSTANTS = {"true": True, "false": False, "!0": True, "!1": False}
_NUMBER = re.compile(r"[-+]?\.?\d.*")
_OCTAL = re.compile(r"[-+]?0[0-9]+")
_QUOTES = "\"'`"
_ESCAPES = re.compile(
    r"""(?xs) (?:\\u[0-9a-fA-F]{4})+ | \\u\{0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4}\}
    | \\x.. | \\[0-3]?[0-7]{1,2} | \\."""
)
_DEEPEST = 200
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda name: None)


def first_literal(script: str) -> Any:
    """Return the literal's value. A member that only running it could give is None.

    An empty fallback, as in `queue = queue || []`, counts only if there is no other literal.
    """
    fallback = None
    for before, literal in _literals(script):
        if literal or before != "|":
            return literal
        fallback = literal if fallback is None else fallback
    if fallback is None:
        raise ValueError("it holds no JavaScript object or array literal.")
    return fallback


def _literals(script: str) -> Iterator[tuple[str, Any]]:
    """Yield the token before each literal, and its value. Literals inside it may follow."""
    before = earlier = ""
    is_in_parameters = is_in_label = False
    tokens = _tokens(script)
    for token, start in tokens:
        starts_value = before in (_BEFORE_ARRAY if token == "[" else _BEFORE_VALUE)
        if token in ("{", "[") and starts_value and not (is_in_parameters or is_in_label):
            yield before, _read(script, start, tokens)
        elif (earlier, before) == ("parse", "(") and re.match(r"""["'`]\s*[\[{\\]""", token):
            yield before, _DECODER.decode(_string(token))  # As in `JSON.parse('{"a": 1}')`.
        # A bracket starts no literal in `function f({a}) {}`, or after `case 1:`.
        is_in_parameters &= token != ")"
        is_in_parameters |= token == "function" and before != "."
        is_in_label &= before != ":"
        is_in_label |= token == "case" and before in _BEFORE_CASE
        earlier, before = before, token


def _read(script: str, start: int, tokens: Iterator[tuple[str, int]]) -> Any:
    try:
        return _DECODER.raw_decode(script, start)[0]
    except (ValueError, RecursionError):
        return _literal(script[start], tokens, 1)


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
        return _number(text)
    return _CONSTANTS.get(text)


def _number(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except ValueError:
        if _OCTAL.fullmatch(text):  # Or decimal, if it has an 8 or a 9.
            return int(text, 10 if {*text} & {*"89"} else 8)
        return _json5(text.replace("_", "").removesuffix("n"))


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
    if escapes[1] in "01234567":
        return chr(int(escapes[1:], 8))
    halves: str = _json5(f'"{escapes}"')
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _json5(token: str) -> Any:
    import json5

    try:
        return json5.loads(token)
    except ValueError:
        raise ValueError(f"{token:.40} in its JavaScript literal cannot be read.") from None
