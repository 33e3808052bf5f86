"""CSS selectors: compiled once, and matched by one evaluator on streams and on trees."""
