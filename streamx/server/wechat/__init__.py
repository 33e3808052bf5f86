"""The callback of a WeChat official account."""
