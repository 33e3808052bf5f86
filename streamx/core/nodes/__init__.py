"""The node classes that users hold: views of the arena's records."""
