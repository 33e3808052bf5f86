"""The rows of the engine's tables. Compiled, each is a C struct from `layout.pxd`.

Rows refer to each other by index, and index 0 means none. A table moves when it grows, so code
writes `table[index].field` and never keeps a row in a variable.
"""

from typing import TypeVar

from streamx.core.base.memory import Block, Handle

_Row = TypeVar("_Row")


class Record:
    """A node in the arena."""

    parent: int = 0
    first: int = 0
    next: int = 0  # Also links the free list.
    previous: int = 0  # In a first child, this is the last child.
    kind: int = 0
    form: int = 0  # How to read the span.
    name: int = 0
    flags: int = 0
    start: int = 0  # The span: an element's attributes, or another node's data.
    length: int = 0
    line: int = 0  # Computed when the span is copied out of the input; 0 if not parsed.
    view: Handle = None


class Entry:
    """An element on the stack of open elements.

    `order` never decreases towards the top. The four fields after it hold the order of the nearest
    such entry at or below this one, which makes every scope check one comparison.
    """

    node: int = 0
    name: int = 0  # As parsed, plus `tags.FOREIGN` outside the HTML namespace.
    groups: int = 0
    below: int = 0  # Also links the free list.
    above: int = 0
    same_below: int = 0
    same_above: int = 0
    format: int = 0
    order: int = 0
    scope: int = 0
    special: int = 0
    item_stop: int = 0
    html: int = 0
    hazards: int = 0  # The `tree.hazards` that hold inside it.
    exposed: bool = False  # A formatting element is in scope here.
    opened_at: int = 0


class StartTag:
    """An element that the fast path is inside. The offsets are as in the tokenizer."""

    begin: int = 0
    start: int = 0
    end: int = 0
    spelling: int = 0  # The last eight bytes of its name, packed.
    name: int = 0
    hazards: int = 0  # Those that hold around it.
    node: int = 0


class Format:
    """An item in the list of active formatting elements; a marker has no token."""

    token: int = 0  # A private record of the start tag, which handlers cannot edit.
    name: int = 0
    entry: int = 0  # 0 once the element is closed.
    previous: int = 0  # Also links the free list.
    next: int = 0
    same_previous: int = 0
    same_next: int = 0
    level: int = 0  # The number of markers before it.
    indexed: bool = False
    tag: int = 0  # The offset of the start tag.


class Origin:
    """Where a node stood in the source. See `records.origins`."""

    id: int = 0
    parent: int = 0
    previous: int = 0
    last: int = 0
    bits: int = 0
    begin: int = 0
    tag_end: int = 0  # After the start tag.
    close: int = 0  # Before the end tag.
    end: int = 0
    repair_end: int = 0  # After the last token that moved it, or moved content out of it.


def _resize(table: list[_Row], count: int, row: type[_Row]) -> list[_Row]:
    table.extend(row() for _ in range(count - len(table)))
    return table


def resize_records(block: Block, count: int) -> list[Record]:
    return _resize(block, count, Record)


def resize_entries(block: Block, count: int) -> list[Entry]:
    return _resize(block, count, Entry)


def resize_start_tags(block: Block, count: int) -> list[StartTag]:
    return _resize(block, count, StartTag)


def resize_formats(block: Block, count: int) -> list[Format]:
    return _resize(block, count, Format)


def resize_origins(block: Block, count: int) -> list[Origin]:
    return _resize(block, count, Origin)
