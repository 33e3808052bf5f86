"""Reading an element as a record in xmltodict's shape. Subclasses build the result."""

from collections.abc import Iterable

from streamx.core.base import memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.base.memory import Bytes
from streamx.core.layout import prose
from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.name_table import NameTable
from streamx.core.syntax import forms, text
from streamx.core.syntax.attributes import AttributeScanner

_DEEPEST_MIXED = 200  # Each level of mixed content repeats the text of all the levels inside it.

# The walk has a row for each element of the record. Siblings of one name form a group, which is
# a list linked by `_NEXT` from `_FIRST`. Only the first row's `_LAST` and `_NEXT_GROUP` are used.
_NODE, _NAME, _PARENT, _TEXT, _FIRST, _LAST, _NEXT, _NEXT_GROUP, _ROW_SIZE = range(9)
# What `_TEXT` says of an element: its text is blank, or is all its own, or is mixed with children.
_BLANK, _OWN, _MIXED = range(3)
# Each name has a row too: its latest group, the serial number of the element that last had a child
# or attribute of that name, and whether the caller asked for it to be a list.
_GROUP, _OWNER, _IS_LISTED, _NAME_SIZE = range(4)


def list_names(lists: Iterable[str]) -> frozenset[str]:
    """Check the `lists` argument of a public call. One name may be given alone."""
    names = frozenset([lists] if isinstance(lists, str) else lists)
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"lists takes the names of elements, not {name!r}.")
    return names


class RecordWalk:
    """Calls its own `begin_...`, `add_...` and `end_...` methods in the order of a JSON text."""

    def __init__(self, lists: frozenset[str], always_objects: bool) -> None:
        """With `always_objects`, even a record that is only text, or empty, is an object."""
        self._lists = lists
        self._always_objects = always_objects
        self._scanner = AttributeScanner()
        self._scratch = Buffer(256)
        self._row_block = memory.new_block()
        self._row_capacity = 0
        self._serial = 0  # Counts the elements that have been opened.
        self._forget_names()

    def _forget_names(self) -> None:
        self._names = NameTable(False)
        self._name_block = memory.new_block()
        self._name_capacity = self._name_count = 0

    # What a subclass implements. A value follows `begin_member`, or is the next item of a list.

    def add_name(self, number: int, name: str) -> None:
        """A name has got the next number. Number 0 is `#text`, and starts the numbering anew."""
        raise NotImplementedError

    def begin_object(self) -> None:
        raise NotImplementedError

    def begin_member(self, name: int) -> None:
        raise NotImplementedError

    def end_object(self) -> None:
        raise NotImplementedError

    def begin_list(self) -> None:
        raise NotImplementedError

    def end_list(self) -> None:
        raise NotImplementedError

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        raise NotImplementedError

    def add_null(self) -> None:
        raise NotImplementedError

    # The walk.

    def walk(self, arena: Arena, root: int) -> None:
        if self._names.is_full():
            self._forget_names()
        self._note_name(0)
        self._row_end = _ROW_SIZE  # Offset 0 stands for no row.
        self._mixed_depth = 0
        is_object = self._always_objects
        row = self._add_row(root, 0, 0)
        while row:
            child = self._open(arena, row, is_object)
            is_object = False
            if child:
                self._begin_group(child)
            row = child or self._after(arena, row)

    def _open(self, arena: Arena, row: int, is_object: bool) -> int:
        """Start an element's value. Return its first child's row, or 0 if the value is finished."""
        node = self._rows[row + _NODE]
        first = self._group_children(arena, row)
        self._scanner.position = content.attributes_start(arena, node)
        has_attribute = self._scanner.next(arena.bytes_of(node), arena.end_of(node))
        if not (is_object or first or has_attribute):
            if self._rows[row + _TEXT] == _BLANK:
                self.add_null()
            else:
                self._add_whole_text(arena, node)
            return 0
        self.begin_object()
        while has_attribute:
            self._add_attribute(arena, node)
            has_attribute = self._scanner.next(arena.bytes_of(node), arena.end_of(node))
        if not first:
            self._close(arena, row)
        elif self._rows[row + _TEXT] == _MIXED:
            self._enter_mixed(arena, node)
        return first

    def _add_attribute(self, arena: Arena, node: int) -> None:
        name = self._names.of_attribute(arena, node, self._scanner)
        self._note_name(name)
        if self._by_name[name * _NAME_SIZE + _OWNER] == self._serial:
            return  # Of two attributes with one name, the first counts.
        self._by_name[name * _NAME_SIZE + _OWNER] = self._serial
        self.begin_member(name)
        data = arena.bytes_of(node)
        start = self._scanner.value_start
        end = self._scanner.value_end
        if text.is_plain(data, start, end, arena.nodes[node].form):
            self.add_text(data, start, end)
        else:
            self._scratch.size = 0
            text.write_text(self._scratch, data, start, end, arena.nodes[node].form)
            self.add_text(self._scratch.data, 0, self._scratch.size)

    def _enter_mixed(self, arena: Arena, node: int) -> None:
        self._mixed_depth += 1
        if self._mixed_depth > _DEEPEST_MIXED:
            raise LimitError(
                f"Text and elements are mixed more than {_DEEPEST_MIXED} levels deep in "
                f"{content.describe(arena, node)}, and a record would repeat the text at each "
                "level. Select the text itself, or elements further down."
            )

    def _after(self, arena: Arena, row: int) -> int:
        """An element's value is finished. Return the next element's row, or 0 at the end."""
        while self._rows[row + _PARENT]:
            if self._rows[row + _NEXT]:
                return self._rows[row + _NEXT]
            first = self._rows[row + _FIRST]
            if self._is_list(first):
                self.end_list()
            if self._rows[first + _NEXT_GROUP]:
                self._begin_group(self._rows[first + _NEXT_GROUP])
                return self._rows[first + _NEXT_GROUP]
            row = self._rows[row + _PARENT]
            self._mixed_depth -= self._rows[row + _TEXT] == _MIXED
            self._close(arena, row)
        return 0

    def _begin_group(self, first: int) -> None:
        self.begin_member(self._rows[first + _NAME])
        if self._is_list(first):
            self.begin_list()

    def _is_list(self, first: int) -> bool:
        if self._rows[first + _NEXT]:
            return True
        return self._by_name[self._rows[first + _NAME] * _NAME_SIZE + _IS_LISTED] != 0

    def _close(self, arena: Arena, row: int) -> None:
        if self._rows[row + _TEXT] != _BLANK:
            self.begin_member(0)
            self._add_whole_text(arena, self._rows[row + _NODE])
        self.end_object()

    def _group_children(self, arena: Arena, row: int) -> int:
        """Give each child element a row, and set the element's `_TEXT`. Return the first row."""
        self._serial += 1
        first = last_group = 0
        has_text = False
        node = arena.nodes[self._rows[row + _NODE]].first
        while node:
            if arena.nodes[node].kind == kinds.ELEMENT:
                name = self._names.of_element(arena, node)
                self._note_name(name)
                child = self._add_row(node, name, row)
                if not self._join_group(child, name):
                    self._rows[last_group + _NEXT_GROUP] = child
                    last_group = child
                    first = first or child
            elif not has_text and prose.is_text(arena, node):
                has_text = not self._is_blank(arena, node)
            node = arena.nodes[node].next
        self._rows[row + _TEXT] = _BLANK if not has_text else _MIXED if first else _OWN
        return first

    def _join_group(self, row: int, name: int) -> bool:
        """Add an element to the group of its earlier siblings. Return False if it starts one."""
        at = name * _NAME_SIZE
        if self._by_name[at + _OWNER] != self._serial:
            self._by_name[at + _OWNER] = self._serial
            self._by_name[at + _GROUP] = row
            return False
        first = self._rows[row + _FIRST] = self._by_name[at + _GROUP]
        self._rows[self._rows[first + _LAST] + _NEXT] = row
        self._rows[first + _LAST] = row
        return True

    def _add_row(self, node: int, name: int, parent: int) -> int:
        row = self._row_end
        self._row_end += _ROW_SIZE
        if self._row_end > self._row_capacity:
            self._row_capacity = self._row_end * 4
            self._rows = memory.resize_words(self._row_block, self._row_capacity)
        self._rows[row + _NODE] = node
        self._rows[row + _NAME] = name
        self._rows[row + _PARENT] = parent
        self._rows[row + _FIRST] = self._rows[row + _LAST] = row
        self._rows[row + _NEXT] = self._rows[row + _NEXT_GROUP] = 0
        return row

    def _note_name(self, number: int) -> None:
        if number == self._name_count:
            self._add_name_row(number)

    def _add_name_row(self, number: int) -> None:
        self._name_count += 1
        if self._name_count > self._name_capacity:
            self._name_capacity = self._name_count * 8
            self._by_name = memory.resize_words(self._name_block, self._name_capacity * _NAME_SIZE)
        name = self._names.texts[number] or "#text"
        self._by_name[number * _NAME_SIZE + _IS_LISTED] = name in self._lists
        self.add_name(number, name)

    # Text.

    def _is_blank(self, arena: Arena, node: int) -> bool:
        data = arena.bytes_of(node)
        end = arena.end_of(node)
        start = utf8.stripped_start(data, arena.nodes[node].start, end)
        if start == end:
            return True
        if arena.nodes[node].form == forms.LITERAL or data[start] not in b"&\0":
            return False
        self._scratch.size = 0
        content.write_data(self._scratch, arena, node)
        return utf8.stripped_start(self._scratch.data, 0, self._scratch.size) == self._scratch.size

    def _add_whole_text(self, arena: Arena, root: int) -> None:
        node = arena.nodes[root].first
        data = arena.bytes_of(node)
        start = arena.nodes[node].start
        end = arena.end_of(node)
        if arena.nodes[node].next or not text.is_plain(data, start, end, arena.nodes[node].form):
            self._scratch.size = 0
            while node:
                if prose.is_text(arena, node):
                    content.write_data(self._scratch, arena, node)
                node = arena.following(node, root)
            data = self._scratch.data
            start = 0
            end = self._scratch.size
        start = utf8.stripped_start(data, start, end)
        self.add_text(data, start, utf8.stripped_end(data, start, end))
