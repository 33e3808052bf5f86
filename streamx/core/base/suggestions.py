"""The message for a misspelt name."""

from collections.abc import Iterable


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    import difflib

    names = {each.lower(): each for each in known}
    close = difflib.get_close_matches(str(name).lower(), names, 1, 0.65)
    if close:
        return f"unknown {kind} {name!r}; did you mean {names[close[0]]!r}?"
    return f"unknown {kind} {name!r}. Use one of: {', '.join(names.values())}."
