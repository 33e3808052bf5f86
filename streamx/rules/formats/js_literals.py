"""The format `js`: the first object or array literal in a script, which is never evaluated.

The literal is found by its tokens and rewritten as JSON. json5 reads the strings and numbers that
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
_CONSTANTS = {"true": "true", "false": "false", "!0": "true", "!1": "false"}
_NUMBER = re.compile(r"[-+]?\.?\d.*")
_PLAIN = re.compile(r'"[^\\]*"|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?')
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
                return _DECODER.decode(_as_json(token, (each for each, _ in tokens)))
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


class _Level:
    """An open object or array."""

    def __init__(self, bracket: str) -> None:
        self.is_object = bracket == "{"
        self.members: list[str] = []  # As JSON.
        self.start_member()

    def start_member(self) -> None:
        self.key: list[str] | None = None
        self.tokens: list[str] = []  # Those of the key, and after a colon those of the value.
        self.nested: str | None = None  # The JSON of a literal that starts the value.
        self.brackets = 0  # Open in an expression.

    def end_member(self) -> None:
        value = self.nested or _scalar(self.tokens)
        if self.nested and self.tokens:  # As in `[1, 2].map(f)`.
            value = "null"
        if not self.is_object:
            self.members.append(value)
        elif self.key is not None and len(self.key) == 1:  # Not a method, spread or computed key.
            name = _string(self.key[0] if self.key[0][0] in _QUOTES else f'"{self.key[0]}"')
            self.members.append(f"{json.dumps(name)}:{value}")
        self.start_member()


def _as_json(bracket: str, tokens: Iterator[str]) -> str:
    levels = [_Level(bracket)]
    for token in tokens:
        level = levels[-1]
        is_empty = not level.tokens and level.nested is None
        if token in ("{", "[") and is_empty and (level.key is not None or not level.is_object):
            if len(levels) == _DEEPEST:
                raise ValueError(f"its literal is nested more than {_DEEPEST} deep.")
            levels.append(_Level(token))
        elif level.brackets or token not in (",", ":", "]", "}"):
            level.brackets += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
            level.tokens.append(token)
        elif token == ",":
            level.end_member()
        elif token != ":":
            if not is_empty:
                level.end_member()
            text = ("{%s}" if level.is_object else "[%s]") % ",".join(level.members)
            levels.pop()
            if not levels:
                return text
            levels[-1].nested = text
        elif level.is_object and level.key is None:
            level.key, level.tokens = level.tokens, []
        else:
            level.tokens.append(token)
    raise ValueError("its JavaScript literal is not closed.")


def _scalar(tokens: list[str]) -> str:
    """Return the JSON of a string, a number or a boolean. Any other expression is null."""
    text = "".join(tokens[:3])
    is_single = len(tokens) == 1
    if is_single and _PLAIN.fullmatch(text):
        return text
    if is_single and text[0] in _QUOTES and not (text[0] == "`" and "${" in text):
        return json.dumps(_string(text))
    if (is_single or (len(tokens) == 2 and tokens[0] in "+-")) and _NUMBER.fullmatch(text):
        return json.dumps(_json5(text.replace("_", "").removesuffix("n")))
    return _CONSTANTS.get(text, "null")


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
