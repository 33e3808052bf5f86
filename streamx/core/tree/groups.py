"""Constants: the standard's sets of elements, as bits. `members` lists their elements."""

SPECIAL = 1 << 0
SCOPE = 1 << 1  # Bounds "has an element in scope".
ITEM_STOP = 1 << 2  # Ends the search for an open `li`, `dd` or `dt`.
FORMATTING = 1 << 3
IMPLIED_END = 1 << 4
TABLE_PART = 1 << 5  # With the above, what is closed "thoroughly".
HEADING = 1 << 6
FOSTERS = 1 << 7  # Content that is not allowed in it is foster-parented.
MAY_STAY_OPEN = 1 << 8  # No parse error if the body ends inside it.
HEAD_CONTENT = 1 << 9  # Its start tag follows the rules of "in head" wherever it stands.
CLOSES_P = 1 << 10
BLOCK_END = 1 << 11
LEAVES_FOREIGN = 1 << 12
OWN_END = 1 << 17  # Its end tag does more than pop it, even when it is the current node.

FOREIGN = 1 << 13
HTML_POINT = 1 << 14  # An HTML integration point.
TEXT_POINT = 1 << 15  # A MathML text integration point.
ANNOTATION = 1 << 16  # MathML's `annotation-xml`.
