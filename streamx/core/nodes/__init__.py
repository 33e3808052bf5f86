"""The node classes that users hold: views of the store's records."""
