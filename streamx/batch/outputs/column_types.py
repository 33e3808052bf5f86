"""Finding the Arrow type that holds each value of a column as it is.

Arrow's own inference makes later values fit the first: it would give a time without a zone the zone
of its neighbour, and turn `true` into 1.0.
"""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any

_SIMPLE = {bool: "bool", str: "string", bytes: "binary", date: "date32", time: "time64[us]"}
_KINDS = {kind: kind for kind in (*_SIMPLE, int, float, Decimal, datetime, timedelta, dict, list)}
_KINDS |= dict.fromkeys((tuple, set, frozenset), list)
_DEEPEST = 30  # Arrow reads a schema of up to 100 levels, and a list takes two.
_DIGITS_OF_SMALL_DECIMAL, _DIGITS_OF_LARGE_DECIMAL = 38, 76
_LONGEST_DURATION = timedelta(microseconds=2**63 - 1)
_MINUTE = timedelta(minutes=1)


class ColumnType:
    """A column's type, widened batch by batch. Where the batches end does not affect it."""

    def __init__(self, depth: int = 0) -> None:
        self._depth = depth
        self._kinds: set[type | None] = set()
        self._lowest = self._highest = 0
        self._whole_digits, self._scale = 1, 0
        self._offsets: set[timedelta | None] = set()
        self._members: dict[str, ColumnType] = {}  # A struct's fields, or a list's item type.

    def widen(self, values: list[Any]) -> bool:
        """Widen the type to hold `values` too. If no type can, return False: discard it then."""
        values = [value for value in values if value is not None]
        if not values:
            return True
        self._kinds.update(map(_kind_of, set(map(type, values))))
        if self._kinds <= {int, float}:
            return self._widen_numbers(values)
        if len(self._kinds) > 1 or self._depth > _DEEPEST:
            return False
        [kind] = self._kinds
        if kind is list:
            return self._member("item").widen(list(chain.from_iterable(values)))
        if kind is dict:
            return self._widen_records(values)
        if kind is Decimal:
            return self._widen_decimals(values)
        if kind is datetime:
            return self._widen_datetimes(values)
        if kind is time:
            return all(value.tzinfo is None for value in values)
        if kind is timedelta:
            return all(abs(value) <= _LONGEST_DURATION for value in values)
        return kind is not None

    def _widen_numbers(self, values: list[Any]) -> bool:
        integers = [value for value in values if isinstance(value, int)]
        self._lowest = min(self._lowest, min(integers, default=0))
        self._highest = max(self._highest, max(integers, default=0))
        if float in self._kinds:
            return self._fits_floats()
        return self._lowest >= -(2**63) and self._highest < 2**63

    def _fits_floats(self) -> bool:
        return max(-self._lowest, self._highest) <= 2**53

    def _widen_datetimes(self, values: list[datetime]) -> bool:
        """A timestamp column has one zone, with an offset of whole minutes, and is kept in UTC."""
        self._offsets.update(map(datetime.utcoffset, values))
        if len(self._offsets) > 1:
            return False
        [offset] = self._offsets
        if not offset:
            return True
        try:  # Exports write "no date" as 0001-01-01 or 9999-12-31, which may not exist in UTC.
            min(values).astimezone(UTC)
            max(values).astimezone(UTC)
        except OverflowError:
            return False
        return not offset % _MINUTE

    def _widen_decimals(self, values: list[Decimal]) -> bool:
        for value in values:
            _, digits, exponent = value.as_tuple()
            if not isinstance(exponent, int):  # NaN or infinity.
                return False
            self._whole_digits = max(self._whole_digits, len(digits) + exponent)
            self._scale = max(self._scale, -exponent)
        return self._whole_digits + self._scale <= _DIGITS_OF_LARGE_DECIMAL

    def _widen_records(self, values: list[dict[Any, Any]]) -> bool:
        """A struct has at least one field, and cannot tell a missing field from a null."""
        names = (self._members or values[0]).keys()
        return (
            bool(names)
            and all(isinstance(name, str) and name.isprintable() for name in names)
            and all(value.keys() == names for value in values)
            and all(self._member(name).widen([value[name] for value in values]) for name in names)
        )

    def _member(self, name: str) -> "ColumnType":
        if name not in self._members:
            self._members[name] = ColumnType(self._depth + 1)
        return self._members[name]

    def in_arrow(self, arrow: Any, declared: Any) -> Any:
        """`declared` is the rules' type, or None. It decides what the values leave open."""
        if not self._kinds and declared is not None:
            return declared
        if not self._kinds:
            return arrow.null() if self._depth else arrow.string()
        if self._kinds <= {int, float}:
            may_be_float = declared == arrow.float64() and self._fits_floats()
            return arrow.float64() if may_be_float or float in self._kinds else arrow.int64()
        [kind] = self._kinds
        inner = {} if declared is None else _member_types(declared)
        members = {
            name: each.in_arrow(arrow, inner.get(name)) for name, each in self._members.items()
        }
        if kind is list:
            return arrow.list_(members["item"])
        if kind is dict:
            return arrow.struct(members)
        if kind is Decimal:
            digits = self._whole_digits + self._scale
            is_small = digits <= _DIGITS_OF_SMALL_DECIMAL
            return (arrow.decimal128 if is_small else arrow.decimal256)(digits, self._scale)
        if kind is datetime:
            [offset] = self._offsets
            return arrow.timestamp("us", None if offset is None else _zone_name(offset))
        if kind is timedelta:
            return arrow.duration("us")
        assert kind is not None
        return arrow.type_for_alias(_SIMPLE[kind])


def _member_types(kind: Any) -> dict[str, Any]:
    """Return the types of a struct's fields by name, or that of a list's items as "item"."""
    return {field.name: field.type for field in map(kind.field, range(kind.num_fields))}


def _kind_of(value_type: type) -> type | None:
    return next((_KINDS[base] for base in value_type.__mro__ if base in _KINDS), None)


def _zone_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // _MINUTE, 60)
    return f"{'-' if offset.days < 0 else '+'}{hours:02}:{minutes:02}" if offset else "UTC"
