"""The front ends: each parses one kind of input into the node arena."""
