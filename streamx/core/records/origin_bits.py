"""Constants: the bits of an `Origin`, and the kinds of `Gap`."""

COMPLETE_TAG = 1 << 0  # A void or self-closed element, which has no end of its own.
CLONE = 1 << 1  # A copy of a formatting element, made by a repair.
LATE_START = 1 << 2  # A repair has moved it, or started it in front of content that had been read.
LATE_END = 1 << 3  # A repair ended it in front of content that had been read.
FOSTERED = 1 << 4  # Some of its source stands inside the table that follows it.
HAS_STRAYS = 1 << 5  # A table that such source stands in.
DISPLACED = 1 << 6  # Its source stands inside its preceding sibling's.
RESPELL = 1 << 7  # Its source cannot be copied on its own, or edited.
MOVABLE = 1 << 8  # A text whose source reads the same in any ordinary element.
STRADDLES = 1 << 9  # Its end tag came while something inside it was open.
OPAQUE = 1 << 10  # A `selectedcontent`, whose content the parser has replaced.
UNFINISHED = 1 << 11  # The input ends in it, so that nothing can be written after its source.
WRITTEN_EARLY = 1 << 12  # A table that was written before its strays came.
FROM_ENTITY = 1 << 13  # Its source is an XML entity reference that stands for other nodes too.
INSIDE_MOVED = 1 << 14  # It was made inside a node that is `FOSTERED` or `DISPLACED`.
WELL_NESTED = 1 << 15  # The fast path has read all of it, so no repair concerns its content.
SPARSE = 1 << 16  # The folds between its children are left out until they are needed.
CROWDED = 1 << 17  # A formatting element that joins at least three others of its name.
OUT_OF_ORDER = FOSTERED | DISPLACED | INSIDE_MOVED

IGNORED = 0  # Markup that had no effect where it stood.
CLOSER = 1  # An end tag of `head`, `body` or `html`, which later content can overrule.
MERGED = 2  # A repeated `<html>` or `<body>`, which added attributes.
DISPLACED_NODE = 3
STRAY_TEXT = 4
STRAY_ELEMENT = 5
FRAMESET = 6  # It was ignored because of earlier content.
CUT_OFF = 7  # A tag that the input ends in.
CLOSING = 8  # A tag that closed elements without being the end tag of any.
EVICTION = 9  # Empty. The start tag here made the parser forget a formatting element like it.
