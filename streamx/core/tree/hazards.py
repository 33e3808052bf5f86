"""Constants: the reasons why a start tag may do more than add an element to the current one.

Each open element has the set of those that hold inside it. See `nesting`.
"""

ALWAYS = 1 << 0  # The tag has rules of its own. Every open element has this bit.
ANYTHING = 1 << 1  # All content has special rules here, however deep, as in a `select`.
FLOW = 1 << 2  # Text and ordinary elements would be moved, as in a table, or would end the head.
METADATA = 1 << 3  # So would a `script`, a `link` and the like.
TABLE_SECTION = 1 << 4
TABLE_ROW = 1 << 5
TABLE_CELL = 1 << 6
CLOSES_P = 1 << 7
CLOSES_LIST_ITEM = 1 << 8
CLOSES_DEFINITION = 1 << 9
CLOSES_HEADING = 1 << 10
CLOSES_BUTTON = 1 << 11
# One bit for each formatting element, which affects an earlier one of the same name.
FIRST_FORMATTING = 1 << 12
FORMATTING = (1 << 25) - FIRST_FORMATTING

# These depend on the parser's state, and not on the open elements alone.
MAY_MOVE = 1 << 25  # A repair could move the block to where its content is read.
DECLARES_ENCODING = 1 << 26
HOLDS_SCRIPT_TEXT = 1 << 27
TAKES_STRAY_TEXT = 1 << 28  # Text from inside the table could join a fold in front of it.

IN_FOREIGN = 1 << 29  # Not a hazard: names are read as SVG's or MathML's here.

# What follows a start tag.
HAS_CONTENT = 0
IS_VOID = 1
MAY_CLOSE_ITSELF = 2
HAS_RAW_TEXT = 3
