"""Converting XML to plain values. A JSON Schema says which elements are lists and which text."""

from collections import defaultdict
from typing import Any

from streamx import CData, Element, Text

Schema = dict[str, Any]
_Found = Element | str  # A child, or an attribute's value.


class XmlShape:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema

    def read(self, root: Element) -> object:
        schema = self._options(self._schema)[0]
        if schema.get("type") == "array":
            return self._items(_children(root), schema)
        return self._value(root, self._schema)

    def _options(self, schema: Schema | bool) -> list[Schema]:
        """Return what a schema allows, with references followed and null last."""
        if isinstance(schema, bool):
            return [{}]
        if "$ref" in schema:
            return self._options(self._schema["$defs"][schema["$ref"].rpartition("/")[2]])
        union = schema.get("anyOf") or schema.get("oneOf") or []
        options = [option for member in union for option in self._options(member)]
        return sorted(options, key=lambda option: option.get("type") == "null") or [schema]

    def _value(self, found: _Found, schema: Schema) -> object:
        options = self._options(schema)
        kinds = {option.get("type") for option in options}
        if isinstance(found, Element):
            named = _named(found)
            if named.get("nil") in (["true"], ["1"]):
                return None
            has_parts = bool(_children(found)) or (bool(named) and "string" not in kinds)
            if kinds <= {"object", "null"} or (has_parts and kinds & {"object", None}):
                return self._object(found, named, options)
        text = found if isinstance(found, str) else found.text
        if "number" not in kinds and any(map(_is_free_text, options)):  # A Decimal is both.
            return text
        text = text.strip()
        for option in options:  # pydantic takes no text for a literal number.
            for allowed in option.get("enum", [option.get("const")]):
                if allowed is not None and str(allowed) == text:
                    return allowed
        return None if not text and "null" in kinds else text

    def _object(
        self, element: Element, named: dict[str, list[_Found]], options: list[Schema]
    ) -> dict[str, object]:
        # Of a union's classes, pydantic picks the one that the values fit.
        fields = {k: v for option in options for k, v in option.get("properties", {}).items()}
        if not fields:
            rest = options[0].get("additionalProperties", True)
            fields = dict.fromkeys(named, rest)
        required = options[0].get("required", ())
        values: dict[str, object] = {}
        for key, schema in fields.items():
            found = named.get(key) or [e for e in _children(element) if e.name == key]
            first = self._options(schema)[0]
            if first.get("type") == "array":
                if found or key in required:
                    values[key] = self._items(self._unwrapped(found, first), first)
            elif len(found) > 1:  # Unless the type is open, pydantic refuses this.
                values[key] = [self._value(each, schema) for each in found]
            elif found or key == "text":
                values[key] = self._value(found[0] if found else _own_text(element), schema)
        if not options[0].get("type") and _own_text(element).strip():
            values.setdefault("text", _own_text(element))
        return values

    def _items(self, found: Any, schema: Schema) -> list[object]:
        return [self._value(each, schema.get("items", {})) for each in found]

    def _unwrapped(self, found: Any, schema: Schema) -> Any:
        """Tell `<tags><tag/><tag/></tags>` from a list of one `<tags>`."""
        if len(found) != 1 or isinstance(found[0], str):
            return found
        children = _children(found[0])
        item = self._options(schema.get("items", {}))[0]
        is_item = not item.get("properties", {}).keys().isdisjoint(_named(found[0]))
        if is_item or (not children and found[0].text.strip()):
            return found
        return children if len({child.name for child in children}) <= 1 else found


def _is_free_text(schema: Schema) -> bool:
    is_bound = schema.keys() & {"format", "enum", "const"}
    return schema.get("type", "string") == "string" and not is_bound


def _children(element: Element) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element)]


def _own_text(element: Element) -> str:
    return "".join(child.data for child in element.children if isinstance(child, Text | CData))


def _named(element: Element) -> dict[str, list[_Found]]:
    """A prefix is left out, unless that would join `atom:link` to a `link` beside it."""
    written: defaultdict[str, list[_Found]] = defaultdict(list)
    for child in _children(element):
        written[child.name].append(child)
    for name, value in element.attrs.items():
        if name.partition(":")[0] != "xmlns":
            written.setdefault(name, [value])
    named: dict[str, list[_Found]] = {}
    for name, found in written.items():
        local = name.rpartition(":")[2]
        named[name if local in written or local in named else local] = found
    return named
