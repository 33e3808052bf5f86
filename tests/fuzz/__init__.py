"""The fuzz target, and what drives it: `make fuzz` with coverage, the tests with seeds."""
