"""Constants: the kinds of test that a selector compiles to, and their answers."""

NO = 0
YES = 1
UNDECIDED = 2  # It depends on input that is yet to come, or on nodes that were not kept.

ALL = 0
ANY = 1
NOT = 2
NAME = 3
NAMESPACE = 4
ATTRIBUTE = 5
ROOT = 6
SCOPE = 7

# These look back, at what a stream has passed.
PARENT = 8
ANCESTOR = 9
NEAREST = 10  # The nearest ancestor that passes `inner` passes `parts[0]`.
PREVIOUS = 11
BEFORE = 12  # One more than the number of earlier siblings that pass `inner` is `a`n + `b`.

# These look ahead.
NEXT = 13
AFTER = 14
CHILD = 15
DESCENDANT = 16
CONTAINS = 17

# How an attribute's value is compared.
EXISTS = 0
EQUALS = 1
HAS_WORD = 2
DASH_PREFIX = 3
PREFIX = 4
SUFFIX = 5
SUBSTRING = 6

# When the comparison ignores case.
NEVER = 0
ALWAYS = 1
IN_HTML = 2
IN_QUIRKS = 3

# What a test reads, itself or through the tests inside it.
READS_EARLIER = 1 << 0
READS_LATER = 1 << 1  # Later siblings.
READS_INSIDE = 1 << 2
READS_TEXT = 1 << 3
READS_ABOVE = 1 << 4
FRAGILE = 1 << 5  # A node that a late repair inserts can change the answer.
LOOKS_AHEAD = READS_LATER | READS_INSIDE
