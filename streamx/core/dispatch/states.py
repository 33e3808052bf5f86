"""Constants: the bits of a cursor frame's `state`, and the moments at which a handler runs."""

# These pass from an element to all inside it.
KEEPING = 1 << 0  # Its content stays in the arena, for the result or for a handler.
WRITING = 1 << 1  # Its content is written out as it is passed.
DROPS_CONTENT = 1 << 2  # Its content is dropped.
SKIPS_HANDLERS = 1 << 3  # Its content is not offered.
DEFERRING = 1 << 4  # With `parent_first`: its content is offered after an enclosing element.
LATE = 1 << 5  # Its children are written inside the table that they belong in front of.
COPYING = 1 << 13  # It is kept only to be written in one go, so users may not see its content.
# In `scan`, the dicts that it is kept for: a bit for each of the first 15 that use `OMIT`, and one
# for all others.
OTHER_HOLDER = 1 << 14
HOLDERS = (1 << 30) - OTHER_HOLDER
INHERITED = (
    KEEPING | WRITING | DROPS_CONTENT | SKIPS_HANDLERS | DEFERRING | LATE | COPYING | HOLDERS
)

# What became of the node itself.
DROPPED = 1 << 6
UNWRAPPED = 1 << 7
REPLACED = 1 << 8
WRITTEN = 1 << 9  # Its start tag is out.
COLLECTED = 1 << 10
MATCH_SKIPPED = 1 << 11  # It was not matched, because its parent is silent.
LEFT_OPEN = 1 << 12  # In the output a later end tag closes it, as in the input.

AT_START = 0
WHEN_COMPLETE = 1
AT_END = 2  # The content need not be kept.
