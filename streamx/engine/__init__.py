"""The public calls, which join the stages together."""
