"""Memory primitives, errors and limits: what every other folder stands on."""
