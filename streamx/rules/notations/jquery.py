"""jQuery's selectors and traversals, as paths."""

import re
from typing import Any

from streamx.core.base.suggestions import unknown
from streamx.core.selectors import syntax
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.syntax import Complex, Compound, Piece, written
from streamx.rules.model import steps
from streamx.rules.model.steps import Filter, Find, PathStep, PerNode, Position, Traverse

_INPUT_TYPES = ("checkbox", "radio", "password", "file", "image")
_IN_CSS = {
    **{name: f":is(input[type={name}])" for name in _INPUT_TYPES},
    "header": ":is(h1, h2, h3, h4, h5, h6)",
    "input": ":is(input, select, textarea, button)",
    "button": ":is(button, input[type=button])",
    "submit": ":is(input[type=submit], button[type=submit], button:not([type]))",
    "reset": ":is(input[type=reset], button[type=reset])",
    "text": ":is(input[type=text], input:not([type]))",
    "selected": ":is(option[selected], "
    "select:not([multiple], :has([selected])) > option:first-of-type:not(optgroup ~ *), "
    "select:not([multiple], :has([selected])) > optgroup:first-child > option:first-of-type)",
    "parent": ":not(:empty)",
    "hidden": ":is(*)",  # There is no layout.
    "visible": ":not(*)",
}
_POSITIONS = ("first", "last", "even", "odd")
_INDEXED = ("eq", "nth", "gt", "lt")
_WALKS = {
    "parent": (steps.PARENTS, True),
    "parents": (steps.PARENTS, False),
    "parentsUntil": (steps.PARENTS, False),
    "next": (steps.NEXT_SIBLINGS, True),
    "nextAll": (steps.NEXT_SIBLINGS, False),
    "nextUntil": (steps.NEXT_SIBLINGS, False),
    "prev": (steps.PREVIOUS_SIBLINGS, True),
    "prevAll": (steps.PREVIOUS_SIBLINGS, False),
    "prevUntil": (steps.PREVIOUS_SIBLINGS, False),
    "siblings": (steps.SIBLINGS, False),
    "contents": (steps.CONTENTS, False),
}
_NEED_A_SELECTOR = ("find", "filter", "not", "has", "closest")
_TRAVERSALS = (*_WALKS, *_NEED_A_SELECTOR, "children", "eq", "slice", *_POSITIONS)
_ATTRIBUTE = re.compile(r"\s*([^\s=!~|^$*]+)\s*([!~|^$*]?=)\s*(.*?)\s*", re.S)


def search(selector: str) -> list[PathStep]:
    """Return the steps of `.find(selector)`."""
    if not selector.strip():
        return [Filter(":not(*)")]
    paths = [_path(compounds) for compounds in syntax.split(selector)]
    finds = [path[0] for path in paths if len(path) == 1 and isinstance(path[0], Find)]
    if len(finds) == len(paths):
        return [_find([find.alternatives[0] for find in finds])]
    if len(paths) == 1 and not any(isinstance(step, Position) for step in paths[0]):
        return paths[0]
    return [PerNode(paths)]


def traversal(name: str, arguments: list[Any]) -> list[PathStep]:
    if name not in _TRAVERSALS:
        raise ValueError(unknown("traversal", name, _TRAVERSALS))
    if name in _POSITIONS:
        return [_position(name, 0, False)]
    if name in ("eq", "slice"):
        if not 1 <= len(arguments) <= (1 if name == "eq" else 2):
            raise ValueError(f"{name} needs a position, as in {{'{name}': [1]}}.")
        start, *stop = map(_index, arguments)
        if name == "eq":
            return [_position(name, start, False)]
        return [Position(start, stop[0] if stop else None, 1, False)]
    if not all(isinstance(argument, str) for argument in arguments):
        raise ValueError(f"{name} takes a selector, not {arguments!r}.")
    selectors = [argument for argument in arguments if argument.strip()]
    if name in _NEED_A_SELECTOR:
        if not selectors:
            raise ValueError(f"{name} needs a selector, as in {{'{name}': ['ul']}}.")
        return _with_selector(name, selectors[0])
    until = Filter(as_css(selectors.pop(0))) if name.endswith("Until") and selectors else None
    walk = _find([[(">", "*")]]) if name == "children" else Traverse(*_WALKS[name], until)
    return [walk, *(filtering(selectors[0]) if selectors else ())]


def _with_selector(name: str, selector: str) -> list[PathStep]:
    match name:
        case "find":
            return search(selector)
        case "filter":
            return filtering(selector)
        case "closest":
            return [Traverse(steps.CLOSEST, False, Filter(as_css(selector)))]
    return filtering(f":{name}({selector})")


def filtering(selector: str) -> list[PathStep]:
    """Return the steps of `.filter(selector)`."""
    alternatives = syntax.split(selector)
    if len(alternatives) > 1 or len(alternatives[0]) > 1:
        return [Filter(as_css(selector))]
    parts = _parts(alternatives[0][0].pieces)
    return [Filter(part) if isinstance(part, str) else part for part in parts if part != "*"]


def as_css(selector: str) -> str:
    """Translate a selector that may not count positions."""
    alternatives = []
    for compounds in syntax.split(selector):
        translated = []
        for how, pieces in compounds:
            first, *others = _parts(pieces)
            if others:
                raise ValueError(
                    f"{selector!r} counts a position where no list is matched. Use :nth-child(), "
                    "or make the position a step of its own, as in {'eq': [0]}."
                )
            translated.append((how, str(first)))
        alternatives.append(written(translated))
    return ", ".join(alternatives)


def _find(alternatives: list[Complex]) -> Find:
    shapes = {(len(selector), selector[0][0]) for selector in alternatives}
    if len(alternatives) > 1 and shapes in ({(1, " ")}, {(1, ">")}):
        either = ", ".join(selector[0][1] for selector in alternatives)
        alternatives = [[(alternatives[0][0][0], f":is({either})")]]
    scope = "" if shapes == {(1, " ")} else ":scope "
    return Find(", ".join(scope + written(each) for each in alternatives), alternatives, False)


def _path(compounds: list[Compound]) -> list[PathStep]:
    path: list[PathStep] = []
    pending: Complex = []
    if len(compounds) > 1 and syntax.joined(compounds[0].pieces).lower() == ":scope":
        compounds = compounds[1:]  # Every search starts there.
    for how, pieces in compounds:
        first, *others = _parts(pieces)
        compile_selector(str(first))
        if how in "+~" and not pending:
            path += [Traverse(steps.NEXT_SIBLINGS, how == "+", None), Filter(str(first))]
        else:
            pending.append((how, str(first)))
        if others and pending:
            path.append(_find([pending]))
            pending = []
        path += [Filter(part) if isinstance(part, str) else part for part in others]
    return [*path, _find([pending])] if pending else path


def _parts(pieces: list[Piece]) -> list[str | Position]:
    """Cut a compound at its positions. It starts with CSS."""
    parts: list[str | Position] = []
    css = ""
    remaining = iter(pieces)
    for piece in remaining:
        pseudo = next(remaining, None) if piece.text == ":" else None
        position = None if pseudo is None else _read_position(pseudo, False)
        if position is None:
            css += _simple(piece) if pseudo is None else _pseudo_class(pseudo)
            continue
        if css or not parts:
            parts.append(css or "*")
        parts.append(position)
        css = ""
    return [*parts, css] if css else parts


def _read_position(piece: Piece, is_inverted: bool) -> Position | None:
    if piece.token.type == "ident" and piece.name in _POSITIONS:
        return _position(piece.name, 0, is_inverted)
    if piece.token.type != "function":
        return None
    if piece.name in _INDEXED:
        return _position(piece.name, _index(piece.inside.strip().strip("'\"")), is_inverted)
    inner = syntax.pieces_of(piece.inside.strip()) if piece.name == "not" else []
    if len(inner) == 2 and inner[0].text == ":":
        return _read_position(inner[1], not is_inverted)
    return None


def _index(value: Any) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", str(value)):
        raise ValueError(f"a position must be a whole number, not {value!r}.")
    return int(value)


def _position(name: str, index: int, is_inverted: bool) -> Position:
    if name in ("even", "odd"):
        return Position(int(name == "odd"), None, 2, is_inverted)
    if name == "lt" or (name == "gt" and index == -1):
        return Position(0, index if name == "lt" else 0, 1, is_inverted)
    if name == "gt":
        return Position(index + 1, None, 1, is_inverted)
    index = -1 if name == "last" else index
    return Position(index, index + 1 or None, 1, is_inverted)


def _pseudo_class(piece: Piece) -> str:
    if piece.token.type == "function" and piece.name in ("not", "has", "is", "where"):
        return f":{piece.name}({as_css(piece.inside)})"
    is_own = piece.token.type == "ident" and piece.name in _IN_CSS
    return _IN_CSS[piece.name] if is_own else f":{piece.text}"


def _simple(piece: Piece) -> str:
    """jQuery also takes `#1st`, `[a=1]` and `[a!=v]`."""
    if piece.token.type == "hash" and not piece.token.is_identifier:
        return f'[id="{piece.text[1:]}"]'
    test = _ATTRIBUTE.fullmatch(piece.inside) if piece.token.type == "[] block" else None
    if test is None:
        return piece.text
    name, operator, value = test.groups()
    if not value.startswith(("'", '"')) and not value.endswith((" i", " s")):
        value = f'"{value}"'
    return f":not([{name}={value}])" if operator == "!=" else f"[{name}{operator}{value}]"
