"""The base class of the output formats' writers, and helpers for naming columns."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeAlias

from streamx.batch.outputs.sinks import Sink

if TYPE_CHECKING:
    from streamx.batch.outputs.record_shape import Shape
    from streamx.core.nodes.record_columns import PlaceBatch
    from streamx.rules.model.columns import Columns

Record: TypeAlias = dict[str, Any]


class Rows:
    """Rows of a table. `header` is empty if the table has none. `is_text`: every cell is a str."""

    def __init__(self, header: Sequence[str], rows: list[Sequence[Any]], is_text: bool) -> None:
        self.is_text = is_text
        self.header = header
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    def records(self) -> list[Record]:
        """Every cell gets a key of its own, even under a blank or repeated heading."""
        width = max(map(len, [self.header, *self.rows]))
        headings = zip_longest(range(1, width + 1), self.header)
        names = distinct([heading or f"column_{number}" for number, heading in headings])
        return [dict(zip_longest(names, row)) for row in self.rows]


def distinct(names: list[str]) -> list[str]:
    """Number repeated names as `a`, `a_2`, `a_3`, skipping any name that is already in the list."""
    taken = set(names)
    numbers: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        while name in numbers and unique in taken:
            numbers[name] += 1
            unique = f"{name}_{numbers[name]}"
        numbers.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return result


def source_column(names: Iterable[str], column: str = "source") -> str:
    """Return `column`, with underscores in front if the records have such a field."""
    taken = {name.lower() for name in names}
    while column in taken:
        column = "_" + column
    return column


def labelled(records: list[Record], source: str | None) -> list[Record]:
    if source is None:
        return records
    label = {source_column(set().union(*records)): source}
    return [label | record for record in records]


class Writer:
    """Writes each page's results between `start_page` and `end_page`.

    The job ends with `commit`, or with `discard` if it failed.
    """

    replaces_file = True
    takes_json_lines = False  # It has `write_lines`.
    takes_columns = False  # It has `write_columns` and `write_places`.
    has_columns = False  # It gains from `declare_shape`.
    on_notice: Callable[[str], object] | None = None  # Called with warnings for the user.

    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._source: str | None = None
        self._has_warned = False

    def start_page(self, source: str | None, address: str | None) -> None:
        """Begin a page. Unless `source` is None, it is added to each record.

        `address` is the page's absolute path or URL, which the store uses to replace records.
        """
        self._source = source

    def end_page(self, is_whole: bool) -> None:
        pass

    def skip_invalid_record(self) -> None:
        """Note that one of the page's records was invalid and is left out."""

    def write_records(self, records: list[Record]) -> None:
        if records:
            self._write(labelled(records, self._source))

    def write_lines(self, lines: bytes) -> None:
        """Write records that are already JSON Lines, and already labelled with their source."""
        raise NotImplementedError

    def write_columns(self, columns: "Columns") -> None:
        """Write records that rules have read into columns."""
        raise NotImplementedError

    def write_places(self, batch: "PlaceBatch") -> None:
        """Write records without rules, which have the declared shape."""
        raise NotImplementedError

    def declare_rules(self, definition: object) -> None:
        """Before the first record, say which rules make the records, for their fields' types."""

    def declare_shape(self, shape: "Shape") -> None:
        """Before the first record, say which columns all of the records have between them."""

    def write_rows(self, rows: Rows) -> None:
        self.write_records(rows.records())

    def write_values(self, name: str, values: list[str]) -> None:
        self.write_records([{name: value} for value in values])

    def write_text(self, name: str, pieces: Iterable[str]) -> None:
        """Write one long value. A format of records has to hold it whole."""
        if text := "".join(pieces):
            self.write_records([{name: text}])

    def commit(self, instead: str | None = None) -> None:
        self._finish()
        self._sink.commit(instead)

    def give_up(self) -> None:
        """Every input has failed, so no file is written. Standard output keeps what they gave."""

    def discard(self) -> None:
        self._sink.discard()

    def _write(self, records: list[Record]) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        pass

    def _notify(self, message: str) -> None:
        if self.on_notice is not None:
            self.on_notice(message)

    def _escape_surrogates(self, value: Any) -> Any:
        """Replace each lone surrogate, at any depth, with an escape. UTF-8 cannot encode one."""
        if isinstance(value, dict):
            return {
                self._escape_surrogates(key): self._escape_surrogates(each)
                for key, each in value.items()
            }
        if isinstance(value, list | tuple | set | frozenset):
            return list(map(self._escape_surrogates, value))
        if not isinstance(value, str):
            return value
        try:
            value.encode()
        except UnicodeEncodeError as error:
            if not self._has_warned:
                self._has_warned = True
                self._notify(
                    f"The text {value[max(error.start - 30, 0) : error.start + 1]!r} ends in half "
                    "a character (a lone surrogate), which this format cannot hold. Each is "
                    "written as an escape like that one. JSON and SQLite keep them exactly."
                )
            return value.encode(errors="backslashreplace").decode()
        return value
