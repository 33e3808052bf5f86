"""Constants: what a field's text stands for. They are bits, so that a column can sum them up."""

NONE = 0
TEXT = 1
INTEGER = 2  # One that a float can hold exactly.
LONG_INTEGER = 4  # One that fits in 64 bits.
FLOAT = 8
