"""Constants: the sizes that are counted against `Limits.buffer`."""

RECORD = 48  # Bytes.
PAGE_BITS = 9  # A page has 512 records.

# Bytes of Python objects for a node that waits inside a held element.
MATCH = 96  # A match of `select`.
DEFERRED = 256  # A node whose handlers `parent_first` puts off.
MEMO = 320  # A node's entries in the matcher's cache.
NOTED = 1024  # A match of a rule, with its record: all in the element are read at once.
