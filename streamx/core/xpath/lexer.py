"""Splitting an expression into tokens."""

import re
from typing import NamedTuple

from streamx.core.base.errors import SelectorError
from streamx.core.xpath.scalars import NUMERAL

# https://www.w3.org/TR/xml/#NT-NameStartChar, without the colon. The classes list what is left
# out, which compiles much faster than the ranges that are allowed.
_NEVER = r"\0-,/:-@\[-^`{-\xb6\xb8-\xbf\xd7\xf7\u037e\u2000-\u200b\u200e-\u203e\u2041-\u206f\u3000"
_NAME = rf"[^{_NEVER}\-.0-9\xb7][^{_NEVER}]*"
_TOKEN = re.compile(
    rf"""(?P<number>{NUMERAL})
    | (?P<string>"[^"]*"|'[^']*')
    | (?P<variable>\${_NAME}(?::{_NAME})?)
    | (?P<name>{_NAME}(?::(?:{_NAME}|\*))?)
    | (?P<symbol>//|::|\.\.|[!<>]=|[-+*=<>|/()\[\]@,.])
    | (?P<space>[ \t\r\n]+)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str  # A group of `_TOKEN`, or "end".
    text: str
    position: int


def tokenize(expression: str) -> list[Token]:
    tokens = []
    at = 0
    while at < len(expression):
        found = _TOKEN.match(expression, at)
        if found is None:
            raise SelectorError(expression, at, _problem_with(expression[at]))
        if found.lastgroup != "space":
            tokens.append(Token(found.lastgroup or "", found[0], at))
        at = found.end()
    return [*tokens, Token("end", "", at)]


def _problem_with(character: str) -> str:
    if character in "'\"":
        return f"this string has no closing {character}"
    if character in "‘’“”":  # noqa: RUF001
        return f"{character} is a typographic quote. Use ' or \""
    return f"XPath has no {character!r} here"
