"""Constants: for writing Markdown."""

# The classes of character that decide whether asterisks beside one are read as emphasis.
SPACE = 0
PUNCTUATION = 1
SYMBOL = 2  # Versions of CommonMark disagree on whether it is punctuation.
WORD = 3

# Bits for the kinds of emphasis. Each is also its number of asterisks.
ITALIC = 1
BOLD = 2

# The gap before the next text.
NO_BREAK = 0
LINE_BREAK = 1
PARAGRAPH_BREAK = 2

# Where a link leads.
TO_PAGE = 1
TO_FRAGMENT = 2  # Of the same page.

# How many bytes of code or of a table are held back before they are written.
MOST_HELD = 1 << 18
