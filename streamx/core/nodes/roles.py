"""Constants: what an element does to the text around it and inside it."""

# What the element's start and end tags separate, from the weakest to the strongest.
INLINE = 1  # Nothing.
NUMBER = 2  # Digits, because the element is raised, lowered or struck out.
LINE = 3  # Words.
EDGE = 3  # The mask for the three values above.

NO_TEXT = 4  # A reader does not see the element's content.
