"""Constants: the kinds of box that a browser gives to elements, without style sheets."""

# Within a line.
INLINE = 0
UNSHOWN = 1  # Its content is not shown, as that of `title` or `iframe`.
SOURCE = 2  # Its content is not even text for a reader: a script, a style or a template.
OFFSET = 3  # Raised, lowered or struck out, so digits on either side of its edge are two numbers.
EMPHASIS = 4
STRONG = 5
CODE = 6
LINK = 7
IMAGE = 8

# From here on, its edges separate words.
BREAK = 9
CELL = 10
ROW_GROUP = 11

# From here on, it starts a line.
BLOCK = 12
ROW = 13
ITEM = 14

# From here on, it has a blank line above and below.
PARAGRAPH = 15
HEADING = 16
LIST = 17
QUOTATION = 18
PREFORMATTED = 19
RULE = 20
TABLE = 21
