"""The node arena: compact records that every front end writes and every call reads."""
