"""Constants: the bits of a record's `flags`."""

# What the node is. These go with it when it is copied.
SVG = 1 << 0
MATHML = 1 << 1
# An element by XML's rules. Its span starts with its namespace and a NUL, unless its form has
# `NO_NAMESPACE`.
XML = 1 << 2
EDITED = 1 << 3  # Its span is a user's, not the input's.
SCRIPTING = 1 << 4  # A `noscript` whose content was parsed as raw text.
UNCLOSED = 1 << 5  # A script that the input ended in.
UNQUALIFIED = 1 << 6  # A user made it with no namespace: in XML it takes the one in force.
REPAIRED = 1 << 28  # Its XML tag may hold control characters and prefixes that nothing declares.
FOREIGN = SVG | MATHML | XML
INTRINSIC = FOREIGN | EDITED | SCRIPTING | UNCLOSED | UNQUALIFIED | REPAIRED

# Where its span is.
OWNED = 1 << 8  # In the arena's own bytes, not in the input.
ROOMY = 1 << 9  # Followed by spare bytes up to the next power of two.
LINE_PENDING = 1 << 7  # Its `line` is still the offset in the input that the line is counted to.

# The front end's.
OPEN = 1 << 10  # It can still gain content.
UNSETTLED = 1 << 11  # Later input can move it, or put a node before it.
STRADDLING = 1 << 14  # It was closed while something inside it was open.
MAY_MATCH = 1 << 13  # Going by its name, a handler or a selector may notice the element.
NO_MATCH_INSIDE = 1 << 15  # No element or comment inside it can have a handler.
# The front end makes records for its texts and comments. It gives a new element this flag by the
# element's name or from its parent, and the cursor corrects that on entering the element.
KEEPS_CONTENT = 1 << 12
# Without this too, the content is only copied, and a `FOLD` may stand for many of its nodes.
NEEDS_NODES = 1 << 29
READ_CONTENT = KEEPS_CONTENT | NEEDS_NODES
IS_SUBJECT = 1 << 30  # Going by its name, it matters by itself and not just as an ancestor.

# For a lossless `rewrite`.
HAS_ORIGIN = 1 << 22  # The arena's `origins` have its place in the source.
RENAMED = 1 << 23

# The cursor's.
VISITED = 1 << 16  # The cursor has entered it, at some time.
ENTERED = 1 << 21  # The cursor is inside it now.
DONE = 1 << 17  # It has been offered to its handlers, or was made by them.

# The sinks'.
PARTIAL = 1 << 18  # Users may not read its content: set on entering, and cleared if that was kept.
UNWRAPPED = 1 << 19  # Its children are yet to take its place.
HAS_SHELLS = 1 << 20  # A function unwrapped a child of it, and `merge_shells` is still due.

# Those of `transfer` and `lineage`, for nodes that users hold.
ORPHAN = 1 << 24  # Detached by an edit.
HAS_LINEAGE = 1 << 25  # It has an entry in the arena's `lineages`.
CUT = 1 << 26  # The top of a kept branch: the arena's `outer` describes its parent.
READ_AS_ANCESTOR = 1 << 27  # A user reached it as an ancestor while it was unfinished.
