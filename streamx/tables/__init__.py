"""Tables: their rows, for `handlers.tables`, and whole, for `streamx table` and `read_html`."""
