"""Constants: the kinds of record."""

FREE = 0
DOCUMENT = 1
ELEMENT = 2
TEXT = 3
COMMENT = 4
CDATA = 5
PROCESSING_INSTRUCTION = 6
DOCTYPE = 7
COUNT = 8  # Of those that users can meet.
FOLD = 8  # For `rewrite`, the source of some complete siblings that no handler wants.
