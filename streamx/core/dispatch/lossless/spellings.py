"""Constants: how a start tag or a leaf is written."""

SOURCE = 0  # Copied.
EDITED = 1  # Copied, with other attributes.
IMPLIED = 2  # It has no source, and a parser may supply it.
NEW = 3  # Serialised.
