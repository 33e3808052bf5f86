"""The XML parser: a compiled scanner for the content, and expat for the DTD."""
