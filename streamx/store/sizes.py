"""Constants: how records are measured."""

RECORD = 48  # Bytes.
PAGE_BITS = 9  # A page has 512 records.
