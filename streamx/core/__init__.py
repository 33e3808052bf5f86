"""The parser: from a source's bytes to nodes, handlers and the public calls."""
