"""The HTML standard's tree construction: tokens in, records out."""
