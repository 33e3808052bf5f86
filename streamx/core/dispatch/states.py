"""Constants: what becomes of an element and of its content, and when a handler runs."""

# What happens to an element's children once they have been offered to their handlers.
FREED = 0
DISCARDED = 1  # The element is dropped, so its children are not offered either.
WRITTEN = 2  # Each is written out, and then freed.
KEPT = 3  # They stay in the arena, for the result or for a handler.
BUFFERED = 4  # They are kept only to be written in one piece, so users may not read them.

# What handlers made of a node.
UNCHANGED = 0
DROPPED = 1
UNWRAPPED = 2
REPLACED = 3

# When a handler runs.
AT_START = 0
WHEN_COMPLETE = 1
AT_END = 2  # At the end tag, without the content, which therefore need not be kept.
