"""Reading YAML rules. `no`, `010` and `1.10` stay text, and an unquoted `#id` is an error."""

import re
from typing import Any, ClassVar

import yaml

from streamx.rules.model.place import Path, Place

_TAG = "tag:yaml.org,2002:"
_MOST_NODES = 100_000
_MOST_GROWTH = 10  # How many times aliases may multiply the text. Each copy is compiled anew.
_FLAGS = ("many", "required", "raw", "all", "day_first", "enabled", "parse", "middle")
_HASH_NAME = re.compile(r"[ \t]*(#[^\s#]\S*)")
_CURLY_QUOTED = re.compile("[\u2018\u201c\u201e].*[\u2019\u201c\u201d]")
_QUOTES = (
    "A selector or pattern needs single quotes if it starts with one of # * [ > : % @, holds "
    "' #' or ': ', or has a comma or a bracket inside { } or [ ]. Use plain spaces, not tabs or "
    "no-break spaces."
)


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


for _name, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "0|-?[1-9][0-9]*",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), None)


def load(text: str, place: Place) -> tuple[Any, Place]:
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise place.error("it holds only comments. It needs at least `fields`.")
        review = _Review(text, place.origin)
        review.visit(root, ())
        return _construct(loader, root, place), review.place
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        where = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise place.error(f"this is not YAML{where}: {error.problem}. {_QUOTES}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise place.error(f"this is not YAML: {' '.join(str(error).split())}") from None


def _construct(loader: _Loader, root: yaml.Node, place: Place) -> Any:
    try:
        return loader.construct_document(root)
    except (LookupError, AttributeError):  # How PyYAML fails on `!!bool maybe`.
        raise place.error("a value does not fit its !! tag. Remove the tag.") from None


class _Review:
    """One walk over the nodes, with aliases expanded, before any value is made."""

    def __init__(self, text: str, origin: str) -> None:
        self._text = text
        self._lines: dict[Path, int] = {}
        self._count = 0
        self._characters_left = _MOST_GROWTH * len(text) + _MOST_NODES
        self.place = Place(origin, self._lines)

    def visit(self, node: yaml.Node, path: Path) -> None:
        self._count += 1
        if self._count > _MOST_NODES:
            raise self.place.error(f"its aliases expand to more than {_MOST_NODES:,} values.")
        if isinstance(node, yaml.ScalarNode):
            self._characters_left -= len(node.value)
        if self._characters_left < 0:
            raise self.place.error(f"its aliases expand to over {_MOST_GROWTH} times its length.")
        self._lines.setdefault(path, node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            self._visit_mapping(node, path)
        elif isinstance(node, yaml.SequenceNode):
            for index, member in enumerate(node.value):
                self.visit(member, (*path, index))
        elif isinstance(node, yaml.ScalarNode) and node.style is None:
            self._visit_plain(node, path)

    def _visit_mapping(self, node: yaml.MappingNode, path: Path) -> None:
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.place.at(*path).error(f"a key must be text. {_QUOTES}")
            inner = (*path, key.value)
            self._lines[inner] = key.start_mark.line + 1
            if key.value in seen:
                raise self.place.at(*inner).error("this key is there twice. Keep one.")
            seen.add(key.value)
            if key.tag != _TAG + "merge":
                key.tag = _TAG + "str"
            self.visit(value, inner)

    def _visit_plain(self, node: yaml.ScalarNode, path: Path) -> None:
        is_flag = path and path[-1] in _FLAGS and path[-2:-1] not in (("fields",), ("context",))
        if is_flag and node.value.lower() in ("yes", "no", "on", "off"):
            node.tag = _TAG + "bool"
        if _CURLY_QUOTED.fullmatch(node.value) and path[-1:] != ("default",):
            raise self.place.at(*path).error(
                f"{node.value} is in curly quotes, which YAML keeps as text. Use straight ones."
            )
        lost = _HASH_NAME.match(self._text, node.end_mark.index)
        if lost and (node.tag == _TAG + "str" or not node.value):
            whole = f"{node.value} {lost[1]}".strip()
            raise self.place.at(*path).error(
                f"YAML takes {lost[1]} for a comment. Write the selector in quotes, as in "
                f"'{whole}'; or, if it is a comment, put a space after the #."
            )
