"""Sources and encodings: anything a user passes in, as UTF-8 bytes."""
