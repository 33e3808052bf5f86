"""Reading a handler dict's keys: which are general, which are selectors, and which are typos."""

from collections.abc import Collection

from streamx.core.base import patterns
from streamx.core.base.errors import HandlerError

GENERAL = (
    "startElement",
    "endElement",
    "text",
    "comment",
    "cdata",
    "processingInstruction",
    "doctype",
    "startDocument",
    "endDocument",
)
_CAMEL_CASE = frozenset(name for name in GENERAL if not name.islower())
_DOTTED = {"." + name: name for name in GENERAL}
_BY_LETTERS = {name.lower(): name for name in GENERAL}
_CAMEL_LETTERS = [name.lower() for name in _CAMEL_CASE]
_ONE_WORD = patterns.lazy(r"\.?[A-Za-z_-]+")
_MEMBER = patterns.lazy(rf"(?:^|,)\s*\.({'|'.join(GENERAL)})\s*(?:,|$)")
_OUTLINED = ("ident", "literal", "whitespace")
_ENTITY_KEYS = (".entityDeclaration", ".externalEntity", ".getEntity", ".getParameterEntity")


def general_names(keys: Collection[object], use_dot_names: bool | None) -> dict[str, str]:
    """Return the general keys among `keys`, each with its name in `GENERAL`."""
    dotted: dict[str, str] = {}
    bare: list[str] = []
    for key in keys:
        if not isinstance(key, str):
            raise HandlerError(
                f"A handler's key must be a str such as 'a' or '.text', not {key!r}."
            )
        if key in _DOTTED:
            dotted[key] = _DOTTED[key]
        elif key in GENERAL:
            bare.append(key)
        elif len(key) > 4:
            _refuse_near_miss(key)
            _refuse_general_member(key)
    if not bare:
        return dotted
    is_old_style = not dotted and not _CAMEL_CASE.isdisjoint(bare)
    if use_dot_names is False or (use_dot_names is None and is_old_style):
        for key in bare:
            if "." + key in dotted:
                raise HandlerError(f"The keys {key!r} and '.{key}' are one handler. Keep one.")
        return dotted | {key: key for key in bare}
    for key in bare:
        means_element = use_dot_names or (dotted and key in ("text", "comment"))
        if key in _CAMEL_CASE or not means_element:
            raise _ambiguous(key)
    return dotted


def _ambiguous(key: str) -> HandlerError:
    return HandlerError(
        f"The key {key!r} is ambiguous. Write '.{key}' for the general handler, or '*|{key}' for "
        "elements of that name. With use_dot_names=False, names without the dot are general."
    )


def _refuse_near_miss(key: str) -> None:
    if key in _ENTITY_KEYS:
        raise HandlerError(
            f"R's key {key!r} never fires: entities are expanded, and arrive as text. "
            f"As a selector, write it '*{key}'."
        )
    if not _ONE_WORD.fullmatch(key):
        return
    letters = key.lower().replace("_", "").replace("-", "").lstrip(".")
    if key[0] == "." and letters not in _BY_LETTERS and len(letters) > 8:
        import difflib

        letters = next(iter(difflib.get_close_matches(letters, _CAMEL_LETTERS, 1, 0.9)), letters)
    meant = _BY_LETTERS.get(letters)
    if meant and (key[0] == "." or (meant in _CAMEL_CASE and "-" not in key)):
        selector = f"*{key}" if key[0] == "." else f"*|{key}"
        raise HandlerError(
            f"The key {key!r} is no general handler: did you mean '.{meant}'? "
            f"As a selector, write it {selector!r}."
        )


def _refuse_general_member(key: str) -> None:
    """In `script, .comment`, the user may mean comments as well as the class."""
    if "." not in key or not _MEMBER.search(key):
        return
    import tinycss2  # type: ignore[import-untyped]

    tokens = tinycss2.parse_component_value_list(key, skip_comments=True)
    # Commas inside brackets and quotes do not separate the list's members.
    outline = "".join(t.serialize() if t.type in _OUTLINED else "?" for t in tokens)
    if member := _MEMBER.search(outline):
        name = member[1]
        raise HandlerError(
            f"In the key {key!r}, '.{name}' is ambiguous. For the general handler, make '.{name}' "
            f"a key of its own. For elements of that class, write '*.{name}'."
        )
