"""Constants: the bits of a cursor frame's `state`."""

# These pass from an element to all inside it.
KEEPING = 1 << 0  # Its content stays in the store, for the result or for a handler.
MUTED = 1 << 1  # Its content is neither kept nor offered.
DEFERRING = 1 << 2  # With `parent_first`: its content is offered after an enclosing element.
INHERITED = KEEPING | MUTED | DEFERRING

# What handlers made of the node itself.
DROPPED = 1 << 3
UNWRAPPED = 1 << 4
REPLACED = 1 << 5
