"""Building an element's record as Python objects, or as a line of JSON."""

from collections.abc import Callable
from typing import Any

from streamx.core.base import memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.base.memory import Bytes
from streamx.core.nodes.record_walk import RecordWalk
from streamx.core.records.arena import Arena

_VALUE_BYTES = 100
_DEEPEST_OUTPUT = 400  # The libraries that write the formats recurse.


def check_output_depth(depth: int) -> None:
    if depth > _DEEPEST_OUTPUT:
        raise LimitError(
            f"A record is nested more than {_DEEPEST_OUTPUT} levels deep, which is too deep for "
            "this format. Write JSON Lines instead."
        )


class ObjectBuilder(RecordWalk):
    def __init__(self, lists: frozenset[str], is_for_output: bool) -> None:
        """A record for an output format is always a dict, and its depth is limited."""
        RecordWalk.__init__(self, lists, is_for_output)
        self._is_for_output = is_for_output
        self._keys: list[str] = []
        self._key = ""
        self._outer: list[Any] = []  # The unfinished dicts and lists around `_container`.
        self._container: Any = None
        self.size = 0  # Roughly the bytes of the last record.

    def record_of(self, arena: Arena, root: int) -> Any:
        holder: list[Any] = []
        self._container = holder
        self.size = 0
        self.walk(arena, root)
        self._container = None
        return holder[0]

    def add_name(self, number: int, name: str) -> None:
        self._keys[number:] = [name]

    def begin_object(self) -> None:
        self._begin({})

    def begin_member(self, name: int) -> None:
        self._key = self._keys[name]

    def end_object(self) -> None:
        self._container = self._outer.pop()

    def begin_list(self) -> None:
        self._begin([])

    def end_list(self) -> None:
        self._container = self._outer.pop()

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        self.size += end - start
        self._add(memory.to_str(data, start, end))

    def add_null(self) -> None:
        self._add(None)

    def _begin(self, container: object) -> None:
        self._add(container)
        self._outer.append(self._container)
        if self._is_for_output:
            check_output_depth(len(self._outer))
        self._container = container

    def _add(self, value: object) -> None:
        self.size += _VALUE_BYTES
        if type(self._container) is dict:
            members: dict[str, object] = self._container
            members[self._key] = value
        else:
            items: list[object] = self._container
            items.append(value)


class JsonBuilder(RecordWalk):
    """Writes a comma after every value, and takes the last one back at each closing bracket."""

    def __init__(self, lists: frozenset[str], label: Callable[[list[str]], bytes] | None) -> None:
        """`label` returns the member that names the record's source, with a comma after it.

        It gets the names so far that are like "source", and must choose a key that is none of them.
        """
        RecordWalk.__init__(self, lists, True)
        self._label = label
        self._rival_names: list[str] = []
        self._first_member = b"" if label is None else label([])
        self._keys: list[bytes] = []
        self._is_root = False
        self.out = Buffer(1 << 16)

    def write_line(self, arena: Arena, root: int) -> None:
        start = self.out.size
        self._is_root = True
        try:
            self.walk(arena, root)
        except BaseException:
            self.out.size = start
            raise
        self.out.data[self.out.size - 1] = ord("\n")

    def add_name(self, number: int, name: str) -> None:
        encoded = name.encode()
        key = Buffer(len(encoded) + 3)
        utf8.write_json(key, memory.pointer(encoded), 0, len(encoded))
        key.write_byte(ord(":"))
        self._keys[number:] = [key.to_bytes()]
        is_rival = name.lower().lstrip("_") == "source" and name not in self._rival_names
        if is_rival and self._label is not None:
            self._rival_names.append(name)
            self._first_member = self._label(self._rival_names)

    def begin_object(self) -> None:
        self.out.write_byte(ord("{"))
        if self._is_root:
            self._is_root = False
            self.out.write_bytes(self._first_member)

    def begin_member(self, name: int) -> None:
        self.out.write_bytes(self._keys[name])

    def end_object(self) -> None:
        self._end(ord("}"))

    def begin_list(self) -> None:
        self.out.write_byte(ord("["))

    def end_list(self) -> None:
        self._end(ord("]"))

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        utf8.write_json(self.out, data, start, end)
        self.out.write_byte(ord(","))

    def add_null(self) -> None:
        self.out.write_bytes(b"null,")

    def _end(self, bracket: int) -> None:
        if self.out.data[self.out.size - 1] == ord(","):
            self.out.size -= 1
        self.out.write_byte(bracket)
        self.out.write_byte(ord(","))
