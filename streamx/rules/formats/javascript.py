"""JavaScript's regular expressions, and path-to-regexp's routes, with a limit on their time."""

import math
import re
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from streamx.rules.model.extraction import out_of_time, seconds_until
from streamx.rules.model.page import Route

SPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_", "s": SPACE}
# Inside a class. The gaps are the letters that equal i, s and k when case is ignored.
_OUTSIDE = {
    "D": r"\x00-/:-\U0010ffff",
    "W": r"\x00-/:-@\[-\^`{-\u012f\u0132-\u017e\u0180-\u2129\u212b-\U0010ffff",
}
_CLASS_ESCAPES = {f"\\{letter}" for letter in "dwsDWS"}
_PIECE = re.compile(r"\\u\{\w+\}|\\k<\w+>|\\c[A-Za-z]|\\.|\[\^?\]|\{,|.", re.S)
_REPEAT = re.compile(r"(\)?)\{(\d+)")
_MOST_REPEATS = 100_000  # The compiled expression grows with them.
_ROUTE = re.compile(
    r"\\(.)|([/.])?(?:(?::\w+(?:\((?P<own>{0})\))?|\((?P<bare>{0})\))([+*?])?|(\*))".format(
        r"(?:\\.|[^\\()])+"
    )
)


class Expression:
    def __init__(self, pattern: str, flags: str) -> None:
        import regex

        if strange := {*flags} - {*"gimsuy"}:
            raise ValueError(f"{''.join(sorted(strange))!r} is no flag of a regular expression.")
        _check_repeats(pattern)
        options = regex.IGNORECASE * ("i" in flags) | regex.DOTALL * ("s" in flags)
        text = ("\\G(?:{})" if "y" in flags else "{}").format(_translated(pattern, flags))
        try:
            self._compiled = regex.compile(text, options | regex.MULTILINE * ("m" in flags))
        except (regex.error, RecursionError) as error:
            problem = getattr(error, "msg", "it is nested too deeply")
            raise ValueError(f"{pattern!r} is not a regular expression: {problem}.") from None

    def match_number(self, text: str, index: int, deadline: float) -> Any:
        """Return that one of the matches, or None."""
        try:
            matches = self._compiled.finditer(
                text, timeout=seconds_until(deadline), concurrent=True
            )
            return next(islice(matches, index, None), None)
        except TimeoutError:
            raise out_of_time() from None


def _check_repeats(pattern: str) -> None:
    repeats = [(bracket, max(int(count[:9]), 1)) for bracket, count in _REPEAT.findall(pattern)]
    of_groups = math.prod(count for bracket, count in repeats if bracket)
    if of_groups * max(sum(count for bracket, count in repeats if not bracket), 1) > _MOST_REPEATS:
        raise ValueError(f"{pattern!r:.80} repeats more than {_MOST_REPEATS:,} times. Use + or *.")


def _translated(pattern: str, flags: str) -> str:
    pieces = []
    in_class = False
    written = _PIECE.findall(pattern)
    for at, piece in enumerate(written):
        if in_class and piece == "-" and _CLASS_ESCAPES & {*written[at - 1 : at + 2]}:
            piece = "\\-"  # As in `[\w-.]`, where it makes no range.
        elif piece[0] == "\\" and len(piece) > 1:
            piece = _escape(piece, in_class)
        elif in_class:
            in_class = not piece.endswith("]")
            piece = piece.replace("[", "\\[")
        elif piece == "[":
            in_class = True
        elif piece == "$" and "m" not in flags:
            piece = "\\Z"
        else:
            piece = {"[]": "(?!)", "[^]": "(?s:.)", "{,": "\\{,"}.get(piece, piece)
        pieces.append(piece)
    return "".join(pieces)


def _escape(piece: str, in_class: bool) -> str:
    letter = piece[1]
    if letter in _CLASSES:
        return _CLASSES[letter] if in_class else f"[{_CLASSES[letter]}]"
    if letter in "DWS" and not in_class:
        return f"[^{_CLASSES[letter.lower()]}]"
    if letter in _OUTSIDE:
        return _OUTSIDE[letter]
    if letter in "bB" and not in_class:
        return f"(?a:{piece})"
    if len(piece) > 2:
        if letter == "k":
            return f"(?P={piece[3:-1]})"
        code = ord(piece[2]) % 32 if letter == "c" else int(piece[3:-1], 16)
        return f"\\U{code:08x}"
    return letter if letter.isalpha() and letter not in "SbfnrtvuxpP" else piece


def path_route(route: str) -> Route:
    """A route covers the whole path, in any case, with or without a final slash."""
    pattern = ""
    at = 0
    for token in _ROUTE.finditer(route):
        pattern += re.escape(route[at : token.start()])
        at = token.end()
        escaped, prefix, own, bare, suffix, star = token.groups("")
        if escaped:
            pattern += re.escape(escaped)
            continue
        lead = re.escape(prefix)
        value = f"(?:{own or bare or ('.*' if star else f'[^{prefix or chr(47)}]+?')})"
        if suffix in ("+", "*"):
            value += f"(?:{lead}{value})*"
        if suffix not in ("?", "*"):
            pattern += lead + value
        elif route[at : at + 1] in ("", prefix):
            pattern += f"(?:{lead}{value})?"
        else:
            pattern += f"{lead}(?:{value})?"
    pattern += re.escape(route[at:])
    return Route(route, regexp_route(f"^{pattern.removesuffix('/')}/?$").test)


def regexp_route(pattern: str) -> Route:
    expression = Expression(pattern, "i")

    def test(url: str, deadline: float) -> bool:
        path = re.split("[?#]", url)[0] if url.startswith("/") else urlsplit(url).path
        return expression.match_number(path or "/", 0, deadline) is not None

    return Route(pattern, test)
