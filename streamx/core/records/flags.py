"""Constants: the bits of a record's `flags`."""

# What the node is. These go with it when it is copied.
SVG = 1 << 0
MATHML = 1 << 1
XML = 1 << 2  # An element by XML's rules. Its span starts with its namespace and a NUL.
EDITED = 1 << 3  # Its span is a user's, not the input's.
SCRIPTING = 1 << 4  # A `noscript` whose content was parsed as raw text.
UNCLOSED = 1 << 5  # A script that the input ended in.
UNQUALIFIED = 1 << 6  # A user made it with no namespace: in XML it takes the one in force.
FOREIGN = SVG | MATHML | XML
INTRINSIC = FOREIGN | EDITED | SCRIPTING | UNCLOSED | UNQUALIFIED

# Where its span is.
OWNED = 1 << 8  # In the arena's own bytes, not in the input.
ROOMY = 1 << 9  # Followed by spare bytes up to the next power of two.
LINE_PENDING = 1 << 7  # Its `line` is still the offset in the input that the line is counted to.

# Set by the front end.
OPEN = 1 << 10  # It can still gain content.
UNSETTLED = 1 << 11  # Later input can move it, or put a node before it.
KEEPS_CONTENT = 1 << 12  # Somebody may read all that is inside it.
MAY_MATCH = 1 << 13  # A handler or a selector may notice the element itself.
STRADDLING = 1 << 14  # It was closed while something inside it was open.
NO_MATCH_INSIDE = 1 << 15  # Nothing in it is offered, unless text is.

# Set by the cursor.
VISITED = 1 << 16
DONE = 1 << 17  # Offered to its handlers, or made by them.
PARTIAL = 1 << 18  # Its content is unfinished or was not kept, so users may not see it.
UNWRAPPED = 1 << 19  # Its children are yet to take its place.
HAS_SHELLS = 1 << 20  # A function unwrapped a child of it, and `merge_shells` is still due.

# For nodes that users hold.
ORPHAN = 1 << 24  # Detached by an edit.
HAS_LINEAGE = 1 << 25  # It has an entry in the arena's `lineages`.
CUT = 1 << 26  # The top of a kept branch: the arena's `outer` describes its parent.
READ_AS_ANCESTOR = 1 << 27  # A user reached it as an ancestor while it was unfinished.
