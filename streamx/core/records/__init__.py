"""The node store: compact records that every front end writes and every call reads."""
