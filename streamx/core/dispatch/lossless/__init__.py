"""Writing a page by copying its source wherever no handler has changed it."""
