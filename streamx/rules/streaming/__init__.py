"""Turning the rule model into handlers, so that a page is read as it streams."""
