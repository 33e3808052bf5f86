"""Constants: what an element does to the text around it and inside it."""

# What its edges separate, from the weakest to the strongest.
INLINE = 1  # Nothing, for a reader.
NUMBER = 2  # Digits: it is raised, lowered or struck out.
LINE = 3  # Words.
EDGE = 3  # The bits that these take.

NO_TEXT = 4  # Its content is not text for a reader.
