"""Constants: the bits of a record's `flags`."""

# What the node is. These go with it when it is copied.
SVG = 1 << 0
MATHML = 1 << 1
EDITED = 1 << 2  # Its span is a user's, not the input's.
SCRIPTING = 1 << 3  # A `noscript` whose content was parsed as raw text.
UNCLOSED = 1 << 4  # A script that the input ended in.
FOREIGN = SVG | MATHML
INTRINSIC = FOREIGN | EDITED | SCRIPTING | UNCLOSED

# Where its span is.
OWNED = 1 << 5  # In the store's own bytes, not in the input.
ROOMY = 1 << 6  # Followed by spare bytes up to the next power of two.

# Set by the front end.
OPEN = 1 << 7  # It can still gain content.
UNSETTLED = 1 << 8  # Later input can move it, or put a node before it.
WANTED = 1 << 9  # Somebody may read the text and comments inside it.

# Set by the cursor.
VISITED = 1 << 10
DONE = 1 << 11  # Offered to its handlers, or made by them.
PARTIAL = 1 << 12  # Its content is unfinished or was not kept, so users may not see it.
UNWRAPPED = 1 << 13  # Its children are yet to take its place.

# For nodes that users hold.
ORPHAN = 1 << 14  # Detached by an edit.
HAS_LINEAGE = 1 << 15  # It has an entry in the store's `lineages`.
CUT = 1 << 16  # The top of a kept branch: the store's `outer` describes its parent.
SEEN = 1 << 17  # A user reached it as an ancestor while it was unfinished.
