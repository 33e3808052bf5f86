"""Laying out records as a reader sees them: as plain text, as Markdown, or line by line."""
